import pytest

from support import lay_out
from thetalab_harness.cli.courses import open_course
from thetalab_harness.submissions.files import own_work
from thetalab_harness.submissions.judge import judge_all
from thetalab_harness.submissions.models import Models
from thetalab_harness.submissions.running.runner import Runner


class Grader:
    """A course whose model solutions stay started from one test to the next."""

    def __init__(self, opened, runner):
        self.course, self.runner, self.models = opened.course, runner, Models(runner)

    def judge(self, submissions, timeout=120):
        self.runner.timeout = timeout
        return judge_all(submissions, self.models)

    def check(self, folder, files, timeout=120):
        """The verdict on the first of these files."""
        path = lay_out(folder, files) / next(iter(files))
        return self.judge(own_work(self.course, path)[:1], timeout)[0]


def grader_for(path):
    with open_course(path) as opened, Runner(120, opened.secrets(), False) as runner:
        runner.trusted_process("python")
        yield Grader(opened, runner)


@pytest.fixture(scope="session")
def coin():
    yield from grader_for(None)


@pytest.fixture(scope="session")
def measure(request):
    yield from grader_for(
        request.config.rootpath / "tests/course/labs/measure/course.toml"
    )


@pytest.fixture
def check(coin, tmp_path):
    """Save a file of the coin lab as a student would, and judge it."""

    def judged(name, text, timeout=120, encoding="utf-8", **helpers):
        files = {name: text.encode(encoding)}
        files |= {
            (tmp_path / name).with_stem(stem).name: t for stem, t in helpers.items()
        }
        return coin.check(tmp_path, files, timeout)

    return judged
