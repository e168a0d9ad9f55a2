from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .shared import SEED, json_option, print_json
from .verify import FOLDER

if TYPE_CHECKING:
    from ..bridge.calls import Outcome
    from ..bridge.sources import Language


RULES = {
    "s": "from 1e-12 to 1e12, or inf",
    "mu": "from 0 to 1",
    "x0": "a number",
    "gamma": "finite and at least 0",
}


@click.command()
@click.option("--seed", type=SEED, help="Picks the experiment.")
@click.option(
    "--trials", "--N", "N", type=click.IntRange(1, 10**7), help="The number of tosses."
)
@click.option("--s", type=float, help="The prior's variance; inf for a uniform prior.")
@click.option("--mu", type=float, help="The prior's centre.")
@click.option("--repeats", type=click.IntRange(1, 10**6), help="Experiments for 3c.")
@click.option("--x0", type=float, help="The ascent's start.")
@click.option("--gamma", type=float, help="The ascent's step size.")
@click.option("--n", "n", type=click.IntRange(0, 10**6), help="The ascent's steps.")
@click.option("--octave-dir", type=FOLDER, help="Run the lab.m in this folder.")
@click.option("--python-dir", type=FOLDER, help="Run this copy of the package.")
@click.option(
    "--language", type=click.Choice(["octave", "python"], False), help="Only this one."
)
@json_option
def lab(
    language: "Language | None",
    octave_dir: Path | None,
    python_dir: Path | None,
    as_json: bool,
    **options: float | None,
) -> int:
    """Run the lab in both languages, and show the results side by side.

    What you do not set stays as it is in the scripts: seed 42, 20 trials, s 0.1, mu 0.
    """
    from ..bridge.lab import run_lab
    from ..bridge.sources import LANGUAGES, Sources
    from ..bridge.twin import Twin
    from ..verify.lab_check import PARAMETERS

    parameters = {name: float(v) for name, v in options.items() if v is not None}
    for name, rule in RULES.items():
        if name in parameters and not PARAMETERS[name].allows(parameters[name]):
            raise click.ClickException(f"{name} must be {rule}, not {parameters[name]}")

    sources, outcomes = Sources.find(octave_dir, python_dir), {}
    for side in [language] if language else LANGUAGES:
        with Twin(side, sources[side], timeout=30) as twin:
            [outcomes[side]] = twin.run([run_lab(**parameters)])

    texts = {side: _text(outcome) for side, outcome in outcomes.items()}
    agree = len(set(texts.values())) == 1 and not any(
        o.problem for o in outcomes.values()
    )
    if as_json:
        print_json({"passed": agree} | {s: _results(o) for s, o in outcomes.items()})
    elif language:
        click.echo(texts[language], nl=False)
    else:
        _side_by_side(texts)
        click.echo(
            "\nBoth languages print the same."
            if agree
            else "\nSomething is wrong: `thetalab verify` will say what."
        )
    return 0 if agree else 1


def _text(outcome: "Outcome") -> str:
    if problem := outcome.problem:
        place = "".join(f" ({frame.file}:{frame.line})" for frame in problem.frames[:1])
        return f"{outcome.printed}Error: {problem.message}{place}\n"
    return outcome.printed


def _results(outcome: "Outcome") -> dict[str, Any]:
    import numpy as np

    from ..bridge.calls import as_typed
    from ..verify.lab_check import PARAMETERS, RESULTS
    from ..verify.lab_text import CLOSE_ENOUGH

    results = {
        name: as_typed(np.squeeze(outcome.values[name]).tolist())
        for name in (*PARAMETERS, *RESULTS, "f", "f1")
        if name in outcome.values
    }
    last, target = (results.get(n, np.nan) for n in ("theta_ascent", "theta_MAP"))
    if not np.all(abs(np.subtract(last, target)) < CLOSE_ENOUGH):
        results["theta_ascent"] = None  # a stray iterate is no estimate
    return results | {"text": _text(outcome)}


def _side_by_side(texts: "dict[Language, str]") -> None:
    from textwrap import wrap

    width = 48
    click.secho(f"{'Octave':<{width}} | Python", bold=True)
    for pair in zip_longest(
        *(text.splitlines() for text in texts.values()), fillvalue=""
    ):
        for left, right in zip_longest(*(wrap(x, width) for x in pair), fillvalue=""):
            click.echo(f"{left:<{width}} | {right}")
