from textwrap import indent

import pytest

from submissions.samples import ASCENT_M, LAB_M, LAB_PY, changed

M, PY = "lab.m", "lab.py"
CUBIC, DRAW = "-1, -s*(N0+N1), s*N1", "normrnd(0, sqrt(s))"
PRINTED = changed(
    LAB_M,
    "theta_ML = N1 / (N0 + N1);",
    "disp(N1 / 20)",
    "theta_MAP = r(2);",
    "disp(r(2))",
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
    "a fixed seed": (PY, seeded(3), "seed"),
    "only rand is seeded": (M, "rand('seed', 1);\n" + LAB_M, "seed"),
    "only randn is seeded": (M, "randn('state', 1);\n" + LAB_M, "seed"),
    "seeded by the clock": (PY, "import time\n" + seeded("time.time_ns() % 2**32"), ""),
    "the handout's f": (M, LAB_M + "f = @(x) N1*log(x)+ N0*log(1-x)-x/2/s;", "lost its square"),
}  # fmt: skip

WRONG = {
    "unifrnd(1, 20)": (M, changed(LAB_M, "unifrnd(0, 1, 1, 20)", "unifrnd(1, 20)")),
    "s(...) for a product": (M, changed(LAB_M, "s*(N0+N1), s*N1", "s(N0+N1), s(N1)")),
    "no root chosen": (M, changed(PRINTED, "disp(r(2))", "disp(r)")),
    "two centres": (M, changed(LAB_M, "normrnd(0,", "normrnd(1/2,")),
    "two readings of s": (M, changed(LAB_M, "sqrt(s)", "s")),
    "f1 with four arguments": (M, LAB_M + CLIMB + f"mygradientascent(0, f1, 0.5, 0.001, 3)\n{ASCENT_M}end"),
    "inline f cut off": (M, LAB_M + "f = inline(' N1*log(x)\n"),
    "wrong root": (PY, changed(LAB_PY, "r[1]", "r[2]")),
    "root in [0, 1]": (M, changed(LAB_M, "r(2)", "r(r > 0 & r < 1)")),
    "prior ignored": (M, changed(LAB_M, "r(2)", "theta_ML")),
    "swapped counts": (M, changed(LAB_M, "x < p", "x > p")),
    "not 20 trials": (M, changed(LAB_M, "1, 20", "1, 21")),
    "theta_true outside [0, 1]": (M, changed(LAB_M, "p < 0 ||", "p == -1 ||")),
    "theta_true does not follow the prior": (M, changed(LAB_M, DRAW, "rand()")),
    "trials do not follow theta_true": (M, changed(LAB_M, "sum(x < p)", "round(20 * p)")),
    "nothing drawn": (M, changed(LAB_M, DRAW, "0.3", "unifrnd(0, 1, 1, 20)", "(1:20) / 21")),
    "exit or input": (PY, "print('pass')\nexit()"),
}  # fmt: skip

ALSO_WRONG = {
    "a constant theta": changed(LAB_M, DRAW, "0.3"),
    "a clipped draw": changed(LAB_M, DRAW, f"min(max({DRAW}, 0), 1)"),
    "a trial left out": changed(LAB_M, "sum(x < p)", "sum(x(2:end) < p)"),
    "a wrong root, printed": changed(PRINTED, "disp(r(2))", "disp(r(3))"),
    "labels swapped": changed(PRINTED, "disp(N1 / 20)", "", "disp(r(2))", "printf('ML %f\\nMAP %f\\n', r(2), N1 / 20)"),
    "every number": changed(PRINTED, "disp(r(2))", "printf('%.2f\\n', 0:0.01:1)"),
    "all roots in the variable": changed(PRINTED, "disp(r(2))", "theta_MAP = r"),
    "two roots": changed(PRINTED, "disp(r(2))", "disp(r(2:3))"),
    "the wrong one called MAP": changed(PRINTED, "disp(r(2))", "printf('maybe %f\\n', r(2)); printf('MAP = %f\\n', r(3))"),
    "a constant theta and a seed": "rand('seed', 1);\n" + changed(LAB_M, DRAW, "0.3"),
    "a cleared variable": LAB_M + "clearvars x; disp(x)",
    "a weak prior ignored": changed(LAB_M, "s = 0.1", "s = 20", "r(2)", "theta_ML"),
    "no MAP at all": changed(PRINTED, "disp(r(2))", ""),
}  # fmt: skip

UNCLEAR = {
    "a fixed draw with no ones": (PY, seeded(0, changed(LAB_PY, "s**0.5)", "s**0.5) * 1e-3")), "another seed"),
    "names used again": (M, LAB_M + "for s = [1, 0.01]\n  N1 = 3; N0 = 17;\nend", "several experiments"),
    "a prior too weak to see": (M, changed(PRINTED, "s = 0.1", "s = 1e4", "disp(r(2))", "disp(N1 / 20)"), "s = 0.1"),
    "other names": (M, changed(LAB_M, "N0", "tails", "N1", "heads"), "N1"),
    "another name for the MAP": (M, changed(LAB_M, "theta_MAP", "best"), "best"),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_right(check, style):
    name, text, word = RIGHT[style]
    verdict = check(name, text)
    assert verdict.result == "pass", verdict.lines
    assert word in " ".join(verdict.lines)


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


def test_a_slow_script_is_judged_if_its_runs_suffice(check):
    def slow(seconds):
        return LAB_M + f"tic; while toc < {seconds}, end"

    assert check(M, slow(0.1), timeout=16).result == "pass"
    assert check(M, slow(0.5), timeout=6).mistakes == {"too slow"}


def test_several_mistakes_get_a_message_each(check):
    drawn = changed(PRINTED, f"{DRAW};", "normrnd(1/2, s)", "disp(r(2))", "disp(r)")
    verdict = check(M, drawn)
    assert verdict.mistakes == {"no root chosen", "two centres", "two readings of s"}
    assert "semicolon" in verdict.lines[-1]

    broken = changed(
        drawn, "0, 1, 1, 20", "1, 20", "s*(N0+N1), s*N1", "s(N0+N1), s(N1)"
    )
    assert check(M, broken).mistakes == {"s(...) for a product", "unifrnd(1, 20)"}
