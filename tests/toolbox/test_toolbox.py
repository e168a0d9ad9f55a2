"""A whole toolbox in one command: pairing, rows, and faults in helpers."""

import re

import pytest
from junitparser import JUnitXml

from toolbox.geokit import FOLDERS, OCTAVE


def test_every_function_has_a_row(project):
    before = {p: p.read_bytes() for p in project.folder.glob("**/*") if p.is_file()}
    done = project.compare()
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"gk_boxArea +agree +20 +2 of 3 +1 of 1\n", done.stdout)
    assert "gk_boxArea: matlab/gk_boxArea.m:4\n" in done.stdout
    assert done.stdout.endswith("Passed. Of 5 functions: 5 agree.\n")
    assert {
        p: p.read_bytes() for p in project.folder.glob("**/*") if p.is_file()
    } == before


def test_what_is_unchecked_fails_the_run_and_says_why(project):
    project.add(
        {
            "matlab/gk_alone.m": "function y = gk_alone(x)\ny = x;",
            "matlab/gk_quiet.m": "function y = gk_quiet(x)\ny = x;",
            "matlab/gk_apply.m": "function y = gk_apply(f)\ny = f(1);\n%!assert (gk_apply (@cos), cos (1))",
            "matlab/gk_answer.m": "function y = gk_answer()\ny = 42;",
            "src/geokit/more.py": "def quiet(x): return x\ndef apply(f): return f(1)\ndef answer(): return 42\ndef Unit(v): pass\ndef _norm2(v): pass",
        }
    )
    found = project.functions()
    reasons = {n: f["message"] for n, f in found.items() if f["result"] == "unchecked"}
    assert reasons.keys() == {"gk_alone", "gk_quiet", "gk_apply", "gk_unit"}
    assert "is named like it" in reasons["gk_alone"]
    assert "no inputs" in reasons["gk_quiet"]
    assert "a function or an object" in reasons["gk_apply"]
    assert "more.py:Unit, src/geokit/vectors.py:unit" in reasons["gk_unit"]
    assert found["gk_answer"]["result"] == "agree"
    assert found["gk_alone"].keys() == found["gk_norm2"].keys()


def test_two_functions_do_not_share_a_partner(project):
    project.add({"matlab/unit.m": "function u = unit(v)\nu = v;"})
    assert project.failures() == {"gk_unit": "unchecked", "unit": "unchecked"}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("src/geokit/shapes.py", "    return max(", "    while True: pass\n    return max("),
        ("src/geokit/shapes.py", "    return max(", "    import os; os.abort()\n    return max("),
        ("matlab/gk_boxArea.m", "a = box.w", "if box.width ~= 2.5, kill(getpid(), 9); end\na = box.w"),
    ],
)  # fmt: skip
def test_a_hang_or_crash_costs_only_its_row(project, file, old, new):
    project.edit(file, old, new)
    assert project.failures(*FOLDERS, "--timeout", 2) == {"gk_boxArea": "error"}


def test_a_fault_in_a_helper_is_reported_once(project):
    project.edit("src/geokit/vectors.py", "v * v", "v * v + 1")
    done = project.compare(
        *FOLDERS, "--junit", "out.xml", "--html", "out.html", GITHUB_ACTIONS="true"
    )
    assert re.search(r"gk_unit +differ .* through gk_norm2\n", done.stdout)
    assert re.findall(r"(?m)^(\w+): differ", done.stdout) == ["gk_norm2"]
    assert re.findall(r"::error (file=.*?),title", done.stdout) == [
        "file=src/geokit/vectors.py,line=5"
    ]
    junit = JUnitXml.fromfile(str(project.folder / "out.xml"))
    assert (junit.tests, junit.failures) == (5, 2)
    page = (project.folder / "out.html").read_text()
    assert all(name in page for name in OCTAVE)
    assert set(re.findall(r'<section id="(\w+)', page)) == OCTAVE.keys() - {"gk_unit"}


def test_a_fault_beside_that_of_a_helper_is_not_hidden(project):
    project.edit(
        "src/geokit/vectors.py",
        "    return np.sqrt",
        "    if v[0] > 3.1:\n        return 0.0\n    return np.sqrt",
    )
    project.edit("src/geokit/vectors.py", "v / norm2(v)", "v * norm2(v)")
    found = project.functions()
    assert [
        (found[n]["result"], found[n]["caused_by"]) for n in ("gk_norm2", "gk_unit")
    ] == [("differ", [])] * 2


def test_subfolders_packages_and_one_module(project):
    project.add(
        {
            "kit/maths/twice.m": "function y = twice(x)\ny = 2 * x;",
            "kit/+geo/quad.m": "function y = quad(x)\n% e.g. geo.quad(1.5) is 6\ny = twice(twice(x));",
            "kit/tests/test_all.m": "function test_all()\ntwice(7.5);",
            "kit.py": "def twice(x): return 2 * x\ndef quad(x): return 4 * x",
        }
    )
    found = project.functions("kit", "kit.py", "--cases", 5)
    assert {name: f["result"] for name, f in found.items()} == {
        "geo.quad": "agree",
        "twice": "agree",
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["matlab"], "Give the Python package too"),
        (["matlab", "nowhere"], "no folder nowhere"),
        (["src", "src/geokit"], "no Octave function"),
        (["matlab", "src/geokit", "x"], "inputs from its examples"),
        (["matlab", "src/geokit", "--examples", "none.m"], "no example none.m"),
        (["matlab/gk_unit.m", "src/geokit"], "give two folders"),
        (["matlab", "src/geokit", "--record", "answers.csv"], "must end in .npz"),
    ],
)
def test_bad_usage(project, words, message):
    done = project.compare(*words)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
