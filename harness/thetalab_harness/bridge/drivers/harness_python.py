"""What any run of other people's Python needs. It imports nothing of the harness."""

import os
import traceback
from pathlib import Path
from typing import Any

WINDOWS = (
    "use",
    "show",
    "pause",
    "draw",
    "savefig",
    "tight_layout",
    "waitforbuttonpress",
)


def describe(failure: BaseException) -> str:
    """As harness_describe.m: its name, its places and its message."""
    frames = traceback.extract_tb(failure.__traceback__)
    places = [f"{frame.filename}:{frame.lineno}" for frame in frames]
    name = type(failure).__name__
    message = f"{name}: {failure}"
    if isinstance(failure, SyntaxError):
        places.append(f"{failure.filename}:{failure.lineno}")
        message = f"{name}: {failure.msg}"
    elif isinstance(failure, SystemExit):
        name, message = "harness:exit", "exit was called, which ends Python"
    elif isinstance(failure, EOFError):
        name, message = "harness:stop", "input was called, which waits for the keyboard"
    return "\x1f".join([name, "\n".join(reversed(places)), message[:1000]])


def open_no_windows(folder: Path) -> None:
    """If the code in this folder draws, it must not wait or spend time on pixels."""

    def nothing(*_: Any, **__: Any) -> None:
        return None

    os.environ["MPLBACKEND"] = "agg"
    texts = b"".join(path.read_bytes() for path in folder.glob("**/*.py"))
    if b"matplotlib" in texts or b"pylab" in texts:
        import matplotlib
        from matplotlib import figure, pyplot

        pyplot.switch_backend("agg")
        for owner in (matplotlib, pyplot, figure.Figure):
            for name in WINDOWS:
                setattr(owner, name, nothing)
