import sys

import pytest
from pytest import approx

from support import ROOT, octave, run, strict_json, thetalab


def as_json(words):
    done = thetalab(*words.split(), "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return strict_json(done.stdout)


def test_lab():
    both = as_json("lab --seed 0 --s 0.1")
    assert both["octave"]["N1"] == both["python"]["N1"] == 7
    assert as_json("lab --seed 31")["octave"]["theta_ascent"] is None
    assert thetalab("lab").stdout.count("theta_MAP    = 0.445042") == 2


def test_risk_is_borne_out_by_the_repetition():
    report = as_json(
        "risk --s 0.1 --s 1e12 --s inf --trials 5 --trials 20 --true-s 0.01 --true-mu 0.5"
    )
    assert len(report["settings"]) == 6
    for row in report["settings"]:
        for name, exact in row["exact"].items():
            assert row["simulated"][name] == approx(
                exact, abs=5 * row["standard_error"][name]
            )
    assert "41.7%" in thetalab("risk").stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--gamma 0.01", {"outcome": "converged", "converged_at": 7, "left_at": None}),
        ("--n 3", {"outcome": "on_its_way"}),
        ("--N0 9999999 --N1 1 --x0 9e-7 --gamma 0", {"outcome": "on_its_way"}),
        ("--n 0", {"outcome": "on_its_way"}),
        ("--gamma 0.017 --x0 0.3 --n 50", {"outcome": "on_its_way"}),
        ("--gamma 0.0175 --x0 0.28 --n 20", {"outcome": "oscillating"}),
        (
            "--gamma 0.01 --x0 0.05",
            {"outcome": "other_root", "left_at": 1, "last_iterate": approx(1.890168)},
        ),
        (
            "--gamma 0.01 --x0 0.95",
            {"outcome": "other_root", "last_iterate": approx(-1.163090)},
        ),
        ("--gamma 0.01 --x0 0.05 --n 2", {"outcome": "unsettled"}),
        ("--gamma 1", {"outcome": "diverged", "left_at": 1}),
        ("--x0 0", {"outcome": "diverged"}),
        ("--N0 20 --N1 0", {"outcome": "other_root", "max_stable_step": 0}),
        ("--N0 20 --N1 0 --s inf", {"outcome": "diverged"}),
        ("--N0 0 --N1 20 --s 0.05", {"outcome": "converged"}),
    ],
)
def test_ascent(words, expected):
    report = as_json(f"ascent {words}")
    assert {name: report[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("words", "lms"),
    [
        ("bernoulli 1 0 0 --N0 12 --N1 5", 0.29060069418375084),
        ("bernoulli 1 --s inf", 2 / 3),
        ("beta_binomial 437 980", 438 / 982),
        ("beta_geometric 3 --a 2", 0.5),
        ("dirichlet_multinomial 1 5 --alpha 1 --alpha 3", [0.2, 0.8]),
        ("gamma_poisson 6 2 2 1 --shape 10 --rate 2", 3.5),
        ("gamma_exponential --shape 3 --rate 2", 1.5),
        ("gaussian_gaussian -3 -1e0 --prior-mean -5", -3),
        ("uniform_uniform 0.5", 0.7213475204444817),
    ],
)
def test_estimate_and_its_two_calls(words, lms, tmp_path):
    report = as_json(f"estimate {words}")
    assert report["lms"] == approx(lms)

    field = "[2]" if "bernoulli" in words else ".lms"
    code = f"from thetalab import *; import numpy; print(*numpy.ravel({report['calls']['python']}{field}))"
    in_python = run([sys.executable, "-c", code])
    in_octave = octave(
        f"disp({report['calls']['octave']}{field.replace('[2]', '(3)')})",
        ROOT / "octave",
    )
    for done in (in_python, in_octave):
        assert list(map(float, done.stdout.split())) == approx(
            lms if isinstance(lms, list) else [lms], abs=1e-4
        )

    assert (
        thetalab("estimate", *words.split(), "--plot", tmp_path / "p.svg").returncode
        == 0
    )
    assert "posterior" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lab --s -1", "not -1"),
        ("lab --mu nan", "mu must be"),
        ("risk --trials 10001", "10000"),
        ("risk --true-s 0", "true_s must be"),
        ("risk --plot risk.txt", ".png"),
        ("ascent --N0 1.5", "not 1.5"),
        ("ascent --gamma -1", "not -1"),
        ("ascent --N0 0 --N1 0 --s inf", "no MAP"),
        ("estimate bernoulli 1 2", "not 2 (at position 2)"),
        ("estimate gamma_poisson 1 -2", "not -2 (at position 2)"),
        ("estimate beta_geometric 0", "not 0"),
        ("estimate gaussian_gaussian 1,5", "1,5"),
        ("estimate dirichlet_multinomial 1 2 --alpha 1 2", "repeat"),
        ("estimate gamma_poisson 1 --scale 2", "No such option"),
        ("show theta", "theta_map"),
    ],
)
def test_bad_input_names_its_cause(words, cause):
    done = thetalab(*words.split())
    assert done.returncode == 2
    assert cause in done.stderr


def test_show():
    shown = thetalab("show", "simulate").stdout
    assert any(
        "function experiment" in line and "def simulate" in line
        for line in shown.splitlines()
    )
    assert "def prior_quantile" in shown
    assert "%!" not in shown


def test_help_imports_nothing_heavy():
    done = run([sys.executable, "-X", "importtime", "-m", "thetalab_harness", "--help"])
    assert "verify" in done.stdout
    assert not {"numpy", "rich", "flint"} & set(done.stderr.split())
