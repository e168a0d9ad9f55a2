"""Run a command until it ends or passes a limit."""

import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ..bridge.processes import kill_descendants
from .sandbox import SCRATCH_BYTES
from .verdict import Remark

MEMORY_BYTES = 2 * 2**30
OUTPUT_BYTES = 32 * 2**20
PROCESSES = 32
GLANCE = 0.2  # seconds between looks at the process tree


def shell_limits(seconds: float, confined: bool) -> str:
    """Limits that the kernel keeps. The one on time holds even if we are killed."""
    limits = (
        f"ulimit -c 0; ulimit -v {MEMORY_BYTES // 1024}; "
        f"ulimit -f {SCRATCH_BYTES // 512}; ulimit -t {int(seconds) + 2}; "
    )
    # Unconfined, this one would count the user's other processes too.
    return (
        limits + confined * f"ulimit -u {4 * PROCESSES} || ulimit -p {4 * PROCESSES}; "
    )


def failure_of(command: Sequence[str], environment: dict[str, str]) -> str | None:
    """Why a command of our own does not run, if it does not."""
    trial = subprocess.run(
        command, cwd="/", env=environment, input="", capture_output=True, text=True
    )
    if trial.returncode:
        return " ".join(trial.stderr.split())[-300:] or f"exit code {trial.returncode}"
    return None


def run_limited(
    command: Sequence[str],
    folder: Path,
    environment: dict[str, str],
    seconds: float,
    cancelled: threading.Event,
) -> tuple[str, Remark | None]:
    """What it printed, and what went wrong if it did not end by itself."""
    output = bytearray()
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            if excess := _watch(process, output, seconds, cancelled):
                kill_descendants(process.pid)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return output.decode(errors="replace"), excess


def _watch(
    process: "subprocess.Popen[bytes]",
    output: bytearray,
    seconds: float,
    cancelled: threading.Event,
) -> Remark | None:
    assert process.stdout
    start = glanced = time.monotonic()
    while not cancelled.is_set() and time.monotonic() < start + seconds:
        if select.select([process.stdout], [], [], GLANCE)[0]:
            if not (chunk := os.read(process.stdout.fileno(), 2**20)):
                return None
            output += chunk
        elif process.poll() is not None:
            return None
        if len(output) > OUTPUT_BYTES:
            return Remark(
                "fail", f"printed more than {OUTPUT_BYTES >> 20} MB.", "flood of output"
            )
        if time.monotonic() > glanced + GLANCE:
            glanced = time.monotonic()
            if excess := _too_large(process.pid):
                return excess
    text = f"timed out after {seconds:g} s. Is there a loop that never ends?"
    return Remark("fail", text, "time-out")


def _too_large(pid: int) -> Remark | None:
    """The kernel limits each process; this limits them all together."""
    with suppress(psutil.Error):
        family = psutil.Process(pid).children(recursive=True)
        if len(family) > PROCESSES:
            return Remark(
                "fail", f"started more than {PROCESSES} processes.", "too large"
            )
        if sum(member.memory_info().rss for member in family) > MEMORY_BYTES:
            return Remark(
                "fail",
                f"used more than {MEMORY_BYTES >> 30} GB of memory.",
                "too large",
            )
    return None
