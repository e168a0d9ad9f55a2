"""A recording stands in for Octave, gives the same verdicts, and holds only data."""

import io
import json
import shutil
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from support import ROOT, lay_out, strict_json, thetalab
from thetalab_harness import assert_agree
from thetalab_harness.recording.archive import INDEX
from thetalab_harness.recording.codec import PLACES, from_residuals, to_residuals
from toolbox.geokit import FOLDERS, Project

STORED = ROOT / "tests/toolbox/stored"
SAME = (
    "result",
    "cases",
    "mistake",
    "set_aside",
    "lines",
    "not_reached",
    "sizes",
    "caused_by",
)
NO_OCTAVE = {"OCTAVE_EXECUTABLE": "no-such-octave"}


@pytest.fixture
def recorded(project, made_once):
    def record(folder):
        assert (
            Project(folder).compare(*FOLDERS, "--record", "answers.npz").returncode == 0
        )

    shutil.copy(made_once("recording", record) / "answers.npz", project.folder)
    return project


@pytest.mark.parametrize(
    ("file", "old", "new", "failing"),
    [
        ("vectors.py", "np.sum(v * v)", "np.sum(v[::-1] ** 2)", set()),
        ("vectors.py", "v >= 0", "v > 0", {"gk_count_up"}),
        ("vectors.py", "v * v", "v * v + 1", {"gk_norm2", "gk_unit"}),
        ("shapes.py", "x + np", "x - np", {"gk_jitter"}),
    ],
)
def test_the_verdicts_are_those_of_octave(recorded, file, old, new, failing):
    recorded.edit(f"src/geokit/{file}", old, new)
    live = recorded.functions()
    shutil.rmtree(recorded.folder / "matlab")
    replayed = recorded.functions("answers.npz", "src/geokit", **NO_OCTAVE)
    assert {name for name, f in live.items() if f["result"] != "agree"} == failing
    for name, fields in live.items():
        assert {k: replayed[name][k] for k in SAME} == {k: fields[k] for k in SAME}, (
            name
        )
        assert replayed[name]["message"] == fields["message"]


def test_the_same_run_writes_the_same_bytes(recorded):
    recorded.compare(*FOLDERS, "--record", "again.npz")
    content = (recorded.folder / "again.npz").read_bytes()
    assert content == (recorded.folder / "answers.npz").read_bytes()
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        texts = b"".join(
            part for name in archive if isinstance(part := archive[name], bytes)
        )
    assert b"sqrt" not in texts
    assert str(recorded.folder.parent).encode() not in texts


def test_a_changed_source_is_noted(recorded):
    recorded.edit("matlab/gk_unit.m", "v / gk", "v * gk")
    assert (
        "have changed: matlab/gk_unit.m"
        in recorded.compare("answers.npz", "src/geokit").stdout
    )


def test_one_function_of_a_toolbox(recorded):
    def norm2(v):
        return np.linalg.norm(v)

    file = recorded.folder / "answers.npz"
    assert_agree(file, norm2)
    assert_agree(file, f"{recorded.folder}/src/geokit/vectors.py:unit")
    with pytest.raises(AssertionError, match="differ"):
        assert_agree(f"{file}:gk_unit", lambda v: v)
    with pytest.raises(ValueError, match="several functions"):
        assert_agree(file, lambda v: v)


def pair(folder, octave, python, *words):
    lay_out(
        folder, {"f.m": octave, "f.py": f"import math\nimport numpy as np\n{python}"}
    )
    return strict_json(thetalab("compare", *words, "--json", cwd=folder).stdout)


@pytest.mark.parametrize(
    ("octave", "ports", "inputs"),
    [
        ("y = sum(v - mean(v))", ["np.sum(v - v.mean())", "math.fsum(v - v.mean())", "1e-6"], "v[n]"),
        ("y = inv(v)", ["np.linalg.inv(v)", "np.linalg.pinv(v).T"], "v[2,2] int 0..2"),
        ("[~, y] = max(v)", ["np.argmax(v) + 1", "len(v) - np.argmax(v[::-1])"], "v[n] int"),
        ("y = v / 2", ["np.floor(v / 2 + 0.5)", "v // 2"], "v[n] uint8"),
        ("y = {v * 2, 'a', struct('b', 1i)}", ["[v * 2, 'a', {'b': 1j}]", "[v, 'a', {'b': 1j}]"], "v[2,n] sparse"),
        ("if isempty(v), y = 0; else, y = max(v); end", ["v.max(initial=-99) if len(v) else 0", "v.max()"], "v[n]"),
    ],
)  # fmt: skip
def test_a_pair(tmp_path, octave, ports, inputs):
    octave, live = (
        f"function y = f(v)\n{octave};",
        ["f.m", "f.py", inputs, "--cases", 30],
    )
    for k, port in enumerate(f"def f(v): return {each}" for each in ports):
        expected = pair(
            tmp_path, octave, port, *live, *([] if k else ["--record", "f.npz"])
        )
        found = pair(tmp_path, octave, port, "f.npz", "f.py")
        assert (
            found["result"]
            == expected["result"]
            == ("differ" if k == len(ports) - 1 else "agree")
        )
        assert (found["message"], found["mistake"]) == (
            expected["message"],
            expected["mistake"],
        )


def test_a_script_with_a_timing(tmp_path):
    octave = "tic; x = randn(1, 3); m = mean(x); took = toc; fprintf('%.4f in %.9f s\\n', m, took)"
    python = "import time\nt = time.time(); x = np.random.randn(3); m = x.mean(); took = time.time() - t\nprint(f'{m:.4f} in {took:.9f} s')"
    for name in ("a.npz", "b.npz"):
        assert pair(tmp_path, octave, python, "f.m", "f.py", "--record", name)["passed"]
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()
    assert pair(tmp_path, "", python, "a.npz", "f.py")["passed"]
    assert (
        pair(tmp_path, "", python.replace("mean", "sum"), "a.npz", "f.py")["output"]
        == "m"
    )


def test_a_function_as_an_argument_must_be_given_again(tmp_path):
    texts = ("function y = f(g, x)\ny = g(x);", "def f(g, x): return g(x)")
    inputs = ["g = @(t) t^2 = lambda t: t * t", "x"]
    assert pair(
        tmp_path, *texts, "f.m", "f.py", *inputs, "--cases", 5, "--record", "f.npz"
    )["passed"]
    assert pair(tmp_path, *texts, "f.npz", "f.py", *inputs)["passed"]
    for words, message in (([], "runs no code"), ([inputs[0], "x 0..1"], "other inputs"), ([*inputs, "--seed", 3], "seed = 3")):  # fmt: skip
        done = thetalab("compare", "f.npz", "f.py", *words, cwd=tmp_path)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_recording_that_an_error_cut_short_passes_nothing(tmp_path):
    octave, words = (
        "function y = f(x)\ny = x;",
        ["f.m", "f.py", "x", "--record", "f.npz"],
    )
    assert pair(tmp_path, octave, "import nothing_here", *words)["result"] == "error"
    assert (
        pair(tmp_path, octave, "def f(x): return x", "f.npz", "f.py")["result"]
        == "inconclusive"
    )


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:  # fmt: skip
        for name in old.namelist():
            archive.writestr(name, change(name, old.read(name)))
    return new.getvalue()


def as_npz(**arrays):
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


def pickled():
    np.save(content := io.BytesIO(), np.array([print], object))
    return content.getvalue()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda c: c[: len(c) // 2], "cut off"),
        (lambda c: b"", "cut off"),
        (lambda c: as_npz(x=np.ones(3)), "not a recording"),
        (lambda c: rewritten(c, lambda n, t: json.dumps({"format": 2}) if n == INDEX else t), "needs a newer release"),
        (lambda c: rewritten(c, lambda n, t: bytes(201_000_000) if n == INDEX else t), "too large"),
        (lambda c: rewritten(c, lambda n, t: pickled() if n.endswith(".npy") else t), "damaged"),
        (lambda c: rewritten(c, lambda n, t: t.replace(b'{"v":', b'{"v}, print(1), {v":')), "is not a name"),
    ],
)  # fmt: skip
def test_a_bad_file_gets_a_clear_error(recorded, damage, message):
    recorded.add({"bad.npz": damage((recorded.folder / "answers.npz").read_bytes())})
    done = recorded.compare("bad.npz", "src/geokit")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_file_of_data_is_not_replaced(project):
    project.add({"data.npz": (content := as_npz(x=np.ones(3)))})
    assert project.compare(*FOLDERS, "--record", "data.npz").returncode == 2
    assert (project.folder / "data.npz").read_bytes() == content


def test_the_files_of_format_1_keep_opening(project):
    shutil.copy(STORED / "compare-1.toml", project.folder)
    shutil.copy(STORED / "answers-1.npz", project.folder)
    for words in (
        ["compare-1.toml"],
        ["answers-1.npz", "compare-1.toml"],
        ["answers-1.npz", "src/geokit"],
    ):
        assert project.failures(*words) == {"gk_boxArea": "unchecked"}
    # These two verdicts need the recorded nudges to be those that the engine makes.
    project.edit("src/geokit/vectors.py", "v >= 0", "v > 0")
    project.edit("src/geokit/vectors.py", "v / norm2(v)", "v * (1 / norm2(v))")
    found = project.functions("answers-1.npz", "src/geokit", "--rtol", 0)
    assert [each["at_tie"] for each in found["gk_count_up"]["differences"]] == [True]
    assert found["gk_unit"]["result"] == "agree"
    assert "within the rounding that was measured" in found["gk_unit"]["notes"][0]


@given(arrays.arrays(np.int64, (len(PLACES) + 1, 3)))
def test_the_residuals_lose_nothing(table):
    own, *rows = table
    assert np.array_equal(
        from_residuals(to_residuals(rows, own), [3] * len(rows), own), rows
    )


def results_of(folder, *words, **variables):
    done = thetalab("compare", *words, "--json", cwd=folder, **variables)
    return {
        each["name"]: (each["result"], each["caused_by"])
        for each in strict_json(done.stdout)["functions"]
    }


def test_a_replay_passes_the_arguments_as_the_port_takes_them_now(tmp_path):
    lay_out(tmp_path, {
        "m/take.m": "function y = take(x, k)\n% >> take([1.5 2.5 3.5], [3 1])\ny = x(k);",
        "m/weigh.m": "function y = weigh(w, x)\n% >> weigh([], 1.5)\nif isempty(w), w = 2; end\ny = w * x;",
        "p.py": "def take(x, k):\n    return x[k.astype(int) - 1]\ndef weigh(w, x):\n    return (w if len(w) else 2) * x",
    })  # fmt: skip
    live = results_of(tmp_path, "m", "p.py", "--cases", 20, "--record", "r.npz")
    assert live == {"take": ("agree", []), "weigh": ("agree", [])}
    (tmp_path / "p.py").write_text(
        "def take(x, k):\n    return x[k - 1]\n"
        "def weigh(w, x):\n    return (2 if w is None else w) * x"
    )
    assert results_of(tmp_path, "r.npz", "p.py", **NO_OCTAVE) == live


def test_a_replay_does_not_blame_a_helper_whose_faulty_branch_never_ran(tmp_path):
    lay_out(tmp_path, {
        "m/base.m": "function y = base(x)\n% >> base(2.5)\n% >> base(200.5)\ny = x;\nif x > 100\n  y = x / 2;\nend",
        "m/own.m": "function y = own(x)\n% >> own(2.5)\ny = base(x) + 1;",
        "m/far.m": "function y = far(x)\n% >> far(300.5)\ny = base(x) + 1;",
        "p.py": "def base(x):\n    if x > 100:\n        return x / 3\n    return x\ndef own(x):\n    return base(x) + 2\ndef far(x):\n    return base(x) + 1",
    })  # fmt: skip
    live = results_of(tmp_path, "m", "p.py", "--cases", 20, "--record", "r.npz")
    assert (live["own"], live["far"]) == (("differ", []), ("differ", ["base"]))
    assert results_of(tmp_path, "r.npz", "p.py", **NO_OCTAVE) == live


def test_examples_that_draw_or_use_a_set_are_recorded_alike(tmp_path):
    lay_out(tmp_path, {
        "m/f.m": "function y = f(x)\n% >> f(rande() + randp(5))\ny = numel(x);",
        "p.py": "import numpy as np\ndef f(x):\n    '''>>> [f(w) for w in {'a', 'bb', 'ccc', 'dddd', 'eeeee'}]'''\n    return len(x) if isinstance(x, str) else np.size(x)",
    })  # fmt: skip
    for name in ("a.npz", "b.npz"):
        found = results_of(tmp_path, "m", "p.py", "--cases", 9, "--record", name)
        assert found == {"f": ("agree", [])}
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()
