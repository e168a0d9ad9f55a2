import sys
from pathlib import Path

import click

from .shared import OutputFile, progress_bar, write_whole


@click.command()
@click.option("-o", "--output", type=OutputFile(), default="lab.html", help="The page.")
def book(output: Path) -> int:
    """Write the lab and the lecture as one page, with both languages side by side.

    It runs `verify` first. If that fails, the page shows the failure and the exit
    code is 1.
    """
    from ..book.page import render
    from ..verify.plan import Plan
    from ..verify.run import verify

    with progress_bar() as progress:
        report = verify(Plan(), progress)
        progress("drawing the page", 1)
        write_whole(output, render(report).encode())
    click.echo(f"Wrote {output}")
    for fault in report.faults:
        click.echo(f"Verification failed: {fault.title}")
    return 0 if report.passed else 1


@click.command()
@click.argument("name")
def show(name: str) -> None:
    """Print the Octave and the Python source of a function, or of lab, side by side."""
    from rich import box
    from rich.console import Console
    from rich.syntax import Syntax
    from rich.table import Table
    from rich.text import Text

    from ..book.listings import Listings
    from ..bridge.sources import Sources

    listings = Listings(Sources.find())
    if (wanted := Path(name).stem.lower()) not in listings.names:
        raise click.ClickException(
            f"There is no function {name!r}. Choose from: {', '.join(listings.names)}."
        )
    # In a file or a pipe, leave room for two whole lines.
    console = Console(width=None if sys.stdout.isatty() else 190)
    for listing in listings.of(wanted):
        table = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, pad_edge=False)
        lines = {}
        for side, definition in listing.definitions.items():
            table.add_column(
                Text(f"{side.title()}: {definition.file}"), ratio=1, overflow="fold"
            )
            syntax = Syntax("", side, theme="ansi_light", background_color="default")
            lines[side] = list(
                syntax.highlight(definition.text).split(allow_blank=True)
            )
        for row in listing.rows:
            table.add_row(
                *(Text("\n").join(lines[side][part]) for side, part in row.items())
            )
        console.print(table, "")
