"""Judge submissions, on all cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from ..bridge.syntax import blank
from ..bridge.system import cores
from ..errors import CannotRun
from .errors import source_of
from .exercises import Part
from .files import Submission
from .functions import FunctionJudge
from .models import Models
from .running.runner import Program
from .running.staging import Staged, stage
from .scripts.model import ModelFails
from .scripts.preparation import prepare
from .scripts.runs import Script
from .scripts.verdict import ScriptJudge
from .verdict import Remark, Verdict

MOST_BROKEN_CELLS = 10

type Starter = Callable[[Staged], AbstractContextManager[Program]]


def judge(submission: Submission, models: Models) -> Verdict:
    """The verdict on a student's file."""
    try:
        return _judge(submission, models, models.runner.student_program)
    except ModelFails as error:
        return Verdict([Remark("inconclusive", str(error), "could not be judged")])
    except CannotRun:
        raise
    except Exception as error:  # whatever one file does, it costs one row
        text = f"It could not be judged: {type(error).__name__}: {error}"
        return Verdict([Remark("inconclusive", text[:300], "could not be judged")])


def judge_trusted(submission: Submission, models: Models) -> Verdict:
    """The verdict on a file of the course."""
    return _judge(submission, models, partial(_start_trusted, models))


def is_plainly_wrong(
    submission: Submission, models: Models, parts: Sequence[Part]
) -> bool:
    """True if a file of the course has wrong results in one of these parts."""
    start = partial(_start_trusted, models)
    if not submission.exercise.is_script:
        with start(stage(submission)) as program:
            return FunctionJudge(submission, program, models).is_wrong()
    with _started_script(submission, models, start) as script:
        return ScriptJudge(script, models).is_wrong_in(parts)


def _start_trusted(models: Models, staged: Staged) -> AbstractContextManager[Program]:
    return nullcontext(models.runner.trusted_program(staged))


def _judge(submission: Submission, models: Models, start: Starter) -> Verdict:
    if flaw := submission.file.content.flaw:
        return Verdict([Remark("fail", flaw, "unreadable")])
    if not submission.exercise.is_script:
        with start(stage(submission)) as program:
            return FunctionJudge(submission, program, models).verdict()
    with _started_script(submission, models, start) as script:
        return ScriptJudge(script, models).verdict()


@contextmanager
def _started_script(
    submission: Submission, models: Models, start: Starter
) -> Iterator[Script]:
    """The script after its first run. Cells that Octave cannot read are left out."""
    model = models.script(submission.exercise)
    assert model
    for tries_left in reversed(range(MOST_BROKEN_CELLS)):
        staged, spots = prepare(submission, model.constants)
        with start(staged) as program:
            script = Script(submission, program, spots)
            mended = _without_broken_cell(script) if tries_left else None
            if not mended:
                yield script
                return
        submission = mended


def _without_broken_cell(script: Script) -> Submission | None:
    file, errors = script.submission.file, script.first.errors
    cells = list(file.content.cells)
    if not (
        cells
        and errors
        and errors[0].problem.kind == "load"
        and script.language == "octave"
    ):
        return None
    source = source_of(errors[0].problem, script.program.staged)
    lines_left = source[1] if source and source[0] == file else 0
    for number, cell in enumerate(cells if lines_left else ()):
        lines_left -= cell.count("\n") + 1
        if lines_left <= 0 and cell.strip():
            cells[number] = "error('a cell has a syntax error');" + blank(cell)
            content = replace(
                file.content, text="\n".join(cells) + "\n", cells=(*cells,)
            )
            return replace(script.submission, file=replace(file, edited=content))
    return None


def run_all[T](
    tasks: Sequence[Callable[[], T]],
    models: Models,
    progress: Callable[[str, float], None] = lambda *_: None,
) -> list[T]:
    """The results of the tasks. If one fails, or on Ctrl-C, all that runs is ended."""
    with ThreadPoolExecutor(cores()) as pool:
        try:
            results = [pool.submit(task) for task in tasks]
            # A signal may reach another thread, so this one must wake by itself.
            while left := len(wait(results, 0.2).not_done):
                done = len(results) - left
                progress(f"file {done + 1} of {len(results)}", done / len(results))
            return [each.result() for each in results]
        except BaseException:
            models.runner.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise


def judge_all(
    submissions: Sequence[Submission],
    models: Models,
    progress: Callable[[str, float], None] = lambda *_: None,
) -> list[Verdict]:
    """The verdicts on students' files. A sandbox that cannot work is refused first."""
    for submission in submissions:
        assert submission.exercise.solution
        models.runner.trusted_process(submission.exercise.solution.content.language)
        models.runner.sandbox(submission.file.content.language)
    return run_all(
        [partial(judge, each, models) for each in submissions], models, progress
    )
