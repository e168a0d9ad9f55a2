"""Turn what the user said about the arguments into a source of them."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..bridge.calls import Call, Reply
from ..bridge.values import Opaque, Value
from ..errors import CannotRun
from ..inputs.base import Inputs
from ..inputs.constants import Constants
from ..inputs.declared import Declared, arguments_among
from ..inputs.examples import Examples
from ..inputs.generated import Generated
from ..inputs.grammar import EXAMPLES, Input, names_in_sizes
from .fitting import ExampleCall
from .targets import Target

# Makes one call in Octave.
type AskOctave = Callable[[Call], Reply]


@dataclass(frozen=True)
class Request:
    """What the user said about the arguments. At most one of its ways is used."""

    declared: Sequence[Input] = ()
    like: str | None = None
    generate: Callable[..., Any] | None = None
    examples: Sequence[ExampleCall] = ()
    are_given: bool = False  # in any way, even as none at all


def check_request(targets: Sequence[Target], request: Request) -> None:
    """Refuse arguments that do not fit the reference, before anything is started."""
    reference, declared = targets[0], request.declared
    if not reference.name:
        if request.are_given:
            raise CannotRun(
                f"{reference.file.name} is a script, and takes no arguments."
            )
        return
    names = reference.parameters
    if (
        names
        and not request.are_given
        and (reference.language == "octave" or names != ["varargin"])
    ):
        words = [*map(_as_typed, targets), *reference.argument_names(len(names))]
        raise CannotRun(
            f"{reference.name} takes arguments, so say what they are. "
            "Edit this command, in which each is a number:\n"
            f"  thetalab compare {shlex.join(words)}\n{EXAMPLES}\n"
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


def inputs_for(
    request: Request, reference: Target, constants: Constants, ask: AskOctave
) -> Inputs:
    """The source of the arguments. One of examples is still without its calls."""
    if request.generate:
        return Generated(reference.argument_names, request.generate)
    if request.like is not None or request.examples:
        return Examples(constants, is_typed=request.like is not None)
    return _declared_inputs(request.declared, constants, ask)


def example_calls(request: Request, ask: AskOctave) -> Sequence[ExampleCall]:
    """The calls that were captured, or the one that `--like` gives."""
    if request.like is None:
        return request.examples
    reply = _evaluated(" ".join(request.like.splitlines()), ask)
    if reply.problem:
        raise CannotRun(
            f"Octave cannot read --like: {reply.problem.message}. "
            "An example: --like '[1; 2], 0.5'"
        )
    [values] = reply.outputs
    if has_opaque(values):
        raise CannotRun(f"--like cannot hold a function: give INPUTs.\n{EXAMPLES}")
    return [ExampleCall("octave", values, is_binding=True)]


def _declared_inputs(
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
            if has_opaque(values[each.name]) and not each.constant.python:
                each.refuse(
                    "It needs its Python too, after a second =.", len(each.text)
                )
    return Declared(declared, values, constants)


def _evaluated(text: str, ask: AskOctave) -> Reply:
    return ask(
        Call("eval({text})", {"text": f"feval(@(varargin) varargin, {text})"}, seed=0)
    )


def has_opaque(value: Value) -> bool:
    """True if a value holds something that cannot cross, such as a function."""
    if isinstance(value, Mapping):
        value = list(value.values())
    return (
        any(map(has_opaque, value))
        if isinstance(value, list)
        else isinstance(value, Opaque)
    )
