"""What does not bear on the answer never changes a mark."""

import random
import re

import pytest

from submissions.samples import LAB_M, LAB_PY, changed

LABS = {
    "lab.m": LAB_M + "f = @(t) N1*log(t) + N0*log(1 - t) - t^2/(2*s);\nf1 = @(t) N1/t - N0/(1 - t) - t/s;\n",
    "lab.py": LAB_PY + "f = lambda t: N1*np.log(t) + N0*np.log(1 - t) - t*t/(2*s)\nf1 = lambda t: N1/t - N0/(1 - t) - t/s\n",
}  # fmt: skip
MISTAKES = {
    "": ("", ""),
    "tosses": ("< p)", "> p)"),
    "ml": ("theta_ML = N1", "theta_ML = N0"),
    "map": ("s*N1]", "s*N0]"),
    "gradient": ("- t/s", "+ t/s"),
}
UNRELATED = {
    "lab.m": ["a = 1; b = 2;", "noise = rand();", "k = randi(20); half = k / 2;", "for j = 1:5, z(j) = rand(); end",
              "disp('ML and MAP')", "figure; h = plot(1:3); h.LineWidth = 2;"],
    "lab.py": ["a, b = 1, 2", "noise = np.random.rand()", "k = np.random.randint(20); half = k / 2", "z = [np.random.rand() for j in range(5)]",
               "print('ML and MAP')", "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()"],
}  # fmt: skip
RESPELLINGS = [
    ("1 - t", "-t + 1"),
    ("s*N1", "N1*s"),
    ("(2*s)", "s/2"),
    ("p > 1", "1 < p"),
]


def rewritten(name, text, rng):
    for old, new in rng.sample(RESPELLINGS, 2):
        text = text.replace(old, new)
    for old in ("p", "x", "r", "t"):
        if rng.random() < 0.7:
            text = re.sub(rf"\b{old}\b", old + rng.choice(["_tmp", "Wert", "2"]), text)
    lines = text.split("\n")
    for statement in rng.sample(UNRELATED[name], 3):
        places = [
            k for k, line in enumerate(lines) if k and not line.startswith((" ", "end"))
        ]
        lines.insert(rng.choice(places), statement)
    return "\n".join(lines)


@pytest.mark.parametrize("name", LABS)
@pytest.mark.parametrize("part", MISTAKES)
@pytest.mark.parametrize("seed", range(2))
def test_a_harmless_rewrite_changes_no_mark(check, name, part, seed):
    rng = random.Random(f"{name} {part} {seed}")
    text = rewritten(name, changed(LABS[name], *MISTAKES[part]), rng)
    right = dict.fromkeys(("draw", "tosses", "ml", "map", "gradient"), "pass")
    assert check(name, text).parts == right | ({part: "fail"} if part else {}), text
