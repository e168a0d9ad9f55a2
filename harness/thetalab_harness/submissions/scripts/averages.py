"""Judge a part whose results are means of many random terms.

Such a run takes long, so there are too few for a test of the distribution. But a mean
is nearly Gaussian, with a spread that the model solution shows.
"""

import math

import numpy as np

from ..comparison import shown
from ..exercises import Part
from ..verdict import Remark
from .examination import Examination, Reading
from .findings import Finding, Findings, called, is_placeholder, said, undecided
from .named import Found
from .runs import Column, Job, Run, is_number

MODEL_RUNS, FEWEST_TERMS = 24, 100
# In standard deviations. With 23 degrees of freedom, the chance of exceeding 9 is 5e-9.
CLOSE, FAR = 5, 9


def judge_average(
    examination: Examination, part: Part, reading: Reading, earlier: Findings
) -> Finding:
    """Fail a result only if it is far off in three runs, with no other cause."""
    found = {name: examination.found.get(name) for name in part.result}
    results = {
        n: e for n, e in found.items() if e and not is_placeholder(examination, e)
    }
    if lacking := [name for name in part.result if name not in results]:
        return Finding("missing", lacking=lacking, is_final=True)
    is_sound = all(
        earlier[each].result == "pass" for each in earlier if not each.arguments
    )
    findings = (
        _judge(examination, part, reading, *each, is_sound) for each in results.items()
    )
    return next((each for each in findings if each.result != "pass"), Finding("pass"))


def _judge(
    examination: Examination,
    part: Part,
    reading: Reading,
    name: str,
    found: Found,
    is_sound: bool,
) -> Finding:
    """Judge one result. It `is_sound` if the parts before it are right."""
    script, model = examination.script, examination.model_for(reading)
    what = called(examination, name, found.columns[0])
    if found.spot.is_typed_in:
        text = f"{what} is typed in, and not computed."
        return said(Remark("fail", text, f"wrong {name}", part.name))

    own = examination.own_values(reading, found.spot)
    sample = [
        each[name].item() for each in model.values(part.result, [own], [MODEL_RUNS])
    ]
    usual, terms = (
        model.constants[part.average_of],
        examination.latest(part.average_of, found.spot),
    )
    is_counted = is_number(terms) and any(
        part.average_of in s.reads for s in script.passed
    )
    count = max(terms.item().real, 1) if is_counted else usual
    mean, spread = (
        np.mean(sample),
        np.std(sample, ddof=1) * math.sqrt(usual / count + 1 / MODEL_RUNS),
    )

    def distance(run: Run, column: Column = found.columns[0]) -> float:
        value = column.of(run)
        return abs(value.item() - mean) / spread if is_number(value) else math.nan

    if count < FEWEST_TERMS:
        return undecided(
            part,
            f"{part.average_of} is below {FEWEST_TERMS}, which is too few to judge "
            f"{name}.",
        )
    if any(distance(script.first, column) <= CLOSE for column in found.columns):
        return Finding("pass")
    value = shown(found.columns[0].of(script.first), script.language)
    text = f"{what} is {value}, and should be one number near {mean:.3g}."
    if is_sound and is_counted and distance(script.first) > FAR:
        runs = examination.observe([found.spot], [Job(2), Job(3)])
        if all(distance(run) > FAR for run in runs):
            return said(Remark("fail", text, f"wrong {name}", part.name))
    return undecided(part, text)
