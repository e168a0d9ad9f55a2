"""`compare`: run a user's pair on its inputs, and give the verdict."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from ..bridge.calls import Call, Reply
from ..bridge.session import Session
from ..bridge.source import Source
from ..engine.sides import ROLES, Side
from ..errors import CannotRun
from ..inputs.constants import find_constants
from ..inputs.examples import Examples
from ..inputs.grammar import parse_input
from ..verify.run import Progress
from .arguments import AskOctave, Request, check_request, example_calls, inputs_for
from .contest import Targets, conclude, make_contest, running
from .fitting import fit_examples
from .locate import find_targets
from .options import Options
from .planning import search
from .targets import Target
from .verdict import Comparison


class AnswerKeeper(Protocol):
    """What records the reference's answers."""

    def add(self, comparison: Comparison, texts: Sequence[str]) -> None: ...


def compare(
    reference: str | Path,
    candidate: str | Path | Callable[..., Any],
    texts: Sequence[str],
    options: Options,
    progress: Progress = lambda *_: None,
    generate: Callable[..., Any] | None = None,
    adapt: Callable[..., Any] | None = None,
    recorder: AnswerKeeper | None = None,
) -> Comparison:
    """Compare two files, or a file and a callable, on the INPUTs in `texts`."""
    ways = sum(map(bool, (texts, options.like is not None, generate)))
    if ways > 1:
        raise CannotRun("Give the arguments in one way: as INPUTs, or by one example.")
    port = candidate if callable(candidate) else str(candidate)
    both = find_targets(str(reference), port, options.path, bool(ways))
    if recorder and both[0].language != "octave":
        raise CannotRun("Only the answers of a .m file can be recorded.")
    request = Request(
        list(map(parse_input, texts)), options.like, generate, are_given=bool(ways)
    )
    check_request(both, request)
    return compare_targets(both, request, options, progress, adapt, recorder)


def compare_targets(
    both: Sequence[Target],
    request: Request,
    options: Options,
    progress: Progress = lambda *_: None,
    adapt: Callable[..., Any] | None = None,
    recorder: AnswerKeeper | None = None,
) -> Comparison:
    """Compare a reference and a candidate on a request that has been checked."""
    start = time.monotonic()
    targets: Targets = dict(zip(ROLES, both, strict=True))
    with ExitStack() as stack:
        sides = {
            role: stack.enter_context(running(role, target, options, bool(adapt)))
            for role, target in targets.items()
        }
        constants = find_constants(
            (e.text, t.language) for t in both for e in t.excerpts
        )
        for role, target in targets.items():
            sides[role].use(target.measured_source)
        ask = _asking_octave(sides.values(), stack, options.timeout)
        inputs = inputs_for(request, both[0], constants, ask)
        contest, scripts = make_contest(targets, sides, inputs, options, adapt)
        if isinstance(inputs, Examples):
            calls = example_calls(request, ask)
            binding = {k for k, call in enumerate(calls) if call.is_binding}
            inputs.take(fit_examples(contest, both[0], calls), binding)

        report = partial(progress, both[0].file.stem)
        run = search(
            targets, contest, scripts, constants, options, report, bool(recorder)
        )
        comparison = conclude(targets, options, run, scripts)
        comparison.seconds = time.monotonic() - start
        if recorder:
            recorder.add(comparison, [each.text for each in request.declared])
    return comparison


def _asking_octave(
    sides: Iterable[Side], stack: ExitStack, timeout: float
) -> AskOctave:
    """If neither side is in Octave, one is started when it is first needed."""
    in_octave = [side for side in sides if side.language == "octave"]

    def ask(call: Call) -> Reply:
        if not in_octave:
            empty = Source("octave", Path(stack.enter_context(TemporaryDirectory())))
            side = Side("reference", Session(empty, timeout), "", is_script=False)
            in_octave.append(stack.enter_context(side))
        return in_octave[0].submit([call]).result()[0]

    return ask
