"""How much one student's file may use."""

from ...bridge.process import Limits
from ...bridge.system import within_limits

GIGABYTES, MEGABYTES_PRINTED, PROCESSES = 2, 32, 32
SCRATCH_BYTES = 64 * 2**20
MISTAKES = {
    "timeout": "time-out",
    "flood": "flood of output",
    "size": "too large",
    "crash": "crash",
}


def limits(seconds: float) -> Limits:
    return Limits(seconds, MEGABYTES_PRINTED, GIGABYTES, PROCESSES, by_work=True)


def kernel_limits(seconds: float) -> list[str]:
    return within_limits(int(seconds) + 5, SCRATCH_BYTES, GIGABYTES * 2**30)
