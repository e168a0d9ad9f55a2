"""From a failing case to a fault that an instructor can fix."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge.calls import Arguments, Call, Frame, literal
from ..bridge.outline import PLUMBING, Outline
from ..bridge.sources import LANGUAGES, Language, read_source
from ..bridge.twin import Twin
from ..reference.mistakes import Mistake, WrongAnswer, name_error, name_mistake
from .check import Case, Check, Misprint
from .judge import Finding, Judgement, foresee, judge
from .plan import Plan, near
from .report import Fault, Place
from .shrink import shrink

MOST_NUMBERS = 20  # on a line; a larger case is left to the replay command


@dataclass(frozen=True)
class Explainer:
    twins: Mapping[Language, Twin]
    outlines: Mapping[Language, Outline]
    plan: Plan

    def explain(
        self, check: Check, blame: list[Language], failures: Sequence[Judgement]
    ) -> Fault:
        """The first failure is shown; the others help to name the mistake."""
        side, failure = blame[0], failures[0]
        finding = failure.findings[side]
        if not _stopped(failure):
            failure = shrink(
                check,
                failure,
                finding.index,
                lambda candidates: self._first_alike(
                    check, failures[0], blame, candidates
                ),
            )
            finding = failure.findings[side]

        mistakes = {self._mistake(check, s, [failure, *failures]) for s in blame}
        known = sorted(
            (mistake for mistake in mistakes if mistake), key=lambda m: m.name
        )
        call = failure.case.call
        case = ", ".join(f"{k} = {_brief(v)}" for k, v in call.arguments.items())
        return Fault(
            function=check.name,
            blame=blame,
            summary=finding.summary,
            places=[
                p for s in blame for p in self._places(check, s, failure.findings[s])
            ],
            case=case or "as the files stand",
            first_wrong_step=_first_wrong_step(check, failure, finding),
            expected=_expected(failure, side),
            got={
                language: _got(check, failure, language, side) for language in LANGUAGES
            },
            mistake="; ".join(mistake.name for mistake in known),
            hint=" ".join(
                [*(m.hint for m in known), *self._unchecked(check, side, finding)]
            ),
            reproduce={
                language: self._line(check, call, language) for language in LANGUAGES
            },
            replay=self.plan.replay(check.name),
        )

    def _unchecked(self, check: Check, side: Language, finding: Finding) -> list[str]:
        if finding.kind != "value":
            return []
        outline, only = self.outlines[side], self.plan.only
        names = [
            n
            for n in outline.reach(check.name)
            if n in outline.public and n not in only
        ]
        return (
            [f"It calls {', '.join(names)}, which --only left out."]
            if only and names
            else []
        )

    def _first_alike(
        self,
        check: Check,
        original: Judgement,
        blame: list[Language],
        candidates: Sequence[Arguments],
    ) -> Judgement | None:
        cases = [
            Case(Call(original.case.call.code, arguments)) for arguments in candidates
        ]
        calls = [case.call for case in cases]
        outcomes = {language: self.twins[language].run(calls) for language in LANGUAGES}
        for row, case in enumerate(cases):
            both = {language: outcomes[language][row] for language in LANGUAGES}
            judgement = judge(check, case, both, foresee(check, case))
            if not _stopped(judgement) and all(
                side in judgement.findings
                and judgement.findings[side].kind == original.findings[side].kind
                and judgement.findings[side].field == original.findings[side].field
                for side in blame
            ):
                return judgement
        return None

    def _mistake(
        self, check: Check, side: Language, failures: Sequence[Judgement]
    ) -> Mistake | None:
        first = failures[0].findings[side]
        if first.problem:
            folder = self.outlines[side].folder
            lines = [
                read_source(folder / file).split("\n")[line - 1 : line]
                for file, line in first.problem.frames[:1]
            ]
            return name_error("\n".join([first.problem.message, *chain(*lines)]))
        answers = (
            _wrong_answer(check, failure, side, first.field) for failure in failures
        )
        return name_mistake([answer for answer in answers if answer])

    def _places(self, check: Check, side: Language, finding: Finding) -> list[Place]:
        """The line of an error, or else the function and the helpers that it uses."""
        outline = self.outlines[side]
        frames = list(finding.problem.frames) if finding.problem else []
        for depth, frame in enumerate(frames):
            owner = outline.owner(frame)
            if not (owner and PLUMBING.fullmatch(owner.name)):
                frames = list(dict.fromkeys([frames[0], frames[depth]]))
                break
        frames = frames or _setting(check.name, finding, outline)
        if frames:
            return [Place(outline.folder / frame.file, frame.line) for frame in frames]
        helpers = outline.helpers(check.name) if finding.kind == "value" else []
        definitions = (outline.definitions.get(name) for name in (check.name, *helpers))
        return [Place(outline.folder / d.file, d.line) for d in definitions if d]

    def _line(self, check: Check, call: Call, language: Language) -> str:
        if command := check.command(call, language):
            return shlex.join(command + self.plan.folder_options(language))
        if sum(map(np.size, call.arguments.values())) > MOST_NUMBERS:
            return "(too long to show: use the replay command)"
        folder, written = self.outlines[language].folder, call.written(language)
        if language == "octave":
            quoted = str(near(folder)).replace("'", "''")
            return f"addpath('{quoted}'); format long; {written}"
        steps = ["import numpy as np"] * ("np." in written)
        installed = find_spec("thetalab")
        if not installed or Path(str(installed.origin)).resolve().parent != folder:
            steps += [f"import sys; sys.path.insert(0, {str(near(folder.parent))!r})"]
        if folder.name != "thetalab":
            steps += [f"sys.modules['thetalab'] = __import__({folder.name!r})"]
        return "; ".join([*steps, "from thetalab import *", f"print({written})"])


def _setting(name: str, finding: Finding, outline: Outline) -> list[Frame]:
    """The lines that set the wrong value, or print the wrong text."""
    clue = finding.misprint or Misprint("", variable=finding.field)
    reached = (name, *(outline.reach(name) if clue.echoed else outline.helpers(name)))
    frames = [
        frame
        for owner in reached
        for frame, assignment in outline.assignments(owner)
        if assignment.name.rstrip("_") == clue.variable
        or (assignment.name == clue.echoed and assignment.echoed)
    ]
    if frames or not clue.printed:
        return frames
    return outline.printing(name, clue.printed)


def _stopped(judgement: Judgement) -> bool:
    """Each further try would cost a time-out or a restart."""
    problems = (outcome.problem for outcome in judgement.outcomes.values())
    return any(problem and problem.kind != "error" for problem in problems)


def _wrong_answer(
    check: Check, failure: Judgement, side: Language, field: str
) -> WrongAnswer | None:
    finding, outcome = failure.findings.get(side), failure.outcomes[side]
    arguments = failure.case.call.arguments
    if not finding or (finding.kind, finding.field) != ("value", field):
        return None
    if check.shape(arguments):
        return None
    got = np.reshape(
        check.results(outcome)[field], failure.expected[side][field].value.shape
    )
    return check.wrong_answer(check.problem(arguments, outcome), field, got)


def _brief(value: Any) -> str:
    if np.size(value) < 10 and np.ndim(value) < 3:
        return literal(value, "octave")
    return f"{np.size(value)} values"


def _first_wrong_step(check: Check, failure: Judgement, finding: Finding) -> int | None:
    arguments = failure.case.call.arguments
    if finding.kind != "value" or not {"gamma", "n"} <= check.signature.keys():
        return None
    if check.follows_outcome:
        return finding.index // int(np.prod(check.shape(arguments)))
    return int(arguments["n"])


def _expected(failure: Judgement, side: Language) -> str:
    finding = failure.findings[side]
    if failure.case.refusal:
        return "an error that names the argument and the value, in the same words"
    if finding.kind != "value":
        return ""
    right = failure.expected[side][finding.field]
    value, tolerance = (a.flat[finding.index] for a in (right.value, right.tolerance))
    within = f" (within {tolerance:.1e})" if 0 < tolerance < np.inf else ""
    element = f", as element {finding.index + 1}" if right.value.size > 1 else ""
    return f"{literal(value, 'octave')}{within}{element}"


def _got(check: Check, failure: Judgement, language: Language, side: Language) -> str:
    """What a twin gave where `side` went wrong."""
    finding, outcome = failure.findings[side], failure.outcomes[language]
    if outcome.problem:
        return outcome.problem.message
    if finding.kind == "text":
        return ""
    if finding.kind == "form" and finding.field in outcome.odd_types:
        return outcome.odd_types[finding.field]
    if (got := check.results(outcome).get(finding.field)) is None:
        return "a result" if finding.kind == "refusal" else "nothing"
    if finding.kind == "value" and finding.index < got.size:
        return _brief(got.flat[finding.index])
    return _brief(got)
