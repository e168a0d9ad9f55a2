from pathlib import Path
from typing import Any

import click

from .outputs import JUNIT, OutputFile, write_whole
from .shared import SECONDS, SEED, json_option, print_json, progress_bar
from .verify import annotate


@click.command()
@click.argument("octave_file", type=click.Path(path_type=Path))
@click.argument("python_file", metavar="PYTHON_FILE[:NAME]")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--like", metavar="ARGUMENTS", help="One call's arguments, in Octave.")
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice(["transposed", "zero-based"], False),
    help="Accept this difference. Repeatable.",
)
@click.option("--rtol", default=1e-9, help="Of each output's largest entry.")
@click.option("--cases", type=click.IntRange(1, 10**8), help="[default: 300]")
@click.option("--seed", type=SEED, default=0, help="Where the cases come from.")
@click.option("--timeout", type=SECONDS, default=10.0, help="For one call.")
@click.option("--junit", type=OutputFile(JUNIT), help="Also write a JUnit XML report.")
@json_option
def compare(
    octave_file: Path,
    python_file: str,
    inputs: tuple[str, ...],
    junit: Path | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Check that your own Python port gives what its Octave original gives.

    Give two functions with an INPUT for each argument, or two scripts.

    \b
      x   'x 0..3'                   a real number; -10 to 10 by default
      'k int'   'k int 2..20'        a whole number; 1 to 6 by default
      'v[n]'   'A[m,n]'   'A[n+k,3]' arrays; one name is one size throughout
      'v[n] row'                     also sorted, list, complex, logical, text
      'units km|nm'                  one of these
      'tspan = [0, 1]'               a constant, in Octave
      'f = @(x) x.^2 = lambda x: x**2'
    """
    from ..compare.options import Options
    from ..compare.run import compare

    with progress_bar() as progress:
        found = compare(octave_file, python_file, inputs, Options(**options), progress)
    if junit:
        write_whole(junit, found.as_junit())
    headline, *rest = lines = found.lines()
    if as_json:
        print_json(found.as_json())
    else:
        click.secho(headline, fg="green" if found.passed else "red", bold=True)
        click.echo("".join(f"{line}\n" for line in rest), nl=False)
    if found.fault:
        annotate(f"thetalab compare: {found.name}", found.fault, lines, as_json)
    return 0 if found.passed else 1
