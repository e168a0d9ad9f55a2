"""compare.toml: what --save writes, what a user adds, and what is refused."""

import sys
import tomllib

import pytest

from support import run
from toolbox.geokit import FOLDERS

TOP = 'format = 1\noctave = "matlab"\npython = "src/geokit"\nexamples = ["demo.m"]\ncases = 10\n'


def test_save_then_complete(project):
    project.add(
        {
            "ci/keep": "",
            "matlab/gk_scale.m": "function y = gk_scale(v, k)\ny = k * v;",
            "matlab/gk_first.m": "function k = gk_first(v)\n[~, k] = max(v);\n%!test gk_first([1.5 2.5]);",
            "src/geokit/more.py": "def scale(v, k): return k * v\ndef argmax(v): return v.argmax()",
        }
    )
    assert project.compare(*FOLDERS, "--save", "ci/compare.toml").returncode == 1
    text = (project.folder / "ci/compare.toml").read_text()
    assert tomllib.loads(text) == {
        "format": 1, "octave": "../matlab", "python": "../src/geokit", "examples": ["../demo.m"], "skip": [], "cases": 20,
    }  # fmt: skip
    assert project.failures("ci/compare.toml") == {
        "gk_first": "unchecked",
        "gk_scale": "unchecked",
    }

    project.edit(
        "ci/compare.toml",
        '# [functions.gk_scale]\n# inputs = ["v", ',
        '[functions.gk_scale]\ninputs = ["v[n]", ',
    )
    project.edit(
        "ci/compare.toml",
        '# [functions.gk_first]\n# partner = "module.py:function"',
        '[functions.gk_first]\npartner = "more.py:argmax"\nallow = "zero-based"',
    )
    assert project.failures("ci/compare.toml") == {}
    again = project.compare(*FOLDERS, "--save", "ci/compare.toml")
    assert (again.returncode, "exists already" in again.stderr) == (2, True)


def test_skip_like_a_tolerance_and_a_wrapper(project):
    project.edit("src/geokit/shapes.py", ", 0)", ", 0) * 1.0001")
    project.edit("src/geokit/shapes.py", "x + np", "x - np")
    settings = (
        f"{TOP}skip = ['gk_jitter']\n[functions.gk_boxArea]\nrtol = 1e-3\n"
        "[functions.gk_unit]\nlike = '[1.5, 2.5, 3.5]'\npartner = 'wrappers.py:direction'\n"
    )
    project.add(
        {
            "compare.toml": b"\xef\xbb\xbf# caf\xe9\r\n"
            + settings.replace("src/", "src\\\\").replace("\n", "\r\n").encode(),
            "wrappers.py": "import geokit\ndef direction(v): return geokit.unit(v)",
        }
    )
    found = project.functions("compare.toml")
    assert project.compare("compare.toml").returncode == 0
    assert (found["gk_jitter"]["result"], found["gk_jitter"]["skipped"]) == (
        "unchecked",
        True,
    )
    assert found["gk_unit"]["sizes"] == {"v": [[1, 1], [3, 3]]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOP + "skips = []", "no key skips. Did you mean skip?"),
        (TOP + "skip = ['gk_unti']", "Did you mean gk_unit?"),
        (TOP + "[functions.unit]\nrtol = 0.1", "Did you mean gk_unit?"),
        (TOP + "[functions.gk_unit]\ninput = ['v[n]']", "Did you mean inputs?"),
        (TOP + "[functions.gk_unit]\nskip = []", "Move it above"),
        (TOP + "[functions.gk_unit]\npartner = 'units'", "functions.gk_unit: There is no Python function units. Did you mean unit?"),
        (TOP + "[functions.gk_unit]\ninputs = ['v[n] 1-2']", "functions.gk_unit: '1-2' is not a range"),
        (TOP + "[functions.gk_unit]\nallow = ['tie']", "functions.gk_unit: 'tie' cannot be allowed"),
        (TOP + "rtol = '1e-3'", "rtol must be a number"),
        (TOP + "seed = -1", "seed must be"),
        (TOP.replace("format = 1", "format = 2\nnovelty = 1"), "needs a newer release"),
        (TOP.replace("format = 1", ""), "format = 1"),
        ("format = 1", "octave is missing"),
        (TOP + "skip = [", "not valid TOML"),
    ],
)  # fmt: skip
def test_a_mistake_is_named(project, text, message):
    project.add({"compare.toml": text})
    done = project.compare("compare.toml")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_one_line_gives_pytest_a_test_for_each_function(project):
    project.edit("src/geokit/vectors.py", "v >= 0", "v > 0")
    project.add(
        {
            "compare.toml": TOP + "skip = ['gk_jitter']",
            "test_port.py": "from thetalab_harness import toolbox_tests\ntest_port = toolbox_tests('compare.toml')",
        }
    )
    done = run(
        [sys.executable, "-m", "pytest", "-q", project.folder / "test_port.py"],
        project.folder.parent,
    )
    assert "1 failed, 3 passed, 1 skipped" in done.stdout, done.stdout
    assert "test_port[gk_count_up] - " in done.stdout
