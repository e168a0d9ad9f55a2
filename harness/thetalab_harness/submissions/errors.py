"""What to say of an error in a student's code. The machine's fault is never theirs."""

import re
from pathlib import Path

from ..bridge.failures import read_failure
from ..bridge.languages import Language
from ..coin.mistakes import name_error
from .files import File, Submission
from .staging import Staged
from .verdict import Part, Remark, wrong

ABSENT = (
    r"No module named '([\w.]+)'",
    r"'(\w+)' function belongs to the (\w+ package)",
    r"'(\w+)' function is not yet implemented",
)


def of_error(
    description: str,
    doing: str,
    submission: Submission,
    staged: Staged,
    part: Part | None = None,
) -> Remark:
    problem = read_failure(description, r"[/\\]student", Path)
    message = re.sub(r"\blab_(?=roots)|(?<=\blab)_main\d*", "", problem.message)
    language: Language = submission.file.content.language
    for match in filter(
        None, (re.search(pattern, " ".join(description.split())) for pattern in ABSENT)
    ):
        name = match[1].partition(".")[0]
        if not name.startswith("thetalab") and not _is_their_own(name):
            what = (
                f"{match[1]}, from Octave's {match[2]}"
                if match.lastindex == 2
                else match[1]
            )
            text = f"It needs {what}, which this machine lacks. Install it."
            return Remark("inconclusive", text, f"needs {name}", part)
    if re.search(r"\bthetalab\b", message):
        message = "it imports thetalab, which holds the solution"

    where = source = ""
    for place in problem.places:
        if file := staged.origins.get(place.file.as_posix()):
            where, source = _where(file, place.line, submission, problem.kind == "load")
            break
    text = f"{doing} stops{where}: {message.rstrip('.')}."
    kind = "exit or input" if problem.kind == "stop" else "error"
    return wrong(part, text, name_error(f"{message}\n{source}"), language, kind)


def _is_their_own(module: str) -> bool:
    """A file that they did not hand in is missing from their work."""
    return bool(
        re.search(
            r"gradient|ascent|^lab|helper|^utils?$|^tools$", module, re.IGNORECASE
        )
    )


def _where(
    file: File, line: int, submission: Submission, unparsed: bool
) -> tuple[str, str]:
    lines = file.content.text.split("\n")
    # Octave notices an open quote only on the line after it.
    source = "\n".join(lines[max(line - 1 - unparsed, 0) : line])
    if file.name.suffix.lower() == ".ipynb":
        return (
            f" at `{source.strip().splitlines()[-1][:80]}`" if source.strip() else "",
            source,
        )
    return f" at line {line}" + f" of {file.name.name}" * (
        file != submission.file
    ), source
