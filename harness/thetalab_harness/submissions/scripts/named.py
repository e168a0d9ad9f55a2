"""Where a variable with a known name has its value for the first experiment.

A script may build a value in steps, and may use the name again for later experiments.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..errors import line_of
from ..exercises import Part
from ..source_files import plain_name
from .runs import Column, Script
from .spots import Spot

FOR_DISPLAY = re.compile(r"\b(a?round|100|sprintf|num2str|str|format)\b")


@dataclass
class Found:
    """The columns that may hold one of the exercise's variables."""

    # A variable is "named" as in the course, "hinted" by a telling name or label, or
    # "guessed" from its values.
    how: Literal["named", "hinted", "guessed"]
    columns: list[Column]  # it is right if any one is; the likeliest comes first
    doubtful: list[Column] = field(default_factory=list)  # these prove nothing alone

    @property
    def spot(self) -> Spot:
        """That of the likeliest column."""
        return self.columns[0].spot


def spots_named(script: Script, name: str) -> list[Spot]:
    """Those that the first run passed. If none has the name, letter case is ignored."""
    exercise = script.exercise
    spots = [spot for spot in script.passed if spot.name == name]
    if any(spot.kind != "parameter" for spot in spots):
        return spots
    # Short names in another case, such as n and N, usually mean something else.
    others = {*exercise.results, *exercise.roots} - {name}
    return spots + [
        spot
        for spot in script.passed
        if len(name) > 1
        and plain_name(spot.name) == plain_name(name)
        and spot.name not in (name, *others)
    ]


def spots_to_set(script: Script, name: str) -> list[Spot]:
    """Where a given variable gets its value: first, and wherever it is typed in."""
    spots = spots_named(script, name)
    own = [spot for spot in spots if spot.kind != "parameter"] or spots
    return own[:1] + [s for s in own[1:] if s.is_typed_in or s.kind == "loop variable"]


def settle(
    script: Script,
    name: str,
    part: Part,
    found: Mapping[str, Found],
    scalars: Collection[str],
) -> Found | None:
    """Find a result by its name. `found` holds the earlier results that are known.

    `scalars` are the variables that are single numbers in the model solution.
    """
    exercise = script.exercise
    own = [spot for spot in spots_named(script, name) if spot.kind != "parameter"]
    if not own:
        return None

    def spots_of(variables: Sequence[str]) -> set[Spot]:
        spots = {spot for each in variables for spot in spots_named(script, each)}
        theirs = {found[each].spot.name for each in variables if each in found} - {""}
        return spots | {spot for spot in script.passed if spot.name in theirs}

    def hinted(variables: Sequence[str]) -> set[Spot]:
        patterns = "|".join(exercise.other_names.get(each, "$^") for each in variables)
        named = (spot for spot in script.passed if spot.name and variables)
        return {spot for spot in named if re.fullmatch(patterns, plain_name(spot.name))}

    roots = [e.name for e in exercise.inputs_to_set(part) if e.name in exercise.roots]
    settings = [*roots, *(each.name for each in exercise.free)]
    earlier = [each for other in exercise.ancestors(part) for each in other.result]
    later = [
        each
        for other in exercise.parts
        if part in exercise.ancestors(other) and not other.arguments
        for each in other.result
    ]
    levels = [
        spots_of(settings),
        *(spots_of(each.result) | hinted(each.result) for each in exercise.parts),
    ]
    drawn = [
        n for each in exercise.parts if each.random for n in each.result if n in scalars
    ]
    repeating = _repeating_loops(levels, spots_of([*settings, *drawn]))

    # Of a loop of experiments we see the first pass, and of any other loop its end.
    ended = {spot.ended_loop for spot in script.passed}
    passed = [
        spot
        for spot in script.passed
        if spot.kind != "parameter"
        and spot.ended_loop not in repeating
        and not (set(spot.loops) - repeating) & ended
    ]
    known = [found[name].spot for name in earlier if name in found]
    start = max(
        (script.position[s] for s in known if s.ended_loop not in repeating), default=-1
    )
    usable = [spot for spot in own if spot in passed] or own
    computed = [spot for spot in usable if not spot.is_typed_in]
    after = [spot for spot in computed if script.position[spot] > start]
    first = (after or computed or usable)[0]

    restarts, uses = spots_of([*settings, *earlier]), spots_of(later)
    steps = [first]
    for spot in passed:
        if script.position[spot] <= script.position[first]:
            continue
        if spot in own:
            steps.append(spot)
        elif (spot in restarts and spot.is_fresh) or (
            spot in uses and not spot.is_typed_in
        ):
            break
    return _columns(script, steps, own, is_scalar=name in scalars)


def _repeating_loops(levels: Sequence[set[Spot]], restarts: set[Spot]) -> set[int]:
    """The loops that begin an experiment anew, and go on to another part of it."""
    loops = {loop for spot in restarts if spot.is_fresh for loop in spot.loops}
    return {
        loop
        for loop in loops
        if sum(any(loop in spot.loops for spot in level) for level in levels) > 1
    }


def _was_finished(script: Script, spot: Spot, following: Spot) -> bool:
    """True if a value was put to use before it changed, or changed only for display."""
    if spot.is_typed_in:
        return False
    between = script.passed[script.position[spot] + 1 : script.position[following]]
    is_used = any(
        spot.name in each.reads
        if each.kind == "expression"
        else each.name in script.exercise.results and each.name != spot.name
        for each in between
        if not each.loops and each.line != following.line
    )
    is_formatted = FOR_DISPLAY.search(line_of(following.file, following.line))
    return is_used or bool(is_formatted and spot.name in following.reads)


def _columns(
    script: Script, steps: Sequence[Spot], own: Sequence[Spot], is_scalar: bool
) -> Found:
    """The last step counts, and so does an earlier one that was already the result."""
    found = Found("named", [Column(steps[-1])])
    for spot, following in zip(steps[-2::-1], steps[:0:-1], strict=True):
        value = script.value(following)
        is_blank = following.is_typed_in and (value is None or str(value) == "nan")
        if is_blank and following is found.spot:
            found.columns.insert(0, Column(spot))
        elif following.kind == "after loop" and not spot.is_typed_in:
            in_loop = [each for each in own if following.ended_loop in each.loops]
            if all(each.is_fresh for each in in_loop):
                found.columns.append(Column(spot))
        elif _was_finished(script, spot, following):
            found.columns.append(Column(spot))
        elif following.is_fresh and not (spot.is_typed_in or following.in_branch):
            found.doubtful.append(Column(spot))
    if is_scalar:  # a loop may store one result after another
        found.columns += [
            Column(spot)
            for spot in own
            if spot.kind == "element" and spot.loops and spot not in steps
        ]
    return found
