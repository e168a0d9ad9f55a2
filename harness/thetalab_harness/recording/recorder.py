"""Make a recording: the cases of a comparison, and Octave's answers to them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge.calls import Reply
from ..bridge.languages import near, read_source
from ..bridge.values import Value
from ..compare.contest import unassigned_global
from ..compare.targets import OctaveTarget
from ..compare.verdict import Comparison
from ..engine.nudges import DIRECTIONS, nudged_cases
from ..engine.pairing import leaves
from ..engine.sides import Case
from ..engine.trials import Contest, Tolerance, find_mismatch
from ..inputs.base import count_elements
from ..verify.printed import NUMBER
from .archive import array_bytes, json_bytes, write_archive
from .codec import Encoder, to_residuals

# The words of the reference's code that a replay asks about. Of the rest, it keeps only
# the defaults of the arguments.
CUES = r"\b(?:single *\(|(?:eigs?|svds?|qr|schur|null|orth|pca|princomp|u?int\d+)\b)"
CASES_AT_ONCE, ELEMENTS_AT_ONCE = 100, 40_000


class Recorder:
    """Collects the comparisons of one run in a folder, and then writes the file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: dict[str, dict[str, Any]] = {}  # by the name of the reference
        self.sources: dict[str, str] = {}  # the digest of each file
        self.octave_version = ""

    def add(self, comparison: Comparison, texts: Sequence[str]) -> None:
        """Record a comparison whose Octave is still running. `texts` are its INPUTs."""
        target, contest = comparison.targets["reference"], comparison.tally.contest
        assert isinstance(target, OctaveTarget)
        self.octave_version = getattr(contest.sides["reference"].runner, "version", "")
        for file in map(target.source.original, target.used_texts):
            self.sources[label_of(file)] = digest_of(file)

        batches, left_out = comparison.answers, dict[str, str]()
        if comparison.scripts:
            batches = [
                [_without_timings(contest, *a, left_out) for a in b] for b in batches
            ]
            left_out |= comparison.scripts.left_out
        answers = [answer for batch in batches for answer in batch]
        stem = hashlib.sha256(comparison.name.encode()).hexdigest()[:16]
        document = _describe(comparison, target, texts) | {
            "batches": list(map(len, batches)),
            "left_out": left_out,
            **self._store_numbers(stem, contest, answers, comparison.result != "error"),
        }
        (self.folder / f"{stem}.json").write_bytes(json_bytes(document))
        self.entries[comparison.name] = {"stem": stem}

    def _store_numbers(
        self,
        stem: str,
        contest: Contest,
        answers: Sequence[tuple[Case, Reply]],
        with_nudges: bool,
    ) -> dict[str, Any]:
        """Write the two arrays, and give the outlines that explain them."""
        encoder, cases = Encoder(), []
        plain, nudged = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        lines = _nudged_replies(contest, answers if with_nudges else [])
        for case, reply in answers:
            arguments, words = encoder.encode(case.arguments)
            answer, own = encoder.encode(
                _as_value(reply, bool(contest.sides["reference"].is_script))
            )
            plain += [words, own]
            entry = {
                "seed": case.seed,
                "extension": case.extension,
                "may_be_refused": case.may_be_refused,
            }
            nudges = {}
            for direction, replies in next(lines, {}).items():
                numbers, rows = zip(
                    *(encoder.encode(_as_value(r)) for r in replies), strict=True
                )
                nudges[direction] = numbers
                nudged.append(to_residuals(rows, own))
            cases.append(
                entry | {"arguments": arguments, "reply": answer, "nudges": nudges}
            )
        (self.folder / f"{stem}-cases.npy").write_bytes(
            array_bytes(np.concatenate(plain))
        )
        (self.folder / f"{stem}-nudges.npy").write_bytes(
            array_bytes(np.concatenate(nudged))
        )
        return {"cases": cases, "outlines": encoder.outlines}

    def finish(self, toolbox: Sequence[dict[str, Any]] | None = None) -> Path:
        """Make the file. That of a `toolbox` lists its functions, checked or not."""
        functions = (
            toolbox
            if toolbox is not None
            else [{"name": name} for name in self.entries]
        )
        sources = dict(sorted(self.sources.items()))
        index = {
            "kind": "pair" if toolbox is None else "toolbox",
            "octave": self.octave_version,
            "digest": hashlib.sha256(json_bytes(sources)).hexdigest(),
            "sources": sources,
            "functions": [
                each | self.entries.get(each["name"], {}) for each in functions
            ],
        }
        members = {path.name: path for path in sorted(self.folder.iterdir())}
        write_archive(file := self.folder / "recording.npz", index, members)
        return file


def label_of(file: Path) -> str:
    """A file's name in a recording, which holds no absolute path."""
    short = near(file)
    return (Path(*short.parts[-2:]) if short.is_absolute() else short).as_posix()


def digest_of(file: Path) -> str:
    """The SHA-256 of a source file, whatever its line endings."""
    return hashlib.sha256(read_source(file).encode()).hexdigest()


def _describe(
    comparison: Comparison, target: OctaveTarget, texts: Sequence[str]
) -> dict[str, Any]:
    """What a replay must know of the reference and the settings."""
    contest, options = comparison.tally.contest, comparison.options
    problems = [
        reply.problem
        for batch in comparison.answers
        for _, reply in batch
        if reply.problem
    ]
    in_messages = set(
        re.findall(r"[\w.]+", " ".join(each.message for each in problems))
    )
    literal = r"(?:[-+.\de]+|'[^'\n]*'|true|false)(?= *[;,\n])"
    found = (
        re.search(rf"\b{name} *= *{literal}", target.code)
        for name in target.parameters[1:]
    )
    defaults = [f"{each[0]};" for each in found if each]
    global_ = [f"global {name};"] if (name := unassigned_global(target)) else []
    routines = target.routines(())
    called = {routine.name for routine in routines}
    return {
        "file": label_of(target.file),
        "function": target.name,
        "parameters": target.parameters,
        "outputs": target.outputs,
        "cues": sorted(set(re.findall(CUES, target.code))) + defaults + global_,
        "asked_outputs": contest.sides["reference"].outputs,
        "variables": sorted(target.variables & in_messages),
        "script": None if target.name else asdict(target.script),
        "routines": [
            {
                "name": routine.name,
                "file": label_of(routine.file),
                "always_counts": routine.always_counts,
                "steps": [
                    [
                        step.line,
                        list(step.marks),
                        sorted(step.names & called),
                        step.only_raises,
                    ]
                    for step in routine.steps
                ],
            }
            for routine in routines
        ],
        "has_counters": target.has_counters,
        "inputs": list(texts),
        "indices": sorted(contest.indices),
        "given_up": sorted(contest.given_up),
        "is_complete": comparison.result != "error",
        "options": {
            "allow": list(options.allow),
            "shared_allow": list(options.shared_allow),
            **{
                key: getattr(options, key)
                for key in ("like", "rtol", "atol", "cases", "seed", "all_lines")
            },
        },
    }


def _as_value(reply: Reply, with_text: bool = False) -> Value:
    problem = reply.problem and [
        reply.problem.kind,
        reply.problem.message,
        reply.problem.identifier,
        [[label_of(file), line] for file, line in reply.problem.places[:1]],
    ]
    printed = reply.printed if with_text else ""
    return [reply.outputs, problem, reply.singular, sorted(reply.ran), printed]


def _nudged_replies(
    contest: Contest, answers: Sequence[tuple[Case, Reply]]
) -> Iterator[dict[str, list[Reply]]]:
    """For each case, the replies along its lines of nudges.

    All cases get them, since a later version of the port may round otherwise anywhere.
    """
    weight = max(
        (count_elements([c.arguments, r.outputs]) for c, r in answers), default=1
    )
    given_up = set(contest.given_up)
    for group in batched(
        answers,
        min(max(ELEMENTS_AT_ONCE // max(weight, 1), 1) * 10, CASES_AT_ONCE),
        strict=False,
    ):
        found: list[dict[str, list[Reply]]] = [{} for _ in group]
        for direction in (each for each in DIRECTIONS if each not in given_up):
            lines = [
                []
                if reply.problem and case.may_be_refused
                else nudged_cases(contest, case, reply, direction)
                for case, reply in group
            ]
            cases = [case for line in lines for case in line]
            replies = contest.submit("reference", cases, measured=True).result()
            if any(reply.problem and reply.problem.ends_process for reply in replies):
                given_up.add(direction)
                continue
            remaining = iter(replies)
            for own, line in zip(found, lines, strict=True):
                if line:
                    first, *others = (next(remaining) for _ in line)
                    own[direction] = [
                        first,
                        *(replace(r, ran=frozenset()) for r in others),
                    ]
        yield from found


def _without_timings(
    contest: Contest, case: Case, reply: Reply, left_out: dict[str, str]
) -> tuple[Case, Reply]:
    """A script's reply, with 0 for all that differs from run to run."""
    [again] = contest.submit("reference", [case]).result()
    if reply.problem or again.problem:
        return case, reply

    def steady(path: str, first: Value, second: Value) -> Value:
        if isinstance(first, dict) and isinstance(second, dict):
            return {
                k: steady(f"{path}.{k}".lstrip("."), v, second.get(k))
                for k, v in first.items()
            }
        if not any(
            find_mismatch(leaf, Tolerance(0, 0)) for leaf in leaves(path, first, second)
        ):
            return first
        left_out[path] = "it differs from run to run"
        return np.zeros((1, 1))

    numbers = (found[0] for found in NUMBER.finditer(again.printed))
    printed = NUMBER.sub(
        lambda own: own[0] if own[0] == next(numbers, "") else "0", reply.printed
    )
    return case, replace(
        reply, outputs=[steady("", *reply.outputs, *again.outputs)], printed=printed
    )
