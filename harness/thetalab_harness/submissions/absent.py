"""A part that no experiment shows fails only if there is no sign of it."""

import re
from collections.abc import Sequence

import numpy as np

from ..bridge.syntax import without_comments
from ..coin.mistakes import BY_NAME
from .columns import Column, Table
from .experiments import Experiment
from .files import Submission
from .runner import Launch
from .verdict import PARTS, Part, Remark, more_needed, not_done, wrong

ENOUGH_ROWS = 30


def absent(
    part: Part,
    submission: Submission,
    launch: Launch,
    found: Sequence[Experiment],
    everything: Sequence[Table],
) -> Remark:
    if not submission.program.draws(submission.file.words):
        return not_done(part)
    columns = [column for table in everything for column in table.columns if column.own]
    estimates = [
        c for c in columns if c.role in ("ml", "map") and np.isfinite(c.seen).any()
    ]
    rows = [(e.rows & e.table.natural).sum() for e in found] or [
        len(c.seen) for c in estimates
    ]
    if rows and max(rows) < ENOUGH_ROWS:
        return more_needed(part) if launch.plan["cuts"] else _unsure(part)
    if part == "draw":
        return _absent_draw(found, columns)
    if part == "tosses":
        counted = found or any(c.is_whole and c.distinct > 3 for c in columns)
        return _unsure(part) if counted else not_done(part)
    return _absent_estimate(part, submission, found, columns, everything)


def _unsure(part: Part) -> Remark:
    text = f"We cannot make out {PARTS[part]} in the script. Please look at it."
    return Remark("inconclusive", text, "not made out", part)


def _absent_draw(found: Sequence[Experiment], columns: Sequence[Column]) -> Remark:
    if fixed := [each.biases[0] for each in found if each.biases]:
        if any(column.distinct > 1 for column in fixed):
            return _unsure("draw")
        text = f"theta_true is always {fixed[0].seen[0]:g}. Draw it from the prior."
        return Remark("fail", text, "theta_true is not drawn", "draw")
    random = any(
        c.is_continuous and c.distinct > 20 and c.key.kind == "value" for c in columns
    )
    tossed = found and found[0].count.distinct > 1
    return _unsure("draw") if random or tossed else not_done("draw")


def _absent_estimate(
    part: Part,
    submission: Submission,
    found: Sequence[Experiment],
    columns: Sequence[Column],
    everything: Sequence[Table],
) -> Remark:
    content, quantity = submission.file.content, PARTS[part]
    tossed = any(each.count.distinct > 1 for each in found)
    # A starter's NaN, or the 0 before a loop, is no estimate.
    named = [
        c
        for c in columns
        if c.role == part and (np.isfinite(c.seen).any() or c.precision.any())
        if c.seen.any() or not tossed
    ]
    solving = [table for table in everything if table.cubics and part == "map"]
    if not found:
        return _unsure(part) if named or solving else not_done(part)
    if not tossed:
        return Remark("fail", part=part)  # what is said of the tosses says why
    if solving and not any(c.distinct > 1 for c in named):
        # In a loop, a root may be chosen and used at once, and never stored.
        code = without_comments(content.text, content.language, or_texts=True)
        picks = re.search(r"(?<!sort)(?<!real)[(\[]\s*[12]\s*[)\]]|median", code)
        if picks and not named and any(table.site for table in solving):
            return _unsure(part)
        text = "It finds the cubic's roots, but no one of them is the MAP in every run."
        return wrong(part, text, BY_NAME["no root chosen"], content.language)
    if named:
        text = (
            f"{named[-1].label.strip(' =:')} is not {quantity} for the script's counts."
        )
        return Remark("fail", text, f"wrong {quantity}", part)
    if any(c.role == part for c in columns):
        return not_done(part)
    text = f"No number that the script computes or prints is {quantity}."
    return Remark("fail", text, f"no {quantity}", part)
