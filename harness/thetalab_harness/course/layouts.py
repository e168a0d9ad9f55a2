"""What the name of a file or folder in an export says about whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from .archives import is_archive

CODE = r"\.(?:(?:m|py|ipynb)(?:\.txt)?|mlx|zip|tar(?:\.\w+)?|tgz|7z|rar)"
GROUP_NAME = re.compile(
    r"(lab|project)?(team|gro?up|gruppe|[ée]quip|pair|bin[oô]me|g$)", re.I
)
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
            entry = Entry(
                system,
                found["student"],
                found["id"],
                found["file"],
                bool(found["late"]),
                found["when"],
                found["attachment"],
            )
            is_text = entry.file in ("text.html", "link.html")
            is_group = system == "Canvas" and (
                is_text or GROUP_NAME.match(entry.student)
            )
            return _as_numbered_group(entry) or entry if is_group else entry
    return None


def _as_numbered_group(entry: Entry) -> Entry | None:
    """Read Canvas's team_1_8_902_work.m again, as the file of the group team_1."""
    rest = re.fullmatch(ENTRY, entry.file)
    if not rest or entry.late or len(entry.id) > 3:
        return None
    name, file = f"{entry.student}_{entry.id}", rest["file"] or ""
    return Entry(
        "Canvas", name, entry.attachment, file, attachment=rest["attachment"] or ""
    )


def entry_in(path: str) -> tuple[str, Entry] | None:
    """The part of a path in an export that says whose it is."""
    parts = path.split("/")
    for depth, part in enumerate(parts, 1):
        if entry := exported(part, depth < len(parts) and not is_archive(part)):
            return part, entry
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


def with_ids(entries: Iterable[Entry], users: Mapping[str, str]) -> list[Entry]:
    """In three systems, only the whole class shows which part is the student.

    `users` has the user name for each Blackboard name whose receipt tells it.
    """
    entries = list(entries)
    names = [e.student.split("_") for e in entries if e.system == "Blackboard"]
    shared = len(
        list(takewhile(lambda parts: len(set(parts)) == 1, zip(*names, strict=False)))
    )
    # Canvas groups such as alpha_1 and alpha_2 each have a number too many.
    canvas = defaultdict[str, list[Entry]](list)
    for entry in (each for each in entries if each.system == "Canvas"):
        canvas[entry.student].append(entry)
    groups = {
        name
        for name, own in canvas.items()
        if len({each.id for each in own}) > 1 and all(map(_as_numbered_group, own))
    }
    # Of Brightspace's two numbers, the first is the student's unless all share it.
    bright = [e for e in entries if e.system == "Brightspace"]
    second = (
        len({e.id.split("-")[0] for e in bright})
        == 1
        < len({e.student for e in bright})
    )

    def completed(entry: Entry) -> Entry:
        if entry.system == "Blackboard":
            user = users.get(entry.student) or _blackboard_user(entry.student, shared)
            return entry._replace(student=user, id=user)
        if entry.system == "Brightspace":
            return entry._replace(id=entry.id.split("-")[second])
        if entry.system == "Canvas" and entry.student in groups:
            return _as_numbered_group(entry) or entry
        return entry

    return list(map(completed, entries))


def _blackboard_user(name: str, shared: int) -> str:
    """The name is the assignment's and the user's, and either may hold a `_`.

    Of the parts that the class shares, the assignment has the first, and those that a
    user name would not have: a number alone, a capital or a space.
    """
    parts = name.split("_")
    own = [
        k
        for k, part in enumerate(parts[:-1][:shared])
        if not k or re.search(r"^\d+$|[A-Z ]", part)
    ]
    return "_".join(parts[max(own, default=-1) + 1 :]) or name


def moment(when: str) -> str | None:
    """A text that sorts by time, or None if the date cannot be read."""
    if re.fullmatch(r"[\d-]*", when):
        return when
    spaced = re.sub(
        r"(\d{1,2})[:_]?(\d\d)\s*([AP]M)$", r"\1:\2 \3", when.strip(), flags=re.I
    )
    spaced = re.sub(r"\b(\d{1,2})[:_]?(\d\d)$", r"\1:\2", re.sub("[,.]", "", spaced))
    days = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
    for form in (f"{day} {time}" for day in days for time in ("%I:%M %p", "%H:%M")):
        with suppress(ValueError):
            return datetime.strptime(spaced, form).isoformat()
    return None
