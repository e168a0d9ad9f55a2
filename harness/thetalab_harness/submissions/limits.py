"""How much one student's file may use."""

import subprocess
from collections.abc import Sequence

from ..bridge.process import Limits
from .sandbox import SCRATCH_BYTES

GIGABYTES, MEGABYTES_PRINTED, PROCESSES = 2, 32, 32
MISTAKES = {"timeout": "time-out", "flood": "flood of output", "size": "too large"}


def limits(seconds: float) -> Limits:
    return Limits(seconds, MEGABYTES_PRINTED, GIGABYTES, PROCESSES, by_work=True)


def shell_limits(seconds: float, confined: bool) -> str:
    """Limits that the kernel keeps. The one on time holds even if we are killed."""
    each = (
        f"ulimit -c 0; ulimit -v {GIGABYTES * 2**20}; "
        f"ulimit -f {SCRATCH_BYTES // 512}; ulimit -t {int(seconds) + 5}; "
    )
    # Unconfined, this one would count the user's other processes too.
    return each + confined * f"ulimit -u {4 * PROCESSES} || ulimit -p {4 * PROCESSES}; "


def failure_of(command: Sequence[str], environment: dict[str, str]) -> str | None:
    """Why a command of our own does not run, if it does not."""
    trial = subprocess.run(
        command, cwd="/", env=environment, input="", capture_output=True, text=True
    )
    if trial.returncode:
        return " ".join(trial.stderr.split())[-300:] or f"exit code {trial.returncode}"
    return None
