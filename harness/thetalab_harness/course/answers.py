"""The numbers and figures of the answer sheet, for one course."""

import io
from base64 import b64encode
from typing import Any

from matplotlib.figure import Figure

import thetalab

from ..bridge.languages import read_source
from ..coin.folders import project_part
from ..coin.setting import Setting
from ..explore.figures import ascent_figure, risk_figure
from ..explore.outcomes import Ascent, Posterior
from ..explore.repetition import RiskSetting, answer

STEPS = 200


def answers(setting: Setting, seed: int) -> dict[str, Any]:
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
        "derivation": _derivation,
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
        "risk_figure": _embedded(
            risk_figure(lambda N, s: RiskSetting(N, s, mu, s, mu), N, s)
        ),
        "ascents": ascents,
        "ascent_figure": _embedded(ascent_figure(ascents[0])),
    }


def _derivation(name: str) -> str:
    """One heading lower."""
    return "#" + read_source(project_part("docs/derivations") / f"{name}.md")


def _embedded(figure: Figure) -> str:
    figure.savefig(png := io.BytesIO(), format="png", dpi=110)
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
