"""Ending all that a process has started."""

from contextlib import suppress

import psutil


def kill_descendants(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        descendants = psutil.Process(pid).children(recursive=True)
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=0.3)
