"""How the command meets its surroundings: signals, and streams that can fail."""

import io
import os
import signal
from typing import Any, TextIO


def stop_on_signals() -> None:
    """Asked to stop in any way, we clean up as we do on Ctrl-C."""
    # Windows lacks SIGHUP and SIGQUIT, and nohup and `&` ignore them on purpose.
    requests = [signal.SIGTERM] + [
        number
        for number in signal.Signals
        if number.name in ("SIGHUP", "SIGQUIT")
        and signal.getsignal(number) != signal.SIG_IGN
    ]

    def stop(*_: object) -> None:
        # A closing terminal hangs up twice, which would cut the cleaning short.
        for number in requests:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in requests:
        signal.signal(number, stop)


class Outlet(io.FileIO):
    """Stands in for stdout or stderr. Whatever becomes of it, the work goes on."""

    failure: OSError | None = None

    def __init__(self, stream: TextIO | None) -> None:
        # Python gives None for a stream that was closed from the start.
        descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
        super().__init__(descriptor, "w", closefd=False)
        self.text = io.TextIOWrapper(
            io.BufferedWriter(self),
            stream.encoding if stream else "utf-8",
            errors="backslashreplace",
            line_buffering=True,
        )

    def write(self, data: Any) -> int:
        try:
            return os.write(self.fileno(), data)
        except BrokenPipeError:
            pass  # the reader has had enough
        except OSError as error:
            self.failure = error
        return len(data)
