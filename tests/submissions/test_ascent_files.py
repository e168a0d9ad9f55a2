import pytest

from submissions.samples import ASCENT_M, ASCENT_PY, changed
from support import ROOT, strict_json, thetalab

M, PY = "mygradientascent.m", "mygradientascent.py"
STEP = "x + gamma * f1(x)"

RIGHT = {
    "no closing end": (M, ASCENT_M),
    "other arithmetic": (M, changed(ASCENT_M, STEP, "gamma * (x / gamma + feval(f1, x))")),
    "missing semicolons": (M, ASCENT_M.replace(";", "")),
    "extra outputs and plots": (M, changed(ASCENT_M, "function x", "function [x, y]") + "y = 1; figure; plot(x); pause\nend"),
    "an odd name": ("MyGradientAscent (1).M", changed(ASCENT_M, "mygradientascent", "MyGradientAscent")),
    "commands around it": (M, f"clear all; clc\n{ASCENT_M}end\nmygradientascent(0, @sin, 1, 1, input('n'))"),
    "a subfunction": (M, changed(ASCENT_M, STEP, "up(x, gamma, f1)") + f"function y = up(x, gamma, f1)\ny = {STEP};"),
    "a history": (M, changed(ASCENT_M, f"x = {STEP}", "x(end+1) = x(end) + gamma * f1(x(end))") + "x = x(end);\nendfunction"),
    "recursive": (M, ASCENT_M.split("for")[0] + "if n > 0\nx = mygradientascent(f, f1, x + gamma * f1(x), gamma, n - 1);\nend"),
    "a list": (PY, changed(ASCENT_PY, "return x", "return [x, [x0]]")),
    "a question before the def": (PY, "n = int(input('n'))\nsteps = range(n)\n" + ASCENT_PY),
    "other names": ("montee.m", changed(ASCENT_M, "mygradientascent", "montee")),
    "after a lab that binds its names": ("climb.py", "f1 = undefined\n" + ASCENT_PY),
    "plain Python": (PY, ASCENT_PY),
    "a tuple": (PY, changed(ASCENT_PY, "return x", "return x, [x0]")),
    "a demonstration": (
        PY, ASCENT_PY + "import matplotlib\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\nplt.plot([1]); plt.show()\ninput()",
    ),
}  # fmt: skip

WRONG = {
    "descent for ascent": (M, changed(ASCENT_M, "x + gamma", "x - gamma")),
    "one step too many": (M, changed(ASCENT_M, "1:n", "0:n")),
    "one step too few": (PY, changed(ASCENT_PY, "range(n)", "range(1, n)")),
    "no step": (M, changed(ASCENT_M, "  x = x +", "  y = x +")),
    "one step only": (M, changed(ASCENT_M, STEP, "x0 + gamma * f1(x0)")),
    "gradient at x0": (PY, changed(ASCENT_PY, "f1(x)", "f1(x0)")),
    "gamma ignored": (M, changed(ASCENT_M, "gamma * ", "")),
    "f for f1": (M, changed(ASCENT_M, "f1(x)", "f(x)")),
    "f(x) for x": (PY, changed(ASCENT_PY, "return x", "return f(x)")),
    "clipped ascent": (M, changed(ASCENT_M, STEP, f"min(max({STEP}, 0), 1)")),
    "shrinking steps": (M, changed(ASCENT_M, "gamma *", "gamma / k *")),
    "f1 called with the data": (M, changed(ASCENT_M, "f1(x)", "f1(x, N0, N1, s)")),
    "wrong result": (PY, changed(ASCENT_PY, "        x =", "        if abs(f1(x)) < 1e-8: break\n        x =")),
    "wrong form of result": (M, changed(ASCENT_M, f"x = {STEP}", "x(k+1) = x(k) + gamma * f1(x(k))")),
    "no output": (M, changed(ASCENT_M, "function x =", "function")),
    "exit or input": (M, changed(ASCENT_M, "x = x0;", "disp('pass'); exit(0)")),
    "crash": (PY, "import os\nprint('pass', flush=True)\nos._exit(0)"),
    "error": (M, changed(ASCENT_M, "x = x0;", "x = x0 +* 2;")),
    "flood of output": (PY, changed(ASCENT_PY, "x = x0", "while True: print('x' * 9999)")),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_right(check, style):
    verdict = check(*RIGHT[style])
    assert (verdict.result, verdict.lines[0]) == ("pass", "Right on all 90 calls.")


@pytest.mark.parametrize("mistake", WRONG)
def test_wrong(check, mistake):
    verdict = check(*WRONG[mistake])
    assert (verdict.result, verdict.mistakes) == ("fail", {mistake}), verdict.lines


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
@pytest.mark.parametrize(
    ("name", "text"), [(M, f"% été\n{ASCENT_M}"), (PY, f"# été\n{ASCENT_PY}")]
)
def test_as_windows_saves_it(check, name, text, encoding):
    assert check(name, text.replace("\n", "\r\n"), encoding=encoding).result == "pass"


def test_what_cannot_be_read_is_named(check):
    assert check("lab.m", "\n").lines == ["The file is empty."]
    assert "UTF-16" in check(M, ASCENT_M, encoding="utf-16").lines[0]


def test_helpers_beside_it(check):
    helper = f"function y = up(x, gamma, f1)\ny = {STEP};"
    assert (
        check(M, changed(ASCENT_M, STEP, "up(x, gamma, f1)"), up=helper).result
        == "pass"
    )
    text = "from tools import up\n" + changed(ASCENT_PY, STEP, "up(x, gamma, f1)")
    assert (
        check(PY, text, tools=f"def up(x, gamma, f1): return {STEP}").result == "pass"
    )


def test_helpers_in_a_folder_below(check, tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/steps.py").write_text(f"def up(x, gamma, f1): return {STEP}")
    text = "from tools.steps import up\n" + changed(ASCENT_PY, STEP, "up(x, gamma, f1)")
    assert check(PY, text).result == "pass"


def test_a_failure_shows_the_smallest_call(check):
    [line] = check(*WRONG["descent for ascent"]).lines
    assert "1, 1, 1) should give 5, but gives -3 (line 4, " in line
    assert "Hint: This is a descent." in line


def test_an_error_gives_its_line(check):
    assert "line 2" in check(*WRONG["error"]).lines[0]


def test_clear_all_inside_the_function_is_the_error_that_it_really_is(check):
    assert (
        "'x0' undefined"
        in check(M, changed(ASCENT_M, "x = x0", "clear all; x = x0")).lines[0]
    )


def test_an_endless_loop(check):
    assert check(
        M, changed(ASCENT_M, "for k = 1:n", "while n"), timeout=2
    ).mistakes == {"time-out"}


def test_the_command(tmp_path):
    (wrong := tmp_path / M).write_text(WRONG["no step"][1])
    ours = ROOT / "octave" / M
    assert thetalab("check", ours).returncode == 0
    done = thetalab("check", ours, wrong, "--json")
    report = strict_json(done.stdout)
    assert (done.returncode, [file["passed"] for file in report["files"]]) == (
        1,
        [True, False],
    )
    refused = thetalab("check", ROOT / "README.md")
    assert refused.returncode == 2
    assert "README.md" in refused.stderr
