"""Judge submissions, on all cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from .ascent import judge_ascent
from .files import Submission
from .lab import judge_lab
from .runner import Runner
from .staging import Unreadable
from .verdict import Remark, Verdict


def judge(submission: Submission, runner: Runner) -> Verdict:
    try:
        if submission.exercise == "lab":
            return judge_lab(submission, runner)
        return judge_ascent(submission, runner)
    except Unreadable as reason:
        return Verdict([Remark("fail", str(reason), "unreadable")])
    except Exception as error:  # whatever one file does, it costs one row
        text = f"It could not be judged: {type(error).__name__}: {error}"
        return Verdict([Remark("inconclusive", text[:300], "could not be judged")])


def judge_all(
    submissions: Sequence[Submission],
    runner: Runner,
    progress: Callable[[str, float], None],
) -> list[Verdict]:
    cores = (
        len(os.sched_getaffinity(0))
        if hasattr(os, "sched_getaffinity")
        else os.cpu_count()
    )
    with runner, ThreadPoolExecutor(cores) as pool:
        try:
            verdicts = [
                pool.submit(judge, submission, runner) for submission in submissions
            ]
            for done, _ in enumerate(as_completed(verdicts), 1):
                progress(f"file {done} of {len(verdicts)}", done / len(verdicts))
        finally:
            runner.cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [verdict.result() for verdict in verdicts]
