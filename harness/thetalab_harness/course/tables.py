"""A self-check's expected values, from the reference and with no formula."""

import json
import math
import re
from contextlib import suppress
from typing import Any

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME, CATALOGUE, Mistake
from ..coin.reference import coin
from ..coin.reference.ascent import coin_gradient
from ..coin.setting import Setting
from ..submissions.ascent import COIN, TRIALS, Trial

POINT = 0.37  # where f1 is tried
LEFT = (
    "Left to the grader: the draw of theta_true, the tosses, f, and every repetition."
)
# The hints that spell out the step would give exercise 4b away.
FORMULA = re.compile(r": x = x .*")


def tables(setting: Setting, language: Language) -> str:
    def table(mistake: Mistake, values: Any) -> dict[str, Any]:
        hint = mistake.hint_in(language)
        # Which root it is, is exercise 2b.
        hint = re.sub(r"(?<=wrong root):.*", ".", FORMULA.sub(".", hint))
        return {
            "hint": hint,
            "values": [x if math.isfinite(x) else None for x in map(float, values)],
        }

    trials = [trial for trial in TRIALS if trial.objective is not COIN]  # which is f1
    mistakes = [
        (m, [_predicted(m, t) for t in trials])
        for m in CATALOGUE
        if m.predict and m.name != "stop on a tolerance"
    ]
    content = {
        "calls": [trial.written("mygradientascent", language) for trial in trials],
        "iterates": [float(trial.expected.value) for trial in trials],
        "tolerances": [float(trial.expected.tolerance) for trial in trials],
        "ascent_mistakes": [
            table(m, values) for m, values in mistakes if np.isfinite(values).any()
        ],
        "trials": setting.trials,
        "s": setting.s,
        "point": POINT,
        "left": LEFT,
        "parts": [
            part
            | {
                key: [table(BY_NAME[name], values) for name, values in part[key]]
                for key in ("readings", "mistakes")
            }
            for part in _parts(setting)
        ],
    }
    return json.dumps(content, allow_nan=False)


@np.errstate(all="ignore")
def _predicted(mistake: Mistake, trial: Trial) -> float:
    if mistake.predict and re.search(mistake.quantities, "mygradientascent"):
        with suppress(KeyError, ArithmeticError):
            return float(np.asarray(mistake.predict(trial.wrong_answer(math.nan))))
    return math.nan


def _parts(setting: Setting) -> list[dict[str, Any]]:
    """A value for each count of ones. A reading is right if the draws agree with it."""
    N, s, mu = setting
    ones = np.arange(N + 1.0)
    readings = [
        ("s squared", s * s, mu),
        ("prior centred at 1/2", s, 0.5),
        ("s squared", s * s, 0.5),
    ]

    def maps(s: float, mu: float) -> Any:
        return coin.theta_map(N - ones, ones, np.full(N + 1, s), mu).value

    def slopes(s: float, mu: float) -> Any:
        return np.array([sum(coin_gradient(N - k, k, s, mu)(POINT)) for k in ones])

    def part(
        name: str, right: Any, tolerance: float, others: list[Any], mistakes: list[Any]
    ) -> dict[str, Any]:
        return {
            "name": name,
            "required": name != "f1",
            "right": right.tolist(),
            "tolerance": tolerance,
            "readings": [("swapped counts", right[::-1]), *others],
            "mistakes": mistakes,
        }

    roots = np.array([coin.map_roots(N - k, k, s, mu).value for k in ones])
    wrong_roots = [("wrong root", roots[:, 0]), ("wrong root", roots[:, 2])]
    share = ones / N
    return [
        part("theta_ML", share, 1e-3, [], [("swapped counts", 1 - share)]),
        part(
            "theta_MAP",
            maps(s, mu),
            1.001e-3,
            [(name, maps(v, c)) for name, v, c in readings],
            [("prior ignored", share), *wrong_roots],
        ),
        part(
            "f1",
            slopes(s, mu),
            1e-3,
            [(name, slopes(v, c)) for name, v, c in readings],
            [("prior ignored", slopes(math.inf, mu))],
        ),
    ]
