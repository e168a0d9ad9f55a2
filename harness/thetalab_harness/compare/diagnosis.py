"""Name the mistake behind a difference: by an experiment, or else from the values."""

import ast
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, permutations
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge.calls import Reply
from ..bridge.languages import Place
from ..bridge.values import octave_class
from ..engine.pairing import output_of
from ..engine.trials import is_single
from ..inputs.base import arrays_in, each_leaf
from ..verify.check import Diagnosis
from .experiments import Experiments
from .mistakes import MISTAKES
from .rewrites import Rewrite, find_rewrites, rewritten
from .signs import Sample, shown_by, shows_other_eigenvectors
from .targets import PythonTarget

DECOMPOSITIONS = r"\b(eigs?|svds?|qr|schur|null|orth|pca|princomp)\b"
# The mistakes that can show in ties and boundaries alone.
AT_TIES = ("> for >=", "halves round to even", "unstable sort", "last bin of histc")
STREAM_HINT = (
    "Both sides draw random numbers. They meet the same ones only if they draw them in "
    "the same order and shapes."
)


def diagnose(experiments: Experiments) -> Diagnosis:
    """The known mistake, or else a hint at what to look for."""
    trial, mismatch = experiments.failure
    if mismatch.kind == "changed":
        return _named("argument changed in place")
    if "reference" in trial.problems:
        return Diagnosis()
    finders: list[Callable[[Experiments], Diagnosis | None]] = [_another_default]
    if (experiments.reference.language, experiments.candidate.language) == (
        "octave",
        "python",
    ):
        finders += [_division_by_zero, _convention, _order_of_outputs, _integer_class]
        finders += [_known_fix, _whole_numbers, _from_the_values]
    return next(filter(None, (find(experiments) for find in finders)), None) or _guess(
        experiments
    )


def _named(name: str, more: str = "") -> Diagnosis:
    return Diagnosis(name, f"{MISTAKES[name]['fix']} {more}".strip())


def _guess(experiments: Experiments) -> Diagnosis:
    """Something to look at, where no mistake is confirmed."""
    trial, mismatch = experiments.failure
    samples, leaf = _samples(experiments), trial.leaves.get(mismatch.path)
    if samples and all(s.same(-s.octave, s.python) for s in samples):
        return Diagnosis(hint="Only the sign differs.")
    if leaf and is_single(leaf.candidate) and not is_single(leaf.reference):
        return Diagnosis(hint="Only the candidate's result is in single precision.")
    draws = trial.replies["candidate"].random and not trial.problems
    return Diagnosis(hint=STREAM_HINT if draws else "")


def _division_by_zero(experiments: Experiments) -> Diagnosis | None:
    problem = experiments.failure[0].problems.get("candidate")
    if problem and problem.identifier == "ZeroDivisionError":
        return Diagnosis(
            hint="Where Python's own numbers raise this, NumPy's give Inf or NaN."
        )
    return None


def _another_default(experiments: Experiments) -> Diagnosis | None:
    trial, reference = experiments.failure[0], experiments.reference
    given = len(trial.case.arguments)
    omitted = [name for name in reference.parameters[given:] if name != "varargin"]
    problem = trial.problems.get("candidate")
    if trial.case.extension == "omitted" and problem and "required" in problem.message:
        return Diagnosis(
            hint="The reference can do without this argument. Give it the same "
            "default, "
            "or accept the difference with --allow defaults."
        )

    # Give the candidate the values that the reference's text gives to those arguments.
    defaults = {}
    for name in omitted:
        found = re.search(rf"\b{name} *= *([^=;,)\n]+)", reference.code)
        with suppress(ValueError, SyntaxError):
            text = found[1].strip() if found else ""
            defaults[name] = ast.literal_eval(
                text.title() if text in ("true", "false") else text
            )
    if omitted and list(defaults) == omitted[: len(defaults) or 1]:
        short = [t for t in experiments.evidence if len(t.case.arguments) == given]
        experiments = replace(experiments, evidence=short)
        if experiments.is_mended_by_replies(
            experiments.rerun(short, lambda a: a | defaults)
        ):
            told = " and ".join(
                f"{name} = {value!r}" for name, value in defaults.items()
            )
            return _named("another default", f"With {told}, it agrees.")
    # These cases come after those with all the arguments, which therefore agreed.
    is_shown = trial.case.extension == "omitted" and not problem
    return _named("another default") if is_shown else None


def _convention(experiments: Experiments) -> Diagnosis | None:
    trial, mismatch = experiments.failure
    output = output_of(mismatch.path)
    arrays = arrays_in([trial.case.arguments, trial.replies["candidate"].outputs])
    if any(a.ndim == 3 for a in arrays) and experiments.is_mended_by_allowing(
        "pages-first"
    ):
        return _named("pages on the first axis")
    if mismatch.kind == "shape" and experiments.is_mended_by_allowing(
        f"diagonal:{output}"
    ):
        return _named(
            "diagonal as a vector", f"For this output alone: --allow diagonal:{output}"
        )
    if mismatch.kind == "value" and re.search(
        DECOMPOSITIONS, experiments.reference.code
    ):
        samples = _samples(experiments)
        is_negated = all(s.same(-s.octave, s.python) for s in samples)
        if not is_negated and experiments.is_mended_by_allowing(f"signs:{output}"):
            return _named(
                "eigenvector order or sign", f"With --allow signs:{output}, it agrees."
            )
    return None


def _order_of_outputs(experiments: Experiments) -> Diagnosis | None:
    replies = [trial.replies["candidate"] for trial in experiments.evidence]
    results = [reply.outputs[0] for reply in replies if not reply.problem]
    counts = {len(result) if isinstance(result, tuple) else 0 for result in results}
    count = len(experiments.reference.outputs)
    if counts != {count} or not 2 <= count <= 5 or len(results) < len(replies):
        return None
    for order in islice(permutations(range(count)), 1, None):
        reordered = [Reply([tuple(result[k] for k in order)]) for result in results]
        [first] = experiments.judged(reordered[:1])
        if not first.mismatches and experiments.is_mended_by_replies(reordered):
            return _named("outputs in another order")
    return None


def _integer_class(experiments: Experiments) -> Diagnosis | None:
    """Let the port compute in floats, then round and clip as Octave does."""
    trial, mismatch = experiments.failure
    dtype = getattr(
        getattr(trial.leaves.get(mismatch.path), "reference", None), "dtype", None
    )
    if dtype is None or dtype.kind not in "iu":
        return None

    def as_floats(value: Any) -> Any:
        return value.astype(float) if octave_class(value) else value

    def rounded(reply: Reply, low: float, high: float) -> Reply:
        def change(array: Any) -> Any:
            return np.asarray(
                np.clip(np.trunc(array + np.copysign(0.5, array)), low, high)
            )

        return replace(reply, outputs=each_leaf(reply.outputs, change))

    replies = experiments.rerun(experiments.evidence, lambda a: each_leaf(a, as_floats))
    limits = np.iinfo(dtype)
    with suppress(TypeError):  # a complex result
        if experiments.is_mended_by_replies(
            [rounded(r, limits.min, limits.max) for r in replies]
        ):
            own = rounded(trial.replies["candidate"], -np.inf, np.inf)
            is_rounding = not experiments.mismatches_in(experiments.judged([own])[0])
            return _named("integer division" if is_rounding else "integer saturation")
    return None


def _known_fix(experiments: Experiments) -> Diagnosis | None:
    """The fewest known fixes with which the port agrees on all the evidence."""
    candidate, deadline = experiments.candidate, time.monotonic() + experiments.seconds
    assert isinstance(candidate, PythonTarget)
    trial, mismatch = experiments.failure

    def mends(rewrites: Sequence[Rewrite]) -> bool:
        if time.monotonic() > deadline:
            return False
        return experiments.is_mended_by_edits(
            rewritten(candidate.source.texts, rewrites)
        )

    problem = trial.problems.get("candidate")
    if problem and problem.identifier in ("AttributeError", "NameError", "KeyError"):
        return None
    [run] = experiments.contest.submit(
        "candidate", [trial.case], measured=True
    ).result()
    lines = {mark[:2] for mark in run.ran}
    # A fix must be where the failing case goes, or at the top of a module, which ran
    # before.
    code = [
        (f, node) for f, node in candidate.used_code if _was_entered(node, f, lines)
    ]
    sites = find_rewrites(code)
    if mismatch.status == "tie":
        sites = [site for site in sites if site.mistake in AT_TIES]
    if not re.search(r"\bu?int\d+\b", experiments.reference.code) and not any(
        map(octave_class, trial.case.arguments.values())
    ):
        sites = [site for site in sites if site.mistake != "integer division"]
    found = next(filter(mends, _sets_of_fixes(sites)), None)
    if not found:
        return None
    for each in found if len(found) > 1 else ():
        fewer = [other for other in found if other != each]
        found = fewer if fewer and mends(fewer) else found

    names = list(dict.fromkeys(each.mistake for each in found))
    changes = " and ".join(f"{each.new} for {each.old}" for each in found[:3])
    if len(found) > 3:
        changes += ", and so on"
    fixes = " ".join(MISTAKES[name]["fix"] for name in names)
    hint = f"{fixes} With {changes}, {mismatch.path or 'it'} agrees."
    places = [
        Place(candidate.source.original(each.file), each.span[0]) for each in found
    ]
    return Diagnosis("; ".join(names), hint, list(dict.fromkeys(places)))


def _was_entered(node: ast.AST, file: Path, lines: set[Any]) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return True
    return any(
        (str(file), line) in lines
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    )


def _sets_of_fixes(sites: list[Rewrite]) -> Iterator[Sequence[Rewrite]]:
    """Each site, then each mistake at all its sites, then two mistakes at once."""
    kinds = [[site for site in sites if site.mistake == name] for name in MISTAKES]
    kinds = sorted(filter(None, kinds), key=len)
    yield from ([site] for kind in kinds for site in kind)
    yield from (kind for kind in kinds if len(kind) > 1)
    yield from (a + b for a, b in combinations(kinds, 2))
    yield from islice(combinations(sites, 2), 30)


def _whole_numbers(experiments: Experiments) -> Diagnosis | None:
    """Give the port its arrays of integers as floats, or as positions from 0."""
    changes: dict[str, Callable[[Any], Any]] = {
        "integer array": lambda array: array * 1.0
    }
    if _are_positions(experiments):
        changes["index base"] = lambda array: array - 1
    if not any(map(_is_integer_array, experiments.failure[0].case.arguments.values())):
        return None
    for name, change in changes.items():

        def changed(arguments: Any, change: Any = change) -> Any:
            return {
                n: change(v) if _is_integer_array(v) else v
                for n, v in arguments.items()
            }

        if experiments.is_mended_by_replies(
            experiments.rerun(experiments.evidence, changed)
        ):
            return _named(name)
    return None


def _is_integer_array(value: Any) -> bool:
    return (
        isinstance(value, np.ndarray) and value.dtype == int and not octave_class(value)
    )


def _are_positions(experiments: Experiments) -> bool:
    """Whether every array of integers could hold positions along some axis."""
    for each in experiments.evidence:
        arrays = arrays_in([each.case.arguments, each.replies["reference"].outputs])
        longest = max((n for array in arrays for n in array.shape), default=0)
        whole = filter(_is_integer_array, each.case.arguments.values())
        if not all(((a >= 1) & (a <= longest)).all() for a in whole):
            return False
    return True


def _from_the_values(experiments: Experiments) -> Diagnosis | None:
    if not (samples := _samples(experiments)):
        return None
    if name := shown_by(samples):
        return _named(name)
    has_eigenvectors = re.search(r"\beigs?\b", experiments.reference.code)
    if has_eigenvectors and shows_other_eigenvectors(samples):
        is_negated = all(s.same(-s.octave, s.python) for s in samples)
        return None if is_negated else _named("eigenvector order or sign")
    return None


def _samples(experiments: Experiments) -> list[Sample]:
    """The two values in each trial that shows the difference, if all are arrays."""
    samples, path = [], experiments.failure[1].path
    for trial in filter(experiments.mismatches_in, experiments.evidence):
        leaf = trial.leaves.get(path)
        if not (leaf and all(isinstance(value, np.ndarray) for value in leaf[1:])):
            return []
        given = trial.case.arguments.values() or [
            x.reference for x in trial.leaves.values()
        ]
        shapes = [v.squeeze().shape for v in given if isinstance(v, np.ndarray)]
        ours, theirs = (
            np.asarray(np.asarray(value).squeeze() + 0.0) for value in leaf[1:]
        )
        samples.append(Sample(ours, theirs, shapes))
    return samples
