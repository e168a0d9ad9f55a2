"""A listing in the terminal."""

from rich import box
from rich.console import Console
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from .listings import Listing

NARROW = 110  # columns; below this, two columns of code would be mostly folds


def print_listing(console: Console, listing: Listing) -> None:
    titles, lines = {}, {}
    for side, definition in listing.definitions.items():
        titles[side] = Text(
            f"{side.title()}: {definition.place.file.name}", style="bold"
        )
        syntax = Syntax("", side, theme="ansi_light", background_color="default")
        lines[side] = list(syntax.highlight(definition.text).split(allow_blank=True))
    rows = [
        {side: Text("\n").join(lines[side][part]) for side, part in row.items()}
        for row in listing.rows
    ]

    if console.width < NARROW:
        for row in rows:
            for side, code in row.items():
                console.rule(titles[side], align="left", style="dim")
                console.print(code)
    else:
        table = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, pad_edge=False)
        for title in titles.values():
            table.add_column(title, ratio=1, overflow="fold")
        for row in rows:
            table.add_row(*row.values())
        console.print(table)
    console.print()
