import pytest

from thetalab_harness.coin.setting import Setting
from thetalab_harness.submissions.files import own_work
from thetalab_harness.submissions.judge import judge_all
from thetalab_harness.submissions.runner import Runner


@pytest.fixture
def check(tmp_path):
    """Save a file as a student would, and judge it."""

    def judged(name, text, timeout=60, encoding="utf-8", **helpers):
        for stem, helper in helpers.items():
            (tmp_path / name).with_stem(stem).write_text(helper)
        (tmp_path / name).write_bytes(text.encode(encoding))
        submission = own_work(tmp_path / name)[0]
        runner = Runner([submission.file.content.language], timeout)
        return judge_all([submission], runner, Setting())[0]

    return judged
