"""The command that writes what is handed out."""

from pathlib import Path

import click

from .outputs import write_whole
from .shared import FOLDER, course_option, print_list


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
    print_list("Kept, as you have edited them:", folder.kept)
    print_list(
        "These still describe the lab before your edit of its solution:",
        [*(str(output / name) for name in outdated), *opened.outdated],
    )
    print_list("Left out of the course, as they do not apply to its solution:", unused)
