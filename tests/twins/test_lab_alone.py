"""The lab's two files, in each language, with nothing of ours around them."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import thetalab as twin_library
from support import (
    ROOT,
    call,
    octave,
    run,
    run_lab,
    skip_without_confinement,
    strict_json,
    thetalab,
)
from thetalab_harness.coin.ascent_checks import (
    ASCENT_CHECK,
    ITERATES_CHECK,
    LAB,
    ascents,
    not_a_function,
)
from thetalab_harness.verify.judge import judge

FOLDERS = {".m": ROOT / "octave", ".py": ROOT / "python/thetalab"}


@pytest.fixture
def pairs(tmp_path):
    for suffix, source in FOLDERS.items():
        (tmp_path / "class" / suffix[1:]).mkdir(parents=True)
        for stem in ("lab", "mygradientascent"):
            shutil.copy(source / f"{stem}{suffix}", tmp_path / "class" / suffix[1:])
    return tmp_path / "class"


def test_each_pair_runs_in_an_empty_folder(pairs):
    # With -S, Python reads no .pth file, and so does not find thetalab.
    bare = {"PYTHONPATH": Path(np.__file__).parents[1]}
    assert (
        run([sys.executable, "-S", "-c", "import thetalab"], pairs, **bare).returncode
        == 1
    )
    in_python = run([sys.executable, "-S", "lab.py"], pairs / "py", **bare)
    assert octave("lab", pairs / "m").stdout == in_python.stdout
    assert "theta_ascent = 0.445042" in in_python.stdout


def test_both_pairs_pass_check_and_grade(pairs):
    checked = strict_json(thetalab("check", *pairs.glob("*/*.*"), "--json").stdout)
    assert [file["result"] for file in checked["files"]] == ["pass"] * 4
    skip_without_confinement()
    graded = strict_json(thetalab("grade", pairs, "--json", cwd=pairs.parent).stdout)
    assert [row["result"] for row in graded["rows"]] == ["pass"] * 4


variances = st.sampled_from([1e-12, 1e-6, 1e6, 1e12, np.inf]) | st.floats(0.001, 1)
centres = st.integers(0, 10).map(lambda tenths: tenths / 10)


@settings(max_examples=30)
@given(seed=st.integers(0, 2**32 - 1), N=st.integers(1, 500), s=variances, mu=centres)
def test_a_seed_is_the_experiment_of_simulate(twin, seed, N, s, mu):
    outcome = run_lab(twin, seed=seed, N=N, s=s, mu=mu, repeats=1, n=0)
    for name, value in call(twin, "simulate", seed, N, s, mu).items():
        assert outcome.outputs[0][name].item() == pytest.approx(value, abs=1e-12)


@settings(max_examples=60)
@given(seed=st.integers(0, 999), N=st.integers(1, 200), s=variances, mu=centres)
def test_the_labs_advice_works(twin, seed, N, s, mu):
    experiment = {"seed": seed, "N": N, "s": s, "mu": mu, "repeats": 1}
    failed = run_lab(twin, **experiment, x0=0.999, gamma=3, n=2)
    if failed.outputs[0]["gamma_limit"] == 0:
        assert "Take" not in failed.printed
    else:
        advice = re.findall(r"(\w+) = ([\d.e-]*\d)", failed.printed.splitlines()[-1])
        followed = run_lab(twin, **experiment, **{k: float(v) for k, v in advice})
        assert "The ascent reached" in followed.printed


def test_one_trial(twin):
    assert run_lab(twin, N=1, repeats=1).printed.startswith("Seed 42: 1 trial\n")


def test_our_ascent_has_the_arrays_and_refusals_of_the_library(twin):
    """`verify` does not ask for them, as the handout's ascent has none."""
    strict = replace(
        ASCENT_CHECK,
        signature=ITERATES_CHECK.signature,
        known=(*ITERATES_CHECK.known, ([[0.2], [0.5]], [[0.001, 0.01]], 20, *LAB)),
        small_integers=ITERATES_CHECK.small_integers,
        draw=ascents(100, most_starts=4),
        more_landmarks=lambda _: (),
        together=lambda **_: True,
        extra=not_a_function,
        exact_forms=True,
    )
    cases, side = (
        [case for batch in strict.batches() for case in batch],
        twin.source.language,
    )
    assert sum(bool(case.refusal) for case in cases) > 15
    for case, reply in zip(
        cases, twin.run([strict.call(c, side) for c in cases]), strict=True
    ):
        assert not judge(strict, case, {side: reply}).flaws


def test_f1_is_called_once_a_step():
    seen = []
    twin_library.mygradientascent(
        None, lambda x: seen.append(x) or -1 / (x - 1), 2, 1, 5
    )
    assert len(seen) == 5
    printed = octave(
        "mygradientascent([], @(x) fwrite(stdout, 46), 2, 1, 5);", ROOT / "octave"
    )
    assert printed.stdout == "....."
