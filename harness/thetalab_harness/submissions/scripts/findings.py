"""What the test of one part found, and how it is put into words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from ...bridge.values import Value
from ..comparison import shown
from ..errors import of_error, place_of
from ..exercises import Part, Variant
from ..verdict import Remark, Result, listed, not_done
from .examination import Examination, Reading
from .model import ScriptModel
from .named import Found
from .runs import FAILED, Column, Run, is_numeric
from .spots import Spot


@dataclass
class Finding:
    """The result of one part under one reading. "missing" is for what was not found."""

    result: Result
    # The words are made only for the reading that counts, as a hint takes more runs.
    remark: Callable[[], Remark] | None = None
    results: Mapping[str, Found] = field(default_factory=dict)  # where it found them
    lacking: list[str] = field(default_factory=list)  # the variables that it did not
    lacks_givens: bool = False  # whether these keep results that may be there untested
    is_final: bool = False  # whether it is the same under every reading


type Findings = Mapping[Part, Finding]


def said(remark: Remark, results: Mapping[str, Found] = {}) -> Finding:
    """A finding whose words are ready."""
    return Finding(remark.result, lambda: remark, results)


def undecided(part: Part, text: str, results: Mapping[str, Found] = {}) -> Finding:
    """A finding that leaves the part to the instructor."""
    return said(Remark("inconclusive", text, "not decided", part.name), results)


def known_results(examination: Examination, earlier: Findings) -> dict[str, Found]:
    """Where the results are, with those that the earlier parts have found by value."""
    found = dict(examination.found)
    for finding in earlier.values():
        found |= finding.results
    return found


def mistakes_for(
    examination: Examination, part: Part, reading: Reading
) -> Iterator[tuple[Variant, ScriptModel]]:
    """The known mistakes that may show in this part, each with its solution."""
    exercise = examination.exercise
    for mistake in exercise.mistakes:
        if not mistake.error and mistake.part in ("", part.name):
            variants = filter(None, [reading.variant, mistake])
            model = examination.models.script(exercise, *variants)
            if model and model.found.keys() >= set(part.result):
                yield mistake, model


def with_values(examination: Examination, values: Mapping[str, Value]) -> str:
    """Such as "With a = 1 and b = 2, ", or nothing."""
    language = examination.script.language
    each = [f"{name} = {shown(value, language)}" for name, value in values.items()]
    return f"With {listed(each)}, " if each else ""


def called(examination: Examination, name: str, column: Column) -> str:
    """The variable, with the student's name for it and their line."""
    spot = column.spot
    place = place_of(spot.file, spot.line, examination.script.submission)
    theirs = f"your {spot.name}, " if spot.name not in ("", name) else ""
    return f"{name} ({theirs}{place})" if place else name


def is_placeholder(examination: Examination, found: Found) -> bool:
    """True if a result has only the NaN of the starter."""
    value = found.columns[0].of(examination.script.first)
    is_blank = value is None or (is_numeric(value) and not (value == value).any())
    return is_blank and found.spot.is_typed_in


def unfinished(
    examination: Examination, part: Part, found: Mapping[str, Found]
) -> Finding | None:
    """The finding for a part whose results are not filled in, if they are not."""
    if any(is_placeholder(examination, found[n]) for n in part.result if n in found):
        return said(not_done(part))
    return None


def error_before(
    examination: Examination, part: Part, run: Run, spot: Spot, doing: str
) -> Remark | None:
    """The remark for the error that left a run without a value at a spot, if any."""
    script = examination.script
    if run.values.get(spot.number, FAILED) is not FAILED or not run.errors:
        return None
    position = list(run.values).index(spot.number) if spot.number in run.values else 1e9
    errors = [each for each in run.errors if each.position <= position] or run.errors
    # A statement that fails leaves the next ones without their variables.
    causes = [e for e in errors if e.problem.kind == "stop"] or [
        e for e in errors if "defined" not in e.problem.message
    ]
    error = (
        errors[-1]
        if "defined" not in errors[-1].problem.message
        else (causes or errors)[0]
    )
    remark = of_error(
        error.problem, doing, script.submission, script.program.staged, part.name
    )
    if error.is_aside or error.problem.kind == "stop":
        return Remark("inconclusive", remark.text, remark.mistake, part.name)
    return remark
