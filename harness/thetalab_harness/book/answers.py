"""The numbers and figures of the answer sheet, for one course."""

from typing import Any

import thetalab

from ..bridge.languages import read_source
from ..coin.folders import project_part
from ..coin.lab_course import filled
from ..coin.setting import Setting, assignment
from ..explore.figures import ascent_figure, risk_figure
from ..explore.outcomes import Ascent, Posterior
from ..explore.repetition import RiskSetting, answer
from .document import derivation, embedded, sheet

STEPS = 200


def answer_sheet(setting: Setting) -> str:
    """The page for the staff, with the seed of the lab."""
    written = assignment("seed").search(read_source(project_part("octave") / "lab.m"))
    seed = int(written[2]) if written and written[2].isdecimal() else 42
    return sheet(filled("answers.md", setting, **_answers(setting, seed)))


def _answers(setting: Setting, seed: int) -> dict[str, Any]:
    N, s, mu = setting
    theta, N0, N1 = thetalab.simulate(seed, N, s, mu)
    model = Posterior(N0, N1, s, mu)
    limit = model.step_limit or 1 / (N + 1 / s)
    starts_and_shares = ((0.5, 0.25), (0.5, 0.001), (0.5, 1.1), (0.001, 0.25))
    ascents = [
        Ascent.run(model, x0, share * limit, STEPS) for x0, share in starts_and_shares
    ]
    return {
        "seed": seed,
        "steps": STEPS,
        "derivation": lambda name: "#" + derivation(name),  # one heading lower
        "numbers": {
            "theta_true": f"{theta:.6f}",
            "N0": N0,
            "N1": N1,
            "theta_ML": f"{thetalab.theta_ml(N0, N1):.6f}",
            "cubic_roots": ", ".join(
                f"{root:.6g}" for root in thetalab.map_roots(*model)
            ),
            "theta_MAP": f"{model.theta_map:.6f}",
        },
        "risk": answer([thetalab.bayes_risk(N, s, mu)]),
        "risk_figure": embedded(
            risk_figure(lambda N, s: RiskSetting(N, s, mu, s, mu), N, s)
        ),
        "ascents": ascents,
        "ascent_figure": embedded(ascent_figure(ascents[0])),
    }
