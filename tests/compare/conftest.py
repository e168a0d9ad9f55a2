import pytest

from thetalab_harness.compare.options import Options
from thetalab_harness.compare.run import compare


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


@pytest.fixture
def ported(write):
    """Compare two bodies of f. Each INPUT's name is its argument's."""

    def compared(octave, python, *inputs, outputs="y", **options):
        names = ", ".join(each.replace("[", " ").split()[0] for each in inputs)
        m = write("f.m", f"function [{outputs}] = f({names})\n{octave};\nend\n")
        body = "".join(f"    {line}\n" for line in python.split("\n"))
        py = write("f.py", f"import math\nimport numpy as np\ndef f({names}):\n{body}")
        return compare(m, str(py), inputs, Options(**{"cases": 60} | options))

    return compared


@pytest.fixture
def scripts(write):
    def compared(octave, python, **options):
        py = write("s.py", f"import numpy as np\n{python}\n")
        return compare(write("s.m", octave), str(py), [], Options(**options))

    return compared
