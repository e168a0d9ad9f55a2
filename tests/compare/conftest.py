from types import SimpleNamespace

import pytest

from thetalab_harness.compare import report
from thetalab_harness.compare.options import Options
from thetalab_harness.compare.run import compare


def told(reference, candidate, inputs, **options):
    """The JSON's fields as attributes, and the printed report as `text`."""
    found = compare(reference, candidate, inputs, Options(**options))
    return SimpleNamespace(
        **report.as_json(found), text="\n".join(report.lines_of(found))
    )


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    """Write files, and compare the first two. Paths are shown from their folder."""
    monkeypatch.chdir(tmp_path)

    def compared(texts, *inputs, **options):
        first, second, *_ = [write(name, text) for name, text in texts.items()]
        return told(first, second, inputs, **{"cases": 60} | options)

    return compared


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


@pytest.fixture
def ported(files):
    """Compare two bodies of f. Each INPUT's name is its argument's."""

    def compared(octave, python, *inputs, outputs="y", names=None, **options):
        names = names or ", ".join(each.replace("[", " ").split()[0] for each in inputs)
        body = "".join(f"    {line}\n" for line in python.split("\n"))
        texts = {
            "f.m": f"function [{outputs}] = f({names})\n{octave};\nend\n",
            "f.py": f"import math\nimport numpy as np\ndef f({names}):\n{body}",
        }
        return files(texts, *inputs, **options)

    return compared


@pytest.fixture
def scripts(files):
    def compared(octave, python, **options):
        texts = {"s.m": octave, "s.py": f"import numpy as np\n{python}\n"}
        return files(texts, **{"cases": None} | options)

    return compared
