"""A student's rows of grades.csv: judge the work, or take over an earlier verdict."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from ..submissions.exercises import Exercise
from ..submissions.files import Submission
from ..submissions.source_files import CODE, DATA
from ..submissions.verdict import Remark, Verdict, listed, note, printable
from .digests import digest, of_files, of_work
from .grades_file import OURS, Saved
from .sheets import number_in
from .student import Student

type Holding = Literal["work", "unread files", "nothing"]  # a starter is nothing

BY_HAND = "This exercise is marked by hand."
NOT_JUDGED = "This was not judged, as `grade` was interrupted. Run it again."


class Rules(NamedTuple):
    """What a row depends on, besides the student's files."""

    course: str  # its digest
    is_default: bool  # whether the command was given no course
    grader: str  # its version and options
    export: str  # a digest of its name


class Row(NamedTuple):
    """One student's result in one exercise, or a file with no known owner."""

    cells: dict[str, str | float | None]
    record: dict[str, str]
    was_run: bool = False  # false if nothing had to be judged anew
    holds: Holding = "nothing"

    def as_saved(self, number: Callable[[float | None], str]) -> Saved:
        """As a row of the file, which writes numbers in this way."""
        saved = Saved({"record": urlencode(self.record)})
        for name, value in self.cells.items():
            saved[name] = value if isinstance(value, str) else number(value)
        return saved


def student_rows(
    student: Student,
    earlier: Sequence[Saved],
    rules: Rules,
    judge: Callable[[Submission], Verdict] | None,
) -> Iterator[Row]:
    """A row for each exercise. With no `judge`, new work is left undecided."""
    for exercise, (_, work) in student.work.items():
        record = {
            **student.identity._asdict(),
            "system": student.system,
            "work": of_work(student, exercise),
            "export": rules.export,
            "course": rules.course,
            "default": "yes" if rules.is_default else "",
        }
        files = [student.shown[each.file.path] for each in work]
        if exercise.solution and not work:
            files = [student.shown[path] for path in student.unread(exercise)]
        cells: dict[str, str | float | None] = {
            "student": printable(student.name),
            "exercise": exercise.name,
            "file": printable(" | ".join(files)),
            "id": printable(student.id),
            "late": "yes" if student.late else "",
            "out_of": exercise.points,
        }
        basis = (rules.course, rules.grader, cells["file"], _basis(student, exercise))
        kept = next(
            filter(None, (_kept_verdict(row, exercise, basis) for row in earlier)), None
        )
        said = kept or _verdict_cells(exercise, _verdict(student, exercise, judge))
        record["verdict"] = _digest_of(basis, said)
        cells |= said
        was_run = bool(work and judge and not kept)
        yield Row(
            {name: cells[name] for name in OURS},
            {k: v for k, v in record.items() if v},
            was_run,
            _holds(student, exercise),
        )


def _holds(student: Student, exercise: Exercise) -> Holding:
    if not exercise.solution:
        return "work" if student.unplaced else "nothing"
    if not all(each.is_untouched for each in student.work[exercise][1]):
        return "work"
    return "unread files" if student.unread(exercise) else "nothing"


def stray_row(path: str) -> Row:
    """The row for a file with no known owner."""
    text = "We cannot tell whose this is. Move it into a student's folder."
    cells = {"file": printable(path), "result": "inconclusive", "message": text}
    return Row(dict.fromkeys(OURS, "") | cells | {"points": None, "out_of": None}, {})


def _basis(student: Student, exercise: Exercise) -> object:
    """All of a student's files that may bear on one row."""
    work = student.work[exercise][1]
    used = {file.path for each in work for file in (each.file, *each.used)}
    loose = [
        p
        for p in student.unplaced
        if p.suffix.lower() in (*CODE, *DATA) and not p.is_symlink()
    ]
    names = sorted(student.shown[path] for path in (*used, *student.unplaced))
    return of_files([*used, *loose]), names, list(student.attempts), student.refusals


def _digest_of(basis: object, said: Mapping[str, str | float | None]) -> str:
    points = said["points"]
    texts = (
        str(said[name]).strip() for name in ("result", "message", "mistakes", "parts")
    )
    return digest(
        basis, *texts, None if points is None else f"{round(float(points), 2):g}"
    )


def _kept_verdict(
    row: Saved, exercise: Exercise, basis: object
) -> dict[str, str | float | None] | None:
    """The cells of an earlier verdict, if neither they nor the files have changed.

    What was undecided is tried again, since a module may have been installed meanwhile.
    """
    said: dict[str, str | float | None] = {
        name: row[name] for name in ("result", "message", "mistakes", "parts")
    }
    said["points"] = number_in(row["points"])
    is_same = row["exercise"] == exercise.name and row.record.get(
        "verdict"
    ) == _digest_of(basis, said)
    return said if is_same and said["points"] is not None else None


def _verdict_cells(
    exercise: Exercise, verdict: Verdict
) -> dict[str, str | float | None]:
    results, words = verdict.parts, []
    for part in exercise.parts:
        earned = f"{part.points:g}" if results.get(part.name) == "pass" else "0"
        if (
            results.get(part.name, None if results else verdict.result)
            == "inconclusive"
        ):
            earned = "?"
        if part.points or part.name in results:
            words.append(f"{part.name} {earned}/{part.points:g}")
    points = sum(
        part.points for part in exercise.parts if results.get(part.name) == "pass"
    )
    return {
        "result": verdict.result,
        "message": " ".join(verdict.lines),
        "mistakes": printable(", ".join(sorted(verdict.mistakes))),
        "parts": printable("; ".join(words)),
        "points": None
        if "inconclusive" in (verdict.result, *results.values())
        else points,
    }


def _verdict(
    student: Student, exercise: Exercise, judge: Callable[[Submission], Verdict] | None
) -> Verdict:
    if not exercise.solution:
        return Verdict([Remark("inconclusive", BY_HAND)])
    when, work = student.work[exercise]
    remarks = _remarks(student, exercise, judge)
    if left := _names([student.shown[path] for path in student.unplaced]):
        remarks.append(Remark("pass", f"Not checked automatically: {left}."))
    if work and (attempts := len(student.attempts)) > 1 and student.has_known_order:
        which = "" if when == student.newest_first[0] else " with this exercise"
        remarks.append(
            note(f"of {attempts} attempts, the newest{which} counts: {when}.")
        )
    return Verdict(remarks)


def _names(paths: Sequence[str]) -> str:
    return ", ".join(PurePosixPath(path).name for path in paths)[:500]


def _remarks(
    student: Student, exercise: Exercise, judge: Callable[[Submission], Verdict] | None
) -> list[Remark]:
    work, refusals = student.work[exercise][1], " ".join(student.refusals[:3])
    if not student.has_known_order:
        text = (
            "We cannot tell which attempt is the newest: "
            f"{listed(list(student.attempts))}. Keep one."
        )
        return [Remark("inconclusive", text, "several attempts")]
    unread = [student.shown[path] for path in student.unread(exercise)]
    elsewhere = refusals or f"The work may be in {_names(unread)}, which was not read."
    if unread and all(each.is_untouched for each in work):
        return [Remark("inconclusive", elsewhere, "not read")]
    if not work:
        return [
            Remark("missing", f"There is no {exercise.name}.m or {exercise.name}.py.")
        ]
    if not judge:
        return [Remark("inconclusive", NOT_JUDGED)]

    judged = [(student.shown[each.file.path], judge(each)) for each in work]
    if len({(v.result, *v.parts.items()) for _, v in judged}) == 1:
        file, verdict = judged[0]
        if unread and verdict.result != "pass":
            text = f"{elsewhere} [{file}: {verdict.result}. {' '.join(verdict.lines)}]"
            return [Remark("inconclusive", text, "not read")]
        return [*verdict.remarks, *([note(refusals)] if refusals else [])]
    each = " ".join(f"[{file}: {v.result}. {' '.join(v.lines)}]" for file, v in judged)
    text = f"There are {len(judged)} candidates; keep one. {each}"
    return [Remark("inconclusive", text, "several candidates")]
