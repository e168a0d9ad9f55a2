"""Ports as people really lay them out, through the command and through pytest."""

import re
import shlex
import sys
from collections import namedtuple

import numpy as np
import pytest
from junitparser import JUnitXml
from numpy.random import rand

from support import ROOT, octave, run, strict_json, thetalab
from thetalab_harness import assert_agree

SPREAD = "function y = spread(v)\ny = std(v);\nend\n"


def test_helpers_packages_data_plots_and_odd_paths(write, tmp_path):
    top = "l'été: TP 1"
    write(
        f"{top}/m/fit (1).m",
        "function varargout = fit(v)\naddpath('../lib'); fclose all;\nw = load('data/w.txt')\nfigure; plot(v); save('w.mat', 'w');\nvarargout = {twice(v) * w, shift(v)};\n",
    )
    write(f"{top}/m/private/hidden.m", "function y = hidden(v)\ny = 2 * v;")
    write(f"{top}/m/twice.m", "function y = twice(v)\ny = hidden(v);")
    write(f"{top}/m/data/w.txt", "3")
    write(f"{top}/lib/shift.m", "function y = shift(v)\ny = v + 1;")
    write(f"{top}/pkg/__init__.py", "")
    write(f"{top}/pkg/tools.py", "def twice(v): return 2 * v")
    write(f"{top}/pkg/sub/__init__.py", "")
    write(
        f"{top}/pkg/sub/port.py",
        "import matplotlib.pyplot as plt\nfrom ..tools import twice\ndef run(v):\n    print(v); plt.plot(v); plt.show(); open('out.txt', 'w').close()\n    return twice(v) * 3, v + 1\n",
    )

    before = {p: p.read_bytes() for p in tmp_path.glob("**/*") if p.is_file()}
    done = thetalab(
        "compare",
        f"{top}/m/fit (1).m",
        f"{top}/pkg/sub/port.py:run",
        "v[n]",
        "--cases",
        9,
        cwd=tmp_path,
    )
    assert (done.returncode, "in 9 cases on out1, out2" in done.stdout) == (0, True), (
        done.stdout
    )
    assert {p: p.read_bytes() for p in tmp_path.glob("**/*") if p.is_file()} == before


def test_a_difference_for_programs_and_its_two_lines(write, tmp_path):
    write("a b/spread.m", SPREAD)
    write("spread.py", "import numpy as np\ndef spread(v):\n    return np.std(v)\n")
    done = thetalab(
        "compare",
        "a b/spread.m",
        "spread.py",
        "v[n]",
        "--json",
        "--junit",
        "out.xml",
        cwd=tmp_path,
        GITHUB_ACTIONS="true",
    )
    report = strict_json(done.stdout)
    assert (done.returncode, report["passed"], report["result"], report["mistake"]) == (
        1,
        False,
        "differ",
        "n for n - 1",
    )
    assert "::error file=spread.py,line=3" in done.stderr
    assert JUnitXml.fromfile(str(tmp_path / "out.xml")).failures == 1
    printed = {
        "octave": octave(report["reproduce"]["octave"], tmp_path),
        "python": run([sys.executable, "-c", report["reproduce"]["python"]], tmp_path),
    }
    for side, each in printed.items():
        assert float(each.stdout.split()[-1]) == pytest.approx(
            float(report["got"][side]), rel=1e-14
        )


def test_with_no_inputs_there_is_a_command_to_edit(write, tmp_path):
    write("spread.m", SPREAD)
    write("port.py", "def other(v):\n    return 0\nquit()\n")
    done = thetalab("compare", "spread.m", "port.py:other", cwd=tmp_path)
    assert done.returncode == 2
    assert (
        thetalab(*shlex.split(done.stderr.splitlines()[1])[1:], cwd=tmp_path).returncode
        == 0
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        ("from numpy import Inf", "Inf"),
        ("def other(v): pass", "port.py:other"),
    ],
)
def test_a_port_that_does_not_load_says_why(write, text, words):
    with pytest.raises(
        AssertionError, match=f"error: Python cannot be loaded: .*{words}"
    ):
        assert_agree(write("spread.m", SPREAD), write("port.py", text), "v[n]")


def test_a_callable(write):
    file = write("spread.m", SPREAD)

    def naive(v):
        return np.std(v)

    assert_agree(file, lambda v: np.std(v, ddof=1), "v[n]")
    with pytest.raises(AssertionError, match=r"np\.std\(v, ddof=1\) for np\.std\(v\)"):
        assert_agree(file, naive, "v[n]")
    with pytest.raises(AssertionError, match="n for n - 1"):
        assert_agree(file, np.std, "v[n]")
    with pytest.raises(ValueError, match="not a range"):
        assert_agree(file, naive, "v[n] 1-2")


@pytest.mark.parametrize(
    ("port", "words"),
    [
        (lambda v: [0 for _ in iter(int, 1) if 0], "timed out"),
        (lambda v: input(), "keyboard"),
        (lambda v: sys.exit(), "exit"),
        (lambda v: print("x" * 10**7), "flooded"),
    ],
)
def test_a_callable_that_goes_wrong(write, port, words):
    with pytest.raises(AssertionError, match=f"error: Python .*{words}"):
        assert_agree(write("spread.m", SPREAD), port, "v[n]", timeout=3)


def test_own_inputs_an_adapter_and_the_stream(write):
    file = write(
        "eigen.m",
        "function [V, d] = eigen(A, options)\n[V, D] = eig(A);\nd = diag(D) * options.scale + rand();",
    )

    def port(A, options):
        d, V = np.linalg.eigh(A)
        return namedtuple("Result", "V d")(-V, d * options["scale"] + rand())

    def symmetric(rng):
        A = rng.normal(size=(3, 3))
        return A + A.T, {"scale": 2}

    assert_agree(file, port, inputs=symmetric, adapt=lambda r: (abs(r[0]), r[1]))
    assert_agree(file, port, inputs=symmetric, adapt=lambda a, b: (a[1], b.d), cases=5)
    with pytest.raises(AssertionError, match=r"out1 \(V\) differ"):
        assert_agree(file, port, inputs=symmetric)
    with pytest.raises(AssertionError, match=r"in Python  port\("):
        assert_agree(
            write("f.m", "function y = f(v)\ny = v;"),
            lambda v: v * v,
            "v[n]",
            adapt=lambda r: r[0],
        )


def test_the_lab_agrees_with_itself():
    done = thetalab("compare", ROOT / "octave/lab.m", ROOT / "python/thetalab/lab.py")
    assert (done.returncode, "printed numbers" in done.stdout) == (0, True), done.stdout


OCTAVE_SCRIPT = """clear all; close all; tic
A = randn(3, 2)
for i = 1:3, t(i) = i / 7; end
r = norm(A * (A \\ (A * [1; 2])) - A * [1; 2]); took = toc;
plot(t); fprintf('mean %.3f, %d\\n', mean(t), true); disp(t)
quit
"""
PYTHON_SCRIPT = """import time; start = time.time()
A = np.random.randn(3, 2)
t = np.zeros(3)
for i in range(3): t[i] = (i + 1) / 7
r = np.linalg.norm(A @ np.linalg.pinv(A) @ A @ [1, 2] - A @ [1, 2]) + 1e-17; took = time.time() - start
print(f'mean {t.mean()}', True); print(t)
exit()
"""


def test_two_scripts(scripts):
    found = scripts(OCTAVE_SCRIPT, PYTHON_SCRIPT)
    assert "agree in 3 cases on A, t" in found.message, found.text
    assert "Left out: took, as it differs from run to run." in found.notes
    assert "Not compared, as only s.py has them: start." in found.notes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(i + 1) / 7", "i / 7", "The values of t differ."),
        ("t.mean()", "t.sum()", "The values of printed number 1 differ."),
        ("; print(t)", "", "The shapes of printed numbers differ."),
    ],
)
def test_two_scripts_that_differ(scripts, old, new, message):
    assert scripts(OCTAVE_SCRIPT, PYTHON_SCRIPT.replace(old, new)).message == message


def test_scripts_that_share_nothing(scripts):
    found = scripts("a = 1;", "b = 1")
    assert (found.result, "same names" in found.message) == ("inconclusive", True)


def test_small_values_of_scripts_are_compared(scripts):
    found = scripts("n = 3; E = 1.602e-19 * 5;", "n = 3; E = 1.602e-19 * 7")
    assert (found.result, "8.01e-19 against 1.1214e-18" in found.message) == (
        "inconclusive",
        True,
    )
    assert (
        scripts("n = 3; E = 1.602e-19 * 5;", "n = 3; E = 1.602e-19 * 5").result
        == "agree"
    )


@pytest.mark.parametrize(
    ("octave", "python"),
    [
        ("n = 3; A = [1 -2; 3 4]; name = 'a';", "n = 3; A = np.array([[1, -2], [3, 4]]); name = 'a'"),
        ("n = 3; total = n^2; disp('Part 1')", "n = 3; result = n**3; print('Part 1')"),
        ("w = 2 * pi; t = linspace(0, 1, 5); y = sin(w * t);", "w = 2 * np.pi; t = np.linspace(0, 1, 5); z = np.cos(w * t)"),
    ],
)  # fmt: skip
def test_constants_alone_prove_nothing(scripts, octave, python):
    found = scripts(octave, python)
    assert (found.result, "Only constants" in found.message) == (
        "inconclusive",
        True,
    ), found.text


def test_a_counter_that_becomes_a_result_is_compared(scripts):
    found = scripts(
        "for k = 1:3, end\nk = 2 * k;", "for k in range(3): pass\nk = 2 * k"
    )
    assert found.message == "The values of k differ."


@pytest.mark.parametrize(
    ("texts", "sides"),
    [
        ({"f.m": "function y = f(x)\ny = 2 * x;", "g.m": "function y = g(x)\ny = x + x + BUG;"}, ["reference", "candidate"]),
        ({"f.py": "def f(x):\n    return 2 * x", "g.py": "def g(x):\n    return x + x + BUG"}, ["reference", "candidate"]),
        ({"f.py": "def f(x):\n    return 2 * x", "f.m": "function y = f(x)\ny = x + x + BUG;"}, ["python", "octave"]),
    ],
)  # fmt: skip
def test_any_two_languages(files, texts, sides):
    def with_bug(bug):
        return files(
            {name: text.replace("BUG", bug) for name, text in texts.items()}, "x[n]"
        )

    assert with_bug("0").result == "agree"
    found = with_bug("1")
    assert (found.result, found.got) == ("differ", dict(zip(sides, "23", strict=True)))
    assert found.diverges_at == [f"{name}:2" for name in texts]


def test_two_python_files_need_no_octave(write, tmp_path):
    write("a.py", "def old(x):\n    return x * x")
    write("b.py", "def new(x):\n    return x**2")
    done = thetalab(
        "compare",
        "a.py:old",
        "b.py:new",
        "x",
        cwd=tmp_path,
        OCTAVE_EXECUTABLE="no-such-octave",
    )
    assert done.returncode == 0, done.stderr


def test_helpers_in_other_folders(files, tmp_path):
    texts = {
        "lib/f.m": "function y = f(x)\ny = helper(x);",
        "port/f.py": "from tools import twice\ndef f(x):\n    return twice(x)",
        "util/helper.m": "function y = helper(x)\ny = 2 * x;\nif x > 99\n  y = 0;\nend",
        "more/tools.py": "def twice(x):\n    return 2 * x",
    }
    found = files(texts, "x -1..1", path=[tmp_path / "more"])
    assert (found.result, found.hint) == (
        "error",
        "There is a util/helper.m: give --path util",
    )
    found = files(texts, "x -1..1", path=[tmp_path / "util"])
    assert (found.result, "--path more" in found.hint) == ("error", True)
    found = files(texts, "x -1..1", path=[tmp_path / "util", tmp_path / "more"])
    assert (found.result, found.not_reached) == ("agree", ["util/helper.m:4"])


def test_an_output_that_is_never_set_is_no_missing_helper(ported):
    assert ported("if x > 0, y = 1; end", "return 1", "x").result == "differ"


def test_the_page(write, tmp_path):
    write(
        "f.m",
        "function y = f(x)\n% <script>\nh = x / 2;\ny = h + 1;\nif x > 5\n  y = 0;\nend\n",
    )
    write("f.py", "def f(x):\n    h = x / 3\n    return h + 1\n")
    done = thetalab(
        "compare", "f.m", "f.py", "x 0..1", "--html", "f.html", cwd=tmp_path
    )
    page = (tmp_path / "f.html").read_text()
    assert (
        done.returncode,
        "<script" in page,
        "http" in page.replace("http://www.w3", ""),
    ) == (1, False, False)
    marked = re.findall(r'numbered ([\w-]+)"><span class="line-number">(\d+)', page)
    assert marked == [("differs", "3"), ("differs", "2"), ("never-ran", "6")]
    [row] = [row for row in page.split("<tr>") if "differs" in row and "<td" in row]
    assert row.count("<b>differs</b>") == 2


def test_scripts_that_print_the_words_of_other_branches(scripts):
    octave = "x = sqrt(2);\nif x > 1, disp('It is stable'), else, disp('unstable'), end"
    python = "x = 2**0.5\nprint('stable' if x > LIMIT else 'unstable', 'system')"
    assert scripts(octave, python.replace("LIMIT", "1")).result == "agree"
    assert scripts(octave, python.replace("LIMIT", "2")).got == {
        "octave": "'stable'",
        "python": "'unstable'",
    }


def test_the_place_at_which_a_search_stops_is_a_result(scripts):
    octave = "x = sqrt([1 4 9 16]);\nfor k = 1:4, if x(k) > 2, break; end, end"
    python = (
        "x = np.sqrt([1, 4, 9, 16])\nfor k in range(4):\n    if x[k] > LIMIT: break"
    )
    assert scripts(octave, python.replace("LIMIT", "2")).result == "agree"
    assert scripts(octave, python.replace("LIMIT", "0")).output == "k"
