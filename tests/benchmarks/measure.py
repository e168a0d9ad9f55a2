"""Timing and peak memory, for functions, commands and Octave code."""

import subprocess
import sys
import threading
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from thetalab_harness.bridge.locate import find_octave, octave_variables
from thetalab_harness.coin.folders import Folders

THETALAB = Path(sys.executable).with_name("thetalab")


class Cost(NamedTuple):
    seconds: float
    megabytes: float = float("nan")

    def times(self, factor):
        """A peer's cost for the whole job, from a part of it."""
        return Cost(self.seconds * factor, self.megabytes)


def of_functions(*functions, rounds=7):
    """The best of several rounds, taking turns. Memory is what one call allocates."""
    best = [float("inf")] * len(functions)
    for _ in range(rounds):
        for k, function in enumerate(functions):
            calls, start = 0, time.perf_counter()
            while time.perf_counter() - start < 0.05:
                function()
                calls += 1
            best[k] = min(best[k], (time.perf_counter() - start) / calls)
    return [Cost(s, _allocated(f)) for s, f in zip(best, functions, strict=True)]


def _allocated(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _run(command, cwd, codes, watch):
    """Memory is the largest sum over the process and all that it started."""
    peak, start = 0, time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )

    def sample():
        nonlocal peak
        while process.returncode is None:
            with suppress(psutil.Error):
                root = psutil.Process(process.pid)
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(p.memory_info().rss for p in family))
            time.sleep(0.01)

    if watch:
        threading.Thread(target=sample).start()
    complaints = process.communicate()[1]
    assert process.returncode in codes and b"Traceback" not in complaints, command
    return Cost(time.perf_counter() - start, peak / 1e6)


def watched(command, cwd):
    """One run, for a command that takes minutes."""
    return _run(command, cwd, (0,), watch=True)


def of_commands(*commands, cwd, rounds=3, codes=(0,)):
    """Watching the memory costs time, so that is a run of its own."""
    peaks = [_run(command, cwd, codes, watch=True).megabytes for command in commands]
    times = [
        [_run(c, cwd, codes, watch=False).seconds for c in commands]
        for _ in range(rounds)
    ]
    return [
        Cost(min(each), peak)
        for each, peak in zip(zip(*times, strict=True), peaks, strict=True)
    ]


def in_octave(setup, *statements, rounds=5):
    """As of_functions. Memory is the peak of an Octave that runs just that."""
    seconds = _in_one_octave(setup, statements, rounds)[0]
    peaks = [_in_one_octave(setup, [statement], 1)[1] for statement in statements]
    return list(map(Cost, seconds, peaks, strict=False))


def _in_one_octave(setup, statements, rounds):
    timed = " ".join(
        f"calls = 0; tic; while toc < 0.05, {statement}; calls++; end; "
        f"best({k}) = min(best({k}), toc / calls);"
        for k, statement in enumerate(statements, 1)
    )
    code = (
        f"{setup}; best = Inf(1, {len(statements)}); for turn = 1:{rounds}, {timed} end; "
        r"peak = regexp(fileread('/proc/self/status'), 'VmHWM:\s*(\d+)', 'tokens'){1}; "
        "printf('%g ', best, str2double(peak) / 1e3)"
    )
    octave = find_octave()
    *seconds, peak = map(
        float,
        subprocess.run(
            [*octave, "--norc", "--quiet", "--no-history", "--eval", code],
            cwd=Folders.find().octave,
            env=psutil.Process().environ() | octave_variables(octave),
            capture_output=True,
            check=True,
        ).stdout.split(),
    )
    return seconds, peak
