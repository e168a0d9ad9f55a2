"""What instructors really do to their copy must leave `verify` green, and truthful."""

import shutil

import pytest

from submissions.samples import ASCENT_M, ASCENT_PY
from support import strict_json, thetalab

SIDES = ("octave", "python")
TRANSLATION = {
    "theta_true   =": "θ réel :",
    "theta_ML     =": "vraisemblance :",
    "theta_MAP    =": "a posteriori :",
    "The ascent reached theta_MAP.": "La montée a atteint le MAP.",
    "The ascent did not reach theta_MAP.": "Échec.",
    "Its steps are too long: the limit is": "Pas trop longs, la limite est",
    "Take x0": "Prenez x0",
}


def translate(copy):
    for side in SIDES:
        for english, french in TRANSLATION.items():
            copy.edit(side, "lab", english, french)


def append(copy, *texts):
    for side, name, text in zip(SIDES, ("lab.m", "lab.py"), texts, strict=True):
        with (copy.folder(side) / name).open("a") as script:
            script.write(text)


def test_the_handouts_ascent_passes(copy):
    (copy.folder("octave") / "mygradientascent.m").write_text(ASCENT_M)
    (copy.folder("python") / "mygradientascent.py").write_text(ASCENT_PY)
    assert copy.faults() == []


def test_everyday_edits_stay_green(copy):
    translate(copy)
    copy.edit(
        "octave",
        "lab",
        "N = 20;  % the number of trials\ns = 0.1;",
        "N = 20; s = ...\n 0.1;",
    )
    copy.edit("python", "lab", "s = 0.1", "s: float = 0.1")
    copy.edit(
        "python",
        "lab",
        "seed = 42  # picks the experiment\nN = 20",
        "é, (seed, N) = 'é', (42, 20)",
    )
    copy.edit("octave", "lab", "addpath", "clear all; close all; clc\naddpath")
    append(
        copy,
        "t = linspace(0.01, 0.99); figure; plot(t, f(t)); hold on; title('f'); print -dpng f.png",
        "import matplotlib.pyplot as plt\nt = np.linspace(0.01, 0.99)\nplt.plot(t, f(t)); plt.show()",
    )
    for side, name in zip(SIDES, ("theta_map.m", "estimators.py"), strict=True):
        original = copy.folder(side) / name
        shutil.copy(original, original.with_stem(f"{original.stem} copy"))
        original.with_name(f"._{name}").write_bytes(b"\0\5\26\7Mac OS X")
    assert copy.faults("lab", "theta_map", "inventory", cases=1) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1e-6", "= 1e-3"),
        ("gamma >= gamma_limit", "gamma < gamma_limit"),
        ("gamma_safe = 1 /", "gamma_safe = 5 /"),
    ],
)
def test_a_translation_turns_no_check_off(copy, old, new):
    translate(copy)
    for side in SIDES:
        copy.edit(side, "lab", old, new)
    assert copy.verify("lab", cases=1).checks[0].blame == list(SIDES)


def test_an_added_section_may_reuse_a_parameter(copy):
    append(copy, "for n = [1, 10]\n s = n;\nend", "for n in [1, 10]:\n s = n")
    assert copy.faults("lab", cases=1) == []


def test_advice_may_come_in_any_order_and_with_a_decimal_comma(copy):
    copy.edit(
        "octave",
        "lab",
        "Take x0 = %g, gamma = %.3g and n = %.0f.\\n', x0_safe, gamma_safe, n_safe",
        "%.0f pas de %.3g depuis 0,5.\\n', n_safe, gamma_safe",
    )
    copy.edit(
        "python",
        "lab",
        "Take x0 = {x0_safe:g}, gamma = {gamma_safe:.3g} and n = {n_safe:.0f}",
        "{n_safe:.0f} pas de {gamma_safe:.3g} depuis 0,5",
    )
    assert copy.faults("lab") == []


def test_an_added_section_is_named_as_compared_between_the_twins_only(copy):
    append(
        copy,
        "fprintf('Laplace: %.4f\\n', (N1 + 1) / (N + 2));",
        "print(f'Laplace: {(N1 + 1) / (N + 2):.4f}')",
    )
    report = copy.verify("lab", cases=1)
    assert report.passed
    assert (
        "only between the two languages: the lab's wording; the lab's line 'Laplace: #'."
        in report.summary()[1]
    )

    copy.edit("python", "lab", "(N + 2)", "(N + 3)")
    assert "Laplace" in copy.faults("lab", cases=1)[0].summary


def textbook_map(copy, square=""):
    (copy.folder("octave") / "theta_map.m").write_text(
        f"function theta = theta_map(N0, N1, s, mu)\n{square and 's = s^2;'}\n"
        "r = sort(roots([1, -(1 + mu), mu - s * (N0 + N1), s * N1]));\ntheta = r(2);\n"
    )
    text = copy.definition("python", "theta_map").text
    plain = "def theta_map(a, b, s, mu):\n    return sorted(np.roots([1, -(1 + mu), mu - s * (a + b), s * b]))[1]\n"
    copy.edit("python", "theta_map", text, plain)


def test_a_textbook_map_passes_in_the_classroom_and_the_strict_run_says_so(copy):
    textbook_map(copy)
    assert thetalab("verify", "--classroom", cwd=copy.root).returncode == 0
    strict = thetalab("verify", "--only", "theta_map", cwd=copy.root)
    assert strict.returncode == 1
    assert "fails only on what --classroom leaves out" in strict.stdout


def test_the_classroom_still_fails_wrong_mathematics(copy):
    textbook_map(copy, square="yes")
    only = ("verify", "--only", "theta_map", "--json")
    [check] = strict_json(thetalab(*only, "--classroom", cwd=copy.root).stdout)[
        "checks"
    ]
    assert (check["blame"], check["faults"][0]["mistake"]) == (["octave"], "s squared")
    assert not strict_json(thetalab(*only, cwd=copy.root).stdout)["passes_classroom"]
