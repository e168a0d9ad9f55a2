"""The worker's main loop: requests come on stdin, and replies go to stdout."""

import os
import pickle
import shutil
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO

from ..errors import CannotRun
from .processes import kill_descendants


def listen(pipe: BinaryIO, requests: SimpleQueue[Any], scratch: str) -> None:
    """Pass requests on. When the harness hangs up, or is killed, leave no trace."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        kill_descendants(os.getpid())
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)


def main(language: str, scratch: str) -> None:
    # The twin gets files for its output and nothing for its input, not our pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.chdir(scratch)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        os.dup2(os.open(name, os.O_WRONLY | os.O_APPEND | os.O_CREAT), descriptor)

    side = import_module(f"{__package__}.{language}_side")
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=listen, args=(incoming, requests, scratch)).start()
    while True:
        verb, argument = requests.get()
        try:
            reply = getattr(side, verb)(argument)
        except CannotRun as error:
            reply = error
        except BaseException:
            reply = None  # a crash
        pickle.dump(reply, outgoing, protocol=5)
        outgoing.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
