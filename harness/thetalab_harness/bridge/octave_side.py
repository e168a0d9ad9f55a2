"""Inside the worker: make calls in Octave, through oct2py."""

import os
import shlex
from collections.abc import Callable
from itertools import count, takewhile
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from ..errors import CannotRun
from .calls import MOST_ELEMENTS, Call, Reply, Script
from .failures import read_failure
from .locate import OCTAVE_FLAGS, octave_in, octave_variables
from .packing import unpack
from .source import Source
from .stand_ins import write_drivers
from .syntax import with_parameters
from .system import home_variables
from .values import in_octave

OLDEST = 7
ANOTHER = "run `thetalab install-octave`, and set OCTAVE_EXECUTABLE as it says."

octave: Any = None
source: Source
copy: Path
variants = count()


def start(command: list[str]) -> str:
    global octave
    program = " ".join(command)
    home = os.path.expanduser("~")  # where the user's own packages are listed
    _isolate(command)
    write_drivers(Path("drivers"))

    # The import starts an Octave of its own, so we take that one. It pastes the
    # working directory into a command, which a quote in the path would break.
    with patch("os.getcwd", return_value="."):
        import oct2py

    if not hasattr(oct2py, "octave"):
        raise CannotRun(
            f"{program} does not run as Octave: correct OCTAVE_EXECUTABLE, or run "
            "`thetalab install-octave`."
        )
    octave = oct2py.octave
    octave.restart = _died
    octave._parse_error = repr  # its own fails on some stacks
    # Before each call it would send its plot settings, which nothing here uses.
    type(octave._engine).plot_settings = None
    try:
        octave.feval("eval", "addpath(fullfile(pwd(), 'drivers'))", nout=0)
    except FileNotFoundError:  # its reply
        raise CannotRun(
            f"{program} cannot see our files, as when it starts Octave from Snap, "
            f"Flatpak or a container: {ANOTHER}"
        ) from None
    version = str(octave.feval("harness_start", _bytes(home)))
    if int(version.partition(".")[0]) < OLDEST:
        raise CannotRun(
            f"{program} is Octave {version}, and {OLDEST} or newer is needed: {ANOTHER}"
        )
    return version


def _died() -> None:
    raise SystemExit  # the harness reports the crash, and starts a new worker


def _isolate(command: list[str]) -> None:
    """Shut out the user's start-up files and settings."""
    for name in list(os.environ):
        if name.upper().startswith(("OCTAVE", "OCT2PY", "XDG_", "PYCHARM", "DISPLAY")):
            del os.environ[name]
    # By name alone: oct2py cannot quote a path for Windows.
    program = octave_in(command)
    words = [program.name if word == str(program) else word for word in command]
    os.environ.update(
        octave_variables(command) | home_variables(os.getcwd()),
        PATH=os.pathsep.join([str(program.parent), *os.get_exec_path()]),
        OCTAVE_EXECUTABLE=shlex.join(words),
        OCTAVE_CLI_OPTIONS=" ".join(OCTAVE_FLAGS),
        OCT2PY_LOAD_OCTAVERC="false",
        OCT2PY_KEEP_MATLAB_SHAPES="true",
        OCT2PY_TEMP_DIR=".",
    )


def load(request: tuple[Source, Path]) -> bool:
    global source, copy
    source, copy = request
    folders = (copy.relative_to(Path.cwd()) / place for place in source.path_copies)
    listed = _bytes("".join(f"{folder}\n" for folder in folders) + "\n")
    octave.feval("harness_reset", float(source.shared_stream), listed, nout=0)
    return True


def run(calls: list[Call | Script]) -> list[Reply]:
    """Send all the arguments as one array: cells would cost more than the calls."""
    if not calls:
        return []
    functions: dict[str, int] = {}
    matrices: list[Any] = []
    rows = []

    def matrix(array: Any) -> str:
        matrices.append(array if array.ndim == 2 else array.reshape(1, array.size))
        return f"harness_{len(matrices) - first}"

    for each in calls:
        call, first = (
            _as_call(each) if isinstance(each, Script) else each,
            len(matrices),
        )
        written = {
            name: in_octave(value, matrix, _text(matrix))
            for name, value in call.arguments.items()
        }
        names = ", ".join(f"harness_{k + 1}" for k in range(len(matrices) - first))
        function = f"@({names}) {call.code.format(**written)}"
        which = functions.setdefault(function, len(functions) + 1)
        seed = -1 if call.seed is None else call.seed
        rows.append((which, first + 1, len(matrices), call.outputs, seed))

    matrices.append(np.zeros((1, 1)))  # oct2py garbles empty arrays
    request = {
        "folder": _bytes(str(copy.relative_to(Path.cwd()) / source.inner)),
        "functions": _bytes("\n".join(functions) + "\n"),
        "calls": np.array(rows, float).reshape(-1, 5),
        "shapes": np.array([each.shape for each in matrices], float),
        "numbers": np.concatenate([m.ravel("F") for m in matrices], dtype=float),
        "most_elements": float(MOST_ELEMENTS),
        "measured": float(any(call.measured for call in calls)),
    }
    answer = octave.feval("harness_run", request)
    for variant in copy.glob("harness_variant*"):
        variant.unlink()
    replies = [
        Reply(problem=read_failure(result, source.in_copy, source.original))
        if isinstance(result, str)
        else Reply(result)
        for result in unpack(answer["packed"], len(calls))
    ]
    # A 0 follows the counters of each call.
    counters = iter(answer["counters"].ravel().astype(int).tolist())
    for reply, (singular, seconds) in zip(
        replies, answer["facts"].tolist(), strict=False
    ):
        reply.singular, reply.seconds = bool(singular), seconds
        reply.ran = frozenset(takewhile(bool, counters))
    return replies


def _bytes(text: str) -> Any:
    """oct2py cuts a text short at the first accent."""
    return np.frombuffer(text.encode(errors="surrogateescape"), np.uint8).astype(float)


def _text(matrix: Callable[[Any], str]) -> Callable[[str], str]:
    return lambda text: f"char({matrix(_bytes(text))})" if text else "''"


def _as_call(script: Script) -> Call:
    file = copy / script.file
    if script.parameters and file.exists():
        try:
            text = with_parameters(file.read_text(encoding="utf-8"), "octave", script)
        except LookupError as error:
            return Call("harness_script(error('%s', {why}))", {"why": str(error)})
        file = file.with_name(f"harness_variant{next(variants)}_{file.name}")
        file.write_text(text, encoding="utf-8")
    probes = {name: np.array(points) for name, points in script.probes.items()}
    arguments = {"file": str(file), "probes": probes, "largest": script.largest}
    return Call(
        "harness_script({file}, {probes}, {largest})", arguments, 1, script.seed
    )
