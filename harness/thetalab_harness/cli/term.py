"""An instructor's three commands: hand out, grade, and hand back."""

import glob
import shutil
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import click

from ..errors import CannotRun
from .outputs import GRADES, OutputFile, spare_inputs, write_whole
from .shared import course_option, json_option, print_json, progress_bar
from .students import remind_of_course, timeout_option

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXPORT = click.Path(exists=True, path_type=Path)


@click.command()
@click.option("-o", "--output", type=FOLDER, default="term", help="The folder.")
@course_option
def kit(output: Path, course: Path | None) -> None:
    """Write the handout, starter files and self-checks, and the staff's answers.

    A file that you have edited is never replaced. Without --course, a folder keeps the
    course that it has.
    """
    from ..course.course_file import FORMAT, read_table
    from ..course.kit import COURSE, Kit, encoded, staff_files, students_files
    from ..submissions.course_test import (
        check_course,
        check_translation,
        unused_variants,
    )
    from ..submissions.models import Models
    from ..submissions.running.runner import Runner
    from .courses import documents, open_course

    own = output / COURSE
    source = course or (own if own.is_file() else None)
    folder = Kit(output)
    with open_course(source) as opened, Runner(30, opened.secrets()) as runner:
        models = Models(runner)
        check_course(opened.course, models, opened.is_strict)
        unused = unused_variants(opened.course, models) if source else []
        for each in opened.course.exercises if opened.path == source else ():
            if each.translation and not folder.is_as_written(each.translation.path):
                check_translation(each, models)
        texts, outdated = documents(opened)
        files = students_files(opened.course, models) | encoded(texts)
        is_own = source and own.is_file() and source.samefile(own)
        if not (is_own and read_table(own)["format"] == FORMAT):
            files |= staff_files(opened.course, opened.path)
    for path, content in folder.changes(files):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    click.echo(f"Wrote {output}: hand out students/, and keep staff/.")
    _print_list("Kept, as you have edited them:", folder.kept)
    _print_list(
        "These still describe the lab before your edit of its solution:",
        [*(str(output / name) for name in outdated), *opened.outdated],
    )
    _print_list("Left out of the course, as they do not apply to its solution:", unused)


@click.command()
@click.argument("handed_in", metavar="EXPORT", type=EXPORT)
@click.option(
    "-o", "--output", type=OutputFile(GRADES), default="grades.csv", help="The grades."
)
@course_option
@timeout_option
@click.option(
    "--no-sandbox", is_flag=True, help="Run the files unconfined, with your rights."
)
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

    Each file runs confined by bubblewrap. What you typed into the output is kept.
    The exit code is 0 if every row is a pass.
    """
    from ..course import grades
    from ..course.grades_file import GradesFile, regraded
    from ..course.roster import read_class
    from ..submissions.course_test import check_course
    from ..submissions.judge import judge_all
    from ..submissions.models import Models
    from ..submissions.running.runner import Runner
    from ..submissions.verdict import printable
    from .courses import open_course, scratch

    def saved() -> GradesFile | None:
        return GradesFile.read(output) if output.is_file() else None

    if not saved():
        # Even a file that we cannot place may be a student's only copy.
        theirs = (p for p in handed_in.rglob("*") if p != handed_in / "grades.csv")
        spare_inputs(output, [handed_in, *theirs], "a file of the class")
    with open_course(course) as opened, scratch() as folder:
        copies = output.parent.glob(f"{glob.escape(output.stem)}.before-*")
        students, strays = read_class(
            handed_in, folder, opened.course, [p.resolve() for p in (output, *copies)]
        )
        if not students:
            raise click.ClickException(
                f"There is no student in {handed_in}: it should be an export, or "
                "hold a folder for each, or files like "
                f"ada_{opened.course.exercises[0].name}.m."
            )
        work = [each for student in students for each in student.submissions]
        runner = Runner(timeout, opened.secrets(handed_in), sandboxed=not no_sandbox)
        with runner, progress_bar() as progress:
            models = Models(runner)
            check_course(opened.course, models, opened.is_strict)
            verdicts = dict(zip(work, judge_all(work, models, progress), strict=True))
        table = list(grades.rows(students, strays, verdicts.__getitem__))
    remind_of_course(course, work, verdicts.values())

    # Read now, as it may have been saved while we graded.
    old = saved()
    content, changed = regraded(table, old or GradesFile())
    changed |= not old and output.is_file() and bool(output.stat().st_size)
    names = (output.with_stem(f"{output.stem}.before-{k}") for k in count(1))
    copy = (
        shutil.copyfile(output, next(p for p in names if not p.exists()))
        if changed
        else None
    )
    write_whole(output, content)

    results = Counter(row.verdict.result for row in table)
    passed, mistakes = set(results) == {"pass"}, grades.commonest_mistakes(table)
    left = list(map(printable, (*strays, *(p for s in students for p in s.unplaced))))
    if as_json:
        rows = [row.cells() for row in table]
        print_json(
            {
                "passed": passed,
                "rows": rows,
                "unplaced": left,
                "mistakes": dict(mistakes),
            }
        )
    else:
        size = f"{len(students)} student{'s' * (len(students) > 1)}"
        counts = ", ".join(f"{n} {result}" for result, n in results.most_common())
        click.echo(f"Wrote {output} for {size}: {counts}.")
        if copy:
            click.echo(f"The earlier file differs, and is kept as {copy}.")
        _print_list("Files that were not graded:", left)
        _print_list(
            "Commonest mistakes, in students:",
            [f"{n:>4}  {m}" for m, n in mistakes[:10]],
        )
    return 0 if passed else 1


@click.command()
@click.argument("grades", type=FILE)
@click.option(
    "--gradebook", type=FILE, help="A Moodle grading worksheet or Canvas gradebook."
)
@click.option("--column", help="The assignment's column, if there are several.")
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
    submissions: Path | None,
    output: Path,
) -> None:
    """Write gradebook.csv and feedback.zip, to upload."""
    from ..course import gradebooks
    from ..course.feedback import feedback_zip
    from ..course.roster import files_by_name
    from ..course.totals import Total, read_totals
    from .courses import scratch

    book_path, zip_path = output / "gradebook.csv", output / "feedback.zip"
    for path in (book_path, zip_path):
        spare_inputs(
            path, filter(None, (grades, gradebook, submissions)), "which it reads"
        )
    if book_path.exists() != zip_path.exists():  # we write the two together
        raise CannotRun(
            f"{book_path if book_path.exists() else zip_path} is not from an earlier "
            "export, and would be lost. Move it, or choose another folder with -o."
        )
    totals = read_totals(grades)
    system = next((each.source[1].system for each in totals if each.source), "")
    book = (
        gradebooks.filled(gradebook, totals, system, column)
        if gradebook
        else gradebooks.plain(totals, system)
    )
    with scratch() as folder:
        files = files_by_name(submissions, folder) if submissions else {}
        feedback, without = feedback_zip(
            book, lambda name: files[name].read_bytes() if name in files else b""
        )
    output.mkdir(parents=True, exist_ok=True)
    write_whole(book_path, book.sheet.as_bytes())
    write_whole(zip_path, feedback)

    matched = {line.total for line in book.lines}
    graded = sum(
        bool(line.total and line.total.points is not None) for line in book.lines
    )
    click.echo(
        "\n".join(
            [
                f"Wrote {book_path} with {graded} grade{'s' * (graded != 1)}, "
                f"and {zip_path}.",
                *book.notes,
            ]
        )
    )
    zeros = [t for t in totals if t.points == 0 and t in matched and gradebook]
    lists: dict[str, Sequence[Total | gradebooks.Line]] = {
        "No grade yet; fill in `final`:": [t for t in totals if t.points is None],
        "Graded, but not in the gradebook:": [t for t in totals if t not in matched],
        "In the gradebook, with nothing graded:": [
            x for x in book.lines if not x.total
        ],
        "No file to attach feedback to:": without,
        "Moodle may skip a grade of 0, so look at these after the upload:": zeros
        * (book.system == "Moodle"),
        "Above the maximum, which Moodle does not take:": [
            t for t in totals if (t.points or 0) > t.out_of
        ],
    }
    for title, some in lists.items():
        _print_list(
            title, [f"{x.name}{f' ({x.id})' * (x.id not in x.name)}" for x in some]
        )


def _print_list(title: str, items: Sequence[str]) -> None:
    from ..submissions.verdict import printable

    if items:
        click.echo("\n  ".join([f"\n{title}", *map(printable, items)]))
