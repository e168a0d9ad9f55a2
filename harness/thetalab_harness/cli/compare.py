from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.core import ParameterSource

from ..errors import CannotRun
from .outputs import (
    COMPARISON,
    JUNIT,
    OutputFile,
    RecordingFile,
    SettingsFile,
    write_whole,
)
from .shared import SECONDS, SEED, json_option, print_json, progress_bar
from .verify import annotate

if TYPE_CHECKING:
    from ..recording.recorder import Recorder


@click.command()
@click.argument("reference", metavar="ORIGINAL")
@click.argument("candidate", metavar="[PORT[:NAME]]", required=False)
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--like", metavar="ARGUMENTS", help="One call's arguments, in Octave.")
@click.option(
    "--allow",
    multiple=True,
    metavar="WHAT[:OUTPUT]",
    help="Accept a difference in all outputs, or in one: ties, transposed, zero-based, "
    "signs, diagonal, pages-first or defaults. Repeatable.",
)
@click.option("--rtol", default=1e-9, help="The relative tolerance for each entry.")
@click.option("--atol", default=0.0, help="Differences up to this count as equal.")
@click.option(
    "--path",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Another folder with Octave or Python helpers. Repeatable.",
)
@click.option("--all-lines", is_flag=True, help="Be inconclusive if a line never ran.")
@click.option("--cases", type=click.IntRange(1, 10**8), help="[default: 300]")
@click.option("--seed", type=SEED, default=0, help="Where the cases come from.")
@click.option("--timeout", type=SECONDS, default=10.0, help="For one call.")
@click.option("--junit", type=OutputFile(JUNIT), help="Also write a JUnit XML report.")
@click.option(
    "--html",
    type=OutputFile(COMPARISON),
    help="Also write a page with both sources side by side.",
)
@click.option(
    "--examples",
    multiple=True,
    type=click.Path(path_type=Path),
    help="For a toolbox: a script, test file or folder whose calls give the inputs. "
    "Repeatable.",
)
@click.option(
    "--save", type=SettingsFile(), help="For a toolbox: write a first compare.toml."
)
@click.option(
    "--record", type=RecordingFile(), help="Also store Octave's answers in a .npz file."
)
@json_option
def compare(
    reference: str,
    candidate: str | None,
    inputs: tuple[str, ...],
    examples: tuple[Path, ...],
    save: Path | None,
    record: Path | None,
    junit: Path | None,
    html: Path | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Check that your own Python port gives what its Octave original gives.

    \b
      thetalab compare f.m f.py INPUT...   two functions, or two scripts with no INPUT
      thetalab compare matlab/ package/    a toolbox, on the inputs of its examples
      thetalab compare compare.toml        the same, from a file that --save wrote
      thetalab compare answers.npz PORT    from a recording, with no Octave

    Each of two files may be a .m file or a .py file. The first is the reference. An
    INPUT says what one argument may be:

    \b
      x   'x 0..3'                   a real number; -10 to 10 by default
      'k int'   'k int 2..20'        a whole number; 1 to 6 by default
      'v[n]'   'A[m,n]'   'A[n+k,3]' arrays; one name is one size throughout
      'v[n] row'                     also sorted, list, complex, logical, text,
                                     single, sparse, uint8, int32 and the like
      'n 0..100'                     the range of the size n
      'units km|nm'                  one of these
      'tspan = [0, 1]'               a constant, in Octave
      'f = @(x) x.^2 = lambda x: x**2'
    """
    from ..recording.archive import is_recording
    from ..toolbox.run import is_toolbox

    source_of = click.get_current_context().get_parameter_source
    given = {
        k: v for k, v in options.items() if source_of(k) != ParameterSource.DEFAULT
    }
    if is_recording(reference) and (record or examples or save):
        raise CannotRun(
            "--record, --examples and --save need the Octave code, not a recording."
        )
    outputs = Outputs(record, junit, html, as_json)
    if is_toolbox(reference, candidate):
        if inputs or "like" in given:
            raise CannotRun(
                "A toolbox takes its inputs from its examples. To give one "
                "function its own, "
                "write a compare.toml with --save, and edit that."
            )
        return _compare_toolbox(reference, candidate, examples, given, save, outputs)
    if not candidate:
        raise CannotRun(f"Give the port too, after {reference}.")
    if examples or save:
        raise CannotRun("--examples and --save are for a toolbox, so give two folders.")
    return _compare_pair(reference, candidate, inputs, given, outputs)


class Outputs(NamedTuple):
    """Where the results go, besides the text."""

    record: Path | None
    junit: Path | None
    html: Path | None
    as_json: bool


@contextmanager
def _recorder(file: Path | None) -> Iterator[Recorder | None]:
    from ..recording.recorder import Recorder

    if not file:
        yield None
        return
    with TemporaryDirectory(prefix="harness-recording-") as folder:
        yield Recorder(Path(folder))


def _compare_pair(
    reference: str,
    candidate: str,
    inputs: tuple[str, ...],
    options: dict[str, Any],
    outputs: Outputs,
) -> int:
    from ..compare import report
    from ..compare.options import Options
    from ..toolbox.one_pair import compare_pair

    with _recorder(outputs.record) as recorder:
        with progress_bar() as progress:
            found = compare_pair(
                reference,
                candidate,
                inputs,
                Options(**options),
                progress,
                recorder=recorder,
            )
        if recorder and outputs.record:
            write_whole(outputs.record, recorder.finish())
    if outputs.junit:
        write_whole(outputs.junit, report.as_junit(found))
    if outputs.html:
        from ..book.comparison_page import page_of_pair

        write_whole(outputs.html, page_of_pair(found).encode())
    if outputs.as_json:
        print_json(report.as_json(found))
    else:
        _print_block(report.lines_of(found), found.passed)
    for places, lines in report.annotations(found):
        annotate(f"thetalab compare: {found.name}", places, lines, outputs.as_json)
    return 0 if found.passed else 1


def _compare_toolbox(
    reference: str,
    candidate: str | None,
    examples: tuple[Path, ...],
    options: dict[str, Any],
    save: Path | None,
    outputs: Outputs,
) -> int:
    from ..toolbox import report
    from ..toolbox.live import LiveToolbox
    from ..toolbox.run import check_toolbox, open_toolbox
    from ..toolbox.settings import settings_text

    if outputs.html:
        from ..book.comparison_page import page_of_toolbox, section_of

    with _recorder(outputs.record) as recorder:
        toolbox = open_toolbox(reference, candidate, examples, options, recorder)
        with progress_bar() as progress:
            found = check_toolbox(
                toolbox, progress, section_of if outputs.html else None
            )
        unchecked = [
            e for e in found.functions if e.result == "unchecked" and not e.passed
        ]
        if recorder and outputs.record and isinstance(toolbox, LiveToolbox):
            reasons = {each.name: each.fields["message"] for each in unchecked}
            write_whole(
                outputs.record, recorder.finish(toolbox.recorded_functions(reasons))
            )
    if save:
        to_fill_in = [
            (each.name, each.fields["message"], each.to_fill_in) for each in unchecked
        ]
        write_whole(save, settings_text(toolbox.settings, save, to_fill_in).encode())
    if outputs.junit:
        write_whole(outputs.junit, report.as_junit(found))
    if outputs.html:
        write_whole(
            outputs.html, page_of_toolbox(found, toolbox.settings.python.name).encode()
        )

    if outputs.as_json:
        print_json(report.as_json(found))
    else:
        heading, *rows = report.table(found)
        click.secho(heading, bold=True)
        for row, function in zip(rows, found.functions, strict=True):
            click.secho(row, fg=None if function.passed else "red")
        for lines in report.details(found):
            click.echo()
            _print_block(lines, passed=False)
        click.echo(
            "".join(f"\n{line}" for line in (*report.never_ran(found), *found.notes))
        )
        _print_block([report.summary(found)], found.passed)
    for each in found.functions:
        is_plain = not (each.passed or each.annotations or each.caused_by)
        for places, lines in [([], each.lines)] if is_plain else each.annotations:
            annotate(f"thetalab compare: {each.name}", places, lines, outputs.as_json)
    return 0 if found.passed else 1


def _print_block(lines: list[str], passed: bool) -> None:
    click.secho(lines[0], fg="green" if passed else "red", bold=True)
    click.echo("".join(f"{line}\n" for line in lines[1:]), nl=False)
