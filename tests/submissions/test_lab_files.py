from textwrap import indent

import pytest
from nbformat.v4 import new_code_cell, new_notebook, writes

from submissions.samples import ASCENT_M, LAB_M, LAB_PY, changed
from support import octave
from thetalab_harness.submissions.files import own_work

M, PY = "lab.m", "lab.py"
CUBIC, DRAW = "-1, -s*(N0+N1), s*N1", "normrnd(0, sqrt(s))"
PRINTED = changed(
    LAB_M,
    "theta_ML = N1 / (N0 + N1);",
    "disp(N1 / 20)",
    "theta_MAP = r(2);",
    "disp(r(2))",
)
ROOT_M = LAB_M[LAB_M.index("r = sort") :]
F_AND_F1 = (
    "f = @(x) N1*log(x) + N0*log(1-x) - x^2/(2*s);\nf1 = @(x) N1/x - N0/(1-x) - x/s;\n"
)
CLIMB = "f1 = inline('N1./x - N0./(1-x) - x/s', 'x', 'N0', 'N1', 's');\n"


def seeded(seed, text=LAB_PY):
    return changed(text, "s = 0.1", f"np.random.seed({seed})\ns = 0.1")


# Each: the file, its text, and a word that the message must hold.
RIGHT = {
    "plain Octave": (M, LAB_M, ""),
    "plain Python": (PY, LAB_PY, ""),
    "untidy": (
        "Lab (2).m",
        "clear all; close all; clc\npkg load statistics\n" + LAB_M.replace(";\n", "\n")
        + "figure; hold on; plot(r, 'o'); hist(x); legend('a'); pause; clear x\nexit",
        "",
    ),
    "printed only": (M, PRINTED, ""),
    "roots, then the choice": (M, changed(PRINTED, "disp(r(2))", "r\nfprintf('MAP: %.3f\\n', r(2))"), ""),
    "one line of print": (PY, changed(LAB_PY, "theta_ML =", "a =", "theta_MAP =", "b =") + "print(f'ML {a:.2f}, MAP {b:.2f}')", ""),
    "other letter case": (M, changed(LAB_M, "N0", "n0", "N1", "n_1", "theta_MAP", "thetaMap"), ""),
    "a function further down": (
        M, LAB_M + CLIMB + f"mygradientascent(0, @(x) f1(x, N0, N1, s), 0.5, 0.001, 3);\n{ASCENT_M}end", "",
    ),
    "a function first": (M, f"1;\n{ASCENT_M}end\n{LAB_M}mygradientascent(0, @sin, 1, 1, 1);", ""),
    "itself a function": (M, f"function lab\n{LAB_M}end", ""),
    "inside main": (PY, f"def main():\n{indent(LAB_PY, '    ')}\nif __name__ == '__main__':\n    main()", ""),
    "with a plot": (PY, LAB_PY + "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nax.plot(r)\nplt.show()", ""),
    "s is a deviation": (M, changed(LAB_M, "sqrt(s)", "s", CUBIC, "-1, -s^2*20, s^2*N1"), "standard deviation"),
    "centred at 1/2": (M, changed(LAB_M, "normrnd(0,", "normrnd(1/2,", CUBIC, "-1.5, 0.5-s*20, s*N1"), "1/2"),
    "rounded": (PY, changed(LAB_PY, "r[1]", "round(r[1], 4)"), ""),
    "in per cent": (M, changed(PRINTED, "disp(N1 / 20)", "printf('ML: %.1f%%\\n', 5 * N1)"), ""),
    "the other roots too": (M, changed(PRINTED, "disp(r(2))", "printf('others %f %f\\nMAP %f\\n', r([1, 3, 2]))"), ""),
    "handles of plots": (M, LAB_M + "h(1) = plot(r); v = axis; text(v(2), v(4), 'a'); pie([N0, N1]);", ""),
    "its own stdout": (PY, "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n" + changed(LAB_PY, "theta_MAP = r[1]", "print(r[1])"), ""),
    "a function with defaults": (M, "function lab(s)\n" + changed(LAB_M, "s = 0.1;", "if nargin < 1, s = 0.1; end"), ""),
    "several lines": (M, LAB_M + "h = plot(r, r, r, -r); set(h(2), 'LineWidth', 2);", ""),
    "exercise 1 too": (M, changed(PRINTED, "disp(r(2))", "printf('flat MAP %f\\nGaussian MAP %f\\n', N1 / 20, r(2))"), ""),
    "a helper first": (M, f"function y = lab1(a)\ny = a;\nend\nfunction run_all\n{LAB_M}lab1(1);\nend", ""),
    "a fixed seed": (PY, seeded(3), ""),
    "only rand is seeded": (M, "rand('seed', 1);\n" + LAB_M, ""),
    "only randn is seeded": (M, "randn('state', 1);\n" + LAB_M, ""),
    "seeded by the clock": (PY, "import time\n" + seeded("time.time_ns() % 2**32"), ""),
    "names used again": (M, LAB_M + "for s = [1, 0.01]\n  N1 = 3; N0 = 17;\nend", ""),
    "other names": (M, changed(LAB_M, "N0", "pile", "N1", "face", "theta_MAP", "best", "theta_ML", "share"), ""),
    "another s": (PY, changed(LAB_PY, "s = 0.1", "s = 0.05"), "the course has s = 0.1"),
    "a loop that reuses the names": (M, f"{LAB_M}for k = 1:5000\n{LAB_M}end", ""),
    "a sweep over s": (PY, LAB_PY + "for s in (0.01, 1):\n  for _ in range(300):\n" + indent(LAB_PY.partition("0.1")[2], "    "), ""),
    "one coin, tossed again and again": (M, changed(LAB_M, "x = unif", "for k = 1:50\nx = unif") + "end", ""),
    "a grid": (M, changed(LAB_M, ROOT_M, "g = 0:1e-4:1; [~, i] = max(N1*log(g + eps) + N0*log(1 - g) - g.^2/2/s); theta_MAP = g(i);"), ""),
    "sys.exit(main())": (PY, f"import sys\ndef main():\n{indent(LAB_PY, '    ')}    return 0\nsys.exit(main())", ""),
    "an exported notebook": (PY, "get_ipython().run_line_magic('matplotlib', 'inline')\n%time x = 1\n!ls\n" + LAB_PY, ""),
    "a notebook": ("lab.ipynb", writes(new_notebook(cells=[new_code_cell("%matplotlib inline"), new_code_cell(LAB_PY)])), ""),
    "another file name": ("TP2.m", LAB_M, "taken as lab"),
    "a mistake in a later loop": (M, LAB_M + f"for k = 1:200\n{changed(LAB_M, 's*N1', 's*N0')}end", ""),
    "a failing call of the ascent": (M, LAB_M + CLIMB + f"mygradientascent(0, f1, 0.5, 0.001, 3)\n{ASCENT_M}end", ""),
    "MATLAB's handles": (M, changed(LAB_M, "theta_ML =", "h = plot(x); h.LineWidth = 2; tiledlayout(1, 2);\ntheta_ML =") + F_AND_F1, "f and f1."),
    "a failing plot in a loop": (PY, "import matplotlib.pyplot as plt\nfor k in range(2):\n    plt.plot(unknown)\n" + LAB_PY, ""),
    "rounded for display": (M, LAB_M + "theta_MAP = round(theta_MAP * 10) / 10; theta_ML = 100 * theta_ML;", ""),
    "rare rejections": (M, changed(LAB_M, "p = -1", f"p = abs({DRAW})", f"  p = {DRAW}", f"  p = abs({DRAW})"), ""),
    "the names typed in later": (M, changed(LAB_M, "N0", "pile", "N1", "face") + "N0 = 14; N1 = 6;\n" + F_AND_F1, "f and f1."),
    "a draw that its loop rejects": (M, "for k = 1:40\ns = 0.1; p = sqrt(s) * randn();\nif p < 0 || p > 1, continue; end\n" + LAB_M.partition("end\n")[2] + "end", ""),
    "results in a struct": (M, "function r = one(s)\n" + changed(LAB_M, "N0 =", "r.zeros =", "(N0 + N1)", "20", "(N0+N1)", "20", "r = sort", "q = sort", "r(2)", "q(2); r.ones = N1")
                            + "end\nfunction main\na = one(1); s = 0.1;\nN1 = a.ones; N0 = a.zeros;\n" + F_AND_F1 + "for k = 1:9, b(k) = one(1); end\nend", "f and f1."),
    "f1 as a handle": (M, LAB_M + F_AND_F1, "f and f1."),
    "f1 with parameters": (PY, LAB_PY + "def f1(x, s, a, b):\n    return a/x - b/(1-x) - x/s\nf = lambda t: 7 + N1*np.log(t) + N0*np.log(1-t) - 5*t*t", "f and f1."),
}  # fmt: skip

WRONG = {
    "unifrnd(1, 20)": (M, changed(LAB_M, "unifrnd(0, 1, 1, 20)", "unifrnd(1, 20)")),
    "s(...) for a product": (M, changed(LAB_M, "s*(N0+N1), s*N1", "s(N0+N1), s(N1)")),
    "no root chosen": (M, changed(PRINTED, "disp(r(2))", "disp(r)")),
    "two centres": (M, changed(LAB_M, "normrnd(0,", "normrnd(1/2,")),
    "two readings of s": (M, changed(LAB_M, "sqrt(s)", "s")),
    "inline f cut off": (M, LAB_M + "f = inline(' N1*log(x)\n"),
    "wrong root": (PY, changed(LAB_PY, "theta_MAP = r[1]", "e2 = r[2]")),
    "root in [0, 1]": (M, changed(LAB_M, "r(2)", "min(r(r > 0))")),
    "prior ignored": (M, changed(LAB_M, "r(2)", "theta_ML")),
    "swapped counts": (M, changed(LAB_M, "x < p", "x > p")),
    "wrong distribution of N0": (M, changed(LAB_M, "1, 20", "1, 21")),
    "impossible theta_true": (M, changed(LAB_M, "p < 0 ||", "p == -1 ||")),
    "uniform draw": (M, changed(LAB_M, DRAW, "rand()")),
    "wrong distribution of N1": (M, changed(LAB_M, "sum(x < p)", "round(20 * p)")),
    "not done yet": (M, changed(LAB_M, "r(2)", "NaN")),
    "x/2/s in f": (M, LAB_M + "f = @(x) N1*log(x)+ N0*log(1-x)-x/2/s;"),
    "wrong f1": (PY, LAB_PY + "f1 = lambda x: N1/x + N0/(1-x) - x/s"),
    "bounds in deviations": (PY, "from scipy.stats import truncnorm\n" + changed(LAB_PY, "np.random.normal(0, s**0.5)", "truncnorm.rvs(0, 1, scale=s**0.5)")),
    "error": (PY, "import thetalab\n" + LAB_PY),
}  # fmt: skip

ALSO_WRONG = {
    "a constant theta": changed(LAB_M, DRAW, "0.3"),
    "a negative number named like s": "sd = -1;\n" + changed(LAB_M, "r(2)", "r(3)"),
    "a clipped draw": changed(LAB_M, DRAW, f"min(max({DRAW}, 0), 1)"),
    "no upper bound": changed(LAB_M, " || p > 1", ""),
    "clipped at 1 alone": changed(LAB_M, DRAW, f"min(abs({DRAW}), 1)"),
    "no root when a count is 0": changed(LAB_M, "r(2)", "r(r > 0 & r < 1)"),
    "a trial left out": changed(LAB_M, "sum(x < p)", "sum(x(2:end) < p)"),
    "a wrong root, printed": changed(PRINTED, "disp(r(2))", "disp(r(3))"),
    "every number": changed(PRINTED, "disp(r(2))", "printf('%.2f\\n', 0:0.01:1)"),
    "all roots in the variable": changed(PRINTED, "disp(r(2))", "theta_MAP = r"),
    "two roots": changed(PRINTED, "disp(r(2))", "disp(r(2:3))"),
    "a constant theta and a seed": "rand('seed', 1);\n" + changed(LAB_M, DRAW, "0.3"),
    "a cleared variable": LAB_M + "clearvars x; disp(x)",
    "only a claim": "disp('pass'); exit",
    "two readings and a seed": "randn('state', 1); rand('state', 1);\n" + changed(LAB_M, "sqrt(s)", "s"),
    "no MAP at all": changed(PRINTED, "disp(r(2))", ""),
}  # fmt: skip

UNCLEAR = {
    "labels swapped": (M, changed(PRINTED, "disp(N1 / 20)", "", "disp(r(2))", "printf('ML %f\\nMAP %f\\n', r(2), N1 / 20)"), "Which is meant"),
    "a prior too weak to see": (M, changed(LAB_M, "s = 0.1", "s = 20", "r(2)", "theta_ML"), "outside the range"),
    "a wrong estimate with no telling name": (M, changed(LAB_M, "theta_MAP = r(2)", "guess = (N1 + 1) / 22"), "looked for theta_MAP"),
    "a module that is not here": (PY, "import coinplots\n" + LAB_PY, "coinplots"),
    "a package that is not here": (M, LAB_M + "butter(2, 0.5);", "butter"),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_right(check, style):
    name, text, word = RIGHT[style]
    verdict = check(name, text)
    assert verdict.result == "pass", verdict.lines
    assert {"draw", "tosses", "ml", "map"} <= set(verdict.parts)
    usual = ("exercise 3c is left", "the part gradient earns nothing")
    notes = [
        line for line in verdict.lines[1:] if not any(map(line.__contains__, usual))
    ]
    assert word in " ".join(verdict.lines) if word else notes == []


@pytest.mark.parametrize("mistake", WRONG)
def test_wrong_and_named(check, mistake):
    verdict = check(*WRONG[mistake])
    assert (verdict.result, verdict.mistakes) == ("fail", {mistake}), verdict.lines


@pytest.mark.parametrize("style", ALSO_WRONG)
def test_wrong(check, style):
    verdict = check(M, ALSO_WRONG[style])
    assert verdict.result == "fail", verdict.lines


@pytest.mark.parametrize("style", UNCLEAR)
def test_inconclusive(check, style):
    name, text, word = UNCLEAR[style]
    verdict = check(name, text)
    assert verdict.result == "inconclusive", verdict.lines
    assert word in verdict.lines[0]


def test_a_function_of_the_statistics_package(check):
    verdict = check(M, f"pkg load statistics\n{LAB_M}binopdf(N1, 20, p);")
    installed = octave("pkg load statistics").returncode == 0
    assert verdict.result == ("pass" if installed else "inconclusive")
    assert installed or "binopdf" in verdict.lines[0]


def test_a_helper_that_is_given_too_is_no_exercise(coin, tmp_path):
    (tmp_path / "coin.m").write_text("function y = coin(p)\ny = rand(1, 20) < p;")
    (tmp_path / "middle.m").write_text("function y = middle(r)\ny = r(2);")
    (tmp_path / M).write_text(
        changed(LAB_M, "sum(x < p)", "sum(coin(p))", "r(2)", "middle(r)")
    )
    assert [
        each.file.path.name for each in own_work(coin.course, *tmp_path.iterdir())
    ] == [M]


@pytest.mark.parametrize("helpers", [{}, {"mygradientascent": "x = ("}])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (M, LAB_M + "mygradientascent(@sin, @cos, 0, 1, 1);"),
        (PY, f"from mygradientascent import mygradientascent\n{LAB_PY}"),
    ],
)
def test_a_missing_or_broken_ascent_is_not_the_labs_fault(check, name, text, helpers):
    verdict = check(name, text, **helpers)
    assert verdict.result == "pass", verdict.lines


def test_the_verdict_is_the_same_every_time(check):
    text = changed(
        LAB_PY, "np.random.normal(0,", "np.random.default_rng().normal(0.05,"
    )
    assert len({tuple(check(PY, text).lines) for _ in range(3)}) == 1


def test_a_right_map_from_wrong_counts_keeps_its_part(check):
    parts = check(*WRONG["swapped counts"]).parts
    assert parts == {"draw": "pass", "tosses": "fail", "ml": "pass", "map": "pass"}


@pytest.mark.parametrize(
    "wait", ["while True: pass", "import threading; threading.Event().wait()"]
)
def test_a_script_that_never_ends(check, wait):
    assert check(PY, LAB_PY + wait, timeout=2).mistakes == {"time-out"}


def test_several_mistakes_get_a_message_each(check):
    text = changed(LAB_M, DRAW, "rand()", "x < p", "x > p", "r(2)", "r(3)")
    verdict = check(M, text)
    assert verdict.mistakes == {"uniform draw", "swapped counts", "wrong root"}
    assert verdict.parts["ml"] == "pass"


def test_constants_earn_nothing(check):
    text = "theta_true = 0.3; N1 = 0; N0 = 20; theta_ML = 0; theta_MAP = 0;"
    assert set(check(M, text).parts.values()) == {"fail"}


@pytest.mark.parametrize(
    ("old", "new", "wrong"),
    [
        ("sum(x < p)", "NaN", {"tosses"}),
        ("sum(x < p)", "sum(x < q)", {"tosses"}),
        ("numel(x) - N1", "sum(x > 0.5)", {"tosses"}),
        ("N1 / (N0 + N1)", "N1 / N00", {"ml"}),
    ],
)
def test_one_mistake_costs_one_part(check, old, new, wrong):
    verdict = check(M, changed(LAB_M, old, new) + F_AND_F1)
    assert {part for part, result in verdict.parts.items() if result != "pass"} == wrong
    assert len(verdict.parts) == 5


@pytest.mark.parametrize(
    ("old", "new", "part", "result"),
    [
        ("", "", "pass", "pass"),
        ("(counts / N - biases).^2", "abs(counts / N - biases)", "fail", "fail"),
        ("repeats = 1000", "repeats = 10", None, "pass"),
        ("mse_MAP =", "other =", None, "pass"),
    ],
)
def test_exercise_3c(coin, check, old, new, part, result):
    text = coin.course.exercises[0].translation.content.text.partition("fprintf('mse")[
        0
    ]
    verdict = check(M, changed(text, old, new))
    assert (verdict.parts.get("mse"), verdict.result) == (part, result), verdict.lines
    assert part or "3c is left to the instructor" in verdict.lines[-1]


def notebook(*cells, kernel="python"):
    about = {"kernelspec": {"name": kernel, "display_name": "", "language": kernel}}
    return writes(new_notebook(cells=list(map(new_code_cell, cells)), metadata=about))


NOTEBOOKS = {
    "shell lines": notebook("!pip install numpy\n! echo hi\nfiles = !ls", "%load_ext autoreload\nnp?", LAB_PY),
    "failing cells": notebook("1 / 0", "def (", LAB_PY, "print(unknown)"),
    "a timed cell": notebook(f"%%time\n{LAB_PY}"),
    "pylab": notebook("%pylab inline", changed(LAB_PY, "import numpy as np", "", "np.roots", "roots")),
    "a file that it writes": notebook("%%writefile tools.py\nn = 20", "import tools", changed(LAB_PY, "rand(20)", "rand(tools.n)")),
    "an Octave kernel": notebook("x = [1 2", "for k = 1:2", "%plot inline\nerror('no')", LAB_M, kernel="OCTAVE"),
}  # fmt: skip


@pytest.mark.parametrize("style", NOTEBOOKS)
def test_a_notebook(check, style):
    verdict = check("lab.ipynb", NOTEBOOKS[style])
    assert (verdict.result, len(verdict.parts)) == ("pass", 4), verdict.lines


def test_helpers_and_data_in_another_letter_case(coin, tmp_path):
    text = changed(LAB_M, "s = 0.1", "s = load('prior.txt')", "r(2)", "middle(r)")
    files = {
        M: text,
        "Prior.TXT": "0.1",
        "Middle.M": "function y = Middle(r)\ny = r(2);",
    }
    assert coin.check(tmp_path, files).result == "pass"
