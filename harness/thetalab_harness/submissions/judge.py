"""Judge submissions, on all cores."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ..bridge.system import cores
from ..coin.setting import Setting
from ..errors import CannotRun
from .ascent import judge_ascent
from .files import Submission
from .lab import judge_lab
from .runner import Runner
from .verdict import Remark, Verdict


def judge(submission: Submission, runner: Runner, setting: Setting) -> Verdict:
    if flaw := submission.file.content.flaw:
        return Verdict([Remark("fail", flaw, "unreadable")])
    try:
        if submission.exercise == "lab":
            return judge_lab(submission, runner, setting)
        return judge_ascent(submission, runner, setting)
    except CannotRun:
        raise
    except Exception as error:  # whatever one file does, it costs one row
        text = f"It could not be judged: {type(error).__name__}: {error}"
        return Verdict([Remark("inconclusive", text[:300], "could not be judged")])
    finally:
        if submission.exercise == "lab":
            gc.collect()  # rows and runs point at each other, and would pile up


def judge_all(
    submissions: Sequence[Submission],
    runner: Runner,
    setting: Setting,
    progress: Callable[[str, float], None] = lambda *_: None,
) -> list[Verdict]:
    with runner, ThreadPoolExecutor(cores()) as pool:
        try:
            verdicts = [
                pool.submit(judge, each, runner, setting) for each in submissions
            ]
            # A signal may reach another thread, so this one must wake by itself.
            while left := len(wait(verdicts, 0.2).not_done):
                done = len(verdicts) - left
                progress(f"file {done + 1} of {len(verdicts)}", done / len(verdicts))
        finally:
            runner.cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [verdict.result() for verdict in verdicts]
