"""The command for a student's own files."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .shared import SECONDS, course_option, json_option, print_json, progress_bar

if TYPE_CHECKING:
    from ..coin.setting import Setting
    from ..submissions.files import Submission
    from ..submissions.verdict import Verdict

COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}

timeout_option = click.option(
    "--timeout", type=SECONDS, default=30.0, help="CPU seconds for each file."
)


def remind_of_course(
    course: Path | None,
    setting: Setting,
    work: Iterable[Submission],
    verdicts: Iterable[Verdict],
) -> None:
    """A right lab fails if it is judged for another course."""
    results = zip(work, verdicts, strict=True)
    if not course and any(
        w.exercise == "lab" and v.result == "fail" for w, v in results
    ):
        click.echo(
            f"Labs were judged for {setting}. For others, give --course.", err=True
        )


@click.command()
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@course_option
@timeout_option
@json_option
def check(
    files: tuple[Path, ...], course: Path | None, timeout: float, as_json: bool
) -> int:
    """Check your own lab and mygradientascent, as .m, .py or .ipynb files.

    Write them as the handout asks: any names and any layout will do.
    """
    from ..course.course_file import read_course
    from ..submissions.files import own_work
    from ..submissions.judge import judge_all
    from ..submissions.runner import Runner
    from ..submissions.verdict import printable

    setting = read_course(course).setting
    submissions = own_work(*files)
    languages = {submission.file.content.language for submission in submissions}
    runner = Runner(languages, timeout, hidden=[], insist=False)
    with progress_bar() as progress:
        verdicts = judge_all(submissions, runner, setting, progress)
    if runner.unconfined:
        click.echo(
            f"The files ran unconfined, with your rights: {runner.unconfined}", err=True
        )

    remind_of_course(course, setting, submissions, verdicts)

    passed = all(verdict.result == "pass" for verdict in verdicts)
    entries = []
    for submission, verdict in zip(submissions, verdicts, strict=True):
        name = printable(str(submission.file.path))
        entries.append(
            {
                "file": name,
                "exercise": submission.exercise,
                "passed": verdict.result == "pass",
                "result": verdict.result,
                "message": " ".join(verdict.lines),
                "mistakes": sorted(verdict.mistakes),
                "parts": verdict.parts,
            }
        )
        if sum(other.file == submission.file for other in submissions) > 1:
            name += f" ({submission.exercise})"
        if not as_json:
            click.secho(
                f"{name}: {verdict.result}", fg=COLOURS[verdict.result], bold=True
            )
            click.echo("".join(f"  {line}\n" for line in verdict.lines), nl=False)
    if as_json:
        print_json(
            {"passed": passed, "confined": not runner.unconfined, "files": entries}
        )
    return 0 if passed else 1
