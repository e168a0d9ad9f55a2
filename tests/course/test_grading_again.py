"""What an instructor has entered stays attached, and work that was not read is no 0."""

import io
import signal
import subprocess
import tarfile
import time

import pytest

from support import THETALAB, environment, lay_out, zipped
from terms import COURSE, RIGHT, WRONG, Term, moodle, worksheet

CLASS = {moodle("Al O\u2019Brien", 123456781): WRONG, moodle("Łu", 123456782): RIGHT}
LIVE_SCRIPT = """<w:document xmlns:w="w"><w:body>
<w:p><w:pPr><w:pStyle w:val="text"/></w:pPr><w:r><w:t>My answer</w:t></w:r></w:p>
<w:p><w:pPr><w:pStyle w:val="code"/></w:pPr><w:r><w:t><![CDATA[function b = double(a)
  b = a + a;
end]]></w:t></w:r></w:p></w:body></w:document>"""


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def counting(log, code=RIGHT):
    """Work that leaves a trace each time that it is called."""
    return code.replace("\n", f"\n    open({str(log)!r}, 'a').write('x')\n", 1)


def test_work_that_is_not_read_gets_no_points_yet(term):
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.add(term.folder / "course/double.py", "work/double.py")
    read = {
        "work.tar.gz": tar.getvalue(),
        "double.py.txt": RIGHT,
        "double.mlx": zipped({"matlab/document.xml": LIVE_SCRIPT}),
    }
    unread = [
        "work.7z",
        "work.rar",
        "work.tgz",
        "double.mlx",
        "double.docx",
        "scan.pdf",
    ]
    files = [*read.items(), *((name, b"\x00\x01") for name in unread)]
    term.grade(
        {moodle(f"S{k}", k, name): content for k, (name, content) in enumerate(files)}
    )
    assert list(term.column("points").values()) == ["6"] * 3 + [""] * 6
    assert list(term.column("result").values()) == ["pass"] * 3 + ["inconclusive"] * 6


@pytest.mark.parametrize("has_a_record", [True, False])
def test_final_stays_after_a_spreadsheet_has_saved(term, has_a_record):
    term.grade(CLASS)
    rows = term.rows
    for mark, row in enumerate(rows):
        row |= {"final": f"{mark},5", "id": "1,23E+08"}
        if not has_a_record:
            del row["record"]
    term.save(rows, ";", "cp1252", "Marks, 1\r\n")
    assert "has changed" not in term.grade(CLASS).stdout
    assert [(r["student"][:2], r["id"][-1], r["final"]) for r in term.rows] == [
        ("Al", "1", "0,5"), ("Al", "1", "1,5"), ("Łu", "2", "2,5"), ("Łu", "2", "3,5"),
    ]  # fmt: skip
    assert term.path.read_text("utf-8-sig").startswith("Marks, 1\nstudent;")


def test_late_work_keeps_the_others_and_names_an_outdated_mark(term):
    term.grade({moodle("Al", 1): WRONG, moodle("Bo", 2): WRONG})
    term.enter("double", all="2")
    term.enter("proof", all="1")
    said = term.grade(
        {moodle("Bo", 2): RIGHT, moodle("Cy", 3): RIGHT}, "late.zip"
    ).stdout
    assert term.column("points") == {"Al": "0", "Bo": "6", "Cy": "6"}
    assert term.column("final") == {"Al": "2", "Bo": "2", "Cy": ""}
    named = "look at these again:\n  Bo: double, final 2\n"
    assert named in said
    assert named in term.export(worksheet((1, "Al"), (2, "Bo"))).stdout
    term.enter("double", Bo="5")
    assert "look at these again" not in term.export().stdout


def test_a_wrong_answer_beside_unread_work_is_undecided(term):
    def attempt(name, day, file):
        return f"Doubling_{name}_attempt_2024-09-{day}-21-26-03_{file}"

    later = {"al": "fixed.7z", "bo": "double.txt", "cy": "proof.pdf"}
    files = {attempt(name, 24, "double.py"): WRONG for name in (*later, "di")}
    files |= {attempt(name, 25, file): RIGHT for name, file in later.items()}
    files |= {
        attempt("di", 24, "final.rar"): "x",
        attempt("ed", 24, "double.py"): RIGHT,
        attempt("ed", 25, "a.7z"): "x",
    }
    term.grade(files)
    assert term.column("points") == {"al": "", "bo": "", "cy": "0", "di": "", "ed": "6"}


def test_late_work_is_neither_undone_nor_undoes_more_than_it_holds(term):
    first = {moodle("Al", 1): WRONG, moodle("Bo", 2): RIGHT}
    term.grade(first)
    term.grade({moodle("Al", 1): RIGHT, moodle("Bo", 2, "proof.pdf"): "x"}, "late.zip")
    assert term.column("points") == {"Al": "6", "Bo": "6"}
    assert "empty `record`:\n  Al: double" in term.grade(first).stdout
    assert term.column("points") == {"Al": "6", "Bo": "6"}
    term.enter("double", "record", Al="")
    term.grade(first)
    assert term.column("points") == {"Al": "0", "Bo": "6"}


def test_marks_follow_a_new_name_only_if_that_is_certain(term):
    term.grade({moodle("Participant", 1): WRONG, moodle("Participant", 2): RIGHT})
    term.enter("proof", **{"Participant (1)": "1", "Participant (2)": "2"})
    term.grade({moodle("Al", 1): WRONG, moodle("Bo", 2): RIGHT})
    assert term.column("final", "proof") == {"Al": "1", "Bo": "2"}
    renamed = {moodle("Kim", 1): WRONG}
    assert "1 is Al in grades.csv, and Kim" in term.grade(renamed).stderr
    term.enter("proof", "student", Al="Kim")
    term.grade(renamed)
    assert term.column("final", "proof") == {"Bo": "2", "Kim": "1"}


def test_another_course_is_refused_or_reported(term):
    term.grade(CLASS)
    before = term.path.read_bytes()
    assert "--course" in term.grade(CLASS, course=None).stderr
    assert term.path.read_bytes() == before
    lay_out(
        term.folder,
        {"course/course.toml": COURSE["course/course.toml"].replace("= 6", "= 5")},
    )
    assert "The course has changed" in term.grade(CLASS).stdout
    assert list(term.column("points").values()) == ["0", "5"]


def test_only_new_work_is_judged(term):
    al, bo = term.folder / "al.log", term.folder / "bo.log"
    term.grade({"Al/double.py": counting(al), "Bo/double.py": counting(bo)})
    al.unlink(), bo.unlink()
    term.grade({"Al/double.py": counting(al), "Bo/double.py": counting(bo, WRONG)})
    assert (al.exists(), bo.exists()) == (False, True)
    assert term.column("points") == {"Al": "6", "Bo": "0"}


def test_an_interrupted_run_keeps_its_verdicts(term):
    log, gate = term.folder / "al.log", term.folder / "gate"
    waiting = RIGHT.replace(
        "\n", f"\n    while not __import__('os').path.exists({str(gate)!r}): pass\n", 1
    )
    files = {"Al/double.py": counting(log), "Bo/double.py": waiting}
    lay_out(term.folder, {"export.zip": zipped(files)})
    words = [
        "grade",
        "export.zip",
        "--no-sandbox",
        "--timeout",
        "600",
        "--course",
        "course/course.toml",
    ]
    with subprocess.Popen(
        [*THETALAB, *words], cwd=term.folder, env=environment()
    ) as process:
        while not term.path.exists() and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, term.column("points")) == (130, {"Al": "6", "Bo": ""})
    log.unlink(), gate.touch()
    subprocess.run([*THETALAB, *words], cwd=term.folder, env=environment())
    assert (log.exists(), term.column("points")) == (False, {"Al": "6", "Bo": "6"})
