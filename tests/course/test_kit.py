import json
import re
import shutil
import sys
from hashlib import sha256
from textwrap import indent

import pytest
from nbformat.v4 import new_code_cell, new_notebook, writes

from submissions.samples import ASCENT_M, ASCENT_PY, LAB_M, LAB_PY, changed
from submissions.test_solutions import SOLUTIONS
from support import lay_out, octave, run, strict_json, thetalab
from thetalab_harness.bridge.locate import find_octave, octave_variables


@pytest.fixture(scope="module")
def term(made_once):
    def write(folder):
        assert thetalab("kit", "-o", folder).returncode == 0

    return made_once("term", write)


def selfcheck(term, folder, suffix, code=None):
    shutil.copy(term / f"students/selfcheck{suffix}", folder)
    program = find_octave()
    done = (
        run(
            [*program, "--quiet", "--norc", "selfcheck.m"],
            folder,
            **octave_variables(program),
        )
        if suffix == ".m"
        else run([sys.executable, "selfcheck.py"], folder)
    )
    assert "Left to the grader" in done.stdout, done.stderr
    assert code in (None, done.returncode), done.stdout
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


def test_the_lab_uses_all_its_mistakes(term, tmp_path):
    folder = shutil.copytree(term, tmp_path / "term")
    assert thetalab("kit", "-o", folder).stdout.count("\n") == 1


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


def edit(folder, name, *pairs):
    (folder / name).write_text(changed((folder / name).read_text(), *pairs))


def passes(folder, *files):
    done = thetalab("check", *files, "--course", folder / "staff/course.toml", "--json")
    return [file["passed"] for file in strict_json(done.stdout)["files"]]


def test_a_second_kit_follows_edits_and_keeps_them(term, tmp_path):
    folder = shutil.copytree(term, tmp_path / "term")
    edit(folder, "staff/solution/lab.m", "N = 20", "N = 50", "mu = 0;", "mu = 0.3;")
    edits = {
        "students/handout.md": "# Ours\n\nDue on Friday.",
        "students/lab.py": "# mine",
    }
    said = thetalab("kit", "-o", lay_out(folder, edits)).stdout
    for name, text in edits.items():
        assert (folder / name).read_text() == text
        assert f"{name}: the course has changed" in said
    assert "Due on Friday" in (folder / "students/handout.html").read_text()
    assert "N = 50;" in (folder / "students/lab.m").read_text()
    assert "N = 50" in re.sub(
        "<.*?>", "", (folder / "staff/answers.html").read_text()
    ).replace("&#x0003D;", " = ")
    assert re.search(r"still describe.*\n.*solution/lab.py", said)

    solution = folder / "staff/solution"
    assert passes(folder, solution / "lab.m", solution / "lab.py") == [True, False]
    assert selfcheck(folder, solution, ".m", 0).count(": pass:") == 4


def test_a_beta_prior(term, tmp_path):
    folder = shutil.copytree(term, tmp_path / "term")
    text = (folder / "staff/solution/lab.py").read_text()
    for old, new in {
        r"s = 0.1 .*\nmu = 0 .*": "a = 2\nb = 5",
        r"(?s)while True:.*?return theta": "return np.random.beta(a, b)",
        r"cubic = .*\n.*": "return (ones + a - 1) / (zeros + ones + a + b - 2)",
        r"N1 \* np.log.*": "(N1 + a - 1) * np.log(x) + (N0 + b - 1) * np.log(1 - x)",
        r"N1 / x.*": "(N1 + a - 1) / x - (N0 + b - 1) / (1 - x)",
    }.items():
        text = re.sub(old, new, text)
    said = thetalab(
        "kit", "-o", lay_out(folder, {"staff/solution/lab.py": text})
    ).stdout
    assert re.search(r"still describe.*\n.*handout.md\n.*answers.html\n.*lab.m\n", said)
    for suffix in (".m", ".py"):
        starter = (folder / f"students/lab{suffix}").read_text()
        assert "b = 5" in starter
        assert "mu" not in starter

    answer = """N = 20; a = 2; b = 5;
        u = sort(rand(1, a + b - 1)); theta_true = u(a);
        N1 = sum(rand(1, N) < theta_true); N0 = N - N1;
        theta_ML = N1 / N;
        theta_MAP = (N1 + 1) / (N + 5);"""
    new = lay_out(tmp_path / "new", {"lab.m": answer})
    assert passes(folder, new / "lab.m", folder / "staff/solution/lab.m") == [
        True,
        False,
    ]
    assert "theta_MAP: pass" in selfcheck(folder, new, ".m")


def test_a_kit_keeps_its_course(tmp_path):
    lay_out(tmp_path, {"c.toml": "trials = 30\n[points]\nmap = 9"})
    for options in (["--course", "c.toml"], []):
        assert thetalab("kit", *options, cwd=tmp_path).returncode == 0
    assert "N = 30" in (tmp_path / "term/students/lab.py").read_text()
    assert "| theta_MAP | 9 |" in (tmp_path / "term/students/handout.md").read_text()


def test_a_kit_of_format_1_gets_format_2(tmp_path):
    old = "format = 1\ntrials = 30\ns = 0.2\nmu = 0\n"
    record = {"staff/course.toml": sha256(old.encode()).hexdigest()}
    lay_out(
        tmp_path, {"staff/course.toml": old, "staff/.written.json": json.dumps(record)}
    )
    assert thetalab("kit", "-o", tmp_path).returncode == 0
    assert "format = 2" in (tmp_path / "staff/course.toml").read_text()
    assert "s = 0.2" in (tmp_path / "staff/solution/lab.py").read_text()


def test_no_recorded_answer_can_be_copied(term):
    for path in (term / "students").glob("selfcheck.*"):
        recorded = re.findall(r'"answers": \[(.*?)\]', path.read_text())
        assert recorded
        assert "." not in "".join(recorded)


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
    ("old", "new", "words", "code"),
    [
        ("theta_MAP = estimate(N0, N1)", "theta_MAP = estimate(N1, N0)", "theta_MAP: fail: .* swapped", 1),
        ("theta_ML = N1 / (N0 + N1)", "theta_ML = 0.3", "theta_ML: fail", 1),
        ("theta_ML", "share", "theta_ML: not checked: .* variable theta_ML", 1),
        ("theta_ML = N1 / (N0 + N1)", "theta_ML = theta_true", "theta_ML: left to the grader", 0),
    ],
)  # fmt: skip
def test_a_selfcheck_judges_the_first_experiment(
    term, tmp_path, suffix, old, new, words, code
):
    sweep = (
        "for s = [1, 2]\n  theta_MAP = s;\nend"
        if suffix == ".m"
        else "for s in (1, 2):\n    theta_MAP = s"
    )
    folder = shutil.copytree(term / "staff/solution", tmp_path / "work")
    lab = folder / f"lab{suffix}"
    lab.write_text(changed(lab.read_text(), old, new) + sweep)
    assert re.search(words, selfcheck(term, folder, suffix, code))


@pytest.mark.parametrize(("suffix", "lab"), [(".m", LAB_M), (".py", LAB_PY)])
def test_a_selfcheck_judges_the_first_pass_of_a_loop(term, tmp_path, suffix, lab):
    body = indent(lab.replace("r(2)", "r(3)").replace("r[1]", "r[2]"), "    ")
    body = body.replace("normrnd(0, sqrt(s))", "sqrt(s) * randn()").replace(
        "unifrnd(0, 1, ", "rand("
    )
    loop = (
        f"for k = 1:50\n{body}end" if suffix == ".m" else f"for k in range(50):\n{body}"
    )
    said = selfcheck(term, lay_out(tmp_path, {f"lab{suffix}": loop}), suffix, 1)
    assert re.search("theta_ML: pass.*\ntheta_MAP: fail: .* wrong root", said)


def test_the_selfcheck_reads_a_notebook_beside_the_starters(term, tmp_path):
    folder = shutil.copytree(term / "students", tmp_path / "work")
    cells = [
        "%matplotlib inline\n!ls",
        ASCENT_PY,
        (term / "staff/solution/lab.py").read_text(),
    ]
    lay_out(
        folder,
        {"mine.ipynb": writes(new_notebook(cells=list(map(new_code_cell, cells))))},
    )
    assert selfcheck(term, folder, ".py", 0).count(": pass:") == 4


def test_an_untouched_starter_is_never_preferred(term, tmp_path):
    folder = shutil.copytree(term / "students", tmp_path / "class/ada")
    lay_out(folder, {"TP1.m": LAB_M, "climb.py": ASCENT_PY})
    done = thetalab("grade", "class", "--no-sandbox", "--json", cwd=tmp_path)
    rows = strict_json(done.stdout)["rows"]
    assert [(row["file"], row["result"]) for row in rows] == [
        ("ada/TP1.m", "pass"),
        ("ada/climb.py", "pass"),
    ]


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
