"""Inside the worker: run calls on a copy of the Octave twin, through oct2py."""

import os
import re
import shlex
import shutil
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from ..errors import CannotRun
from .calls import Call, Outcome, Problem
from .lab import LAB, write_variant
from .locate import octave_variables
from .octave_errors import locate_error
from .stand_ins import write_stand_ins

OLDEST = 7

session: Any = None
twin = Path()
copy_numbers = count()


def start(program: str) -> str:
    global session
    _isolate(Path(program))
    shutil.copytree(Path(__file__).with_name("drivers"), "drivers", dirs_exist_ok=True)
    write_stand_ins(Path("drivers"))

    # The import starts an Octave of its own, so we take that one. It pastes the
    # working directory into a command, which a quote in the path would break.
    with patch("os.getcwd", return_value="."):
        import oct2py

    if not hasattr(oct2py, "octave"):
        raise CannotRun(
            f"{program} does not run as Octave: correct OCTAVE_EXECUTABLE, or run "
            "`thetalab install-octave`."
        )
    session = oct2py.octave
    session.restart = lambda: None  # after a crash, the harness starts a new worker
    session.addpath("drivers", nout=0)
    version = str(session.feval("thetalab_start"))
    if int(version.partition(".")[0]) < OLDEST:
        raise CannotRun(
            f"{program} is Octave {version}, and the lab needs {OLDEST} or newer: run "
            "`thetalab install-octave`, and set OCTAVE_EXECUTABLE as it says."
        )
    return version


def _isolate(program: Path) -> None:
    """Shut out the user's start-up files and settings."""
    for name in list(os.environ):
        if name.upper().startswith(("OCTAVE", "OCT2PY", "XDG_", "PYCHARM", "DISPLAY")):
            del os.environ[name]
    os.environ.update(
        octave_variables(program),
        HOME=os.getcwd(),
        TMPDIR=os.getcwd(),
        OCTAVE_EXECUTABLE=shlex.quote(str(program)),
        OCTAVE_CLI_OPTIONS="--norc --no-history --no-window-system",
        OCT2PY_LOAD_OCTAVERC="false",
        OCT2PY_KEEP_MATLAB_SHAPES="true",
        OCT2PY_TEMP_DIR=".",
    )


def load(folder: str) -> bool:
    global twin
    twin = Path(folder)
    session.feval("thetalab_load", folder, nout=0)
    return True


def run(calls: list[Call]) -> list[Outcome]:
    """Send all the arguments as one array: cells would cost more than the calls."""
    sources: dict[str, int] = {}
    which, counts, values = [], [], []
    for copy in twin.with_name("copies").glob("*.m"):
        copy.unlink()
    for call in calls:
        source, arguments = _function(call)
        which.append(sources.setdefault(source, len(sources) + 1))
        counts.append(len(arguments))
        values += [np.atleast_2d(argument) for argument in arguments]
    values.append(np.zeros((1, 1)))  # oct2py garbles empty arrays
    request = {
        "sources": "\n".join(sources),
        "which": np.array(which, float),
        "counts": np.array(counts, float),
        "shapes": np.array([value.shape for value in values], float),
        "numbers": np.concatenate([value.ravel("F") for value in values]),
    }
    reply = session.feval("thetalab_run", request)
    return [_outcome(result) for result in np.asarray(reply["results"]).ravel()]


def _function(call: Call) -> tuple[str, list[Any]]:
    if call.code != LAB:
        body = call.code.octave.format(**{name: name for name in call.arguments})
        return f"@({', '.join(call.arguments)}) {body}", list(call.arguments.values())

    # Never the same name twice: Octave would run the text that it read last time.
    copy = twin.with_name("copies") / f"lab_copy{next(copy_numbers)}.m"
    copy.parent.mkdir(exist_ok=True)
    try:
        write_variant(twin / "lab.m", call.arguments, "octave", copy)
    except FileNotFoundError:
        return "@() thetalab_script('lab.m')", []
    except LookupError as error:
        return f"@() thetalab_script(error('{error}'))", []
    return f"@() thetalab_script('{copy}')", []


def _outcome(result: Any) -> Outcome:
    fields = result if isinstance(result, dict) else {"": result}
    if "thetalab_error" in fields:
        return Outcome(problem=_problem(fields["thetalab_error"]))
    outcome = Outcome()
    for name, value in ({"": fields} if "odd_type" in fields else fields).items():
        if isinstance(value, dict):
            outcome.odd_types[name], value = value["odd_type"], value["doubles"]
        outcome.values[name] = np.zeros((0, 0)) if isinstance(value, list) else value
    return outcome


def _problem(report: Any) -> Problem:
    text = report.astype(np.uint8).tobytes().decode(errors="replace")
    text = re.sub(r"copies/lab_copy\d+\.m", "thetalab/lab.m", text)
    identifier, stack, message = text.split("\n\n", 2)

    inside = r"twin\d+/thetalab/(.+?\.m)"
    message, frames, _ = locate_error(message, stack, inside)
    message = " ".join(re.sub(rf"/.*?{inside}", r"\1", message).split())
    return Problem("error", message, identifier, tuple(frames))
