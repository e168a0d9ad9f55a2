"""`diverges_at` gives the first assignment that differs, or nothing."""

import pytest

OCTAVE = """function [y, n] = f(v, w)
  g = 9.81;
  n = numel(v);
  centred = v - mean(v);
  total = 0;
  for k = 1:n
    total = total + w * centred(k)^2;
  end
  s.root = sqrt(total / n + 1);
  y = scaled(s.root + 2) * g;
end
function z = scaled(x)
  half = x / 2;
  z = half + 0.3;
end
"""
PYTHON = """import numpy as np
G = 9.81
def f(v, w):
    n = len(v)
    c = v - v.mean()
    total = 0
    for k in range(n):
        total += w * c[k] ** 2
    s = {}
    s['root'] = np.sqrt(total / n + 1)
    return scaled(s['root'] + 2) * G, n
def scaled(x):
    half = x / 2
    return half + 0.3
"""


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("9.81", "9.18", (2, 2)),
        ("v - v.mean()", "v - 1.1 * v.mean()", (4, 5)),
        ("w * c", "w * w * c", (7, 8)),
        ("/ n + 1", "/ n + 2", (9, 10)),
        ("x / 2", "x / 3", (13, 13)),
        ("+ 0.3", "- 0.3", (14, 14)),
        ("* G", "/ G", (10, 11)),
        ("+ 2)", "+ 3)", None),  # the helper differs, but is not at fault
    ],
)
def test_a_planted_typo(files, old, new, lines):
    found = files(
        {"f.m": OCTAVE, "f.py": PYTHON.replace(old, new)}, "v[n]", "w 2..3", cases=10
    )
    assert (found.result, found.mistake) == ("differ", None)
    assert found.diverges_at == (
        [f"f.m:{lines[0]}", f"f.py:{lines[1]}"] if lines else []
    )


def test_both_values_are_those_of_the_case_that_is_shown(ported):
    found = ported("h = x / 2; y = h^2", "h = x / 4\nreturn h**2", "x 1..9")
    [difference] = found.differences
    assert difference["case"] == "x = 1"
    assert difference["diverging_values"] == {"octave": "h = 0.5", "python": "h = 0.25"}


def test_a_value_that_differs_by_design_is_not_blamed(ported):
    found = ported(
        "a = x; c = cosd(a);\ny = 2 * c",
        "a = math.radians(x)\nc = math.cos(a)\nreturn 3 * c",
        "x 1..80",
    )
    assert found.diverges_at == ["f.m:3", "f.py:6"]


def test_a_fault_in_a_step_with_no_counterpart_is_not_blamed_on_a_later_one(ported):
    found = ported(
        "y = (x + 1) * (x + 2)", "t = x * x + 3.1 * x\ny = t + 2\nreturn y", "x 1..9"
    )
    assert (found.result, found.diverges_at) == ("differ", [])
