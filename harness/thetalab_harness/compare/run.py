"""`compare`: make a suite of the user's pair, and hand it to the engine."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..bridge.calls import Call, Reply
from ..bridge.languages import LANGUAGES, near
from ..bridge.session import Session
from ..bridge.values import Opaque, Value
from ..errors import CannotRun
from ..verify.check import Suite
from ..verify.pair import Pair
from ..verify.run import Progress, run_suite
from .declared import Declared
from .grammar import EXAMPLES, Input, parse_input
from .inputs import Generated, Inputs, Like
from .options import FUNCTION_CASES, SCRIPT_RUNS, Options
from .port_check import PortCheck
from .script_check import ScriptCheck
from .targets import OctaveTarget, PythonTarget, octave_target, python_target
from .verdict import Comparison, conclude


def compare(
    octave_file: Path,
    port: str | Callable[..., Any],
    texts: Sequence[str],
    options: Options,
    progress: Progress = lambda *_: None,
    generate: Callable[..., Any] | None = None,
    adapt: Callable[..., Any] | None = None,
) -> Comparison:
    octave = octave_target(octave_file)
    python_session: Any
    if callable(port):
        from .in_process import InProcess

        python_session = InProcess(port, options.timeout, bool(adapt))
        python = python_session.target
    else:
        python = python_target(port, octave)
        python_session = Session(python.source, options.timeout)
    declared = list(map(parse_input, texts))
    _check_the_call(
        octave, python, declared, [declared, options.like is not None, generate]
    )
    if not any(each.constant for each in declared):
        Declared(declared, {})  # refuses a size before Octave is started

    sessions = {
        "octave": Session(octave.source, options.timeout),
        "python": python_session,
    }
    with Pair({side: sessions[side] for side in LANGUAGES}) as pair:
        pair.ready()
        if generate:
            inputs: Inputs = Generated(octave.argument_names, generate)
        else:
            inputs = _inputs(octave, declared, options.like, sessions["octave"])
        kind = PortCheck if octave.function else ScriptCheck
        check = kind(octave, python, inputs, options, 1, adapt=adapt)
        _fit(check, pair)
        ahead = 0 if callable(port) else 1  # a callable shares our process
        suite = Suite([check], stops_at_a_flaw=True, batches_ahead=ahead)
        [result] = run_suite(suite, pair, progress)
    return conclude(check, result)


def _check_the_call(
    octave: OctaveTarget, python: PythonTarget, declared: list[Input], ways: list[Any]
) -> None:
    if sum(map(bool, ways)) > 1:
        raise CannotRun("Give the arguments in one way: as INPUTs, or by one example.")
    if not octave.function:
        if any(ways) or python.name:
            raise CannotRun(f"{octave.file.name} is a script, and takes no arguments.")
        return
    names = octave.function.inputs
    if names and not any(ways):
        files = [
            str(near(octave.file)),
            str(near(python.file)) + f":{python.name}" * (python.name != octave.name),
        ]
        command = "thetalab compare " + shlex.join(
            [*files, *octave.argument_names(len(names))]
        )
        raise CannotRun(
            f"{octave.name} takes arguments, so say what they are. Edit this command, "
            f"in which each is a number:\n  {command}\n{EXAMPLES}\n"
            "Or give one example call, in Octave's words: --like '[1; 2], 0.5'"
        )
    for k, each in enumerate(declared):
        if k >= len(names) and "varargin" not in names:
            each.refuse(
                f"This is one INPUT too many for {octave.name}({', '.join(names)})."
            )
        if each.name in (other.name for other in declared[:k]):
            each.refuse(f"There is already an INPUT named {each.name}.")


def _inputs(
    octave: OctaveTarget, declared: list[Input], like: str | None, session: Session
) -> Inputs:
    def evaluated(text: str) -> Reply:
        return session.run(
            [
                Call(
                    "eval({text})",
                    {"text": f"feval(@(varargin) varargin, {text})"},
                    seed=0,
                )
            ]
        )[0]

    if like is not None:
        if problem := (reply := evaluated(" ".join(like.splitlines()))).problem:
            raise CannotRun(
                f"Octave cannot read --like: {problem.message}. "
                "An example: --like '[1; 2], 0.5'"
            )
        [values] = reply.outputs
        if _has_opaque(values):
            raise CannotRun(f"--like cannot hold a function: give INPUTs.\n{EXAMPLES}")
        return Like(octave.argument_names(len(values)), values)

    constants = {}
    for each in declared:
        if each.constant:
            start = each.text.index(each.constant.octave, len(each.name))
            if problem := (reply := evaluated(each.constant.octave)).problem:
                each.refuse(f"Octave cannot read this: {problem.message}.", start)
            if len(reply.outputs[0]) != 1:
                each.refuse("This must be one value.", start)
            [[constants[each.name]]] = reply.outputs
            if _has_opaque(constants[each.name]) and not each.constant.python:
                each.refuse(
                    "It needs its Python too, after a second =.", len(each.text)
                )
    return Declared(declared, constants)


def _has_opaque(value: Value) -> bool:
    items = (
        value.values()
        if isinstance(value, dict)
        else value
        if isinstance(value, list)
        else ()
    )
    return isinstance(value, Opaque) or any(map(_has_opaque, items))


def _fit(check: PortCheck, pair: Pair) -> None:
    """One call of the port shows how many outputs to ask for, and whether it draws."""
    function, inputs = check.octave.function, check.inputs
    names = function.outputs if function else ["variables"]
    check.outputs, draws = len(names), False
    if (
        "varargout" in names
        or isinstance(inputs, Like)
        or not (inputs.varies or check.options.cases)
    ):
        first = [next(check.stream())]
        [reply] = pair.submit("python", check, first).result()
        if isinstance(inputs, Like) and reply.problem and reply.problem.kind == "error":
            inputs.integer_arrays = True  # it may need them as indices
            [reply] = pair.submit("python", check, first).result()
            inputs.integer_arrays = not reply.problem
        if "varargout" in names:
            several = reply.outputs and isinstance(reply.outputs[0], tuple)
            check.outputs = max(len(reply.outputs[0]) if several else 1, len(names) - 1)
        draws = reply.random
        pair.forget_stops()
    usual = FUNCTION_CASES if function else SCRIPT_RUNS
    check.cases = check.options.cases or (usual if inputs.varies or draws else 1)
