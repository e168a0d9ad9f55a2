"""Judge a script: each part alone, under the reading that fits it best."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ...bridge.values import literal
from ..comparison import shown
from ..errors import lacking, of_error, read_error
from ..exercises import Part
from ..models import Models
from ..required_names import judge_names
from ..running.messages import Function
from ..verdict import NOT_DONE, Remark, Verdict, listed, not_done, note
from .averages import judge_average
from .exact_parts import judge_exact
from .examination import Examination, Reading
from .findings import Finding, Findings, known_results, undecided, unfinished
from .function_parts import FunctionPart
from .named import Found
from .preparation import PLAIN
from .random_parts import RandomPart
from .runs import FEW_NUMBERS, Job, Script, Unfinished, is_number, varies

MOST_STOPS = 2  # of the process, after which no more parts are tried


class ScriptJudge:
    """Judges one script."""

    def __init__(self, script: Script, models: Models) -> None:
        self.script, self.exercise, self.submission = (
            script,
            script.exercise,
            script.submission,
        )
        self.examination, self.stops = Examination(script, models), list[Unfinished]()

    def is_wrong_in(self, parts: Sequence[Part]) -> bool:
        """A quick test under the course's own reading, with no words for it."""
        return any(
            e.result == "fail" for e in self._findings(parts, Reading()).values()
        )

    def verdict(self) -> Verdict:
        """On all its parts."""
        if remark := self._cannot_be_read():
            return Verdict([remark])
        try:
            self.examination.guess_the_rest()
        except Unfinished as stop:
            self.stops.append(stop)
        reading, findings = self._best_reading(self.exercise.parts)
        remarks = [self._remark(part, findings) for part in findings]
        if right := [
            p.title
            for p, r in zip(findings, remarks, strict=True)
            if r.result == "pass" and r.part
        ]:
            remarks.append(Remark("pass", f"Right: {', '.join(right)}."))
        remarks += self._errors(remarks)
        remarks += self._notes_on(reading, findings)
        if self.submission.is_guess:
            remarks.append(
                note(
                    f"{self.submission.file.name.name} is taken as "
                    f"{self.exercise.name}."
                )
            )
        return Verdict(remarks)

    def _cannot_be_read(self) -> Remark | None:
        """The remark for a syntax error, which keeps all of a script from running."""
        script, staged = self.script, self.script.program.staged
        if script.passed or not script.first.errors:
            return None
        problem = script.first.errors[0].problem
        if problem.kind != "load" or problem.identifier == "ModuleNotFoundError":
            return None
        if script.language == "octave":
            files = literal([f"{PLAIN}/{name}" for name in staged.scripts], "octave")
            errors = script.program.ask(f"grader_parse({files})").messages
            if not errors:
                return Remark(
                    "inconclusive",
                    "Octave can read the script, but the grader cannot.",
                    "not decided",
                )
            problem = read_error(str(errors[0].value).replace(f"/{PLAIN}", ""))
        return of_error(problem, "The script", self.submission, staged)

    # Choosing the reading.

    def _best_reading(self, parts: Sequence[Part]) -> tuple[Reading, Findings]:
        """The one under which most parts are right. In a tie it is the course's own."""
        reading, best = Reading(), self._findings(parts, Reading())
        usual = best
        for other in self.examination.readings[1:]:
            if all(each.result == "pass" or each.is_final for each in best.values()):
                break
            findings = self._findings(parts, other, usual)
            if _count_right(findings) > _count_right(best):
                reading, best = other, findings
        if not self._is_within_ranges(reading, best):
            text = (
                "It would be right, but for a value outside the range that the course "
                "allows."
            )
            best = {
                part: undecided(part, f"{part.title}: {text}")
                if each.result == "pass" != usual[part].result
                else each
                for part, each in best.items()
            }
        return reading, best

    def _findings(
        self,
        parts: Sequence[Part],
        reading: Reading,
        usual: Mapping[Part, Finding] = {},
    ) -> Findings:
        found: dict[Part, Finding] = {}
        for part in parts:
            if part in usual and (
                usual[part].is_final or self._is_same(part, reading, usual)
            ):
                found[part] = usual[part]
            else:
                found[part] = self._finding(part, reading, found)
        return found

    def _is_same(self, part: Part, reading: Reading, usual: Findings) -> bool:
        """True if the reading changes nothing that the model's results depend on."""
        variant = reading.variant
        if variant and (variant.solution or variant.replace):
            return False
        changed = {
            *(variant.set if variant else ()),
            *(name for name, _ in reading.own),
        }
        return not changed & behind(self.examination.model.script, part)

    def _finding(self, part: Part, reading: Reading, earlier: Findings) -> Finding:
        examination = self.examination
        known = known_results(examination, earlier)
        if len(self.stops) >= MOST_STOPS:
            return self._stopped(part)
        try:
            if part.average_of:
                return judge_average(examination, part, reading, earlier)
            if finding := unfinished(examination, part, known):
                return replace(finding, is_final=True)
            if part.arguments and not self._has_functions():
                return Finding("missing", lacking=list(part.result), is_final=True)
            if lacking := self._lacking(part, known):
                return Finding(
                    "missing", None, {}, lacking, not part.random, is_final=True
                )
            if part.arguments or part.random:
                kind = FunctionPart if part.arguments else RandomPart
                return kind(examination, part, reading, earlier).judge()
            return judge_exact(examination, part, reading, earlier)
        except Unfinished as stop:
            self.stops.append(stop)
            return self._stopped(part)

    def _lacking(self, part: Part, known: Collection[str]) -> list[str]:
        """The variables that a part's test needs, and that were not found."""
        exercise = self.exercise
        roots = [
            e.name for e in exercise.inputs_to_set(part) if e.name in exercise.roots
        ]
        # An earlier result that is not random can be worked out again.
        drawn = [
            name
            for name in (*part.given_names, *part.result)
            if (producer := exercise.producer(name)) and producer.random
        ]
        found = {*known, *self.examination.roots, *exercise.may_omit}
        return [name for name in (*roots, *drawn) if name not in found]

    def _has_functions(self) -> bool:
        return any(
            isinstance(self.script.value(spot), Function) for spot in self.script.passed
        )

    def _stopped(self, part: Part) -> Finding:
        text = (
            f"In our repeated runs the script {self.stops[-1].problem.message}, so we "
            f"could not judge {part.title}."
        )
        return replace(undecided(part, text), is_final=True)

    def _own_values(
        self, reading: Reading, findings: Findings
    ) -> Iterator[tuple[str, float]]:
        """The values of the free variables that differ from the course's."""
        examination = self.examination
        known = known_results(examination, findings)
        for part in (p for p, each in findings.items() if each.result == "pass"):
            for spot in [known[name].spot for name in part.result if name in known][:1]:
                values = examination.own_values(reading, spot)
                for name, _ in reading.own:
                    if is_number(values.get(name)) and values[
                        name
                    ].item() != examination.model.constants.get(name):
                        yield name, float(values[name].item().real)

    def _is_within_ranges(self, reading: Reading, findings: Findings) -> bool:
        ranges = {each.name: each.range for each in self.exercise.free}
        return all(
            ranges[n][0] <= v <= ranges[n][1]
            for n, v in self._own_values(reading, findings)
        )

    def _notes_on(self, reading: Reading, findings: Findings) -> Iterator[Remark]:
        if reading.variant and reading.variant.message:
            yield note(reading.variant.message)
        for name, value in list(self._own_values(reading, findings))[:1]:
            usual = shown(float(self.examination.model.constants[name]), "octave")
            yield note(
                f"the course has {name} = {usual}, and the script uses {value:g}."
            )

    # From findings to remarks.

    def _remark(self, part: Part, findings: Findings) -> Remark:
        finding = findings[part]
        if finding.result == "pass":
            names = (
                behind(self.script, part, known_results(self.examination, findings))
                if part.forbid or part.require
                else ()
            )
            return judge_names(part, self.submission, names) or Remark(
                "pass", part=part.name
            )
        remark = finding.remark() if finding.remark else self._missing(part, finding)
        if remark.result == "fail" and finding.remark:
            remark = self._unless_guessed(part, findings, remark)
        if (lack := self._lack()) and remark.mistake in (
            "error",
            "variables not found",
            NOT_DONE,
            "",
        ):
            remark = replace(lack, part=part.name)
        if remark.result == "inconclusive" and not part.points:
            return note(f"{part.title} is left to the instructor. {remark.text}")
        return remark

    def _unless_guessed(self, part: Part, findings: Findings, remark: Remark) -> Remark:
        """Keep a failure only if a name or a right part confirms its variables."""
        known = self.examination.roots | known_results(self.examination, findings)
        proven = {
            n
            for p, e in findings.items()
            if e.result == "pass"
            for n in (*p.result, *p.given_names)
        }
        names = [
            n
            for n in (*part.given_names, *part.result)
            if n in known and n not in proven
        ]
        guessed = [name for name in names if known[name].how == "guessed"]
        is_known = any(each.name == remark.mistake for each in self.exercise.mistakes)
        if guessed and not is_known:
            return self._missing(
                part, Finding("missing", lacking=guessed, lacks_givens=True)
            )
        return remark

    def _lack(self) -> Remark | None:
        """The remark for a function or module that this machine does not have."""
        staged = self.script.program.staged
        for error in self.script.first.errors:
            if not error.is_aside and lacking(error.problem, self.submission, staged):
                return of_error(error.problem, "", self.submission, staged)
        return None

    def _missing(self, part: Part, finding: Finding) -> Remark:
        """The remark for a part whose variables were not found."""
        script, names = self.script, listed(finding.lacking)
        errors = [each.problem for each in script.first.errors if not each.is_aside]
        problem = errors[0] if errors else script.problem
        is_written = any(name in self.submission.assigned for name in finding.lacking)
        is_cut_off = problem and (is_written or not part.optional)
        if problem and is_cut_off and not part.average_of:
            remark = of_error(
                problem, "The script", self.submission, script.program.staged, part.name
            )
            # What stopped it may have nothing to do with this part, which may be right.
            is_sure = problem.kind != "stop" and not self._got_further(part)
            return remark if is_sure else replace(remark, result="inconclusive")
        if part.optional and not finding.lacks_givens:
            return note(
                f"we did not find {names}, so the part {part.name} earns nothing."
            )
        if (
            not part.average_of
            and not self.submission.is_guess
            and not self._computes_anything()
        ):
            return not_done(part)
        text = (
            f"We looked for {names}, and could not tell which of the script's values "
            "that is."
        )
        if part.average_of:
            text = f"The script does not store {names}."
        return Remark("inconclusive", text, "variables not found", part.name)

    def _got_further(self, part: Part) -> bool:
        """True if what stopped the script may have nothing to do with this part."""
        script = self.script
        errors = [each for each in script.first.errors if not each.is_aside]
        if not errors:
            return part.optional
        return any(
            is_number(script.value(s)) and not s.is_typed_in
            for s in script.passed[errors[0].position :]
        )

    def _computes_anything(self) -> bool:
        """False if all its values are typed in, or none is random as it should be."""
        script = self.script
        if any(not spot.is_typed_in and spot.name for spot in script.passed):
            if not any(part.random and not part.given for part in self.exercise.parts):
                return True
            try:
                [run] = script.run(script.passed, [Job(2)], FEW_NUMBERS)
            except Unfinished:
                return True
            return any(
                varies([v, script.first.values.get(k)]) for k, v in run.values.items()
            )
        return False

    def _errors(self, remarks: Sequence[Remark]) -> Iterator[Remark]:
        """The remark on an error that costs no part. A notebook passes despite it."""
        script = self.script
        errors = [each for each in script.first.errors if not each.is_aside]
        if not (problem := errors[0].problem if errors else script.problem):
            return
        doing = "A cell" if self.submission.file.content.cells else "The script"
        remark = of_error(problem, doing, self.submission, script.program.staged)
        if any(each.part and each.mistake == remark.mistake for each in remarks):
            return
        is_forgiven = self.submission.file.content.cells or problem.kind == "stop"
        yield note(remark.text) if is_forgiven or remark.result != "fail" else remark


def _count_right(findings: Findings) -> int:
    return sum(
        each.result == "pass" for part, each in findings.items() if not part.average_of
    )


def behind(script: Script, part: Part, known: Mapping[str, Found] = {}) -> set[str]:
    """The names in the code that leads from a part's given values to its results."""
    names = [known[n].spot.name if n in known else n for n in part.result]
    names += [r for n in part.result if n in known for r in known[n].spot.reads]
    for name in names:
        if name and name not in part.given_names:
            reads = [
                r for spot in script.passed if spot.name == name for r in spot.reads
            ]
            names += [
                each
                for each in script.submission.reach([name, *reads])
                if each not in names
            ]
    return set(names)
