"""Plan the search for two live targets from what their code tells, and run it."""

import inspect
import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..bridge.calls import Reply
from ..engine.plan import Plan
from ..engine.search import Search, usual_cases
from ..engine.sides import ROLES, Role
from ..engine.tally import Tally
from ..engine.trials import Contest, Trial
from ..inputs.constants import Constants
from ..probes.lines import reach_of
from .contest import Targets, is_broken
from .options import FUNCTION_CASES, SCRIPT_RUNS, Options
from .scripts import ScriptPair
from .targets import CallableTarget, OctaveTarget, Target

# An example may be a whole simulation. This is some ten seconds of Octave's time.
EXAMPLE_STEPS = 500_000


def search(
    targets: Targets,
    contest: Contest,
    scripts: ScriptPair | None,
    constants: Constants,
    options: Options,
    progress: Callable[[float], None],
    keeps_answers: bool,
) -> Search:
    """Search for differences. If our own counters cause a failure, do without them."""

    def once() -> Search:
        for role, target in targets.items():
            contest.sides[role].use(target.measured_source)
        first = _first_trial(targets, contest, options.seed)
        if scripts:
            scripts.prepare(contest, first)
            first = contest.trial(first.case, *first.replies.values(), learns=True)
        plan = _plan(targets, contest, constants, options, first)
        run = Search(contest, plan, progress, keeps_answers)
        run.run(first)
        return run

    found = once()
    return once() if _drop_harmful_counters(targets, found) else found


def _plan(
    targets: Targets,
    contest: Contest,
    constants: Constants,
    options: Options,
    first: Trial,
) -> Plan:
    def has_lines_left(tally: Tally) -> bool:
        reaches = (
            reach_of(t.routines(tally.ran[r]), tally.ran[r]) for r, t in targets.items()
        )
        return any(reach.not_reached for reach in reaches)

    reference, candidate = targets.values()
    draws = any(reply.random for reply in first.replies.values())
    if candidate.language == reference.language == "octave":
        draws = any(word.startswith("rand") for word in constants.words)
    usual = contest.inputs.usual_count(
        FUNCTION_CASES if reference.name else SCRIPT_RUNS
    )
    return Plan(
        cases=options.cases or (usual if contest.inputs.varies or draws else 1),
        most_steps=EXAMPLE_STEPS
        if contest.inputs.may_repeat and not options.cases
        else math.inf,
        seed=options.seed,
        constants=constants,
        skips_repeats=contest.inputs.may_repeat and not draws,
        has_branches=bool(
            re.search(r"\b(if|switch|match|try|while)\b", reference.code)
        ),
        asks_if_empty=_asks_if_empty(reference),
        has_defaults=reference.has_defaults,
        fewest_arguments=_fewest_arguments(candidate),
        runs_ahead=not isinstance(candidate, CallableTarget),  # it shares our process
        is_broken=partial(is_broken, targets),
        has_lines_left=has_lines_left,
    )


def _first_trial(targets: Targets, contest: Contest, seed: int) -> Trial:
    """Python goes first, as it shows how many outputs to ask of a varargout."""
    cases, count = [next(usual_cases(contest, seed))], 1
    replies: dict[Role, Reply] = {}
    for role in sorted(ROLES, key=lambda role: targets[role].language == "octave"):
        names = targets[role].outputs
        if "varargout" in names:
            contest.sides[role].outputs = max(count, len(names) - 1)
        [replies[role]] = contest.submit(role, cases, measured=True).result()
        for result in replies[role].outputs:
            count = len(result) if isinstance(result, tuple) else count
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
