"""Options and ways of printing that several commands share."""

import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from .outputs import PlotFile, write_whole

SEED = click.IntRange(0, 2**32 - 1)
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXPORT = click.Path(exists=True, path_type=Path)

sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run the files unconfined, with your rights."
)
course_option = click.option(
    "--course",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A course.toml.  [default: the coin lab]",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document."
)


class Seconds(click.FloatRange):
    """FloatRange lets NaN through, and no clock ever passes a NaN deadline."""

    name = "seconds"

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        if math.isnan(seconds := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


SECONDS = Seconds(0, 3600, min_open=True)


plot_option = click.option(
    "--plot", type=PlotFile(), help="Draw it: a .png, .svg or .pdf file."
)


def prior_options(command: Callable[..., Any]) -> Callable[..., Any]:
    variance = (
        "The prior's variance, not its standard deviation; inf for a uniform prior."
    )
    command = click.option("--mu", default=0.0, help="The prior's centre.")(command)
    return click.option("--s", default=0.1, help=variance)(command)


def save_plot(path: Path, figure: Any) -> None:
    import io

    figure.savefig(image := io.BytesIO(), format=path.suffix[1:].lower(), dpi=150)
    write_whole(path, image.getvalue())
    click.echo(f"Drew {path}", err=True)


@contextmanager
def refusals_as_usage() -> Iterator[None]:
    """The twin's own messages name the argument and the value."""
    try:
        yield
    except ValueError as error:
        # On a command line, people count from 1.
        message = re.sub(r"(?<=position )\d+", lambda m: str(int(m[0]) + 1), str(error))
        raise click.ClickException(message.split(": ", 1)[-1]) from None


def print_list(title: str, items: Sequence[str]) -> None:
    """Print a list under a title, unless it is empty."""
    from ..submissions.verdict import printable

    if items:
        click.echo("\n  ".join([f"\n{title}", *map(printable, items)]))


def print_json(document: Any) -> None:
    import json

    click.echo(json.dumps(_strict(document), indent=2, allow_nan=False, default=str))


def _strict(value: Any) -> Any:
    """JSON has no NaN or Inf: the first becomes null, the second a string."""
    if hasattr(value, "tolist"):
        return _strict(value.tolist())
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_strict(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Gives a function to call with a label and the share done. Terminals only."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda label, share: bar.update(
            task, description=f"{label:<23}", completed=share
        )
