import pickle
from dataclasses import replace

import pytest
from junitparser import JUnitXml

from support import ROOT, as_a_process, strict_json, thetalab
from thetalab_harness.coin.plan import Plan
from thetalab_harness.coin.table import CHECKS


def test_the_checkout_passes():
    done = as_a_process("verify", "--json")
    report = strict_json(done.stdout)
    assert (done.returncode, done.stderr, report["passed"]) == (0, "", True)
    assert (
        report["cases"] == sum(check["cases"] for check in report["checks"]) >= 20_000
    )
    assert report["octave_dir"] == str(ROOT / "octave")
    assert [check["name"] for check in report["checks"]] == [*CHECKS, "inventory"]


@pytest.mark.parametrize("below", ["", "octave/private"])
def test_the_files_in_front_of_the_user_are_checked(copy, below):
    copy.edit("python", "theta_ml", "return N1 /", "return N0 /")
    done = thetalab("verify", "--only", "theta_ml", cwd=copy.root / below)
    assert done.returncode == 1
    assert f"Checked {copy.root}/octave and {copy.root}/python/thetalab" in done.stdout


def test_half_a_lab_is_not_taken_for_the_installed_one(copy):
    (copy.root / "python/thetalab").rename(copy.root / "python/mine")
    done = thetalab("verify", cwd=copy.root)
    assert done.returncode == 2
    assert f"no thetalab package in {copy.root}/python" in done.stderr


def test_a_million_observations():
    models = (
        "beta_geometric",
        "gamma_poisson",
        "gamma_exponential",
        "gaussian_gaussian",
        "uniform_uniform",
    )
    done = thetalab(
        "verify",
        "--thorough",
        "--cases",
        1,
        "--timeout",
        60,
        *(f"--only={name}" for name in models),
    )
    assert done.returncode == 0, done.stdout


def test_only_does_not_change_the_cases():
    def worst(*only):
        report = strict_json(thetalab("verify", "--seed", 3, "--json", *only).stdout)
        return report["checks"][-1]["worst"]

    assert worst("--only", "theta_lms") == worst(
        "--only", "theta_ml", "--only", "theta_lms"
    )


@pytest.mark.parametrize("name", CHECKS)
def test_cases_come_from_the_seed_and_lie_in_the_domain(name):
    def cases(seed):
        check = replace(CHECKS[name], plan=Plan(seed, cases=777))
        return [case for batch in check.batches() for case in batch]

    assert pickle.dumps(cases(1)) == pickle.dumps(cases(1)) != pickle.dumps(cases(2))
    assert sum(case.size for case in cases(1)) == 777
    drawn = [case.arguments for case in cases(1) if not case.refusal]
    assert all(CHECKS[name].allows(a) for a in drawn if "theta" not in a)


def test_a_failure_in_ci(copy, tmp_path):
    copy.edit("octave", "theta_ml", "= N1 ./", "= N0 ./")
    only = [
        "--only",
        "theta_ml",
        "--only",
        "simulate",
        "--junit",
        tmp_path / "junit.xml",
    ]
    done = thetalab(
        "verify",
        *copy.options,
        *only,
        cwd=copy.root,
        GITHUB_ACTIONS="true",
        GITHUB_WORKSPACE=tmp_path,
    )

    assert done.returncode == 1
    assert "\x1b" not in done.stdout + done.stderr
    assert "::error file=copy/octave/theta_ml.m,line=1,title=" in done.stdout
    [suite] = JUnitXml.fromfile(str(tmp_path / "junit.xml"))
    assert (suite.tests, suite.failures) == (2, 1)
    assert "swapped" in next(iter(suite)).result[0].text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--cases", 0], "'--cases': 0 is not in the range"),
        (["--cases", 10**9], "'--cases': 1000000000 is not in the range"),
        (["--only", "theta"], "no check named 'theta'. Choose from: theta_ml"),
        (["--only", ""], "no check named ''"),
        (["--seed", 2**32], "'--seed': 4294967296 is not in the range"),
        (["--timeout", "nan"], "'--timeout': nan"),
        (["--octave-dir", "nowhere"], "'nowhere' does not exist"),
        (["--octave-dir", ROOT / "docs"], f"no .m file in {ROOT}/docs"),
        (["--python-dir", ROOT / "docs"], f"no thetalab package in {ROOT}/docs"),
        (["--junit", "nowhere/junit.xml"], "no folder 'nowhere'"),
    ],
)
def test_bad_usage_is_never_a_pass(words, cause):
    done = thetalab("verify", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
