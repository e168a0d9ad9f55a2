"""Judge submissions, on all cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

from ..bridge.system import cores
from ..errors import CannotRun
from .exercises import Part
from .files import Submission
from .functions import FunctionJudge
from .models import Models
from .running.runner import Program
from .running.staging import Staged, stage
from .scripts.model import ModelFails
from .scripts.preparation import prepare, without_broken_cells
from .scripts.runs import Script
from .scripts.verdict import ScriptJudge
from .source_files import EMPTY
from .verdict import Remark, Verdict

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
        return Verdict(
            [Remark("fail" if flaw == EMPTY else "inconclusive", flaw, "unreadable")]
        )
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
    constants = partial(models.constants, submission.exercise)
    staged, spots = prepare(submission, constants)
    with start(staged) as program:
        script = Script(submission, program, spots)
        if not (mended := without_broken_cells(script)):
            yield script
            return
    staged, spots = prepare(mended, constants)
    with start(staged) as program:
        yield Script(mended, program, spots)


def run_all[T](
    tasks: Sequence[Callable[[], T]],
    models: Models,
    progress: Callable[[str, float], None] = lambda *_: None,
    what: str = "file",
) -> list[T]:
    """The results of the tasks. If one fails, or on Ctrl-C, all that runs is ended."""
    with ThreadPoolExecutor(cores()) as pool:
        try:
            results = [pool.submit(task) for task in tasks]
            # A signal may reach another thread, so this one must wake by itself.
            while left := len(wait(results, 0.2).not_done):
                for each in (each for each in results if each.done()):
                    each.result()  # an error stops the rest
                done = len(results) - left
                progress(f"{what} {done + 1} of {len(results)}", done / len(results))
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
