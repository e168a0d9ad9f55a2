"""The worker's main loop: requests come on stdin, and replies go to stderr."""

import os
import pickle
import shutil
import sys
import threading
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO

from ..errors import CannotRun
from .process import PRINTED
from .system import append_stdout_to, kill_descendants


def listen(pipe: BinaryIO, requests: SimpleQueue[Any], scratch: str) -> None:
    """Pass requests on. When the harness hangs up, or is killed, leave no trace."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        kill_descendants(os.getpid())
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)


def main(language: str) -> None:
    # The checked code must not reach our pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(2), "wb")
    for descriptor in (0, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    append_stdout_to(PRINTED)

    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=listen, args=(incoming, requests, os.getcwd())).start()
    while True:
        verb, argument = requests.get()
        try:
            side = import_module(f"{__package__}.{language}_side")
            reply = pickle.dumps(getattr(side, verb)(argument), protocol=5)
        except SystemExit:
            reply = pickle.dumps(None)
        except CannotRun as error:
            reply = pickle.dumps(error)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            text = f"{error!r} at {os.path.basename(where.filename)}:{where.lineno}"
            reply = pickle.dumps(
                CannotRun(f"The harness failed, not your code: {text}")
            )
        outgoing.write(reply)
        outgoing.flush()


if __name__ == "__main__":
    main(sys.argv[1])
