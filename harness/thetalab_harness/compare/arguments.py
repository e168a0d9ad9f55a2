"""Turn what the user said about the arguments into a source of them."""

import shlex
from collections.abc import Callable, Mapping, Sequence

from ..bridge.calls import Call, Reply
from ..bridge.values import Opaque, Value
from ..errors import CannotRun
from ..inputs.base import Inputs
from ..inputs.constants import Constants
from ..inputs.declared import Declared, arguments_among
from ..inputs.grammar import EXAMPLES, Input, names_in_sizes
from ..inputs.like import Like
from .targets import Target

# Makes one call in Octave.
type AskOctave = Callable[[Call], Reply]


def check_declared(
    targets: Sequence[Target], declared: Sequence[Input], ways: int
) -> None:
    """Refuse INPUTs that do not fit the reference.

    `ways` counts how they were given.
    """
    reference = targets[0]
    if ways > 1:
        raise CannotRun("Give the arguments in one way: as INPUTs, or by one example.")
    if not reference.name:
        if ways:
            raise CannotRun(
                f"{reference.file.name} is a script, and takes no arguments."
            )
        return
    names = reference.parameters
    if names and not ways and (reference.language == "octave" or names != ["varargin"]):
        words = [*map(_as_typed, targets), *reference.argument_names(len(names))]
        raise CannotRun(
            f"{reference.name} takes arguments, so say what they are. Edit this "
            "command, "
            "in which each is a number:\n  thetalab compare "
            f"{shlex.join(words)}\n{EXAMPLES}\n"
            "Or give one example call, in Octave's words: --like '[1; 2], 0.5'"
        )
    for k, each in enumerate(declared):
        if each.name in (other.name for other in declared[:k]):
            each.refuse(f"There is already an INPUT named {each.name}.")
    arguments = arguments_among(declared)
    if len(arguments) > len(names) and "varargin" not in names:
        reason = f"This is one INPUT too many for {reference.name}({', '.join(names)})."
        if sizes := [e.name for e in arguments if e.name in names_in_sizes(declared)]:
            reason += f" For a size that is no argument, write '{sizes[-1]} 0..100'."
        elif extra := [e for e in arguments[len(names) :] if e.ends and not e.sizes]:
            reason += f" No array has a size called {extra[0].name}."
        arguments[len(names)].refuse(reason)
    if not any(each.constant for each in declared):
        Declared(declared, {}, Constants())  # refuses a size before Octave is started


def _as_typed(target: Target) -> str:
    needs_name = target.language == "python" and target.name != target.file.stem
    return f"{target.label}:{target.name}" if needs_name else target.label


def like_inputs(
    like: str, reference: Target, constants: Constants, ask: AskOctave
) -> Inputs:
    """The inputs for `--like`."""
    reply = _evaluated(" ".join(like.splitlines()), ask)
    if reply.problem:
        raise CannotRun(
            f"Octave cannot read --like: {reply.problem.message}. "
            "An example: --like '[1; 2], 0.5'"
        )
    [values] = reply.outputs
    if _has_opaque(values):
        raise CannotRun(f"--like cannot hold a function: give INPUTs.\n{EXAMPLES}")
    return Like(reference.argument_names(len(values)), values, constants)


def declared_inputs(
    declared: Sequence[Input], constants: Constants, ask: AskOctave
) -> Inputs:
    """The inputs for INPUTs. Octave works out those that are expressions."""
    values = {}
    for each in declared:
        if each.constant:
            start = each.text.index(each.constant.octave, len(each.name))
            if problem := (reply := _evaluated(each.constant.octave, ask)).problem:
                each.refuse(f"Octave cannot read this: {problem.message}.", start)
            if len(reply.outputs[0]) != 1:
                each.refuse("This must be one value.", start)
            [[values[each.name]]] = reply.outputs
            if _has_opaque(values[each.name]) and not each.constant.python:
                each.refuse(
                    "It needs its Python too, after a second =.", len(each.text)
                )
    return Declared(declared, values, constants)


def _evaluated(text: str, ask: AskOctave) -> Reply:
    return ask(
        Call("eval({text})", {"text": f"feval(@(varargin) varargin, {text})"}, seed=0)
    )


def _has_opaque(value: Value) -> bool:
    if isinstance(value, Mapping):
        value = list(value.values())
    return (
        any(map(_has_opaque, value))
        if isinstance(value, list)
        else isinstance(value, Opaque)
    )
