"""Judge a student's lab script: run it as little as will settle the verdict."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..bridge.languages import SUFFIX
from ..bridge.syntax import without_comments
from ..coin.folders import Folders
from ..coin.mistakes import name_traces
from ..coin.setting import Setting
from .files import File, Submission
from .findings import findings
from .gradient import NO_GRADIENT, how_to_try
from .runner import Launch, Runner
from .trace import Run
from .verdict import NOT_DONE, PARTS, TOO_FEW, Part, Remark, Verdict, note

# Work is counted and not timed: 1 for a pass of a loop, and 30 for a call of roots.
QUICK: dict[str, Any] = {
    "cuts": True,  # of loops that have shown enough, and of the time spent on pictures
    "work": 15_000,  # for complete runs; the others stop after their first experiment
    "most_complete": 4,
    "runs": 220,
    "most_passes": [150, 20],  # to report: of a loop's first time in a run, and later
    "most_calls": 400,
    "tries": 4,  # to get one complete run to its end
    "work_of_a_run": 100,
    "endless": 1e15,
    "steerings": ["far"] * 12 + ["low", "high"] * 4,
}
THOROUGH = QUICK | {
    "cuts": False,
    "work": 100_000,
    "most_complete": 30,
    "runs": 1500,
    "most_passes": [1000, 100],
    "most_calls": 3000,
}
PLAIN = QUICK | {"cuts": False, "work": 0, "runs": 0, "steerings": []}


def judge_lab(submission: Submission, runner: Runner, setting: Setting) -> Verdict:
    """An ascent that is missing or broken is charged in its own row alone."""
    verdict, file = _judge(submission, runner, setting), submission.file
    stopped = any(r.part is None and r.result == "fail" for r in verdict.remarks)
    if stopped and "mygradientascent" in file.words and not file.content.ascent:
        language = file.content.language
        name = f"mygradientascent{SUFFIX[language]}"
        ours = File(Folders.find()[language] / name, file.name.with_name(name))
        others = [f for f in submission.helpers if not f.is_named("mygradientascent")]
        again = _judge(replace(submission, helpers=[*others, ours]), runner, setting)
        if all(r.part or r.result == "pass" for r in again.remarks):
            said = note(
                "it stops without a working mygradientascent, so we lent it ours."
            )
            return Verdict([*again.remarks, said])
    return verdict


def _judge(submission: Submission, runner: Runner, setting: Setting) -> Verdict:
    def launch(plan: dict[str, Any], sequel: Sequence[File] = ()) -> Launch:
        short = {"work_of_a_short_run": 110 + 3 * setting.trials}
        told = plan | short | how_to_try(setting)
        return runner.launch(submission, told, setting, plan is not PLAIN, sequel)

    best = launch(QUICK)
    remarks = findings(submission, best, setting)
    if _may_be_our_doing(submission, best, remarks, setting):
        second = launch(THOROUGH | _short_runs(remarks))
        if second.came_to_an_end or not second.excess:
            best, remarks = second, findings(submission, second, setting)
        elif any(run.erred and run.cut_at < np.inf for run in best.runs):
            remarks = [replace(second.unfinished("The script"), result="inconclusive")]

    # An error counts only if the script has it without our probes too.
    if best.runs and not best.came_to_an_end and not best.excess:
        plain = launch(PLAIN)
        if plain.came_to_an_end:
            text = "It runs, but not while we watch its values. Please look at it."
            return Verdict([Remark("inconclusive", text, "could not be judged")])
        if plain.runs and plain.runs[0].erred:
            remarks = findings(submission, best, setting, plain)

    if NO_GRADIENT in remarks and (sequel := _sequel(submission)):
        later = findings(submission, launch(QUICK, sequel), setting)
        if gradient := [remark for remark in later if remark.part == "gradient"]:
            remarks = [remark for remark in remarks if remark != NO_GRADIENT] + gradient
    return Verdict(remarks + _notes(submission, remarks))


def _adverse(remarks: list[Remark]) -> set[tuple[Part | None, str]]:
    return {(r.part, r.mistake) for r in remarks if r.result != "pass"}


def _short_runs(remarks: list[Remark]) -> dict[str, int]:
    """They end before the repetitions and f1, so more would add nothing to those."""
    later = {("draw", TOO_FEW), ("gradient", TOO_FEW)}
    enough = Remark("pass", part="draw") in remarks and _adverse(remarks) <= later
    return {"runs": QUICK["runs"]} if enough else {}


def _may_be_our_doing(
    submission: Submission, launch: Launch, remarks: list[Remark], setting: Setting
) -> bool:
    """Whether more runs, with nothing cut short, could change what is said."""
    adverse = _adverse(remarks)
    mistakes = {mistake for _, mistake in adverse}
    if not adverse or launch.excess:
        return False
    if TOO_FEW in mistakes:
        return True
    cut = any(run.cut_at < np.inf for run in launch.runs)
    if any(run.erred for run in launch.runs if not run.steered):
        return cut or "matplotlib" in submission.file.content.text
    if not cut:
        return False
    before = replace(launch, runs=list(map(_before_the_cut, launch.runs)))
    early = {(r.part, r.mistake) for r in findings(submission, before, setting)}
    return NOT_DONE in mistakes or any(
        part != "gradient" for part, _ in adverse - early
    )


def _before_the_cut(run: Run) -> Run:
    rows = [
        replace(row, cells={k: c for k, c in row.cells.items() if c.time < run.cut_at})
        for row in run.rows
        if row.time < run.cut_at
    ]
    return replace(run, rows=rows)


def _sequel(submission: Submission) -> list[File]:
    """Another script of theirs that goes on to exercise 4."""
    main = submission.file
    return [
        file
        for file in submission.helpers[:50]
        if file.is_code and file.name.parent == main.name.parent
        if file not in submission.used and not file.is_named("lab")
        if file.content.language == main.content.language
        if re.search(r"(?m)^(f1|df|grad\w*) *=|^def f1\b", file.content.text)
    ][:1]


def _notes(submission: Submission, remarks: Sequence[Remark]) -> list[Remark]:
    file, named = submission.file, {remark.mistake for remark in remarks}
    code = without_comments(file.content.text, file.content.language)
    notes = [note(m.hint) for m in name_traces(code) if m.name not in named]
    if not file.mentions("lab"):
        notes.append(note(f"{file.name.name} is taken as the lab."))
    parts = Verdict(list(remarks)).parts
    if right := [PARTS[part] for part in parts if parts[part] == "pass"]:
        notes.insert(0, Remark("pass", f"Right: {', '.join(right)}."))
    return notes
