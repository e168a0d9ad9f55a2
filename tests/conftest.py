import shutil

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from support import ROOT, Copy, remembered
from thetalab_harness.bridge.languages import LANGUAGES
from thetalab_harness.bridge.session import Session
from thetalab_harness.coin.folders import Folders
from thetalab_harness.coin.table import CHECKS

# One Octave and one Python serve test after test, and each exact answer is found once.
Session.spare.update(octave=[], python=[])
for check in CHECKS.values():
    check.reference = remembered(check.reference)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile(
    "fuzz",
    max_examples=100_000,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="Count a skip as a failure."
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", params=LANGUAGES)
def twin(request):
    with Session(Folders.find().source(request.param), timeout=60) as running:
        yield running


@pytest.fixture
def copy(tmp_path):
    """Both twins, in a folder where a test may edit them."""
    for part in ("octave", "python"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / part, tmp_path / "copy" / part, ignore=ignored)
    return Copy(tmp_path / "copy")


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """A folder that is filled once, and that all workers then read."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent

    def folder(name, fill):
        with FileLock(base / f"{name}.lock"):
            if not (base / f"{name}.done").exists():
                (base / name).mkdir(exist_ok=True)
                fill(base / name)
                (base / f"{name}.done").touch()
        return base / name

    return folder
