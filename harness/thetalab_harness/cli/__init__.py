"""The `thetalab` command. Each command imports what it needs only when it runs."""

import os
import sys

import click

from ..errors import CannotRun
from .ascent import ascent
from .book import book, show
from .compare import compare
from .estimate import estimate
from .export import export
from .grade import grade
from .install import install_octave
from .kit import kit
from .lab import lab
from .process import Outlet, stop_on_signals
from .review import review
from .risk import risk
from .students import check
from .verify import verify


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="thetalab")
def thetalab() -> None:
    """A lab on ML and MAP estimation in Octave and Python, checked three ways.

    Exit codes: 0 success, 1 something checked is wrong, 2 bad usage or cannot run,
    130 interrupted.
    """


for command in (
    verify,
    compare,
    lab,
    estimate,
    risk,
    ascent,
    show,
    book,
    check,
    kit,
    grade,
    review,
    export,
    install_octave,
):
    thetalab.add_command(command)


def main() -> None:
    stop_on_signals()
    out, err = Outlet(sys.stdout), Outlet(sys.stderr)
    sys.stdout, sys.stderr = out.text, err.text
    code = run()
    if out.failure:
        click.echo(f"Error: Could not print the results: {out.failure}", err=True)
        code = code or 2
    if "rattler" in sys.modules:
        # Its threads can abort an interpreter that is shutting down.
        os._exit(code)
    sys.exit(code)


def run(words: list[str] | None = None) -> int:
    """The exit code."""
    try:
        return thetalab.main(words, prog_name="thetalab", standalone_mode=False) or 0
    except click.Abort:
        click.echo("Interrupted.", err=True)
        return 130
    except click.ClickException as error:
        error.show()
        return 2
    except (CannotRun, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        return 2
