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
from .runs import Job, is_number

MODEL_RUNS, FEWEST_TERMS = 24, 100
# In standard deviations. With 23 degrees of freedom, the chance of exceeding 9 is 5e-9.
CLOSE, FAR = 5, 9


def judge_average(
    examination: Examination, part: Part, reading: Reading, earlier: Findings
) -> Finding:
    """A result fails only if it is far off in three runs, and nothing else explains that."""
    script, model = examination.script, examination.model_for(reading)
    found = {name: examination.found.get(name) for name in part.result}
    results = {
        n: e for n, e in found.items() if e and not is_placeholder(examination, e)
    }
    if lacking := [name for name in part.result if name not in results]:
        return Finding("missing", lacking=lacking)

    for name, each in results.items():
        values = [column.of(script.first) for column in each.columns]
        own = examination.own_values(reading, each.spot)
        sample = np.array(
            [e[name].item() for e in model.values(part.result, [own], [MODEL_RUNS])]
        )
        usual, terms = (
            model.constants[part.average_of],
            examination.latest(part.average_of, each.spot),
        )
        is_counted = (
            is_number(terms)
            and terms.item() > 0
            and any(part.average_of in s.reads for s in script.passed)
        )
        count = terms.item() if is_counted else usual
        spread = sample.std(ddof=1) * math.sqrt(usual / count + 1 / MODEL_RUNS)

        def distance(value: object) -> float:
            return (
                abs(value.item() - sample.mean()) / spread
                if is_number(value)
                else math.nan
            )  # type: ignore[attr-defined]  # noqa: B023

        what = called(examination, name, each.columns[0])
        if each.spot.is_typed_in:
            return said(
                Remark(
                    "fail",
                    f"{what} is typed in, and not computed.",
                    f"wrong {name}",
                    part.name,
                )
            )
        if count >= FEWEST_TERMS and any(distance(value) <= CLOSE for value in values):
            continue
        text = (
            f"{what} is {shown(values[0], script.language)}, and should be one number "
            f"near {sample.mean():.3g}."
        )
        is_sound = all(earlier[p].result == "pass" for p in earlier if not p.arguments)
        if (
            is_sound
            and is_counted
            and count >= FEWEST_TERMS
            and distance(values[0]) > FAR
        ):
            runs = examination.observe([each.spot], [Job(2), Job(3)])
            if all(distance(each.columns[0].of(run)) > FAR for run in runs):
                return said(Remark("fail", text, f"wrong {name}", part.name))
        return undecided(part, text)
    return Finding("pass")
