"""A small toolbox with its port, for the tests to edit."""

from support import lay_out, strict_json, thetalab

OCTAVE = {
    "gk_norm2": "function r = gk_norm2(v)\n% Example:\n%   v = [3 4];\n%   r = gk_norm2(v)\nr = sqrt(sum(v.^2));\nend\n",
    "gk_unit": "function u = gk_unit(v)\nu = v / gk_norm2(v);\nend\n%!assert (gk_unit ([0.3; 0.4]), [0.6; 0.8], 1e-12)\n",
    "gk_boxArea": "function a = gk_boxArea(box)\na = box.width * box.height;\nif a < 0\n  a = 0;\nend\nend\n",
    "gk_count_up": "function n = gk_count_up(v)\nn = sum(v >= 0);\nend\n",
    "gk_jitter": "function y = gk_jitter(x)\ny = x + randn(size(x));\nend\n",
}  # fmt: skip
VECTORS = '''import numpy as np


def norm2(v):
    return np.sqrt(np.sum(v * v))


def unit(v):
    return v / norm2(v)


def count_up(v):
    """
    >>> count_up(np.array([1.5, 0.0, -2.5]))
    np.int64(2)
    """
    return np.sum(v >= 0)
'''
SHAPES = """import numpy as np


def box_area(box):
    return max(box["width"] * box["height"], 0)


def jitter(x):
    return x + np.random.standard_normal(np.shape(x))
"""
GEOKIT = {
    **{f"matlab/{name}.m": text for name, text in OCTAVE.items()},
    "src/geokit/__init__.py": "from .shapes import box_area, jitter\nfrom .vectors import count_up, norm2, unit\n",
    "src/geokit/vectors.py": VECTORS,
    "src/geokit/shapes.py": SHAPES,
    "demo.m": "clear all\naddpath('matlab');\nbox.width = 2.5; box.height = 4;\ngk_boxArea(box)\nplot(gk_jitter([1.5 2.5]))\n",
}
FOLDERS = ("matlab", "src/geokit", "--examples", "demo.m", "--cases", 20)


class Project:
    """A small toolbox and its port, in a folder of their own."""

    def __init__(self, folder):
        self.folder = lay_out(folder, GEOKIT)

    def add(self, files):
        lay_out(self.folder, files)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def compare(self, *words, **variables):
        return thetalab("compare", *(words or FOLDERS), cwd=self.folder, **variables)

    def functions(self, *words, **variables):
        """The JSON of each function, by its name."""
        done = self.compare(*(words or FOLDERS), "--json", **variables)
        assert done.returncode in (0, 1), done.stderr
        report = strict_json(done.stdout)
        assert report["passed"] == (done.returncode == 0)
        return {each["name"]: each for each in report["functions"]}

    def failures(self, *words, **variables):
        found = self.functions(*words, **variables)
        return {
            name: f["result"] for name, f in found.items() if f["result"] != "agree"
        }
