"""Advice works when it is followed to the letter."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

from support import strict_json
from thetalab_harness.cli import thetalab


def ascent(setting, *more):
    words = [f"--{name}={value}" for name, value in setting.items()]
    done = CliRunner().invoke(thetalab, ["ascent", *words, *more])
    assert done.exit_code == 0, done.output
    return done.stdout


def changes(text):
    return dict(re.findall(r"(\w+) = ([^\s,]+)", text.partition("Take ")[2]))


def random_setting(seed):
    rng = np.random.default_rng(seed)
    extreme = seed % 4 == 0
    N0, N1 = np.floor(10 ** rng.uniform(-0.2, 11.6 if extreme else 2.5, 2))
    s = 10 ** (rng.uniform(-12, 12) if extreme else rng.uniform(-3, 1))
    return {
        "N0": N0,
        "N1": N1,
        "s": rng.choice([s, s, np.inf if N0 + N1 else s]),
        "mu": rng.choice([0, 1, rng.random()]),
        "x0": rng.choice([rng.random(), 0, 1, -3, 1e-9], p=[0.8, *[0.05] * 4]),
        "gamma": 10 ** rng.uniform(-4, 1.5) / (N0 + N1 + 1) * (rng.random() > 0.03),
        "n": rng.choice([0, 1, 10, 100, 1000, 1000]),
    }


@pytest.mark.parametrize("seed", range(40))
def test_the_commands_advice_works(seed):
    setting = random_setting(seed)
    text = ascent(setting)
    if "max_stable_step is 0" in text:
        assert "No setting helps" in text
    else:
        followed = ascent(setting | changes(text))
        assert "converged to theta_MAP" in followed
        assert followed.endswith("Nothing needs to change.\n")


@pytest.mark.parametrize(
    ("setting", "change"),
    [
        ({"N0": 17, "N1": 3, "x0": 0.9, "gamma": 0.05}, {"gamma": 0.005}),
        ({"n": 3}, {"n": 200}),
        ({"x0": 0}, {"x0": 0.1}),
        ({"gamma": 1, "n": 1}, {"gamma": 0.01, "n": 10}),
    ],
)
def test_it_changes_little_and_comes_as_data(setting, change):
    report = strict_json(ascent(setting, "--json"))
    own = {name: report[name] for name in ("x0", "gamma", "n")}
    assert report["advised"] == own | change
    assert changes(report["advice"]) == {k: str(v) for k, v in change.items()}


@pytest.mark.parametrize("setting", [{}, {"N1": 0}])
def test_nothing_is_advised_if_nothing_is_needed_or_helps(setting):
    assert strict_json(ascent(setting, "--json"))["advised"] is None
