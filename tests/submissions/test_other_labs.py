"""A course with two functions, and a script whose parts build on each other."""

import pytest

from submissions.samples import changed

SMOOTH = "function y = smooth(x, w)\nfor k = 1:numel(x) - w + 1\n  y(k) = mean(x(k:k + w - 1));\nend\n"
LINEFIT = """import numpy as np
def linefit(x, y):
    x -= (centre := x.mean())
    slope = x @ y / (x @ x)
    return slope, y.mean() - slope * centre
print(linefit(np.arange(3.0), np.arange(3.0)), np.polyfit([0, 1], [0, 1], 1))
"""
SENSOR = """import numpy as np
n = 10
level = 2
noise = 0.5
x = []
m = 0
for k in range(n):
    x.append(np.random.normal(level, noise))
    m += x[k] / n
v = np.var(x, ddof=1)
width = 3.92 * (v / n) ** 0.5
"""

# Each: the file, its text, the parts that are not right, and words of the message.
ANSWERS = {
    "a row for a column": ("smooth.m", SMOOTH, {}, "Right on all 160 calls"),
    "a window too few": ("smooth.m", changed(SMOOTH, "w + 1", "w"), {"smooth": "fail"}, "smooth("),
    "a demonstration": ("linefit.py", LINEFIT, {}, "Right"),
    "outputs swapped": ("linefit.py", changed(LINEFIT, "slope, y.mean() - slope * centre", "y.mean() - slope * centre, slope"), {"linefit": "fail"}, "as output"),
    "a forbidden function": ("linefit.py", changed(LINEFIT, "def linefit", "from numpy import polyfit as p\ndef linefit", "    slope =", "    p([0, 1], [0, 1], 1)\n    slope ="), {"linefit": "fail"}, "uses polyfit"),
    "sums in the loop that draws": ("sensor.py", SENSOR, {}, "Right: readings, summary, interval"),
    "a counter named like a given": ("sensor.py", changed(SENSOR, "for k in range(n)", "for n in range(1, n + 1)", "x[k] / n", "x[-1]", "v =", "m /= n\nv ="), {}, "Right"),
    "a change after it is printed": ("sensor.py", SENSOR + "print(width)\nwidth = width / 2", {}, "Right"),
    "a later experiment": ("sensor.py", SENSOR + "n = 1000\nx = np.ones(n)\nm = v = width = x.sum()", {}, "Right"),
    "a variance for a deviation": ("sensor.py", changed(SENSOR, "level, noise", "level, noise**2"), {"readings": "fail"}, "wrong distribution"),
    "a known mistake": ("sensor.py", changed(SENSOR, ", ddof=1", ""), {"summary": "fail"}, "Hint: This variance is biased"),
    "a right width beside a wrong variance": ("sensor.py", changed(SENSOR, "np.var(x, ddof=1)", "np.std(x)", "(v / n)", "(np.var(x, ddof=1) / n)"), {"summary": "fail"}, "line 10"),
    "a number typed in": ("sensor.py", changed(SENSOR, "(v / n)", "(v / 10)"), {"interval": "fail"}, "With v = "),
    "a step too many": ("sensor.py", SENSOR + "width = width / 2", {"interval": "fail"}, "line 12"),
    "another name": ("sensor.py", changed(SENSOR, "width", "spanne"), {}, "Right"),
    "another name, and wrong": ("sensor.py", changed(SENSOR, "width = 3.92", "spanne = 2"), {"interval": "inconclusive"}, "looked for width"),
    "left out": ("sensor.py", SENSOR.partition("width")[0], {"interval": "fail"}, "can be width"),
}  # fmt: skip


@pytest.mark.parametrize("answer", ANSWERS)
def test_an_answer(measure, tmp_path, answer):
    name, text, wrong, words = ANSWERS[answer]
    verdict = measure.check(tmp_path, {name: text})
    assert verdict.parts
    assert {p: said for p, said in verdict.parts.items() if said != "pass"} == wrong, (
        verdict.lines
    )
    assert words in verdict.lines[0]
