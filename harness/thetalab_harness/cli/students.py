"""The command for a student's own files."""

from collections.abc import Iterable
from pathlib import Path

import click

from .shared import SECONDS, course_option, json_option, print_json, progress_bar

COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}

timeout_option = click.option(
    "--timeout", type=SECONDS, default=30.0, help="CPU seconds for each file."
)


def remind_of_course(course: Path | None, failed: Iterable[str]) -> None:
    """A right lab fails if it is judged for another course. `failed` are exercises."""
    from ..coin.setting import lab_setting

    if not course and "lab" in failed:
        click.echo(
            f"Labs were judged for {lab_setting()}. For others, give --course.",
            err=True,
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
    """Check your own answers, as .m, .py or .ipynb files.

    They are judged as the instructor's `grade` judges them.
    """
    from ..submissions.files import own_work
    from ..submissions.judge import judge_all
    from ..submissions.models import Models
    from ..submissions.running.runner import Runner
    from ..submissions.verdict import printable
    from .courses import open_course

    with open_course(course) as opened:
        submissions = own_work(opened.course, *files)
        runner = Runner(timeout, opened.secrets(), insist=False)
        with runner, progress_bar() as progress:
            verdicts = judge_all(submissions, Models(runner), progress)
    if runner.unconfined:
        click.echo(
            f"The files ran unconfined, with your rights: {runner.unconfined}", err=True
        )

    results = zip(submissions, verdicts, strict=True)
    remind_of_course(
        course, (s.exercise.name for s, v in results if v.result == "fail")
    )

    passed = all(verdict.result == "pass" for verdict in verdicts)
    entries = []
    for submission, verdict in zip(submissions, verdicts, strict=True):
        name = printable(str(submission.file.path))
        entries.append(
            {
                "file": name,
                "exercise": submission.exercise.name,
                "passed": verdict.result == "pass",
                "result": verdict.result,
                "message": " ".join(verdict.lines),
                "mistakes": sorted(verdict.mistakes),
                "parts": verdict.parts,
            }
        )
        if sum(other.file == submission.file for other in submissions) > 1:
            name += f" ({submission.exercise.name})"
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
