"""The two commands that run students' files."""

from collections import Counter
from pathlib import Path

import click

from .outputs import GRADES, OutputFile, spare_inputs, write_whole
from .shared import SECONDS, json_option, print_json, progress_bar

COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}

timeout_option = click.option(
    "--timeout", type=SECONDS, default=30.0, help="CPU seconds for each file."
)


@click.command()
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@timeout_option
@json_option
def check(files: tuple[Path, ...], timeout: float, as_json: bool) -> int:
    """Check your own lab and mygradientascent, as .m, .py or .ipynb files.

    Write them as the handout asks: any names and any layout will do.
    """
    from ..coin.course import Setting
    from ..submissions.files import own_work
    from ..submissions.judge import judge_all
    from ..submissions.runner import Runner
    from ..submissions.verdict import printable

    submissions = own_work(*files)
    languages = {submission.file.content.language for submission in submissions}
    runner = Runner(languages, timeout, hidden=[], insist=False)
    with progress_bar() as progress:
        verdicts = judge_all(submissions, runner, Setting(), progress)
    if runner.unconfined:
        click.echo(
            f"The files ran unconfined, with your rights: {runner.unconfined}", err=True
        )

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


@click.command()
@click.argument(
    "folder",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "-o", "--output", type=OutputFile(GRADES), default="grades.csv", help="The grades."
)
@timeout_option
@click.option(
    "--no-sandbox", is_flag=True, help="Run the files unconfined, with your rights."
)
@json_option
def grade(
    folder: Path, output: Path, timeout: float, no_sandbox: bool, as_json: bool
) -> int:
    """Grade a class: a folder for each student, or flat files named after them.

    Each file runs confined by bubblewrap. The exit code is 0 if every row is a pass.
    """
    from ..coin.course import Setting
    from ..submissions import grades
    from ..submissions.judge import judge_all
    from ..submissions.roster import read_class
    from ..submissions.runner import Runner
    from ..submissions.verdict import printable

    if not GRADES.wrote(output):
        # Even a file that we cannot place may be a student's only copy.
        handed_in = (p for p in folder.rglob("*") if p != folder / "grades.csv")
        spare_inputs(output, handed_in, "a file of the class")
    students, strays = read_class(folder, skipped=[output.resolve()])
    if not students:
        raise click.ClickException(
            f"There is no student in {folder}: it should hold a folder for each, or "
            "files with names like ada_lab.m."
        )
    submissions = grades.submissions_of(students)
    languages = {submission.file.content.language for submission in submissions}
    runner = Runner(languages, timeout, hidden=None if no_sandbox else [folder])
    with progress_bar() as progress:
        verdicts = judge_all(submissions, runner, Setting(), progress)
    by_path = {
        (s.file.path, s.exercise): v for s, v in zip(submissions, verdicts, strict=True)
    }
    table = list(
        grades.rows(
            folder, students, strays, lambda s: by_path[s.file.path, s.exercise]
        )
    )
    write_whole(output, grades.as_csv(table))

    results = Counter(row.verdict.result for row in table)
    passed = set(results) == {"pass"}
    left = [
        printable(str(p))
        for p in (*strays, *(p for s in students for p in grades.unplaced(s)))
    ]
    mistakes = grades.commonest_mistakes(table)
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
        counts = ", ".join(
            f"{count} {result}" for result, count in results.most_common()
        )
        click.echo(f"Wrote {output} for {size}: {counts}.")
        _print_list("Files that were not graded:", left)
        _print_list(
            "Commonest mistakes, in students:",
            [f"{n:>4}  {m}" for m, n in mistakes[:10]],
        )
    return 0 if passed else 1


def _print_list(title: str, items: list[str]) -> None:
    if items:
        click.echo("\n  ".join([f"\n{title}", *items]))
