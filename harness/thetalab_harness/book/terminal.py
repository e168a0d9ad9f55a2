"""A listing in the terminal."""

from rich import box
from rich.console import Console
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from ..bridge.languages import LANGUAGES, Language
from .alignment import Row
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

    def code(side: Language, *rows: Row) -> Text:
        return Text("\n").join(lines[side][k] for row in rows for k in row.lines[side])

    if console.width < NARROW:
        for step in listing.steps:
            for side in LANGUAGES:
                if text := code(side, *step):
                    console.rule(titles[side], align="left", style="dim")
                    console.print(text)
    else:
        table = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, pad_edge=False)
        for title in titles.values():
            table.add_column(title, ratio=1, overflow="fold")
        for row in listing.rows:
            if row.after_blank:
                table.add_row()
            table.add_row(*(code(side, row) for side in LANGUAGES))
        console.print(table)
    console.print()
