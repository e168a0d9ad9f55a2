"""The functions that a part forbids or requires."""

from collections.abc import Collection

from .exercises import Part
from .files import Submission
from .verdict import Remark


def judge_names(
    part: Part, submission: Submission, names: Collection[str]
) -> Remark | None:
    """The failure, if the `names` in the code behind a part break a rule."""
    used = set(submission.reach(names))
    for name in part.forbid:
        # The student's own variable or function may have such a name.
        if name.rpartition(".")[2] in used - submission.assigned:
            text = f"{part.title} uses {name}, which this exercise forbids."
            return Remark("fail", text, f"uses {name}", part.name)
    for name in part.require:
        if name.rpartition(".")[2] not in used:
            text = f"{part.title} does not use {name}, which this exercise requires."
            return Remark("fail", text, f"does not use {name}", part.name)
    return None
