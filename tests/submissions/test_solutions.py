"""Solutions that a model wrote from the handout alone, and labelled before any was judged."""

import json
import shutil
from pathlib import Path

import pytest

from thetalab_harness.course.roster import read_class

SOLUTIONS = Path(__file__).with_name("solutions")
LABELS = json.loads(SOLUTIONS.with_suffix(".json").read_text())


@pytest.mark.parametrize("name", LABELS)
def test_the_verdict_is_its_label(coin, tmp_path, name):
    shutil.copytree(SOLUTIONS / name, tmp_path / "class" / name)
    [student], _ = read_class(tmp_path / "class", tmp_path / "scratch", coin.course)
    found = {"lab": "missing", "ascent": "missing", "wrong_parts": []}
    verdicts = coin.judge(student.submissions)
    for each, verdict in zip(student.submissions, verdicts, strict=True):
        found["lab" if each.exercise.is_script else "ascent"] = verdict.result
        found["wrong_parts"] += [
            p for p, said in verdict.parts.items() if said != "pass"
        ]
    assert found == {key: LABELS[name][key] for key in found}, [
        v.lines for v in verdicts
    ]
