"""Name the mistake behind a difference: by an experiment, or else from the values."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..bridge.languages import Language, Place
from ..bridge.source import Source
from ..bridge.syntax import assignments, octave_tokens
from ..verify.check import Case, Diagnosis, Judgement
from ..verify.judge import judge
from ..verify.pair import Pair
from .inputs import arrays_in
from .mistakes import MISTAKES
from .pairing import Leaf, largest
from .rewrites import Rewrite, find_rewrites, rewritten
from .signs import Sample, shown_by
from .stability import gap

if TYPE_CHECKING:
    from .port_check import PortCheck

EVIDENCE = 40  # cases that a fix must get right
SECONDS = 10  # to search for one
# What to give Python in place of an array of integers, by the mistake that it mends.
ON_INTEGERS: dict[str, Callable[[Any], Any]] = {
    "integer array": lambda array: array * 1.0,
    "index base": lambda array: array - 1,
}
STREAM_HINT = (
    "Both sides draw random numbers. They meet the same ones only if they draw them in "
    "the same order and shapes."
)


def diagnose(check: "PortCheck", shown: Judgement, pair: Pair) -> Diagnosis:
    [flaw, *_] = shown.flaws.values()
    if flaw.kind == "changed":
        return _named("argument changed in place")
    if "octave" in shown.flaws or (flaw.problem and flaw.problem.kind != "error"):
        return Diagnosis()
    if flaw.problem and flaw.problem.identifier == "ZeroDivisionError":
        return Diagnosis(
            hint="Where Python's own numbers raise this, NumPy's give Inf or NaN."
        )
    count = min(check.cases, EVIDENCE) if check.octave.function else 0
    others = list(pair.judge(check, list(islice(check.stream(), count))))
    check.screen(others, pair)
    evidence = [
        shown,
        *(j for j in others if not j.set_aside and "octave" not in j.flaws),
    ]
    failing = [j for j in evidence if _differs(check, j, flaw.path)]

    if len(mended_by_even_rounding(check, failing, pair, flaw.path)) == len(failing):
        return _named("halves round to even")
    if found := _search(check, evidence, flaw.path, pair):
        folder = check.python.source.folder
        names = list(dict.fromkeys(each.mistake for each in found))
        changes = " and ".join(f"{each.new} for {each.old}" for each in found[:3])
        fixes = " ".join(MISTAKES[name]["fix"] for name in names)
        changes += ", and so on" * (len(found) > 3)
        hint = f"{fixes} With {changes}, {flaw.path or 'it'} agrees."
        places = [Place(folder / each.file, each.span[0]) for each in found]
        return Diagnosis("; ".join(names), hint, list(dict.fromkeys(places)))
    for name, change in ON_INTEGERS.items():
        if (name != "index base" or _are_positions(evidence)) and _agrees_given(
            change, check, evidence, flaw.path, pair
        ):
            return _named(name)
    if (samples := _samples(failing, flaw.path)) and (name := shown_by(samples)):
        return _named(name)._replace(places=_setting(check, flaw.path))
    return Diagnosis(hint=_guess(shown, samples), places=_setting(check, flaw.path))


def _guess(shown: Judgement, samples: Sequence[Sample]) -> str:
    """Something to look at, where no mistake is confirmed."""
    if samples and all(s.same(abs(s.octave), abs(s.python)) for s in samples):
        return "Only the signs differ, as those of eigenvectors may."
    if samples and 0 < (error := gap(Leaf("", *samples[0][:2]))) < 1e-5 * largest(
        samples[0].octave
    ):
        share = error / largest(samples[0].octave)
        return (
            f"They differ by {share:.0e} of the output. If that is rounding, "
            "narrow the INPUTs or raise --rtol."
        )
    return STREAM_HINT * (shown.replies["python"].random and bool(shown.results))


def _named(name: str) -> Diagnosis:
    return Diagnosis(name, MISTAKES[name]["fix"])


def _setting(check: "PortCheck", path: str) -> list[Place]:
    """The lines at which a script sets the variable."""
    if check.octave.function:
        return []
    name, text = (
        re.split(r"[.{]", path)[0],
        check.python.source.edits[check.python.entry],
    )
    lines = (each.line for each in assignments(text, "python") if each.name == name)
    return [Place(check.python.file, line) for line in lines]


def _differs(check: "PortCheck", judgement: Judgement, path: str) -> bool:
    """At this path, or anywhere if there is none, as after an error."""
    if not judgement.results or not path:
        return bool(judgement.flaws)
    return any(
        leaf.path.startswith(path) or path.startswith(leaf.path)
        for leaf in check.differences(judgement)
    )


def _again(
    check: "PortCheck",
    judgements: Sequence[Judgement],
    side: Language,
    pair: Pair,
    cases: Sequence[Case] = (),
) -> list[Judgement]:
    """With one side run anew, and the other's replies as they were."""
    replies = pair.submit(side, check, cases or [j.case for j in judgements]).result()
    return [
        judge(check, old.case, {**old.replies, side: reply})
        for old, reply in zip(judgements, replies, strict=True)
    ]


def mended_by_even_rounding(
    check: "PortCheck", judgements: Sequence[Judgement], pair: Pair, path: str = ""
) -> list[Judgement]:
    """Those that agree once Octave rounds as Python does, which its roundb does."""
    source, edits = check.octave.source, {}
    for file, text in source.texts.items() if judgements else ():
        tokens = octave_tokens(text) if "round" in text else ()
        for token in reversed([token for token in tokens if token.text == "round"]):
            text = edits[file] = f"{text[: token.end]}b{text[token.end :]}"
    if not edits:
        return []
    with pair.using(_edited(source, edits)):
        after = _again(check, judgements, "octave", pair)
    pairs = zip(judgements, after, strict=True)
    return [
        old
        for old, new in pairs
        if not new.set_aside and not _differs(check, new, path)
    ]


def _edited(source: Source, edits: dict[Path, str]) -> Source:
    return replace(source, edits={**source.edits, **edits})


def _holds(check: "PortCheck", after: list[Judgement], path: str, pair: Pair) -> bool:
    """Whether all agree now, but for a few that rounding has come to decide."""
    wrong = [each for each in after if _differs(check, each, path)]
    if after[0] in wrong or len(wrong) > len(after) / 4:
        return False
    check.screen(wrong, pair)
    return all(each.set_aside or not each.flaws for each in wrong)


def _search(
    check: "PortCheck", evidence: list[Judgement], path: str, pair: Pair
) -> list[Rewrite]:
    """The fewest known fixes with which the port agrees on all the evidence."""
    source, deadline = check.python.source, time.monotonic() + SECONDS

    def mends(rewrites: Sequence[Rewrite]) -> bool:
        if time.monotonic() > deadline:
            return False
        edited = _edited(source, rewritten(source.texts, rewrites))
        after = []
        # The user's adapter need not cope with what a trial gives.
        with pair.using(edited), suppress(Exception):
            [first] = _again(check, evidence[:1], "python", pair)
            if not _differs(check, first, path):
                after = [first, *_again(check, evidence[1:], "python", pair)]
        return bool(after) and _holds(check, after, path, pair)

    sites = find_rewrites(source.texts, check.python.entry, check.python.start)
    for candidate in _candidates(sites):
        if mends(candidate):
            for each in candidate if len(candidate) > 1 else ():
                fewer = [other for other in candidate if other != each]
                candidate = fewer if fewer and mends(fewer) else candidate
            return list(candidate)
        if time.monotonic() > deadline:
            break
    return []


def _candidates(sites: list[Rewrite]) -> Iterator[Sequence[Rewrite]]:
    """Each site, then each mistake at all its sites, then two mistakes at once."""
    kinds = [[site for site in sites if site.mistake == name] for name in MISTAKES]
    kinds = sorted(filter(None, kinds), key=len)
    yield from ([site] for kind in kinds for site in kind)
    yield from (kind for kind in kinds if len(kind) > 1)
    yield from (a + b for a, b in combinations(kinds, 2))
    yield from islice(combinations(sites, 2), 30)


def _are_positions(evidence: Sequence[Judgement]) -> bool:
    """Whether every array of integers could hold positions along some axis."""
    for each in evidence:
        arrays = arrays_in([each.case.arguments, each.replies["octave"].outputs])
        longest = max((n for array in arrays for n in array.shape), default=0)
        whole = [a for a in arrays_in(each.case.arguments) if a.ndim and a.dtype == int]
        if not all(((a >= 1) & (a <= longest)).all() for a in whole):
            return False
    return True


def _agrees_given(
    change: Callable[[Any], Any],
    check: "PortCheck",
    evidence: list[Judgement],
    path: str,
    pair: Pair,
) -> bool:
    def changed(case: Case) -> Case:
        arrays = {k: v for k, v in case.arguments.items() if isinstance(v, np.ndarray)}
        new = {name: change(v) for name, v in arrays.items() if v.dtype == int}
        return replace(case, arguments=case.arguments | new)

    after = _again(check, evidence, "python", pair, [changed(j.case) for j in evidence])
    return _holds(check, after, path, pair)


def _samples(failing: Sequence[Judgement], path: str) -> list[Sample]:
    samples = []
    for each in failing:
        values = [each.results.get(side, {}).get(path) for side in each.replies]
        if not all(isinstance(value, np.ndarray) for value in values):
            return []
        given = each.case.arguments or each.results["octave"]
        shapes = [
            v.squeeze().shape for v in given.values() if isinstance(v, np.ndarray)
        ]
        ours, theirs = (np.asarray(value).squeeze() + 0.0 for value in values)
        samples.append(Sample(ours, theirs, shapes))
    return samples
