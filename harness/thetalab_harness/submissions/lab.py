"""Judge a student's lab script, over many runs."""

import re

import numpy as np

from ..bridge.syntax import without_comments
from ..coin.mistakes import BY_NAME, name_traces
from .chance import MOST_RUNS
from .draws import judge_draws
from .estimates import JudgedEstimate, right_values
from .experiments import NAMES, Experiments, column, find_variable
from .files import Submission
from .records import Record
from .runner import Runner
from .verdict import Remark, Verdict, wrong

TRIALS = 20
ENOUGH_RUNS = 300  # to stop at, once SOON seconds have gone
SOON = 3

# A script that goes on to exercise 3c may end with variables of different experiments.
REPEATS = re.compile(
    r"\bfor\W+[sp]\b|(^[ \t]*s *=(?s:.*?)){2}|(^[ \t]*N1 *= *+(?!0|N1)(?s:.*?)){2}"
    r"|(ML|MAP)\w{0,20}([(\[][^)\]\n]+[)\]] *=[^=]|\.append)",
    re.MULTILINE | re.IGNORECASE,
)
MISMATCHES = {
    "wrong theta_ML",
    "wrong theta_MAP",
    "theta_true is not drawn",
    "theta_true does not follow the prior",
    "trials do not follow theta_true",
}
MIXED_UP = Remark(
    "inconclusive",
    "The script runs several experiments, and what it leaves in N0, N1, s, theta_true, "
    "theta_ML and theta_MAP does not fit together. Keep those names for one "
    "experiment, and use others in the repetitions.",
    "several experiments",
)


def judge_lab(submission: Submission, runner: Runner) -> Verdict:
    latest = runner.timeout / 2
    run = runner.run(submission, numbers=[MOST_RUNS, ENOUGH_RUNS, SOON, latest])
    records = run.records[:MOST_RUNS]

    # A talkative script may fill its output over many runs, and still be right.
    talkative = run.excess and run.excess.kind == "flood"
    if not records or (run.excess and not talkative):
        return Verdict([run.unfinished("The script")])

    assert submission.file.language
    code = without_comments(run.source, submission.file.language)
    remarks = _judge_runs(records, code)
    if REPEATS.search(code) and any(remark.mistake in MISMATCHES for remark in remarks):
        remarks = [r for r in remarks if r.mistake not in MISMATCHES] + [MIXED_UP]
    named = {remark.mistake for remark in remarks}
    notes = [m for m in name_traces(code) if m.name not in named]
    return Verdict(remarks + [Remark("pass", f"Note: {note.hint}") for note in notes])


def _judge_runs(records: list[Record], code: str) -> list[Remark]:
    error = records[-1].error
    names = {q: find_variable(records, q) for q in ("N0", "N1", "s", "theta_true")}
    missing = [quantity for quantity, name in names.items() if not name]
    if {"N0", "N1", "s"} & set(missing):
        return [error.remark("The script") if error else _not_found(missing)]

    runs = Experiments(
        records, *(column(records, str(names[q])) for q in ("N0", "N1", "s"))
    )
    remarks = _impossible(runs)
    if error and not error.stopped:
        counted = np.isfinite(runs.N0[-1] + runs.N1[-1])
        doing = f"{runs.describe(-1)}, the script" if counted else "The script"
        return [error.remark(doing), *(remarks if counted else [])]
    if remarks:
        return remarks

    ml, map_ = (
        JudgedEstimate(quantity, runs) for quantity in ("theta_ML", "theta_MAP")
    )
    remarks = ml.remarks + map_.remarks
    if error and remarks:
        return [error.remark("The script")]
    if not remarks:
        remarks += _undecidable(runs, map_)
    if not (name := names["theta_true"]):
        return [*remarks, _not_found(missing)]

    draws = judge_draws(runs, column(records, name), map_.readings, code)
    if name.lower() == "theta" and any(remark.result == "fail" for remark in draws):
        text = (
            f"If {name} is the true bias: {' '.join(remark.text for remark in draws)}"
        )
        draws = [
            Remark(
                "inconclusive",
                f"Call the true bias theta_true. {text}",
                "variables not found",
            )
        ]
    remarks += draws
    if all(remark.result == "pass" for remark in remarks):
        remarks.insert(
            0, Remark("pass", "theta_ML and theta_MAP are right in every run.")
        )
    return remarks


def _not_found(quantities: list[str]) -> Remark:
    wanted = "; ".join(" or ".join(NAMES[quantity]) for quantity in quantities)
    text = f"We cannot find these variables. Leave one number in each: {wanted}."
    return Remark("inconclusive", text, "variables not found")


def _impossible(runs: Experiments) -> list[Remark]:
    """Counts or an s from which no estimate can be judged."""
    counts = np.column_stack([runs.N0, runs.N1])
    whole = ((counts >= 0) & (counts == np.floor(counts))).all(axis=1)
    for row in np.flatnonzero(~whole | (runs.N0 + runs.N1 != TRIALS))[:1]:
        text = (
            f"There must be {TRIALS} trials, but one run has N0 = {runs.N0[row]:g} "
            f"and N1 = {runs.N1[row]:g}."
        )
        known = {1: "unifrnd(1, 20)", TRIALS**2: "a square of trials"}
        mistake = BY_NAME.get(known.get(counts[row].sum(), ""))
        return [wrong(text, mistake, "not 20 trials")]
    for s in runs.s[~((runs.s >= 1e-6) & (runs.s <= 1e6))][:1]:
        return [Remark("inconclusive", f"s is {s:g}. Set it to 0.1.", "odd s")]
    return []


def _undecidable(runs: Experiments, map_: JudgedEstimate) -> list[Remark]:
    """The runs prove nothing if a script with no prior would give the same."""
    gap = right_values("theta_MAP", runs, map_.readings[0]) - runs.N1 / TRIALS
    if np.any((runs.N1 > 0) & (abs(gap) > 2 * map_.precision)):
        return []
    if len(runs.distinct()) > 1:
        text = "theta_MAP cannot be told from theta_ML. Use s = 0.1, and four decimals."
        return [Remark("inconclusive", text, "prior too weak")]
    text = (
        f"Every run has N1 = {runs.N1[0]:g}, where right and wrong scripts agree. "
        "Take out the line that fixes the seed, or choose another seed, and print four "
        "decimals or more."
    )
    return [Remark("inconclusive", text, "fixed draw")]
