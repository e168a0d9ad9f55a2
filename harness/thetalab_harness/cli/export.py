"""The command that writes the files for the upload."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import CannotRun
from .grade import OUTDATED
from .outputs import spare_inputs, write_together
from .shared import EXPORT, FILE, FOLDER, print_list

if TYPE_CHECKING:
    from ..course.gradebooks import Gradebook
    from ..course.totals import Total


@click.command()
@click.argument("grades", type=FILE)
@click.option(
    "--gradebook", type=FILE, help="A Moodle grading worksheet or Canvas gradebook."
)
@click.option("--column", help="The assignment's column, if there are several.")
@click.option("--group-column", help="Moodle's column of groups, if we do not find it.")
@click.option(
    "--replace", is_flag=True, help="Overwrite grades that are there already."
)
@click.option(
    "--submissions",
    type=EXPORT,
    help="For Canvas: the export, so that feedback stands above the code.",
)
@click.option("-o", "--output", type=FOLDER, default="returns", help="The folder.")
def export(
    grades: Path,
    gradebook: Path | None,
    column: str | None,
    group_column: str | None,
    replace: bool,
    submissions: Path | None,
    output: Path,
) -> None:
    """Write gradebook.csv and feedback.zip, to upload.

    A grade that the gradebook has already is kept, unless you give --replace.
    """
    from ..compare.verdict import count_of
    from ..course import gradebooks
    from ..course.feedback import feedback_zip
    from ..course.roster import files_by_name
    from ..course.totals import check_totals, read_grades, totals_in
    from .courses import scratch

    book_path, zip_path = output / "gradebook.csv", output / "feedback.zip"
    for path in (book_path, zip_path):
        spare_inputs(
            path, filter(None, (grades, gradebook, submissions)), "which it reads"
        )
    totals = totals_in(read_grades(grades))
    check_totals(totals, grades)
    if gradebook:
        book = gradebooks.filled(gradebook, totals, column, group_column, replace)
    else:
        book = gradebooks.plain(
            totals, next((t.system for t in totals if t.system), "")
        )
    with scratch() as folder:
        files = files_by_name(submissions, folder) if submissions else {}
        feedback, without = feedback_zip(
            book, lambda name: files[name].read_bytes() if name in files else b""
        )
    _spare_other_files(book_path, zip_path, book.sheet.as_bytes())
    output.mkdir(parents=True, exist_ok=True)
    write_together({zip_path: feedback, book_path: book.sheet.as_bytes()})

    graded = count_of(len(book.graded), "grade")
    click.echo(
        "\n".join([f"Wrote {book_path} with {graded}, and {zip_path}.", *book.notes])
    )
    _print_lists(book, totals, without, has_gradebook=bool(gradebook), replace=replace)


def _spare_other_files(book_path: Path, zip_path: Path, book: bytes) -> None:
    """We write the two files together, so one alone may be somebody else's."""
    from ..course.feedback import is_our_zip

    if book_path.exists() == zip_path.exists() or is_our_zip(zip_path):
        return
    if not (book_path.is_file() and book_path.read_bytes() == book):
        raise CannotRun(
            f"{book_path if book_path.exists() else zip_path} is not from an earlier "
            "export, and would be lost. Move it, or choose another folder with -o."
        )


def _print_lists(
    book: Gradebook,
    totals: Sequence[Total],
    without: Sequence[Total],
    has_gradebook: bool,
    replace: bool,
) -> None:
    from ..course.grading import outdated_label

    matched = {line.total for line in book.lines}
    written = [line.total for line in book.graded if line.total and has_gradebook]
    usual = next(iter(dict(Counter(t.out_of for t in totals).most_common(1))), 0)
    kept = "Kept the grade that is there" + (
        "" if replace else "; --replace overwrites it"
    )
    lists = {
        OUTDATED: [outdated_label(r) for t in totals for r in t.rows if r.is_outdated],
        f"{kept}:": [f"{line.label}: {grade}" for line, grade in book.kept.items()],
        "No grade yet; fill in `final`:": [t.label for t in totals if t.points is None],
        f"Their `out_of` adds up to another total than the usual {usual:g}:": [
            f"{t.label}: {t.out_of:g}" for t in totals if t.out_of != usual
        ],
        "Graded, but not in the gradebook:": [
            t.label for t in totals if t not in matched
        ],
        "In the gradebook, with nothing graded:": [
            x.label for x in book.lines if not x.total
        ],
        "No file to attach feedback to:": [t.label for t in without],
        "Moodle may skip a grade of 0, so look at these after the upload:": [
            t.label
            for t in dict.fromkeys(written)
            if t.points == 0 and book.system == "Moodle"
        ],
        "Above the maximum, which Moodle does not take:": [
            t.label for t in totals if (t.points or 0) > t.out_of
        ],
    }
    for title, items in lists.items():
        print_list(title, items)
