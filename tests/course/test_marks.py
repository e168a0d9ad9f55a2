"""From an export to the files for the upload."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest

from submissions.samples import ASCENT_PY, LAB_PY, changed
from support import lay_out, thetalab, zipped
from thetalab_harness.cli.courses import open_course, setting_of
from thetalab_harness.coin.setting import Setting
from thetalab_harness.course.sheets import as_typed, inert
from thetalab_harness.errors import CannotRun

STORED = Path(__file__).with_name("stored")
WORK = {
    ("Ada", 11): {"lab.py": LAB_PY + "f = lambda x: N1*np.log(x) + N0*np.log(1-x) - x*x/2/s\nf1 = lambda x: N1/x - N0/(1-x) - x/s", "mygradientascent.py": ASCENT_PY},
    ("＝Bo", 12): {"lab.py": changed(LAB_PY, "< p).sum", "> p).sum")},  # noqa: RUF001
    ("Zoë", 13): {"lab.py": "import coinplots\n" + LAB_PY, "mygradientascent.py": ASCENT_PY},
}  # fmt: skip
MOODLE = {
    f"{name}_{n}_assignsubmission_file/{file}": text
    for (name, n), files in WORK.items()
    for file, text in files.items()
}


def table(path, delimiter=","):
    return list(
        csv.reader(
            io.StringIO(path.read_text("utf-8-sig"), newline=""), delimiter=delimiter
        )
    )


def grade(folder, files, *options):
    lay_out(folder, {"export.zip": zipped(files)})
    done = thetalab("grade", "export.zip", "--no-sandbox", *options, cwd=folder)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


@pytest.fixture
def export(tmp_path):
    def exported(book, *options, grades=None):
        stored = (STORED / "grades-1.csv").read_bytes()
        lay_out(tmp_path, {"grades.csv": grades or stored, "book.csv": book})
        return thetalab(
            "export",
            "grades.csv",
            *["--gradebook", "book.csv"] * bool(book),
            *options,
            cwd=tmp_path,
        )

    return exported


def test_marks_by_part_and_grading_again(tmp_path):
    old = "student,exercise,file,result,message,mistakes\nAda,lab,lab.m,pass,,\n"
    path = lay_out(tmp_path, {"grades.csv": old}) / "grades.csv"
    grade(tmp_path, MOODLE)
    head, *rows = table(path)
    assert head[6:] == [
        "id",
        "late",
        "points",
        "out_of",
        "final",
        "parts",
        "comment",
        "outdated_final",
        "record",
    ]
    assert rows[4][11] == "draw 2/2; tosses 0/1; ml 1/1; map 3/3; gradient 0/1"
    assert [(r[6], r[8], r[9]) for r in rows] == [("11", "8", "8"), ("11", "2", "2"), ("13", "", "8"), ("13", "2", "2"), ("12", "6", "8"), ("12", "0", "2")]  # fmt: skip
    assert rows[-1][0].startswith("'")

    # As Excel saves it in Germany: sorted anew, with a column in front, in cp1252.
    rows[2][10], rows[5][10] = "6,5", "1"
    saved = [["seen", *head], *([f"geprüft {r[6]}", *r] for r in reversed(rows))]
    csv.writer(text := io.StringIO(), delimiter=";").writerows(saved)
    path.write_bytes(text.getvalue().encode("cp1252", "replace"))
    said = grade(
        tmp_path, {name: text for name, text in MOODLE.items() if "Ada" not in name}
    )
    head, *rows = table(path, ";")
    assert head[15:] == ["seen"]
    assert [(r[6], r[10]) for r in rows if r[10]] == [("13", "6,5"), ("12", "1")]
    assert sorted(r[15] for r in rows) == sorted(r[0] for r in saved[1:])
    assert "grades.before-1.csv" in said


def test_a_final_mark_stays_with_its_student(tmp_path):
    shutil.copyfile(STORED / "grades-1.csv", path := tmp_path / "grades.csv")
    files = {"Kim_11_assignsubmission_file/notes.pdf": "x"}
    lay_out(tmp_path, files)
    refused = thetalab("grade", ".", "--no-sandbox", cwd=tmp_path)
    assert "11 is Ada in grades.csv, and Kim in this export" in refused.stderr
    path.write_bytes(
        path.read_bytes().replace(b"\nAda,", b"\nKim,").replace(b"Ada_11", b"Kim_11")
    )
    grade(tmp_path, files)
    assert [(r[0], r[10]) for r in table(path) if r[6] == "11"] == [
        ("Kim", ""),
        ("Kim", "1.5"),
    ]


def test_another_table_is_kept(tmp_path):
    grade(lay_out(tmp_path, {"grades.csv": "name,mark"}), {"ada/notes.txt": ""})
    assert (tmp_path / "grades.before-1.csv").read_text() == "name,mark"


def test_a_course_sets_the_trials_and_the_points(tmp_path, copy):
    files = {"ada/lab.py": changed(LAB_PY, "20", "50"), "bob/lab.py": LAB_PY}
    lay_out(tmp_path, {"course.toml": "trials = 50\n[points]\nmap = 0.5"})
    grade(tmp_path, files, "--course", "course.toml")
    assert [(r[3], r[8]) for r in table(tmp_path / "grades.csv") if r[1] == "lab"] == [
        ("pass", "4.5"),
        ("fail", "3.5"),
    ]

    copy.edit("octave", "lab", "N = 20", "N = 50")
    lab = lay_out(tmp_path, files) / "ada/lab.py"
    assert thetalab("check", lab, cwd=copy.root).returncode == 0
    assert (
        thetalab(
            "check", lab, "--course", STORED / "course-1.toml", cwd=copy.root
        ).returncode
        == 1
    )


def test_the_stored_course():
    assert setting_of(STORED / "course-1.toml") == Setting(20, 0.1, 0)
    with open_course(STORED / "course-1.toml") as opened:
        points = {p.name: p.points for e in opened.course.exercises for p in e.parts}
    assert points == {"draw": 2, "tosses": 1, "ml": 1, "map": 3, "gradient": 1, "mse": 0, "ascent": 2}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "named"),
    [("format = 3", "format 3"), ("trails = 20", "trails"), ("s = '0.1'", "s must"), ("trials = 2.5", "trials must"), ("mu = true", "mu must"),
     ("[points]\nmpa = 1", "mpa"), ("[points]\nml = -1", "points.ml"), ("points = 3", "points must"), ("s = 0,1", "line 1")],
)  # fmt: skip
def test_a_mistyped_course(tmp_path, text, named):
    with pytest.raises(CannotRun, match=named):
        setting_of(lay_out(tmp_path, {"c.toml": text}) / "c.toml")


def test_a_moodle_worksheet_in_german(export, tmp_path):
    book = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r\n"
    book += "".join(
        f"Teilnehmer/in{n};{name};x;;20,00;-\r\n"
        for name, n in (("Ada", 11), ("Zoë", 13), ("Kim", 14))
    )
    said = export(book.encode("latin-1")).stdout
    assert (tmp_path / "returns/gradebook.csv").read_bytes() == book.replace(
        "Ada;x;;", "Ada;x;19;"
    ).encode("latin-1")
    for words in (
        "out of 10 is scaled",
        "`final`:\n  Zoë",
        "not in the gradebook:\n  Bo",
        "nothing graded:\n  Kim",
    ):
        assert words in said
    feedback = zipfile.ZipFile(tmp_path / "returns/feedback.zip")
    assert b"Total: 9.5 of 10" in feedback.read(
        "Ada_11_assignsubmission_file/feedback.txt"
    )


def test_a_groups_number_is_no_participants(export, tmp_path):
    book = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 11,Kim,Bo,,10.00\nParticipant 2,Max,Ada,,10.00\nParticipant 3,Sam,Ada,,10.00\n"
    export(book)
    assert [row[3] for row in table(tmp_path / "returns/gradebook.csv")[1:]] == [
        "6",
        "9.5",
        "9.5",
    ]


def test_canvas(export, tmp_path):
    grade(
        tmp_path,
        {
            "ng_LATE_8_902_lab-1.py": LAB_PY,
            "ng_LATE_8_903_mygradientascent.py": ASCENT_PY,
            "oh_9_text.html": "",
        },
    )
    grades = (tmp_path / "grades.csv").read_bytes()
    assert table(tmp_path / "grades.csv")[1][6:8] == ["8", "yes"]
    book = 'Student,ID,Section,Quiz (1),Coin (2)\n    Points Possible,,,5,10\n"Ng, A",8,S,4,\n"Oh, B",9,S,3,\n'
    assert "'Quiz (1)', 'Coin (2)'" in export(book, grades=grades).stderr
    said = export(
        book, "--column", "Coin", "--submissions", "export.zip", grades=grades
    ).stdout
    assert table(tmp_path / "returns/gradebook.csv")[2:] == [
        ["Ng, A", "8", "S", "4", "9"],
        ["Oh, B", "9", "S", "3", "0"],
    ]
    returned = (
        zipfile.ZipFile(tmp_path / "returns/feedback.zip")
        .read("ng_LATE_8_902_lab-1.py")
        .decode()
    )
    assert returned.startswith("# lab: pass, 7 of 8") and returned.endswith(LAB_PY)
    assert "attach feedback to:\n  oh" in said
    assert "from a Moodle export" in export(book, "--column", "2").stderr


def test_without_a_gradebook(export, tmp_path):
    export("")
    assert table(tmp_path / "returns/gradebook.csv")[1:] == [
        ["Ada", "11", "9.5", "10"],
        ["Bo", "12", "6", "10"],
        ["Zoë", "13", "", "10"],
    ]


def test_what_export_refuses(export, tmp_path):
    stored = (STORED / "grades-1.csv").read_bytes()
    assert (
        "'good', which is no number"
        in export("", grades=stored.replace(b",1.5", b",good")).stderr
    )
    strangers = "Identifier,Full name,Grade\nParticipant 11,Kim,\nParticipant 12,Max,"
    assert "11 is Ada in the grades, and Kim" in export(strangers).stderr
    assert "neither" in export("a,b\n1,2\n").stderr
    assert not (tmp_path / "returns").exists()
    shutil.copyfile(STORED / "grades-1.csv", tmp_path / "gradebook.csv")
    assert (
        "would replace"
        in thetalab("export", "gradebook.csv", "-o", ".", cwd=tmp_path).stderr
    )


@pytest.mark.parametrize("text", ["=1", " +1", "a;@b", "\uff1d1", "-x"])
def test_text_stays_text(text):
    assert inert(text) != text == as_typed(inert(text))


def test_export_replaces_only_its_own_files(tmp_path):
    words = [
        "export",
        Path(__file__).with_name("stored") / "grades-1.csv",
        "-o",
        tmp_path,
    ]
    (tmp_path / "gradebook.csv").write_text("mine")
    refused = thetalab(*words)
    assert (refused.returncode, (tmp_path / "gradebook.csv").read_text()) == (2, "mine")
    assert "not from an earlier export" in refused.stderr
    (tmp_path / "gradebook.csv").unlink()
    assert thetalab(*words).returncode == thetalab(*words).returncode == 0


@pytest.mark.parametrize(
    ("old", "new"), [("out_of", "Out Of"), (",1.5", ",1.5E+00"), (",11,", ",11.0,")]
)
def test_grades_as_other_programs_save_them(tmp_path, old, new):
    grades = (
        (Path(__file__).with_name("stored") / "grades-1.csv")
        .read_text()
        .replace(old, new)
    )
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 11,Ada,,20\n"
    lay_out(tmp_path, {"grades.csv": grades, "sheet.csv": sheet})
    assert (
        thetalab(
            "export", "grades.csv", "--gradebook", "sheet.csv", cwd=tmp_path
        ).returncode
        == 0
    )
    assert "Ada,19,20" in (tmp_path / "returns/gradebook.csv").read_text()


def test_work_that_format_1_left_unread_has_not_changed(tmp_path):
    old = "student,exercise,file,result,message,mistakes,id,late,points,out_of,final\n"
    old += (
        "bo,lab,,missing,There is no lab.m or lab.py. Not graded: lab.7z.,,bo,,0,8,5\n"
    )
    lay_out(tmp_path, {"grades.csv": old})
    assert "has changed" not in grade(tmp_path, {"bo/lab.7z": "x"})
    assert "bo: lab, final 5" in grade(tmp_path, {"bo/lab.7z": "y"})
