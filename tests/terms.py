"""A small course, and what an instructor does with it in one folder."""

import csv
import io
import zipfile

from support import lay_out, thetalab, zipped

RIGHT, WRONG = (
    "def double(a):\n    return 2 * a\n",
    "def double(a):\n    return 3 * a\n",
)
COURSE = {
    "course/course.toml": """format = 2
title = "Doubling"

[[exercise]]
name = "double"
solution = "double.py"
inputs = ["a 1..9"]
points = 6

[[exercise]]
name = "proof"
points = 4
""",
    "course/double.py": RIGHT,
}
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"


def moodle(name, number, file="double.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def worksheet(*rows):
    """Each row is a number, a name, and perhaps a group and a grade."""
    filled = ([*row, "", ""][:4] for row in rows)
    return WORKSHEET + "".join(
        f"Participant {n},{a},{g},{x},10.00,-\n" for n, a, g, x in filled
    )


def canvas(*rows, maximum="10.00"):
    """Each row is a name, an id, a student number and a grade."""
    top = [
        ["Student", "ID", "SIS User ID", "Section", "Doubling (7)"],
        ["    Points Possible", "", "", "", maximum],
    ]
    return as_csv([*top, *([name, n, sis, "S", x] for name, n, sis, x in rows)])


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def table_in(path):
    """Its rows from the headings on, by heading."""
    lines = path.read_text("utf-8-sig", errors="replace").splitlines(keepends=True)
    top = next(k for k, line in enumerate(lines) if len(line) > 25)
    delimiter = max(",;", key=lines[top].count)
    return list(csv.DictReader(lines[top:], delimiter=delimiter))


class Term:
    def __init__(self, folder, course=COURSE):
        self.folder, self.path = lay_out(folder, course), folder / "grades.csv"

    def grade(self, files, export="export.zip", course="course/course.toml"):
        lay_out(self.folder, {export: zipped(files)})
        options = ["--course", course] if course else []
        return thetalab("grade", export, "--no-sandbox", *options, cwd=self.folder)

    @property
    def rows(self):
        return table_in(self.path)

    def column(self, name, exercise="double"):
        return {r["student"]: r[name] for r in self.rows if r["exercise"] == exercise}

    def save(self, rows, delimiter=",", encoding="utf-8-sig", title=""):
        """As a spreadsheet does."""
        text = title + as_csv([rows[0], *(row.values() for row in rows)], delimiter)
        self.path.write_bytes(text.encode(encoding, "replace"))

    def enter(self, exercise, column="final", **by_student):
        rows = self.rows
        for row in (row for row in rows if row["exercise"] == exercise):
            row[column] = by_student.get(
                row["student"], by_student.get("all", row[column])
            )
        self.save(rows)

    def export(self, book=None, *options):
        if book:
            lay_out(self.folder, {"book.csv": book})
            options = ("--gradebook", "book.csv", *options)
        return thetalab("export", "grades.csv", *options, cwd=self.folder)

    @property
    def exported(self):
        rows = table_in(self.folder / "returns/gradebook.csv")
        if "Student" in rows[0]:
            return [row["Doubling (7)"] for row in rows[1:]]
        return [row["Grade"] for row in rows]

    @property
    def feedback(self):
        with zipfile.ZipFile(self.folder / "returns/feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
