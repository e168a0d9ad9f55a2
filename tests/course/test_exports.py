"""Whose files are whose, in each layout, as a folder and as a zip."""

import os
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from submissions.samples import ASCENT_M, LAB_M
from support import lay_out, zipped
from thetalab_harness.cli.courses import open_course
from thetalab_harness.course.layouts import exported
from thetalab_harness.course.roster import read_class
from thetalab_harness.errors import CannotRun

UUID = "0b1c2d3e-1111-2222-3333-444455556666"
TEAMS = """
submission_71:
  :submitters:
  - {":name": Ada L, ":sid": 007}
  - {":name": Bo Li, ":sid": 008}
  :created_at: 2024-09-24 21:26:00.0 Z
"""
# The files, and then each student's name, id and number of labs.
LAYOUTS = {
    "Moodle": (["Ada L_11_assignsubmission_file/lab.m", "Ada L_11_assignsubmission_onlinetext/onlinetext.html", "Bo_12_assignsubmission_file_/a/lab.m"], [("Ada L", "11", 1), ("Bo", "12", 1)]),
    "Moodle, flat": (["Ada L_11_assignsubmission_file_lab.m", "Bo_12_assignsubmission_file_lab_1_2_x.m"], [("Ada L", "11", 1), ("Bo", "12", 1)]),
    "Moodle, blind": (["Participant_5_assignsubmission_file/lab.m", "Participant_6_assignsubmission_file/lab.m"], [("Participant (5)", "5", 1), ("Participant (6)", "6", 1)]),
    "Moodle, groups": (["Team A_3_assignsubmission_file/lab.m", "Default group_assignsubmission_file/lab.m"], [("Default group", "Default group", 1), ("Team A", "3", 1)]),
    "Canvas": (["ng_LATE_8_1003_lab-1.m", f"123_9_1004_lab-{UUID}.m", "oh_10_text.html"], [("123", "9", 1), ("ng", "8", 1), ("oh", "10", 0)]),
    "Canvas, anonymous": (["anon_a1B2c_901_lab.m", "LATE_anon_77777_902_lab.m"], [("anon (77777)", "77777", 1), ("anon (a1B2c)", "a1B2c", 1)]),
    "Gradescope": (["submission_71/lab.m", "submission_metadata.yml"], [("Ada L", "007", 1), ("Bo Li", "008", 1)]),
    "Blackboard": (["MAP Lab_ada_b_attempt_2024-09-24-21-26-03_lab.m", "MAP Lab_ada_b_attempt_2024-09-24-21-26-03.txt", "MAP Lab_bo_b_attempt_2024-09-25-08-00-00_lab.m"], [("ada_b", "ada_b", 1), ("bo_b", "bo_b", 1)]),
    "Brightspace": (["41-900 - Ada L-M - Sep 24, 2024 926 PM/lab.m", "42-900 - Bo Li - Sep 24, 2024 1105 AM - lab.m"], [("Ada L-M", "41", 1), ("Bo Li", "42", 1)]),
    "Blackboard, a shared prefix": ([f"Lab 1_ws24_{name}_attempt_2024-09-24-21-26-03_lab.m" for name in "ab"], [("ws24_a", "ws24_a", 1), ("ws24_b", "ws24_b", 1)]),
    "Canvas, groups": (["team_1_8_901_lab.m", "team_2_9_902_lab.m"], [("team_1", "8", 1), ("team_2", "9", 1)]),
    "Brightspace, other dates": (["41-900 - Ada - 24 September, 2024 926 PM/lab.m", "42-900 - Bo - 24 Okt. 2024 1105/lab.m"], [("Ada", "41", 1), ("Bo", "42", 1)]),
    "names that hold a word such as old": (["lab1/Arnold/lab.m", "lab1/Goldberg/lab.m", "lab1/Lee/lab.m"], [("Arnold", "Arnold", 1), ("Goldberg", "Goldberg", 1), ("Lee", "Lee", 1)]),
    "folders": (["ada/lab.m", "ada/old/lab.m", "ada_lab.py", "bo/octave/lab.m", "bo/python/lab.py"], [("ada", "ada", 3), ("bo", "bo", 2)]),
    "folders that differ in case": (["Li/lab.m", "li/lab.m"], [("Li", "Li", 1), ("li", "li", 1)]),
    "plain names": (["Eve_lab.m", "eve_test_mygradientascent.m", "bob_lab1_final.m", "lab_20231234.m"], [("20231234", "20231234", 1), ("bob", "bob", 1), ("Eve", "Eve", 1)]),
}  # fmt: skip


def content(name):
    return (
        TEAMS if name.endswith(".yml") else LAB_M if "lab" in name.lower() else ASCENT_M
    )


@pytest.fixture
def read(tmp_path):
    def students(files, as_zip=True):
        export = (
            lay_out(tmp_path, {"export.zip": zipped(files)}) / "export.zip"
            if as_zip
            else lay_out(tmp_path / "class", files)
        )
        with open_course(None) as opened:
            return read_class(export, tmp_path / "scratch", opened.course)[0]

    return students


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("wrapping", ["", "Lab 1/", "downloads/Lab 1/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout, wrapping, as_zip):
    names, expected = LAYOUTS[layout]
    files = {wrapping + name: content(name) for name in names}
    students = read(files | {"index.html": "", "Lab 1.zip": zipped(files)}, as_zip)
    assert [
        (s.name, s.id, sum(each.exercise.is_script for each in s.submissions))
        for s in students
    ] == expected


@pytest.mark.parametrize(
    "names",
    [
        ["a/x_1_2_lab.m", "a/y_3_4_lab.m", "b/z_5_6_lab.m"],
        ["monday/ada/lab.m", "monday/bob/lab.m", "eve/lab.m"],
    ],
)
def test_an_unclear_layout_is_refused(read, names):
    with pytest.raises(CannotRun, match="unclear"):
        read(dict.fromkeys(names, LAB_M))


@pytest.mark.parametrize(
    "files",
    [
        {
            "one.zip": zipped({"al_8_1_lab.m": LAB_M, "bo_9_2_lab.m": LAB_M}),
            "late/lab.m": LAB_M,
        },
        {
            "a/Al_1_assignsubmission_file/lab.m": LAB_M,
            "b/Bo_2_assignsubmission_file/lab.m": LAB_M,
        },
    ],
)
def test_an_export_is_never_taken_for_a_student(read, files):
    with pytest.raises(CannotRun, match="unclear"):
        read(files)


def test_the_newest_attempt_counts(read):
    old, new = "1-9 - Ada - Sep 9, 2024 926 PM", "1-9 - Ada - Oct 1, 2024 1005 AM"
    [ada] = read(
        {
            f"{old}/lab.m": LAB_M,
            f"{old}/mygradientascent.m": ASCENT_M,
            f"{new}/lab.m": LAB_M,
        }
    )
    assert {exercise.name: when[:3] for exercise, (when, _) in ada.work.items()} == {
        "lab": "Oct",
        "mygradientascent": "Sep",
    }


def test_names_in_latin_1_stay_apart(read):
    names = [
        os.fsdecode(f"{name}/lab.m".encode("latin-1")) for name in ("René", "Renè")
    ]
    assert {s.name for s in read(dict.fromkeys(names, LAB_M), as_zip=False)} == {
        "René",
        "Renè",
    }


def test_a_zip_stays_inside_its_folder(read, tmp_path):
    link = zipfile.ZipInfo("mygradientascent.m")
    link.external_attr = 0o120777 << 16
    [ada] = read(
        {"ada_1_2_work.zip": zipped({"../../../lab.m": LAB_M, link: "elsewhere.m"})}
    )
    [lab] = ada.submissions
    assert ada.shown[lab.file.path] == "ada_1_2_work.zip/lab.m"
    assert [
        p.is_relative_to(tmp_path / "scratch") for p in tmp_path.rglob("lab.m")
    ] == [True]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (lambda: b"not a zip", "cannot be unpacked"),
        (lambda: zipped({f"{k}.txt": "" for k in range(5001)}), "5,000 files"),
        (lambda: zipped({f"{k}.txt": bytes(18_000_000) for k in range(6)}), "100 MB"),
        (
            lambda: zipped({"a.zip": zipped({"b.zip": zipped({"lab.m": LAB_M})})}),
            "2 deep",
        ),
    ],
)
def test_a_bad_zip_costs_one_student(read, archive, cause):
    ada, bob = read({"ada_1_2_work.zip": archive(), "bob_3_4_lab.m": LAB_M})
    assert cause in ada.refusals[0]
    assert (len(ada.submissions), len(bob.submissions)) == (0, 1)


@given(
    st.text(st.characters(categories=["L", "Zs"]), min_size=1),
    st.integers(1, 10**9),
    st.randoms(),
)
def test_a_name_never_hides_the_id(name, number, chance: random.Random):
    file = chance.choice(["lab.m", "1_2_lab.m", "my_lab-3.py"])
    assert exported(f"{name}_{number}_assignsubmission_file_{file}", False).id == str(
        number
    )
    assert exported(f"{name}_LATE_{number}_77_{file}", False).id == str(number)
