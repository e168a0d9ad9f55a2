"""All that one launch of a lab script shows, part by part."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME
from ..coin.setting import Setting
from .absent import absent
from .chance import MOST_EXPERIMENTS
from .columns import Table, tables_of
from .draws import FIXED_DRAW, is_drawn, judge_draw
from .errors import of_error
from .estimates import judge_map, judge_ml, stale_counts
from .experiments import Experiment
from .files import Submission
from .gradient import NO_GRADIENT, judge_gradient
from .readings import find_experiments, has_a_map, has_an_ml
from .runner import Launch
from .tosses import UNDRAWN, judge_number_of_trials, judge_tosses
from .trace import Row, tables
from .verdict import TOO_FEW, Part, Remark, note, wrong

NEEDED: tuple[Part, ...] = ("draw", "tosses", "ml", "map")


def findings(
    submission: Submission,
    launch: Launch,
    setting: Setting,
    plain: Launch | None = None,
) -> list[Remark]:
    """Errors are taken from `plain`, a launch without probes, if there is one."""
    language, sites = submission.file.content.language, launch.staged.program.sites
    if not launch.came_to_an_end and (
        launch.excess or not any(r.ended for r in launch.runs)
    ):
        return [launch.unfinished("The script")]
    everything = [
        table
        for site, rows in sorted(tables(launch.runs).items())
        for table in tables_of(site, rows, sites)
    ]
    found = _experiments(everything, setting)
    remarks = _of_experiments(found, setting, language, launch.plan["cuts"])

    complete = [run for run in launch.runs if run.kind == "complete"]
    tries = [tried for run in complete[:8] for tried in run.tried]
    for remark in judge_gradient(tries, sites, found, setting, language):
        # Counts that the student typed in will not get more telling.
        settled = remark.mistake == TOO_FEW and not launch.plan["cuts"]
        remarks.append(Remark("pass", part="gradient") if settled else remark)

    error = _error(submission, plain or launch, found)
    unseen = [part for part in NEEDED if not any(r.part == part for r in remarks)]
    if error and error.result == "inconclusive":
        return [error]
    if error and error.result == "fail":
        remarks = [remark for remark in remarks if remark != NO_GRADIENT]
        return [error, *remarks, *(Remark("fail", part=part) for part in unseen)]
    if launch.excess and unseen:
        return [replace(launch.unfinished("The script"), result="inconclusive")]
    remarks += [error] if error else []
    remarks += [absent(part, submission, launch, found, everything) for part in unseen]

    names = submission.program.reach(submission.file.words)
    if any(each.map for each in found) and not any("roots" in name for name in names):
        remarks.append(note("the exercise asks for the MAP from roots."))
    return remarks


def _experiments(everything: Sequence[Table], setting: Setting) -> list[Experiment]:
    """Those of the script itself come first."""
    found = [each for table in everything for each in find_experiments(table, setting)]
    real = [each for each in found if has_a_map(each) or has_an_ml(each)]
    if any(map(has_a_map, real)):  # then any other mean needs a telling name
        real = [each for each in real if has_a_map(each) or each.count.role == "ones"]

    # A few numbers can be related by chance.
    real = [e for e in real if e.rows.sum() >= 10 or e.count.role == "ones"] or real

    # What a loop of experiments leaves behind is no new one: it may be sorted.
    loops = {
        site
        for each in real
        if each.map and each.count.own and not each.table.of_arrays
        for site in _scopes(each.table.rows[-1])
    }
    real = [each for each in real if each.count.site.loop not in loops]
    named = [
        e
        for e in found
        if e.count.role in ("ones", "zeros") or e.count.key.kind == "ones"
    ]
    return (real or named[:1])[:MOST_EXPERIMENTS]


def _scopes(row: Row) -> list[int]:
    return [row.site, *_scopes(row.parent)] if row.parent else []


def _of_experiments(
    found: Sequence[Experiment], setting: Setting, language: Language, may_go_on: bool
) -> list[Remark]:
    remarks = judge_number_of_trials(found, setting, language) if found else []
    remarks += stale_counts(found)
    draws: list[tuple[str, Remark]] = []  # each with the statement that draws
    first = True
    for each in found:
        own = judge_ml(each, language) + judge_map(each, setting, language)
        # A selection from an array of experiments need not follow their laws.
        counted = re.search(r"sum|bino|count|nnz|for", each.count.site.text)
        if not each.table.of_arrays or each.count.site.loop or counted:
            said = judge_draw(each, setting, language, first)
            draws += [(each.biases[0].site.text, remark) for remark in said]
            own = judge_tosses(each, language) + own
            first = first and not (is_drawn(each) and each.priors)
        remarks += own if each is found[0] else map(_in_the_repetitions, own)

    # An experiment that is seen enough makes up for one that is seen too little.
    proven = {text for text, remark in draws if remark == Remark("pass", part="draw")}
    for text, remark in draws:
        excused = text in proven or (proven and not may_go_on)
        remarks += [] if excused and remark.mistake == TOO_FEW else [remark]
    if any(remark.mistake == FIXED_DRAW for remark in remarks):  # that says it better
        remarks = [r for r in remarks if r.mistake != "two readings of s"]
    if Remark("pass", part="tosses") in remarks:
        return [remark for remark in remarks if remark.mistake != UNDRAWN]
    return remarks


def _in_the_repetitions(remark: Remark) -> Remark:
    where = "In the repetitions: " * (remark.result == "fail")
    return replace(remark, text=where + remark.text)


def _error(
    submission: Submission, launch: Launch, found: Sequence[Experiment]
) -> Remark | None:
    """An error fails the script if no run gets past it, or if it costs a MAP."""
    natural = [run for run in launch.runs if not run.steered]
    with_map = [each for each in found if each.map]
    stopped = [run for run in natural if run.failure.startswith("harness:stop")]
    if stopped and not with_map:
        remark = of_error(stopped[0].failure, "The script", submission, launch.staged)
        return replace(remark, result="inconclusive")
    for each in with_map:
        has_map = np.any([column.present for column in each.map], axis=0)
        failed = each.table.failed & each.rows & ~has_map & each.table.natural
        for row in np.flatnonzero(failed & (each.N1 < each.N))[:1].tolist():
            doing, failure = (
                f"{each.describe(row)}, the script",
                each.table.rows[row].run.failure,
            )
            remark = of_error(failure, doing, submission, launch.staged, "map")
            if remark.mistake == "error" and not each.N1[failed].any():
                language = submission.file.content.language
                return wrong("map", remark.text, BY_NAME["root in [0, 1]"], language)
            return remark
    for run in (run for run in natural if run.erred):
        remark = of_error(run.failure, "The script", submission, launch.staged)
        if remark.result == "fail" and launch.came_to_an_end and with_map:
            return note(f"in some runs, after the estimates: {remark.text}")
        return remark
    return None
