"""course.toml, format 2: its errors, its own test, and a term with it."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest

from submissions.samples import changed
from support import lay_out, thetalab

STORED = Path(__file__).with_name("stored")
FILES = {
    "course.toml": (STORED / "course-2.toml").read_text(),
    "double.py": "def double(a):\n    # BEGIN SOLUTION\n    return 2 * a\n    # END SOLUTION\n",
    "triple.py": "def double(a):\n    return 3 * a\n",
    "area.py": "import numpy as np\nr = 2\narea = float(np.loadtxt('pi.txt')) * r * r\n",
    "pi.txt": "3.14",
}

# Each: the file, its old and new text, and words of the error.
FAULTS = [
    ("course.toml", "inputs", "input", "exercise double: There is no key input here. Did you mean inputs?"),
    ("course.toml", "points = 3", "points = '3'", "The key points must be a number"),
    ("course.toml", "points = 3", "points = nan", "The key points must be a number from 0 up"),
    ("course.toml", '"a 1..9"', '"a 9..1"', "exercise double, inputs: A range"),
    ("course.toml", 'inputs = ["a 1..9"]', "", "The key inputs is missing"),
    ("course.toml", '"double.py"', '"dubble.py"', "The key solution names 'dubble.py'"),
    ("course.toml", ', hint = "That is too much."', "", "mistakes 1: The key hint is missing"),
    ("course.toml", 'name = "proof"', 'name = "Area"', "Two exercises have the name Area"),
    ("course.toml", 'result = ["area"]', 'result = ["size"]', "part disc: result: The solution does not compute size"),
    ("course.toml", '"r 1..3"', '"q 1..3"', "part disc: given: The solution does not set q"),
    ("course.toml", 'result = ["area"]', 'result = ["area"]\nwithin = ["area 0..1"]', "The key within needs random = true"),
    ("double.py", "    # END SOLUTION\n", "", "solution: Each line BEGIN SOLUTION"),
    ("double.py", "2 * a", "2 * b", "solution: It fails for these inputs: NameError"),
    ("double.py", "2 * a", "__import__('random').random()", "It gives random results"),
    ("triple.py", "3 * a", "a + a", "mistakes 1: triple.py must lose points"),
    ("course.toml", 'solution = "triple.py"', 'replace = ["2 * a", "a * 2"]', "The changed solution must lose points"),
    ("area.py", "* r * r", "* 4", "the same for all these values"),
    ("area.py", "* r * r", "* np.random.rand()", "add random = true"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "old", "new", "words"), FAULTS)
def test_a_fault_names_its_key(tmp_path, name, old, new, words):
    lay_out(tmp_path, FILES | {name: changed(FILES[name], old, new)})
    done = thetalab("kit", "--course", "course.toml", cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "term").exists()


def test_grade_tests_the_course_too(tmp_path):
    files = {"triple.py": FILES["double.py"], "class/ada/double.py": FILES["double.py"]}
    done = thetalab(
        "grade",
        "class",
        "--course",
        "course.toml",
        "--no-sandbox",
        cwd=lay_out(tmp_path, FILES | files),
    )
    assert (done.returncode, "must lose points" in done.stderr) == (2, True)
    assert not (tmp_path / "grades.csv").exists()


def test_a_term_with_an_exercise_that_is_marked_by_hand(tmp_path):
    lay_out(tmp_path / "mine", FILES | {"handout.md": "# Discs"})
    assert thetalab("kit", "--course", "mine/course.toml", cwd=tmp_path).returncode == 0
    shutil.rmtree(tmp_path / "mine")
    students = tmp_path / "term/students"
    assert "2 * a" not in (students / "double.py").read_text()
    assert "function result = double(a)" in (students / "double.m").read_text()
    assert "Discs" in (students / "handout.html").read_text()
    assert (students / "pi.txt").exists()

    answers = {
        "ada_double.py": FILES["triple.py"],
        "ada_area.m": "r = 1; area = load('pi.txt') * r^2;",
    }
    lay_out(tmp_path / "class", answers)
    thetalab(
        "grade",
        "class",
        "--course",
        "term/staff/course.toml",
        "--no-sandbox",
        cwd=tmp_path,
    )
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(r["result"], r["points"], r["out_of"], r["parts"]) for r in rows] == [
        ("fail", "0", "3", "double 0/3"),
        ("pass", "2", "2", "disc 2/2"),
        ("inconclusive", "", "4", "proof ?/4"),
    ]
    assert "Hint: That is too much." in rows[0]["message"]


def test_the_stored_grades_of_format_2(tmp_path):
    shutil.copyfile(STORED / "grades-2.csv", tmp_path / "grades.csv")
    assert thetalab("export", "grades.csv", cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "returns/feedback.zip") as archive:
        text = archive.read(archive.namelist()[0]).decode()
    assert "A neat proof, but for step 2." in text
    assert "Total: 5.5 of 9 points" in text
