import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .outputs import JUNIT, OutputFile, write_whole
from .shared import SECONDS, SEED, json_option, print_json, progress_bar

if TYPE_CHECKING:
    from ..bridge.languages import Place
    from ..coin.report import Report

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option("--seed", type=SEED, default=0, help="Where the random cases come from.")
@click.option(
    "--cases",
    type=click.IntRange(1, 10**8),
    help="Cases for each check, in place of its own count. Its fixed cases always run.",
)
@click.option(
    "--thorough", is_flag=True, help="Ten times the cases, and the slow ones."
)
@click.option(
    "--classroom",
    is_flag=True,
    help="Only scalars of classroom size, to 1e-6, with no types or refusals.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="NAME",
    help="A function, lab, or inventory, which asks that both languages have every "
    "function. Repeatable.",
)
@click.option("--octave-dir", type=FOLDER, help="Check the .m files in this folder.")
@click.option(
    "--python-dir", type=FOLDER, help="Check the thetalab package in this folder."
)
@click.option("--timeout", type=SECONDS, default=10.0, help="For one call.")
@click.option("--junit", type=OutputFile(JUNIT), help="Also write a JUnit XML report.")
@json_option
def verify(junit: Path | None, as_json: bool, **options: Any) -> int:
    """Check Octave and Python against each other and an exact reference."""
    from ..coin.plan import Plan
    from ..coin.report import lines
    from ..coin.suite import verify

    with progress_bar() as progress:
        report = verify(Plan(**options), progress, second_try=True)
    if junit:
        write_whole(junit, report.as_junit())
    if as_json:
        print_json(report.as_json())
    else:
        print_report(report)
    for fault in report.faults:
        heading = f"thetalab verify: {fault.function}"
        annotate(heading, fault.places, lines(fault), as_json)
    return 0 if report.passed else 1


def annotate(
    heading: str, places: list[Place], lines: list[str], as_json: bool
) -> None:
    from ..verify.words import annotation

    if os.environ.get("GITHUB_ACTIONS") == "true":
        click.echo(annotation(heading, places, lines), err=as_json)


def print_report(report: Report) -> None:
    from ..coin.report import lines

    for line in report.table():
        click.secho(line, fg="red" if "FAIL" in line else None)
    for fault in report.faults:
        title, *details = lines(fault)
        click.secho(f"\n{title}", fg="red", bold=True)
        click.echo("\n".join(details))
    if any(check.caused_by for check in report.checks):
        click.echo(
            "\nA check that fails through another calls it or shares its code: "
            "fix that one, and run again."
        )
    outcome, *details = report.summary()
    click.secho(f"\n{outcome}", fg="green" if report.passed else "red", bold=True)
    click.echo("\n".join(details))
