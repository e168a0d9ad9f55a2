"""What the name of a file or folder in an export says about whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

CODE = r"\.(?:m|py|ipynb|zip)"
ENTRY = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"

SYSTEMS = [
    (
        "Moodle",
        r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    ),
    (
        "Blackboard",
        r"(?P<student>.+?)_attempt_(?P<when>\d{4}[\d-]+)(?:_(?P<file>.+)|\.txt)?",
    ),
    (
        "Brightspace",
        r"(?P<id>\d+-\d+) - (?P<student>.+?) - "
        r"(?P<when>[^-]*\d{4}[^-]*?)(?: - (?P<file>.+))?",
    ),
    ("Gradescope", r"(?P<student>submission_(?P<id>\d+))"),
    ("Canvas", rf"(?P<late>late_)?(?P<student>anon)_(?P<id>[a-z\d]+)_{ENTRY}"),
    ("Canvas", rf"(?P<student>.*?)_(?P<late>late_)?(?P<id>\d+)_{ENTRY}"),
]


class Entry(NamedTuple):
    system: str  # empty for a plain name
    student: str
    id: str = ""
    file: str = ""  # as the student called it
    late: bool = False
    when: str = ""  # of the attempt
    attachment: str = ""


def exported(name: str, is_folder: bool) -> Entry | None:
    for system, pattern in SYSTEMS:
        possible = system != ("Canvas" if is_folder else "Gradescope")
        if possible and (match := re.fullmatch(pattern, name, re.I | re.S)):
            found = defaultdict(str, match.groupdict(default=""))
            return Entry(
                system,
                found["student"],
                found["id"],
                found["file"],
                bool(found["late"]),
                found["when"],
                found["attachment"],
            )
    return None


def plainly_named(name: str, exercise: str) -> Entry | None:
    """The entry for a name such as ada_NAME.m. `exercise` is a pattern for NAME."""
    file = rf"((test|demo)[ _-])?{exercise}([ _(-].*)?{CODE}"
    patterns = (
        rf"(?P<student>.+?)[ _.-]+(?P<file>{file})",
        rf"(?P<file>{exercise})[ _-]+(?P<student>[^\W\d].*|\d{{4,}})(?P<ending>{CODE})",
    )
    for match in filter(None, (re.fullmatch(each, name, re.I) for each in patterns)):
        return Entry(
            "",
            match["student"],
            file=match["file"] + match.groupdict().get("ending", ""),
        )
    return None


def with_ids(entries: Iterable[Entry]) -> list[Entry]:
    """In two systems, only the whole class shows which part is the student."""
    entries = list(entries)
    # A Blackboard name is the assignment's and the user's, and either may hold a `_`.
    names = [e.student for e in entries if e.system == "Blackboard"]
    columns = takewhile(
        lambda letters: len(set(letters)) == 1, zip(*names, strict=False)
    )
    shared = "".join(letters[0] for letters in columns)
    # Of Brightspace's two numbers, the first is the student's unless all share it.
    bright = [e for e in entries if e.system == "Brightspace"]
    second = (
        len({e.id.split("-")[0] for e in bright})
        == 1
        < len({e.student for e in bright})
    )

    def completed(entry: Entry) -> Entry:
        if entry.system == "Blackboard":
            user = entry.student[shared.rfind("_") + 1 :] or entry.student
            return entry._replace(student=user, id=user)
        if entry.system == "Brightspace":
            return entry._replace(id=entry.id.split("-")[second])
        return entry

    return list(map(completed, entries))


def moment(when: str) -> str | None:
    """A text that sorts by time, or None if the date cannot be read."""
    if re.fullmatch(r"[\d-]*", when):
        return when
    spaced = re.sub(
        r"(\d{1,2})[:_]?(\d\d)\s*([AP]M)$", r"\1:\2 \3", when.strip(), flags=re.I
    )
    for form in ("%b %d, %Y %I:%M %p", "%B %d, %Y %I:%M %p", "%d %B %Y %I:%M %p"):
        with suppress(ValueError):
            return datetime.strptime(spaced, form).isoformat()
    return None
