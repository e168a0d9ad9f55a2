"""`compare`: set up the user's pair for the engine, and say what it found."""

import inspect
import re
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..bridge.calls import Call, Reply
from ..bridge.python_side import portable
from ..bridge.session import Session
from ..bridge.source import Source
from ..engine.conventions import Conventions, split_allowance
from ..engine.pairing import Leaf, output_of, pair_outputs
from ..engine.plan import Plan
from ..engine.search import Search, usual_cases
from ..engine.sides import ROLES, Role, Runner, Side
from ..engine.tally import Tally
from ..engine.trials import Contest, Mismatch, Tolerance, Trial
from ..errors import CannotRun
from ..inputs.base import Inputs, from_octave
from ..inputs.constants import Constants, find_constants
from ..inputs.generated import Generated
from ..inputs.grammar import parse_input
from ..inputs.like import Like
from ..probes.lines import reach_of
from ..verify.run import Progress
from .arguments import check_declared, declared_inputs, like_inputs
from .differences import Difference, explain
from .helpers import missing_helper
from .locate import find_targets
from .options import FUNCTION_CASES, SCRIPT_RUNS, Options
from .scripts import ScriptPair
from .targets import CallableTarget, OctaveTarget, Target
from .verdict import Comparison, without_differences
from .wording import headline

Targets = dict[Role, Target]


def compare(
    reference: str | Path,
    candidate: str | Path | Callable[..., Any],
    texts: Sequence[str],
    options: Options,
    progress: Progress = lambda *_: None,
    generate: Callable[..., Any] | None = None,
    adapt: Callable[..., Any] | None = None,
) -> Comparison:
    """Compare two files, or a file and a callable, on the INPUTs in `texts`."""
    start = time.monotonic()
    ways = sum(map(bool, (texts, options.like is not None, generate)))
    port = candidate if callable(candidate) else str(candidate)
    both = find_targets(str(reference), port, options.path, bool(ways))
    targets: Targets = dict(zip(ROLES, both, strict=True))
    declared = list(map(parse_input, texts))
    check_declared(both, declared, ways)

    with ExitStack() as stack:
        sides = {
            role: stack.enter_context(_side(role, target, options, bool(adapt)))
            for role, target in targets.items()
        }
        constants = find_constants(
            (e.text, t.language) for t in both for e in t.excerpts
        )
        ask = _asking_octave(sides.values(), stack, options.timeout)
        if generate:
            inputs: Inputs = Generated(both[0].argument_names, generate)
        elif options.like is not None:
            inputs = like_inputs(options.like, both[0], constants, ask)
        else:
            inputs = declared_inputs(declared, constants, ask)
        comparison = compare_sides(
            targets, sides, inputs, constants, options, progress, adapt
        )
    comparison.seconds = time.monotonic() - start
    return comparison


def _side(role: Role, target: Target, options: Options, adapted: bool) -> Side:
    runner: Runner = Session(target.source, options.timeout)
    if isinstance(target, CallableTarget):
        from .in_process import InProcess

        runner = InProcess(target, options.timeout, adapted)
    return Side(role, runner, target.called_as, is_script=not target.name)


def _asking_octave(
    sides: Iterable[Side], stack: ExitStack, timeout: float
) -> Callable[[Call], Reply]:
    """If neither side is in Octave, one is started when it is first needed."""
    in_octave = [side for side in sides if side.language == "octave"]

    def ask(call: Call) -> Reply:
        if not in_octave:
            empty = Source("octave", Path(stack.enter_context(TemporaryDirectory())))
            side = Side("reference", Session(empty, timeout), "", is_script=False)
            in_octave.append(stack.enter_context(side))
        return in_octave[0].submit([call]).result()[0]

    return ask


def compare_sides(
    targets: Targets,
    sides: dict[Role, Side],
    inputs: Inputs,
    constants: Constants,
    options: Options,
    progress: Progress,
    adapt: Callable[..., Any] | None = None,
) -> Comparison:
    """Search for differences between two sides that are running, and explain them."""
    both = list(targets.values())
    if any(
        re.search(r"\b(csr|csc|coo|lil|dia)_matrix\b", target.code) for target in both
    ):
        inputs.sparse_class = "csr_matrix"
    scripts = None if both[0].name else ScriptPair(both)
    names = next((target.outputs for target in both if target.outputs), [])
    aliases = {
        name: f"out{k}" for k, name in enumerate(names, 1) if name != "varargout"
    }
    ported: Role = (
        "reference"
        if [t.language for t in both] == ["python", "octave"]
        else "candidate"
    )
    contest = Contest(
        sides,
        inputs,
        scripts or partial(_pair_results, targets, names, adapt),
        Conventions(options.allow, aliases, ported),
        Tolerance(options.rtol, options.atol),
        works_in_single=bool(re.search(r"\b(single *\(|float32\b)", both[0].code)),
    )
    search = _search(targets, contest, constants, options, scripts, progress)
    if _drop_harmful_counters(targets, search):
        search = _search(targets, contest, constants, options, scripts, progress)

    comparison = Comparison(targets, options, search.tally, scripts)
    if search.broken:
        failure = (search.broken, Mismatch("", "fails", status="differs"))
        comparison.result, comparison.differences = (
            "error",
            [Difference(failure, failure)],
        )
    else:
        _check_allowances(contest, search.tally, options)
        comparison.result, comparison.differences = (
            "differ",
            explain(search.tally, both),
        )
    if comparison.differences:
        comparison.message = headline(comparison, comparison.differences[0])
    else:
        comparison.result, comparison.message = without_differences(comparison)
    return comparison


def _pair_results(
    targets: Targets,
    names: Sequence[str],
    adapt: Callable[..., Any] | None,
    reference: Reply,
    candidate: Reply,
) -> Iterable[Leaf]:
    languages = targets["reference"].language, targets["candidate"].language
    if not adapt:
        return pair_outputs(reference.outputs, candidate.outputs, languages, names)
    first, second = adapt(
        *(
            reply.outputs[0]
            if language == "python"
            else from_octave(
                reply.outputs[0] if len(reply.outputs) == 1 else tuple(reply.outputs)
            )
            for reply, language in zip((reference, candidate), languages, strict=True)
        )
    )
    return pair_outputs(
        [portable(first)], [portable(second)], ("python", "python"), names
    )


def _search(
    targets: Targets,
    contest: Contest,
    constants: Constants,
    options: Options,
    scripts: ScriptPair | None,
    progress: Progress,
) -> Search:
    def is_broken(trial: Trial) -> bool:
        return any(
            problem.kind not in ("error", "not run")
            or missing_helper(targets[role], problem)
            for role, problem in trial.problems.items()
        )

    def has_lines_left(tally: Tally) -> bool:
        reaches = (
            reach_of(t.routines(tally.ran[r]), tally.ran[r]) for r, t in targets.items()
        )
        return any(reach.not_reached for reach in reaches)

    for role, target in targets.items():
        contest.sides[role].use(target.measured_source)
        contest.sides[role].outputs = len(target.outputs)
    first = _first_trial(targets, contest, options.seed)
    if scripts:
        scripts.prepare(contest, first)
        first = contest.trial(first.case, *first.replies.values(), learns=True)

    reference, candidate = targets.values()
    draws = any(reply.random for reply in first.replies.values())
    if candidate.language == reference.language == "octave":
        draws = any(word.startswith("rand") for word in constants.words)
    usual = FUNCTION_CASES if reference.name else SCRIPT_RUNS
    plan = Plan(
        cases=options.cases or (usual if contest.inputs.varies or draws else 1),
        seed=options.seed,
        constants=constants,
        has_branches=bool(
            re.search(r"\b(if|switch|match|try|while)\b", reference.code)
        ),
        asks_if_empty=_asks_if_empty(reference),
        has_defaults=reference.has_defaults,
        fewest_arguments=_fewest_arguments(candidate),
        runs_ahead=not isinstance(candidate, CallableTarget),  # it shares our process
        is_broken=is_broken,
        has_lines_left=has_lines_left,
    )
    search = Search(contest, plan, partial(progress, reference.file.stem))
    search.run(first)
    return search


def _first_trial(targets: Targets, contest: Contest, seed: int) -> Trial:
    """It shows how many outputs to ask of Octave, and what a port takes for indices."""
    cases, inputs = [next(usual_cases(contest, seed))], contest.inputs
    in_python = [role for role in ROLES if targets[role].language == "python"]
    replies: dict[Role, Reply] = {}
    for role in in_python:
        [replies[role]] = contest.submit(role, cases, measured=True).result()
        problem = replies[role].problem
        if isinstance(inputs, Like) and problem and problem.kind == "error":
            inputs.integer_arrays = True
            [again] = contest.submit(role, cases, measured=True).result()
            inputs.integer_arrays = not again.problem
            replies[role] = replies[role] if again.problem else again

    results = [result for reply in replies.values() for result in reply.outputs]
    count = len(results[0]) if results and isinstance(results[0], tuple) else 1
    for role, target in targets.items():
        if role not in in_python:
            if "varargout" in target.outputs:
                contest.sides[role].outputs = max(count, len(target.outputs) - 1)
            [replies[role]] = contest.submit(role, cases, measured=True).result()
    return contest.trial(cases[0], *(replies[role] for role in ROLES), learns=True)


def _asks_if_empty(target: Target) -> bool:
    """Whether the code tests an argument for emptiness, other than for its default."""
    names = "|".join(map(re.escape, target.parameters)) or "$^"
    forms = (
        r"isempty *\( *X\b",
        r"len\(X\) *== *0",
        r"not len\(X\)",
        r"\bX\.size *== *0",
    )
    pattern = "|".join(forms).replace("X", f"(?:{names})")
    lines = (
        line for line in target.code.split("\n") if not re.search(r"nargin|exist", line)
    )
    return any(re.search(pattern, line) for line in lines)


def _fewest_arguments(target: Target) -> int:
    """A lambda only wraps a port, and is not expected to repeat its defaults."""
    if (
        isinstance(target, CallableTarget)
        and getattr(target.function, "__name__", "") == "<lambda>"
    ):
        with suppress(ValueError):
            parameters = inspect.signature(target.function).parameters.values()
            return sum(
                p.default is p.empty and p.kind != p.VAR_POSITIONAL for p in parameters
            )
    return 0


def _drop_harmful_counters(targets: Targets, search: Search) -> bool:
    """Do without the counters in Octave code that fails only with them. True if so."""
    tally, dropped = search.tally, False
    trials = [search.broken, *tally.first_set_aside.values()]
    trials += [finding.failures[0][0] for finding in tally.findings.values()]
    for role, target in targets.items():
        cases = [
            trial.case
            for trial in filter(None, trials)
            if role in trial.problems and trial.problems[role].kind in ("error", "load")
        ]
        if cases and isinstance(target, OctaveTarget):
            with search.contest.sides[role].trying(target.source, {}):
                replies = search.contest.submit(role, cases).result()
            if not all(reply.problem for reply in replies):
                target.has_counters, dropped = False, True
    return dropped


def _check_allowances(contest: Contest, tally: Tally, options: Options) -> None:
    """Refuse an output that does not exist. Only the runs can tell which ones do."""
    if not tally.outputs:
        return
    known = [*contest.conventions.aliases, *tally.outputs]
    for what, where in map(split_allowance, options.allow):
        names = [*known, *tally.shapes] if what == "pages-first" else known
        if where and output_of(where) not in names:
            nearest = get_close_matches(where, names, 1)
            choice = (
                f"Did you mean {nearest[0]}?"
                if nearest
                else f"There are: {', '.join(names)}."
            )
            raise CannotRun(f"--allow {what}:{where} names no output. {choice}")
