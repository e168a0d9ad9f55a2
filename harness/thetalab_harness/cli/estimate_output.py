"""What `estimate` prints and draws."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .shared import print_json, refusals_as_usage, save_plot

LABELS = {
    "ml": "ML",
    "map": "MAP",
    "lms": "LMS",
    "variance": "posterior variance",
    "log_evidence": "log evidence",
}


def report_lecture(
    name: str, given: list[Any], prior: list[Any], law: str, output: dict[str, Any]
) -> None:
    from textwrap import shorten

    import numpy as np

    import thetalab

    from ..explore.densities import lecture_curves

    with refusals_as_usage():
        result = getattr(thetalab, name)(*given, *prior)
    law = law.format(*(f"{parameter:.12g}" for parameter in result.posterior))
    calls = {
        side: f"{name}({text})" for side, text in written([*given, *prior]).items()
    }
    curves = lecture_curves(name, np.ravel(prior).tolist(), result)
    report(
        result._asdict(),
        law,
        calls,
        f"{name}: the posterior is\n{shorten(law, 80, placeholder=' ...')}",
        curves,
        **output,
    )


def written(arguments: Sequence[Any]) -> dict[str, str]:
    """The arguments as each language writes them, with no import needed."""
    import numpy as np

    from ..bridge.values import literal

    text = ", ".join(literal(np.array(each, float), "octave") for each in arguments)
    text = text.replace("zeros(1, 0)", "[]")
    return {"octave": text, "python": text.replace("Inf", "float('inf')")}


def report(
    fields: dict[str, Any],
    law: str,
    calls: dict[str, str],
    title: str,
    curves: Sequence[Any],
    plot: Path | None,
    as_json: bool,
) -> None:
    import numpy as np

    if as_json:
        print_json(fields | {"law": law, "calls": calls})
    else:
        for name in filter(fields.__contains__, LABELS):
            digits = 13 if name in ("ml", "map", "lms") else 7
            texts = (
                "undefined" if np.isnan(v) else f"{v:.{digits}g}"
                for v in np.ravel(fields[name])
            )
            click.echo(f"{LABELS[name]:<20}{', '.join(texts)}")
        click.echo(f"{'posterior':<20}{law}\n")
        for side, call in calls.items():
            click.echo(f"{side.title():<20}{call}")
    if plot:
        from ..explore.figures import estimate_figure

        save_plot(plot, estimate_figure(title, curves))
