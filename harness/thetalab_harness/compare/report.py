"""A comparison as text, as JSON, as JUnit XML and as annotations."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from ..bridge.languages import Place, near
from ..engine.sides import ROLES
from ..engine.trials import UNSTABLE
from ..verify.words import junit
from .differences import MOST_EXPLAINED, Difference
from .example_notes import notes_on_examples
from .verdict import Comparison, count_of, example_of
from .wording import describe, file_and_line, places_of

# Those fields of the first difference that the JSON repeats at its top.
OF_THE_FIRST = (
    "mistake",
    "output",
    "hint",
    "case",
    "position",
    "got",
    "places",
    "reproduce",
)

Row = tuple[str, str]  # a label and its text


def lines_of(comparison: Comparison) -> list[str]:
    """The report that the command prints."""
    lines = [f"{comparison.result}: {comparison.message}"]
    for k, difference in enumerate(comparison.differences):
        told = describe(comparison, difference)
        if k:
            lines.append(f"also: {told['message']}")
        if k < MOST_EXPLAINED or told["mistake"]:
            lines += _table(difference_rows(comparison, difference))
    if tried := _table(coverage_rows(comparison)):
        lines += ["What was tried:", *tried] if comparison.differences else tried
    return lines + notes_of(comparison)


def _table(rows: Iterable[Row]) -> list[str]:
    return [f"  {label:<10} {text}" for label, text in rows]


def difference_rows(comparison: Comparison, difference: Difference) -> list[Row]:
    """What is known about one difference."""
    told = describe(comparison, difference)
    position, largest = told["position"], ""
    if told["largest_error"]:
        largest = f"error {told['largest_error']:.3g}"
        if told["largest_relative_error"]:
            largest += f", relative error {told['largest_relative_error']:.2g}"
    parting = zip(
        told["diverges_at"], (told["diverging_values"] or {}).values(), strict=True
    )
    rows = [
        ("where", ", ".join(map(file_and_line, places_of(comparison, difference)))),
        ("case", told["case"]),
        ("position", position and f"({', '.join(map(str, position))}), counted from 1"),
        *((side.title(), got) for side, got in (told["got"] or {}).items()),
        ("largest", largest and f"{largest}, over all the cases"),
        *zip(
            ("parts at", ""),
            (f"{place}  {value}" for place, value in parting),
            strict=False,
        ),
        ("mistake", told["mistake"]),
        ("hint", told["hint"]),
    ]
    for side, line in (told["reproduce"] or {}).items():
        rows.append(("to run" if side in ROLES else f"in {side.title()}", line))
    return [(label, text) for label, text in rows if text]


def coverage_rows(comparison: Comparison) -> list[Row]:
    """The sizes that were tried, and the lines that were reached."""
    if comparison.result == "error" or not comparison.tally.compared:
        return []
    reached = []
    for role in ROLES:
        reach, name = comparison.reach(role), comparison.side_name(role)
        counted = f"{reach.reached} of {reach.total}" if reach.total else "not measured"
        reached.append(f"{name if name in ROLES else name.title()} {counted}")
    sizes = [
        f"{name}[{', '.join(map(_span, axes))}]"
        for name, axes in sizes_of(comparison).items()
    ]
    omitted = " or ".join(map(str, sorted(comparison.tally.omitted)))
    rows = [
        ("sizes", ", ".join(sizes)),
        ("omitted", omitted and f"also called with only {omitted} of the arguments"),
        ("lines", ", ".join(reached)),
        ("never ran", "; ".join(_by_file(comparison.not_reached))),
    ]
    return [(label, text) for label, text in rows if text]


def _span(lengths: tuple[int, int]) -> str:
    low, high = lengths
    return f"{low}..{high}" if low < high else str(low)


def sizes_of(comparison: Comparison) -> dict[str, list[tuple[int, int]]]:
    """For each array argument, the least and the greatest length of each axis."""
    return {
        name: [(min(axis), max(axis)) for axis in zip(*shapes, strict=False)]
        for name, shapes in comparison.tally.shapes.items()
    }


def _by_file(places: Iterable[Place]) -> Iterator[str]:
    for file, own in groupby(places, key=lambda place: place.file):
        yield f"{near(file)}:{', '.join(str(place.line) for place in own)}"


def notes_of(comparison: Comparison) -> list[str]:
    """What was forgiven, set aside or left out."""
    tally, notes = comparison.tally, []
    for why, count in tally.set_aside.items():
        example = (
            example_of(comparison, tally.first_set_aside[why])
            if why == UNSTABLE
            else ""
        )
        notes.append(f"Set aside: {count_of(count)} in which {why}. {example}".strip())
    if tally.forgiven and comparison.result in ("agree", "inconclusive"):
        notes.append(
            f"In {count_of(tally.forgiven)} an entry was beyond the tolerance, "
            "but within the "
            f"rounding that was measured for it (at most {tally.largest_forgiven:.1e})."
        )
    if tally.allowed_ties:
        notes.append(
            f"Allowed: {count_of(tally.allowed_ties)} with a difference at a tie "
            "or boundary."
        )
    if comparison.scripts:
        notes += comparison.scripts.notes()
    if any(d.shown[0].replies["candidate"].random for d in comparison.differences):
        notes.append("Run by themselves, the two lines draw other random numbers.")
    notes += notes_on_examples(tally)
    return notes + tally.contest.inputs.advice() + comparison.notes


def as_json(comparison: Comparison) -> dict[str, Any]:
    """The document that `--json` prints."""
    described = [describe(comparison, each) for each in comparison.differences]
    first = described[0] if described else {}
    reaches = {comparison.side_name(role): comparison.reach(role) for role in ROLES}
    return {
        "passed": comparison.passed,
        "result": comparison.result,
        "cases": comparison.tally.compared,
        "seed": comparison.options.seed,
        "message": comparison.message,
        **{key: first.get(key) for key in OF_THE_FIRST},
        "diverges_at": next(
            (d["diverges_at"] for d in described if d["diverges_at"]), []
        ),
        "differences": described if comparison.result == "differ" else [],
        "sizes": sizes_of(comparison),
        "lines": {
            side: {"reached": reach.reached, "total": reach.total}
            for side, reach in reaches.items()
        },
        "not_reached": list(map(file_and_line, comparison.not_reached)),
        "set_aside": dict(comparison.tally.set_aside),
        "notes": notes_of(comparison),
    }


def as_junit(comparison: Comparison) -> bytes:
    """A JUnit report with one test."""
    lines = lines_of(comparison)
    test = (
        comparison.name,
        comparison.seconds,
        "" if comparison.passed else lines[0],
        lines,
    )
    return junit("thetalab compare", {"seed": comparison.options.seed}, [test])


def annotations(comparison: Comparison) -> Iterator[tuple[list[Place], list[str]]]:
    """For each difference, the lines at fault and the text to show beside them."""
    for difference in comparison.differences:
        message = describe(comparison, difference)["message"]
        rows = _table(difference_rows(comparison, difference))
        yield (
            places_of(comparison, difference),
            [f"{comparison.result}: {message}", *rows],
        )
