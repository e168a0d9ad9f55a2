"""Each total reaches its own student's cell, and no grade is destroyed."""

import errno
import random
from pathlib import Path

import pytest

from terms import RIGHT, WRONG, Term, as_csv, canvas, moodle, worksheet

CANVAS = {"ngada_8_901_double.py": RIGHT, "ohbo_9_902_double.py": WRONG}


@pytest.fixture
def marked(tmp_path):
    """Right work then has 7 points, and wrong work 1."""

    def term_with(files):
        term = Term(tmp_path)
        assert term.grade(files).returncode == 1
        term.enter("proof", all="1")
        return term

    return term_with


def gradescope(*students):
    files = {f"submission_{k}/double.py": code for k, (*_, code) in enumerate(students)}
    files["submission_metadata.yml"] = "".join(
        f"submission_{k}:\n  :submitters:\n  - {{':name': '{name}', ':sid': '{sid}'}}\n"
        for k, (name, sid, _) in enumerate(students)
    )
    return files


def test_another_assignments_worksheet_is_refused(marked):
    term = marked(
        {moodle("Ada", 1): RIGHT, moodle("Bo", 2): WRONG, moodle("Cy", 3): RIGHT}
    )
    done = term.export(worksheet((2, "Ada"), (1, "Bo"), (3, "Cy")))
    assert (done.returncode, "1 is Ada in the grades, and Bo" in done.stderr) == (
        2,
        True,
    )
    assert not (term.folder / "returns").exists()


def test_a_student_number_is_no_participant_number(marked):
    term = marked(gradescope(("Ada Ng", 2, RIGHT), ("Bo Oh", 1, WRONG)))
    term.export(worksheet((1, "Ada Ng"), (2, "Bo Oh")))
    assert term.exported == ["7", "1"]


def test_a_student_number_is_no_canvas_id(marked):
    term = marked(gradescope(("Ada Ng", 500, RIGHT), ("Bo Oh", 600, WRONG)))
    term.export(
        canvas(
            ("Ng, Ada", 8, 500, ""), ("Oh, Bo", 9, 600, ""), ("Li, Cy", 500, 700, "")
        )
    )
    assert term.exported == ["7", "1", ""]


def test_a_namesake_with_another_student_number(marked):
    term = marked(gradescope(("Li Wei", 123456789012, RIGHT)))
    assert term.export(canvas(("Wei, Li", 8, 2999, ""))).returncode == 2
    term.export(canvas(("Wei, Li", 8, 2999, ""), ("Wei, Li", 9, "1.23457E+11", "")))
    assert term.exported == ["", "7"]


def test_a_column_before_the_names_leaves_a_namesake_alone(marked):
    term = marked({moodle("Ada", 1): RIGHT})
    term.export(
        "Identifier,Seen,Full name,Grade,Maximum grade\nParticipant 1,x,Ada,,10\nParticipant 2,y,Ada,,10\n"
    )
    assert term.exported == ["7", ""]


def test_groups_go_by_their_exact_names_and_their_own_numbers(marked):
    term = marked({moodle("Team 1-1", 2): RIGHT, moodle("Team 2", 1): WRONG})
    term.export(
        worksheet(
            (1, "Al", "Team 1-1"),
            (2, "Bo", "Team 2"),
            (3, "Cy", "Team 11"),
            (4, "Di", "Team 1-1"),
        )
    )
    assert term.exported == ["7", "1", "", "7"]
    assert {name: text.splitlines()[-1] for name, text in term.feedback.items()} == {
        moodle("Team 1-1", 2, "feedback.txt"): "Total: 7 of 10 points",
        moodle("Team 2", 1, "feedback.txt"): "Total: 1 of 10 points",
    }


def test_the_groups_of_older_moodle(marked):
    term = marked(
        {
            f"Red-{name}_{n}_assignsubmission_file_/double.py": RIGHT
            for name, n in (("Al", 1), ("Bo", 2))
        }
    )
    term.export(worksheet((1, "Al", "Red"), (2, "Bo", "Red"), (3, "Cy", "Blue")))
    assert term.exported == ["7", "7", ""]


@pytest.mark.parametrize(
    ("old", "options", "new"),
    [(("9.00", "3"), [], ["9.00", "3"]), (("9.00", "3"), ["--replace"], ["7", "3"]), (("EX", ""), ["--replace"], ["EX", ""])],
)  # fmt: skip
def test_a_grade_is_kept(marked, old, options, new):
    term = marked(CANVAS)
    term.enter("proof", ohbo="")
    done = term.export(
        canvas(("Ng, Ada", 8, "", old[0]), ("Oh, Bo", 9, "", old[1])), *options
    )
    assert term.exported == new
    assert (f"Ng, Ada (8): {old[0]}" in done.stdout) == (new[0] != "7")
    assert ("Total: 7" in term.feedback["ngada_8_901_double.py"]) == (new[0] == "7")


def test_a_maximum_that_is_not_certain_is_refused(marked):
    term = marked({"Ada/double.py": RIGHT})
    start = "Participant 1,Ada,,"
    books = {
        canvas(
            ("Ada", 8, "", ""), maximum="1,000.00"
        ): "cannot read the assignment's maximum",
        canvas(("Ada", 8, "", ""), maximum=""): "cannot find the assignment's maximum",
        f"Identifier,Full name,Grade,Marker\n{start}\n": "cannot find the assignment's maximum",
        f'ID,Name,Betyg,Måttstock,Ändrad (Betyg)\n{start}"U\nG",-\n': "on a scale",
    }
    for book, words in books.items():
        assert words in term.export(book).stderr
    term.export("Maximum grade,Identifier,Full name,Grade\n20.00,Participant 1,Ada,\n")
    assert term.exported == ["14"]


def test_a_gradebook_as_editors_leave_it(marked):
    term = marked({"Ada/double.py": RIGHT})
    term.export(worksheet((1, "Ada")) + "  \n")
    assert term.exported[0] == "7"
    term.export(
        canvas(("Ada", 8, "", "")).replace(",ID,", ",id,").replace("s P", "s\xa0p")
    )
    assert term.exported == ["7"]


def test_another_total_is_reported(marked):
    term = marked({f"{name}/double.py": RIGHT for name in ("Al", "Bo", "Cy")})
    term.enter("proof", "out_of", Bo="2")
    assert "than the usual 10:\n  Bo: 8" in term.export().stdout


def test_feedback_after_an_override(marked):
    term = marked({"Al/double.py": WRONG, "Bo/double.py": WRONG})
    term.enter("double", Al="6")
    term.enter("double", "comment", all="See me.")
    term.export()
    al, bo = term.feedback.values()
    assert al.startswith(
        "double: 6 of 6 points, set by your instructor\n  Your instructor writes: See me.\n"
    )
    assert "inconclusive" not in al
    assert bo.startswith("double: fail, 0 of 6 points\n  double(1) should give 2")
    term.enter("double", "points", Bo="6")
    term.export()
    assert term.feedback["Bo.txt"] == al


def test_export_works_again_after_a_full_disk(marked, monkeypatch):
    term, write = marked(CANVAS), Path.write_bytes

    def only_the_zip(path, content):
        if not content.startswith(b"PK"):
            write(path, content[:5])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", only_the_zip)
        assert "No space left" in term.export().stderr
    assert list((term.folder / "returns").iterdir()) == []
    assert term.export().returncode == 0


FIRST, LAST = (
    ["Zoë", "Zoe", "Łukasz", "Ann-Marie", "明"],
    ["O\u2019Brien", "Ng", "Müller"],
)
NUMBERS = [*range(1, 9), 123456781, 123456782, 123456783]  # so few that they collide
LAYOUTS = {
    "Moodle": lambda s, file: {moodle(s["name"], s["id"], file): "x"},
    "Moodle, flat": lambda s, file: {moodle(s["name"], s["id"], file).replace("/", "_"): "x"},
    "Canvas": lambda s, file: {f"{''.join(filter(str.isalnum, s['sortable'])).lower()}_{s['id']}_99_{file}": "x"},
    "Gradescope": lambda s, file: {f"submission_{s['mark']}/{file}": "x"},
    "Blackboard": lambda s, file: {f"Doubling_{s['login']}_attempt_2024-09-24-21-26-03_{file}": "x"},
    "Brightspace": lambda s, file: {f"{s['number']}-900 - {s['name']} - Sep 24, 2024 926 PM/{file}": "x"},
    "folders": lambda s, file: {f"{s['login']}/{file}": "x"},
}  # fmt: skip


def random_class(chance):
    """Each has a mark of their own, which is also in the name of their file."""
    students = []
    for mark, (own, number) in enumerate(
        zip(chance.sample(NUMBERS, 6), chance.sample(NUMBERS, 6), strict=True), 1
    ):
        first, last = chance.choice(FIRST), chance.choice(LAST)
        students.append({"name": f"{first} {last}", "sortable": f"{last}, {first}", "id": own, "number": number, "login": f"ws24_{'abcdefg'[mark]}", "mark": mark})  # fmt: skip
    return students


def export_of(students, layout):
    files = {}
    for each in students:
        files |= LAYOUTS[layout](each, f"double{each['mark']}.rar")
    if layout == "Gradescope":
        files["submission_metadata.yml"] = "".join(
            f"submission_{s['mark']}:\n  :submitters:\n  - {{':name': {s['name']}, ':sid': {s['number']}}}\n"
            for s in students
        )
    return files


def gradebook_of(students, is_canvas):
    if is_canvas:
        top = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Doubling (7)"], ["Points Possible", "", "", "", "", "10"]]  # fmt: skip
        return as_csv(
            [
                *top,
                *(
                    [s["sortable"], s["id"], s["number"], s["login"], "S", ""]
                    for s in students
                ),
            ]
        )
    top = ["Identifier", "Full name", "ID number", "Username", "Grade", "Maximum grade"]
    return as_csv(
        [
            top,
            *(
                [
                    f"Participant {s['id']}",
                    s["name"],
                    s["number"],
                    s["login"],
                    "",
                    "10.00",
                ]
                for s in students
            ),
        ]
    )


def mark_in_a_spreadsheet(term, chance):
    rows = term.rows
    for work, proof in zip(
        *([r for r in rows if r["exercise"] == name] for name in ("double", "proof")),
        strict=True,
    ):
        if not work["final"]:
            work["final"], proof["final"] = work["file"][-5], "0"
    for row in rows:
        if len(row["id"]) == 9 and row["id"].isdecimal():
            row["id"] = "1.23E+08"
    rows.sort(key=lambda row: row["exercise"], reverse=chance.random() < 0.5)
    term.save(
        rows,
        chance.choice(",;"),
        chance.choice(["utf-8-sig", "cp1252"]),
        chance.choice(["", "Marks\r\n"]),
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_total_is_the_students_own(tmp_path, layout, seed):
    chance, term = random.Random(f"{layout} {seed}"), Term(tmp_path)
    students = random_class(chance)
    on_time = chance.randint(3, 5)
    for handed_in in (students[:on_time], students[on_time - chance.randint(0, 1) :]):
        assert term.grade(export_of(handed_in, layout)).returncode == 1
        mark_in_a_spreadsheet(term, chance)

    is_canvas = layout == "Canvas" or ("Moodle" not in layout and chance.random() < 0.5)
    chance.shuffle(students)
    done = term.export(gradebook_of(students, is_canvas))
    assert done.returncode == 0, done.stderr
    assert term.exported == [str(each["mark"]) for each in students]

    # In another course's gradebook, people with other names have these numbers.
    strangers = [
        each | {"name": f"Kim {each['mark']}x", "sortable": "Li, Kim", "login": "kim"}
        for each in students
    ]
    assert term.export(gradebook_of(strangers, is_canvas)).returncode == 2
