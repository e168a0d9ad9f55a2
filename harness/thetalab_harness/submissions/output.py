"""Run a student's script once, as it is, to see what it prints and draws."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..bridge.values import literal
from .errors import of_error, read_error
from .files import Submission
from .models import Models
from .running.staging import MAIN, Staged
from .scripts.preparation import stage_script
from .verdict import printable

PLOTTING = re.compile(r"matplotlib|pylab|seaborn|pandas")
MOST_CHARACTERS = 20_000


class Output(NamedTuple):
    """What one run showed."""

    printed: str
    figures: list[str]  # PNG files in Base64; Octave draws none
    errors: list[str]


def output_of(submission: Submission, models: Models) -> Output:
    """It runs within the sandbox and the limits that grading has."""
    staged = stage_script(submission, partial(models.constants, submission.exercise))
    requests = _requests(staged, submission)
    printed, figures, problems = "", [], []
    with models.runner.student_program(staged) as program:
        for request in requests:
            answer = program.ask(request)
            printed += answer.printed
            figures += [str(m.value) for m in answer.messages if m.kind == "figure"]
            problems += [
                read_error(m.value) for m in answer.messages if m.kind == "error"
            ]
            if answer.problem:
                problems.append(answer.problem)
                break
    errors = [of_error(each, "It", submission, staged).text for each in problems[:3]]
    return Output(_shortened(printed), figures, list(map(printable, errors)))


def _requests(staged: Staged, submission: Submission) -> list[str]:
    if staged.language == "octave":
        scripts = literal("".join(f"{name[:-2]};" for name in staged.scripts), "octave")
        return [f"grader_runs({scripts}, 0, 0, 0, {{}}, {{{{1, 1, 0, [], {{}}}}}})"]
    if cells := submission.file.content.cells:
        _split_into_cells(staged, cells)
    is_plotting = any(map(PLOTTING.search, staged.texts.values()))
    return [
        f"import_module('grader_figures').draw_figures({is_plotting})",
        f"grader_runs({staged.scripts!r}, {{}}, 0, 0, [], [(1, 1, 0, [], [])])",
        "_grader_show(); sys.stdout.closed or sys.stdout.flush()",
    ]


def _split_into_cells(staged: Staged, cells: Sequence[str]) -> None:
    """Make a script of each cell, so that each has figures of its own."""
    main = staged.scripts[0]
    lines = staged.texts[main].split("\n")
    starts = [0, *accumulate(cell.count("\n") + 1 for cell in cells), len(lines)]
    names = [f"{MAIN}_{start}.py" for start in starts[:-1]]
    for name, (start, end) in zip(names, pairwise(starts), strict=True):
        # The empty lines keep the numbers by which an error finds its line.
        staged.texts[name] = "\n" * start + "\n".join(
            [*lines[start:end], "_grader_show()"]
        )
        staged.origins[name] = staged.origins[main]
    staged.scripts[:1] = names


def _shortened(text: str) -> str:
    """The results are often at the end, so it is the middle that is left out."""
    if len(text) <= MOST_CHARACTERS:
        return text
    half, left_out = MOST_CHARACTERS // 2, len(text) - MOST_CHARACTERS
    return f"{text[:half]}\n[{left_out:,} characters are left out.]\n{text[-half:]}"
