"""Solutions that a model wrote from the handout alone, and labelled before any was judged."""

import json
from pathlib import Path

from thetalab_harness.coin.setting import Setting
from thetalab_harness.course.roster import read_class
from thetalab_harness.submissions.judge import judge_all
from thetalab_harness.submissions.runner import Runner

SOLUTIONS = Path(__file__).with_name("solutions")


def test_every_verdict_is_its_label(tmp_path):
    labels = json.loads(SOLUTIONS.with_suffix(".json").read_text())
    work = [
        each
        for student in read_class(SOLUTIONS, tmp_path)[0]
        for each in student.submissions
    ]
    verdicts = judge_all(work, Runner(["octave", "python"], 30), Setting())
    found = {
        name: {"lab": "missing", "ascent": "missing", "wrong_parts": []}
        for name in labels
    }
    for each, verdict in zip(work, verdicts, strict=True):
        entry = found[each.file.path.relative_to(SOLUTIONS).parts[0]]
        entry["lab" if each.exercise == "lab" else "ascent"] = verdict.result
        entry["wrong_parts"] += [
            part for part, said in verdict.parts.items() if said != "pass"
        ]
    assert found == {
        name: {key: label[key] for key in found[name]} for name, label in labels.items()
    }
