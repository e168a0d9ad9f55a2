import json
import re
import shutil
import sys

import pytest

from submissions.samples import ASCENT_M, ASCENT_PY, LAB_M, LAB_PY, changed
from submissions.test_solutions import SOLUTIONS
from support import lay_out, octave, run, strict_json, thetalab


@pytest.fixture(scope="module")
def term(made_once):
    def write(folder):
        assert thetalab("kit", "-o", folder).returncode == 0

    return made_once("term", write)


def selfcheck(term, folder, suffix):
    shutil.copy(term / f"students/selfcheck{suffix}", folder)
    done = (
        octave("source selfcheck.m", folder)
        if suffix == ".m"
        else run([sys.executable, "selfcheck.py"], folder)
    )
    assert "Left to the grader" in done.stdout, done.stderr
    return done.stdout


def test_the_starters_run_and_are_not_done(term):
    students = term / "students"
    assert (
        octave("lab", students).returncode
        == run([sys.executable, "lab.py"], students).returncode
        == 0
    )
    starters = [*students.glob("lab.*"), *students.glob("mygradientascent.*")]
    report = strict_json(thetalab("check", *starters, "--json").stdout)["files"]
    assert [file["mistakes"] for file in report] == [["not done yet"]] * 4
    assert sum(file["message"].lower().count("not done yet") for file in report) == 12


def test_nothing_for_students_gives_an_answer_away(term):
    answers = (
        r"gamma\.?\*f1|\\gammaf'|roots\(\[|N_?1\}?\.?/|frac\{N_1|N_?1\*?\\?log|log\(1-|s\*N"
        r"|middle|sqrt\(s\)|erf\(|\./x|/\(1-x\)|<theta"
    )
    assert (
        len(
            set(
                re.findall(
                    answers,
                    (term / "staff/solution/lab.m").read_text().replace(" ", ""),
                )
            )
        )
        > 5
    )
    for path in (term / "students").iterdir():
        text = re.sub(r"(?s)<style>.*</style>| ", "", path.read_text())
        assert not re.findall(answers, text), path


def test_a_second_kit_follows_edits_and_keeps_them(term, tmp_path):
    folder = shutil.copytree(term, tmp_path / "term")
    course = changed(
        (folder / "staff/course.toml").read_text(),
        "trials = 20",
        "trials = 50",
        "mu = 0",
        "mu = 0.3",
    )
    edits = {
        "staff/course.toml": course,
        "students/handout.md": "# Ours\n\nDue on Friday.",
        "students/lab.py": "# mine",
    }
    said = thetalab("kit", "-o", lay_out(folder, edits)).stdout
    assert all(
        (folder / name).read_text() == text and name in said
        for name, text in edits.items()
    )
    assert "handout.md: made for N = 20" in said
    assert "Due on Friday" in (folder / "students/handout.html").read_text()
    assert "N = 50;" in (folder / "students/lab.m").read_text()

    solution = folder / "staff/solution"
    printed = octave("lab", solution).stdout
    assert "50 trials" in printed
    assert (
        re.search(r"theta_MAP *= (\S+)", printed)[1]
        in (folder / "staff/answers.html").read_text()
    )
    assert (
        thetalab(
            "check", *solution.iterdir(), "--course", folder / "staff/course.toml"
        ).returncode
        == 0
    )
    for suffix in (".m", ".py"):
        assert selfcheck(folder, solution, suffix).count(": pass:") == 4


@pytest.mark.parametrize(
    ("suffix", "lab", "ascent"), [(".m", LAB_M, ASCENT_M), (".py", LAB_PY, ASCENT_PY)]
)
def test_a_selfcheck_gives_the_hints_of_check(term, tmp_path, suffix, lab, ascent):
    wrong = lab.replace("r(2)", "r(3)").replace("r[1]", "r[2]")
    wrong = wrong.replace("normrnd(0, sqrt(s))", "sqrt(s) * randn()").replace(
        "unifrnd(0, 1, ", "rand("
    )
    lay_out(
        tmp_path,
        {
            f"lab{suffix}": wrong,
            f"mygradientascent{suffix}": changed(ascent, "x + gamma", "x - gamma"),
        },
    )
    said = selfcheck(term, tmp_path, suffix)
    assert re.search("ascent: fail: .* Hint: This is a descent", said)
    assert re.search(
        "theta_ML: pass.*\ntheta_MAP: fail: .* Hint: This is the wrong root", said
    )


@pytest.mark.parametrize("suffix", [".m", ".py"])
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "N = 20",
            "N = 10",
            "theta_ML: left to the grader: your counts are not those of 20 trials",
        ),
        (
            "s = 0.1",
            "s = 0.04",
            "theta_ML: pass.*\n.*your s is 0.04, and these tables are for 0.1",
        ),
        ("theta_MAP = min", "theta_MAP = cubic_roots + 0 * min", "theta_MAP has 3"),
    ],
)
def test_a_selfcheck_says_why_it_cannot_judge(term, tmp_path, suffix, old, new, reason):
    lab = (term / f"staff/solution/lab{suffix}").read_text().partition("Exercise 3c")[0]
    lab = "\n".join(
        line
        for line in changed(lab, old, new).split("\n")
        if not line.startswith("print")
    )
    shutil.copy(
        term / f"staff/solution/mygradientascent{suffix}",
        lay_out(tmp_path, {f"lab{suffix}": lab}),
    )
    assert re.search(reason, selfcheck(term, tmp_path, suffix))


def test_new_points_outdate_an_edited_handout(term, tmp_path):
    folder = shutil.copytree(term, tmp_path / "term")
    course = changed((folder / "staff/course.toml").read_text(), "map = 3", "map = 9")
    said = thetalab(
        "kit",
        "-o",
        lay_out(folder, {"staff/course.toml": course, "students/handout.md": "# Ours"}),
    ).stdout
    assert re.search("handout.md: made for .*map 3.*Change that to .*map 9", said)


def test_a_lab_for_another_course_is_told_of_course(tmp_path):
    done = thetalab(
        "check", "lab.py", cwd=lay_out(tmp_path, {"lab.py": LAB_PY.replace("20", "50")})
    )
    assert (
        "judged for N = 20, s = 0.1, mu = 0. For others, give --course" in done.stderr
    )


LABELS = json.loads(SOLUTIONS.with_suffix(".json").read_text())
RIGHT = [
    (n, s)
    for n, label in LABELS.items()
    for s in (".m", ".py")
    if not label["wrong_parts"] and (SOLUTIONS / n / f"lab{s}").exists()
]


@pytest.mark.parametrize(("name", "suffix"), RIGHT)
def test_a_selfcheck_fails_nothing_that_grade_passes(term, tmp_path, name, suffix):
    folder = shutil.copytree(SOLUTIONS / name, tmp_path / name)
    assert ": fail:" not in selfcheck(term, folder, suffix)
