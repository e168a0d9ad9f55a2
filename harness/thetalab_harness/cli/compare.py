from pathlib import Path
from typing import Any

import click

from .outputs import COMPARISON, JUNIT, OutputFile, write_whole
from .shared import SECONDS, SEED, json_option, print_json, progress_bar
from .verify import annotate


@click.command()
@click.argument("reference", metavar="ORIGINAL")
@click.argument("candidate", metavar="PORT[:NAME]")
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
@json_option
def compare(
    reference: str,
    candidate: str,
    inputs: tuple[str, ...],
    junit: Path | None,
    html: Path | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Check that your own Python port gives what its Octave original gives.

    Give two functions with an INPUT for each argument, or two scripts. Each file may be
    a .m file or a .py file. The first is the reference.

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
    from ..compare import report
    from ..compare.options import Options
    from ..compare.run import compare

    with progress_bar() as progress:
        found = compare(reference, candidate, inputs, Options(**options), progress)
    if junit:
        write_whole(junit, report.as_junit(found))
    if html:
        from ..book.comparison_page import render

        write_whole(html, render(found).encode())
    if as_json:
        print_json(report.as_json(found))
    else:
        headline, *rest = report.lines_of(found)
        click.secho(headline, fg="green" if found.passed else "red", bold=True)
        click.echo("".join(f"{line}\n" for line in rest), nl=False)
    for places, lines in report.annotations(found):
        annotate(f"thetalab compare: {found.name}", places, lines, as_json)
    return 0 if found.passed else 1
