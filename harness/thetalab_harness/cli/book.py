import sys
from pathlib import Path

import click

from ..errors import CannotRun
from .outputs import PAGE, OutputFile, spare_inputs, write_whole
from .shared import course_option, progress_bar


@click.command()
@click.option(
    "-o", "--output", type=OutputFile(PAGE), default="lab.html", help="The page."
)
@course_option
def book(output: Path, course: Path | None) -> int:
    """Write the lab and the lecture as one page, with both languages side by side.

    It runs `verify` first. If that fails, the page shows the failure and the exit
    code is 1.
    """
    from ..book.page import render
    from ..coin.folders import HARNESS, project_root
    from ..coin.plan import Plan
    from ..coin.setting import Setting
    from ..coin.suite import verify
    from ..verify.words import title
    from .courses import setting_of

    try:
        setting = setting_of(course)
    except CannotRun as refusal:
        if course:
            raise
        click.echo(f"The figures start from their usual values. {refusal}", err=True)
        setting = Setting()
    for folder in (HARNESS, project_root() / "harness"):
        spare_inputs(output, folder.glob("**/templates/**/*"), "a template of the page")
    with progress_bar() as progress:
        report = verify(Plan(), progress)
        progress("drawing the page", 1)
        write_whole(output, render(report, setting).encode())
    click.echo(f"Wrote {output}")
    for fault in report.faults:
        click.echo(f"Verification failed: {title(fault)}")
    return 0 if report.passed else 1


@click.command()
@click.argument("name")
def show(name: str) -> None:
    """Print the Octave and the Python source of a function, or of lab, side by side."""
    from rich.console import Console

    from ..book.listings import Listings
    from ..book.terminal import print_listing
    from ..coin.folders import Folders

    listings = Listings(Folders.find())
    if (wanted := Path(name).stem.lower()) not in listings.names:
        raise click.ClickException(
            f"There is no function {name!r}. Choose from: {', '.join(listings.names)}."
        )
    # In a file or a pipe, leave room for two whole lines.
    console = Console(width=None if sys.stdout.isatty() else 190)
    for listing in listings.of(wanted):
        print_listing(console, listing)
