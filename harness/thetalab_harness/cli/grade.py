"""The command that grades a class."""

import glob
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .outputs import GRADES, OutputFile, spare_inputs, write_whole
from .shared import (
    EXPORT,
    course_option,
    json_option,
    print_json,
    print_list,
    progress_bar,
    sandbox_option,
)
from .students import remind_of_course, timeout_option

if TYPE_CHECKING:
    from ..course.grading import Grading

OUTDATED = "The work has changed since you set `final`; look at these again:"


@click.command()
@click.argument("handed_in", metavar="EXPORT", type=EXPORT)
@click.option(
    "-o", "--output", type=OutputFile(GRADES), default="grades.csv", help="The grades."
)
@course_option
@timeout_option
@sandbox_option
@json_option
def grade(
    handed_in: Path,
    output: Path,
    course: Path | None,
    timeout: float,
    no_sandbox: bool,
    as_json: bool,
) -> int:
    """Grade a class, from the zip or folder as it was downloaded.

    Each file runs confined by bubblewrap. What is in the output already is kept, and
    only new or changed work is judged. The exit code is 0 if every row is a pass.
    """
    from importlib.metadata import version

    from ..course.digests import digest, of_course
    from ..course.grades import Rules
    from ..course.grades_file import GradesFile
    from ..course.grading import Grading
    from ..course.roster import read_class
    from ..submissions.course_test import check_course
    from ..submissions.models import Models
    from ..submissions.running.runner import Runner
    from .courses import open_course, scratch

    if not (output.is_file() and GradesFile.read(output)):
        # Even a file that we cannot place may be a student's only copy.
        theirs = (p for p in handed_in.rglob("*") if p != handed_in / "grades.csv")
        spare_inputs(output, [handed_in, *theirs], "a file of the class")
    with open_course(course) as opened, scratch() as folder:
        copies = output.parent.glob(f"{glob.escape(output.stem)}.before-*")
        ours = [path.resolve() for path in (output, *copies)]
        students, strays = read_class(handed_in, folder, opened.course, ours)
        if not students:
            raise click.ClickException(
                f"There is no student in {handed_in}: it should be an export, or "
                "hold a folder for each, or files like "
                f"ada_{opened.course.exercises[0].name}.m."
            )
        grader = f"{version('thetalab')} {timeout} {no_sandbox}"
        rules = Rules(
            of_course(opened.course, opened.path),
            course is None,
            grader,
            digest(handed_in.resolve().name),
        )
        grading = Grading(opened.course, rules, students, strays, output, write_whole)
        runner = Runner(timeout, opened.secrets(handed_in), sandboxed=not no_sandbox)
        with runner, progress_bar() as progress:
            models = Models(runner)
            check_course(opened.course, models, opened.is_strict)
            if grading.course_change:
                click.echo(grading.course_change, err=as_json)
            grading.run(models, progress)
    rows = [row.cells for row in grading.rows]
    remind_of_course(
        course, (str(r["exercise"]) for r in rows if r["result"] == "fail")
    )
    (_print_json if as_json else _print_summary)(grading)
    return 0 if grading.has_passed else 1


def _print_json(grading: Grading) -> None:
    from ..submissions.verdict import printable

    print_json(
        {
            "passed": grading.has_passed,
            "rows": [row.cells for row in grading.rows],
            "unplaced": list(map(printable, grading.unplaced)),
            "mistakes": dict(grading.mistakes),
            "outdated": grading.outdated,
            "superseded": grading.superseded,
        }
    )


def _print_summary(grading: Grading) -> None:
    from ..compare.verdict import count_of

    results = Counter(row.cells["result"] for row in grading.rows)
    counts = ", ".join(f"{n} {result}" for result, n in results.most_common())
    size = count_of(len(grading.students), "student")
    click.echo(f"Wrote {grading.path} for {size}: {counts}.")
    if others := len({row.identity for row in grading.others}):
        old = (
            " Their points are from the earlier course."
            if grading.course_change
            else ""
        )
        click.echo(f"Kept the rows of {count_of(others, 'other student')}.{old}")
    if grading.copy:
        click.echo(f"The earlier file differs, and is kept as {grading.copy}.")
    print_list(
        "Kept the later work from another export; to go back, empty `record`:",
        grading.superseded,
    )
    print_list(OUTDATED, grading.outdated)
    print_list("Files that were not graded:", grading.unplaced)
    mistakes = [f"{count:>4}  {name}" for name, count in grading.mistakes[:10]]
    print_list("Commonest mistakes, in students:", mistakes)
