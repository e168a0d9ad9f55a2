"""Set up the engine for two targets, and turn what it found into a verdict."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from ..bridge.calls import Reply
from ..bridge.python_side import portable
from ..bridge.session import Session
from ..engine.conventions import Conventions, split_allowance
from ..engine.pairing import Leaf, output_of, pair_outputs
from ..engine.search import Run
from ..engine.sides import Role, Runner, Side
from ..engine.tally import Tally
from ..engine.trials import Contest, Mismatch, Tolerance, Trial
from ..errors import CannotRun
from ..inputs.base import Inputs, from_octave
from .differences import Difference, explain
from .helpers import missing_helper
from .options import Options
from .scripts import ScriptPair
from .targets import CallableTarget, Target
from .verdict import Comparison, without_differences
from .wording import headline

type Targets = dict[Role, Target]


def running(role: Role, target: Target, options: Options, adapted: bool) -> Side:
    """A side for the target. Entering it starts its worker."""
    runner: Runner = Session(target.source, options.timeout)
    if isinstance(target, CallableTarget):
        from .in_process import InProcess

        runner = InProcess(target, options.timeout, adapted)
    side = Side(role, runner, target.called_as, is_script=not target.name)
    side.outputs = len(target.outputs)
    return side


def make_contest(
    targets: Targets,
    sides: dict[Role, Side],
    inputs: Inputs,
    options: Options,
    adapt: Callable[..., Any] | None,
) -> tuple[Contest, ScriptPair | None]:
    """The contest, and for two scripts also what pairs their results."""
    reference, candidate = both = list(targets.values())
    if any(re.search(r"\b(csr|csc|coo|lil|dia)_matrix\b", each.code) for each in both):
        inputs.sparse_class = "csr_matrix"
    scripts = None if reference.name else ScriptPair(both)
    names = reference.outputs or candidate.outputs
    aliases = {
        name: f"out{k}" for k, name in enumerate(names, 1) if name != "varargout"
    }
    is_backwards = (reference.language, candidate.language) == ("python", "octave")
    contest = Contest(
        sides,
        inputs,
        scripts or partial(_pair_results, targets, names, adapt),
        Conventions(
            options.allow, aliases, "reference" if is_backwards else "candidate"
        ),
        Tolerance(options.rtol, options.atol),
        works_in_single=bool(re.search(r"\b(single *\(|float32\b)", reference.code)),
    )
    return contest, scripts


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

    def result_of(reply: Reply, language: str) -> Any:
        result = reply.outputs[0] if len(reply.outputs) == 1 else tuple(reply.outputs)
        return result if language == "python" else from_octave(result)

    first, second = adapt(
        *map(result_of, (reference, candidate), languages, strict=True)
    )
    return pair_outputs(
        [portable(first)], [portable(second)], ("python", "python"), names
    )


def is_broken(targets: Targets, trial: Trial) -> bool:
    """True if a side could not run at all, which is more than to raise an error."""
    return any(
        problem.kind not in ("error", "not run")
        or missing_helper(targets[role], problem)
        for role, problem in trial.problems.items()
    )


def conclude(
    targets: Targets, options: Options, run: Run, scripts: ScriptPair | None
) -> Comparison:
    """Explain the differences that a run found, while its sides are still there."""
    comparison = Comparison(
        targets, options, run.tally, scripts, answers=run.answers or []
    )
    if run.broken:
        failure = (run.broken, Mismatch("", "fails", status="differs"))
        comparison.result = "error"
        comparison.differences = [Difference(failure, failure)]
    else:
        _check_allowances(run.tally, options)
        comparison.result = "differ"
        comparison.differences = explain(run.tally, list(targets.values()))
    name = unassigned_global(targets["reference"])
    if name and _has_no_reference_result(comparison):
        comparison.result, comparison.differences = "inconclusive", []
        comparison.message = (
            f"{comparison.name} gives no result, and it uses the global {name}, which "
            "is empty here. Compare a function that sets it first."
        )
    elif comparison.differences:
        comparison.message = headline(comparison, comparison.differences[0])
    else:
        comparison.result, comparison.message = without_differences(comparison)
    return comparison


def unassigned_global(target: Target) -> str:
    """The name of a global that an Octave function declares, and never sets."""
    if target.language == "octave" and target.name:
        for names in re.findall(r"\bglobal +([\w ]+)", target.code):
            for name in names.split():
                if not re.search(rf"\b{name} *=(?!=)", target.code):
                    return name
    return ""


def _has_no_reference_result(comparison: Comparison) -> bool:
    """True if the two differ only where the reference fails or its result is empty."""

    def has_no_result(trial: Trial, mismatch: Mismatch) -> bool:
        if leaf := trial.leaves.get(mismatch.path):
            return getattr(leaf.reference, "size", 1) == 0
        return "reference" in trial.problems

    findings = comparison.tally.findings.values()
    return bool(comparison.result == "differ" and comparison.differences) and all(
        has_no_result(*failure) for each in findings for failure in each.failures
    )


def _check_allowances(tally: Tally, options: Options) -> None:
    """Refuse an output that does not exist. Only the runs can tell which ones do."""
    known = [*tally.contest.conventions.aliases, *tally.outputs]
    own = [each for each in options.allow if each not in options.shared_allow]
    for what, where in map(split_allowance, own if tally.outputs else ()):
        names = [*known, *tally.shapes] if what == "pages-first" else known
        if where and output_of(where) not in names:
            nearest = get_close_matches(where, names, 1)
            choice = (
                f"Did you mean {nearest[0]}?"
                if nearest
                else f"There are: {', '.join(names)}."
            )
            raise CannotRun(f"--allow {what}:{where} names no output. {choice}")
