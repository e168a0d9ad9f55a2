"""Whatever our parsers are given, they read it or refuse it in words.

`make fuzz` runs each for minutes. What that found stands in an @example.
"""

import contextlib
import io
import math
import tempfile
import zipfile
from pathlib import Path

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from support import ROOT, lay_out, thetalab
from thetalab_harness.cli.courses import open_course
from thetalab_harness.course.roster import read_class
from thetalab_harness.course.sheets import Sheet
from thetalab_harness.errors import CannotRun
from thetalab_harness.inputs.constants import Constants
from thetalab_harness.inputs.declared import Declared
from thetalab_harness.inputs.grammar import parse_input

STORED = ROOT / "tests/course/stored"
with open_course(None) as opened:
    COURSE = opened.course
    for exercise in COURSE.exercises:
        assert exercise.solution.content.parameters  # read while its file is there
GRADES = (STORED / "grades-1.csv").read_text()
MOODLE = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 11,Ada,Submitted,,10.00,-\nParticipant 12,Bo,Submitted,,10.00,-\n"
CANVAS = 'Student,ID,SIS User ID,Section,Lab (77)\n    Points Possible,,,,10.00\n"Ada, A",11,a1,S,\nBo,12,b2,S,\n'
ODD = [
    "",
    "0",
    "-1",
    "1e400",
    "nan",
    "inf",
    "9" * 20,
    "9" * 400,
    "9" * 5000,
    "\0",
    "\n",
    "\r",
    "\t",
    " ",
    "é",
    "٣",
    "²",
    "\udcff",
    "\ufeff",
    "\u2028",
    *"\"'\\()[]{},;=.+-*_|",
]


def edited(samples, words):
    """A sample in which some stretches are replaced."""
    piece = st.sampled_from([*words, *ODD]) | st.text(max_size=2)
    edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), piece), max_size=5)

    def apply(text, edits):
        for share, length, new in edits:
            at = int(share * len(text))
            text = text[:at] + new + text[at + length :]
        return text

    return st.builds(apply, st.sampled_from(samples), edits)


@contextlib.contextmanager
def folder_with(files):
    with tempfile.TemporaryDirectory() as folder:
        yield lay_out(
            Path(folder),
            {
                name: text.encode(errors="surrogateescape")
                for name, text in files.items()
            },
        )


INPUTS = edited(
    [
        "x",
        "x 0..3",
        "k int 2..20",
        "A[m,n] complex",
        "v[2*n+1] row sorted -pi..pi",
        "u km|nm",
        "v[n] 1|2.5|NaN list",
        "t = [0, 1]",
        "f = @(x) x = lambda x: x",
        "w[n] text",
        "b[n-1] logical",
    ],
    [
        "int ",
        " text",
        " complex",
        " sorted",
        " list",
        " logical",
        "..",
        "1e300",
        "5e-324",
        "pi",
        "[n]",
        "[0]",
        "n*n",
        "-n",
        "true",
        "|",
    ],
)


@given(st.lists(INPUTS, min_size=1, max_size=2))
def test_inputs(texts):
    with contextlib.suppress(CannotRun):
        parsed = {each.name: each for each in map(parse_input, texts)}
        inputs = Declared(
            list(parsed.values()),
            dict.fromkeys(parsed, np.ones((1, 1))),
            Constants((2.5,)),
        )
        for number in range(3):
            drawn = inputs.draw(np.random.default_rng(number), number)
            for each in parsed.values():
                if (
                    each.ends
                    and each.name in drawn
                    and not each.words
                    & {"complex", "text", "logical", "sparse", "single"}
                ):
                    assert np.all(
                        (each.ends[0] <= np.asarray(drawn[each.name]))
                        & (np.asarray(drawn[each.name]) <= each.ends[1])
                    )


NAMES = edited(
    [
        "Ada L_11_assignsubmission_file_/lab.m",
        "Bo_12_assignsubmission_file_lab.py",
        "ada_late_11_7_lab.m",
        "anon_x1_7_lab-1.py",
        "Lab 1_ada_attempt_2026-01-02-10-11-12_lab.m",
        "11-7 - Ada L - Jan 2, 2026 1011 AM - lab.m",
        "submission_11/lab.py",
        "ada/lab.m",
        "lab_ada.m",
        "ada_lab.py",
    ],
    [
        "/",
        "_",
        " - ",
        ".zip",
        ".m",
        "lab",
        "_attempt_",
        "_assignsubmission_",
        "..",
        "Feb 30",
    ],
)


@given(st.lists(NAMES, min_size=1, max_size=4, unique=True))
@example(["__attempt_2026-01-02-10-11-12_lab.m"])
def test_the_names_in_an_export(names):
    with (
        zipfile.ZipFile(content := io.BytesIO(), "w") as archive,
        contextlib.suppress(ValueError),
    ):
        for name in names:
            archive.writestr(
                zipfile.ZipInfo(name.encode(errors="replace").decode()[:999] or "x"),
                "x = 1",
            )
    with folder_with({}) as folder, contextlib.suppress(CannotRun):
        (folder / "export.zip").write_bytes(content.getvalue())
        students, _ = read_class(folder / "export.zip", folder / "scratch", COURSE)
        for student in students:
            assert student.name
            assert all(
                each.file.path.resolve().is_relative_to(folder.resolve() / "scratch")
                for each in student.submissions
            )


@given(
    edited(
        [(STORED / "course-1.toml").read_text()],
        [
            "true",
            "[[",
            "]]",
            "1979-05-27",
            "0x",
            "points.ml = ",
            "format = ",
            "[points]\n",
            "1e-5",
            "{a = 1}",
            "[" * 2000,
        ],
    )
)
@example("trials = " + "9" * 5000)
@example("trials = " + "[" * 2000)
def test_course_toml(text):
    with (
        folder_with({"course.toml": text}) as folder,
        contextlib.suppress(CannotRun),
        open_course(folder / "course.toml") as opened,
    ):
        assert all(math.isfinite(each.points) for each in opened.course.exercises)


CELLS = [
    "ID",
    "Grade",
    "Points Possible",
    "Participant 13",
    "(9)",
    "sep=;\n",
    "Scale",
    "=1+1",
    "final",
    "1,5",
    "Ada",
    "lab",
]


@given(
    edited([GRADES], CELLS) | st.just(GRADES),
    edited([MOODLE, CANVAS], CELLS),
    st.booleans(),
)
@example(GRADES, MOODLE.replace("10.00", "9" * 400), False)
def test_grades_and_gradebooks(grades, book, from_moodle):
    grades = grades if from_moodle else grades.replace("_assignsubmission_file", "")
    with folder_with({"grades.csv": grades, "book.csv": book}) as folder:
        done = thetalab("export", "grades.csv", "--gradebook", "book.csv", cwd=folder)
        assert done.returncode == 0 or (done.returncode, done.stderr[:6]) == (
            2,
            "Error:",
        )
        if done.returncode == 0:
            before, after = (
                Sheet.read(folder / name).rows
                for name in ("book.csv", "returns/gradebook.csv")
            )
            changed = {
                (k, new)
                for rows in zip(before, after, strict=True)
                for k, (old, new) in enumerate(zip(*rows, strict=False))
                if old != new
            }
            assert len({k for k, _ in changed}) <= 1
            assert all(
                math.isfinite(float(new.replace(",", ".") or 0)) for _, new in changed
            )
