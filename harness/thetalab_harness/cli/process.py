"""How the command meets its surroundings: signals, and streams that can fail."""

import errno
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


class Outlet(io.RawIOBase):
    """Stands in for stdout or stderr. Whatever becomes of it, the work goes on."""

    failure: OSError | None = None

    def __init__(self, stream: TextIO | None) -> None:
        # Python gives None for a stream that was closed from the start.
        self._stream = stream or open(os.devnull, "w")  # noqa: SIM115
        # Not its descriptor: a Windows console would garble what is not ASCII.
        self._raw = getattr(self._stream.buffer, "raw", self._stream.buffer)
        self.text = io.TextIOWrapper(
            io.BufferedWriter(self),
            self._stream.encoding,
            errors="backslashreplace",
            line_buffering=True,
        )

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()

    def write(self, data: Any) -> int:
        try:
            return self._raw.write(data)
        except OSError as error:
            # These say that the reader has had enough; the second is Windows's.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                self.failure = error
        return len(data)
