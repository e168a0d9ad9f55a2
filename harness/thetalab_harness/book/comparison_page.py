"""The page of `compare --html`: the verdict, and both sources row against row."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from ..bridge.languages import Place, near
from ..compare import report
from ..compare.targets import Excerpt
from ..compare.verdict import Comparison
from ..compare.wording import describe, places_of
from ..engine.sides import ROLES, Role
from ..toolbox.report import HEADINGS, summary, table_row
from ..toolbox.run import ToolboxReport
from .alignment import paired_lines
from .document import TEMPLATES, highlighted


class Line(NamedTuple):
    """One line of code as the page shows it."""

    number: int
    indent: int
    html: Markup
    mark: str  # "differs", "never ran" or nothing


class Listing(NamedTuple):
    """A function of each side, or of one side alone."""

    titles: list[str]
    rows: list[list[list[Line]]]  # each row has the lines of each side


def page_of_pair(comparison: Comparison) -> str:
    """The whole page for one pair, which needs no other file."""
    sections = [Markup(section_of(comparison))]
    return TEMPLATES.get_template("comparison.html").render(
        title=comparison.name, toolbox=None, sections=sections
    )


def page_of_toolbox(toolbox: ToolboxReport, title: str) -> str:
    """The page for a toolbox: its table, and then a section for each function."""
    return TEMPLATES.get_template("comparison.html").render(
        title=title,
        toolbox=toolbox,
        summary=summary(toolbox),
        headings=HEADINGS,
        rows=[(each, table_row(each)) for each in toolbox.functions],
        sections=[
            Markup(each.html)
            for each in sorted(toolbox.functions, key=lambda each: each.passed)
        ],
    )


def section_of(comparison: Comparison) -> str:
    """The HTML for one comparison: its verdict and its sources."""
    differences = [
        (
            describe(comparison, each)["message"],
            report.difference_rows(comparison, each),
        )
        for each in comparison.differences
    ]
    return TEMPLATES.get_template("comparison-section.html").render(
        comparison=comparison,
        languages=[target.language for target in comparison.targets.values()],
        differences=differences,
        coverage=report.coverage_rows(comparison),
        notes=report.notes_of(comparison),
        listings=list(_listings(comparison)),
    )


def _listings(comparison: Comparison) -> Iterator[Listing]:
    marks = dict.fromkeys(map(_resolved, comparison.not_reached), "never ran")
    for difference in comparison.differences:
        parting = [each.place for each in (difference.divergence or {}).values()]
        places = [*places_of(comparison, difference), *parting]
        marks |= dict.fromkeys(map(_resolved, places), "differs")

    for pair in _paired_excerpts(comparison):
        texts = [
            (excerpt.text if excerpt else "", comparison.targets[role].language)
            for role, excerpt in pair.items()
        ]
        lines = [
            [
                Line(k, indent, html, marks.get(_resolved(Place(excerpt.file, k)), ""))
                for k, (indent, html) in enumerate(highlighted(*text), excerpt.line)
            ]
            if excerpt
            else []
            for excerpt, text in zip(pair.values(), texts, strict=True)
        ]
        rows = [
            [
                own[span.start : span.stop]
                for own, span in zip(lines, spans, strict=True)
            ]
            for spans in paired_lines(*texts)
        ]
        yield Listing([str(near(e.file)) if e else "" for e in pair.values()], rows)


def _resolved(place: Place) -> Place:
    return Place(place.file.resolve(), place.line)


def _paired_excerpts(comparison: Comparison) -> Iterator[dict[Role, Excerpt | None]]:
    """The two targets, then the helpers. Those with like names stand together."""

    def key(excerpt: Excerpt) -> str:
        return excerpt.name.lower().replace("_", "")

    left, right = (list(comparison.targets[role].excerpts) for role in ROLES)
    for k, excerpt in enumerate(left):
        partners = (
            right[:1]
            if k == 0
            else [e for e in right if key(e) and key(e) == key(excerpt)]
        )
        if partners:
            right.remove(partners[0])
        yield {"reference": excerpt, "candidate": partners[0] if partners else None}
    for excerpt in right:
        yield {"reference": None, "candidate": excerpt}
