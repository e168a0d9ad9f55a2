import sys

import pytest

from support import ROOT, octave, run, run_lab

FUNCTIONS = sorted({path.stem for path in (ROOT / "octave").glob("*.m")} - {"lab"})


@pytest.mark.parametrize("name", FUNCTIONS)
def test_blocks_and_help(name):
    # `test` exits 0 whatever happens, so its counts are what we judge.
    done = octave(
        f"[passed, total] = test('{name}', 'quiet', stdout); help {name}; "
        "exit(double(total == 0 || passed < total))",
        cwd=ROOT / "octave",
    )
    assert done.returncode == 0, done.stdout
    assert f"Example: {name}(" in done.stdout


def test_the_two_labs_print_the_same_from_anywhere(tmp_path):
    stale = "seed = 1; N = 3; N1 = 99; mu = 1; "
    in_octave = octave(
        stale + "source(getenv('LAB'))", tmp_path, LAB=ROOT / "octave/lab.m"
    )
    in_python = run([sys.executable, "-m", "thetalab.lab"], tmp_path)
    assert in_octave.stdout == in_python.stdout
    assert "theta_true   = 0.288517" in in_octave.stdout


def test_the_lab_explains_an_ascent_that_leaves(twin):
    outcome = run_lab(twin, seed=31.0)
    assert outcome.outputs[0]["N1"] == 0
    assert "did not reach" in outcome.printed
    assert "end point" in outcome.printed
    assert "theta_ascent" not in outcome.printed


def test_each_run_of_the_lab_gets_its_own_parameters(twin):
    for seed, ones in ((42.0, 10), (0.0, 7), (42.0, 10)):
        assert run_lab(twin, seed=seed).outputs[0]["N1"] == ones
