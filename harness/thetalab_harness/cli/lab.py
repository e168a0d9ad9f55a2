from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .shared import SEED, json_option, print_json
from .verify import FOLDER

if TYPE_CHECKING:
    from ..bridge.calls import Reply
    from ..bridge.languages import Language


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
    language: Language | None,
    octave_dir: Path | None,
    python_dir: Path | None,
    as_json: bool,
    **options: float | None,
) -> int:
    """Run the lab in both languages, and show the results side by side.

    What you do not set stays as it is in the scripts: seed 42, 20 trials, s 0.1, mu 0.
    """
    from ..bridge.languages import LANGUAGES
    from ..bridge.session import Session
    from ..coin.folders import Folders
    from ..coin.lab_check import PARAMETERS, lab_script, summary_of

    parameters = {name: float(v) for name, v in options.items() if v is not None}
    for name, rule in RULES.items():
        if name in parameters and not PARAMETERS[name].allows(parameters[name]):
            raise click.ClickException(f"{name} must be {rule}, not {parameters[name]}")

    folders, replies = Folders.find(octave_dir, python_dir), {}
    for side in [language] if language else LANGUAGES:
        with Session(folders.source(side), timeout=60) as session:
            [replies[side]] = session.run([lab_script(parameters, side)])

    texts = {side: _text(reply) for side, reply in replies.items()}
    failed = any(reply.problem for reply in replies.values())
    agree = len(set(texts.values())) == 1 and not failed
    if as_json:
        results = {s: summary_of(r) | {"text": texts[s]} for s, r in replies.items()}
        print_json({"passed": agree, **results})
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


def _text(reply: Reply) -> str:
    if problem := reply.problem:
        place = "".join(f" ({file.name}:{line})" for file, line in problem.places[:1])
        return f"{reply.printed}Error: {problem.message}{place}\n"
    return reply.printed


def _side_by_side(texts: dict[Language, str]) -> None:
    from textwrap import wrap

    width = 48
    click.secho(f"{'Octave':<{width}} | Python", bold=True)
    for pair in zip_longest(
        *(text.splitlines() for text in texts.values()), fillvalue=""
    ):
        for left, right in zip_longest(*(wrap(x, width) for x in pair), fillvalue=""):
            click.echo(f"{left:<{width}} | {right}")
