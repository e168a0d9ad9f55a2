"""Each known mistake is named, its fix agrees, and other differences get no name."""

import numpy as np
import pytest

from support import ROOT
from thetalab_harness.bridge.calls import Script
from thetalab_harness.bridge.languages import SUFFIX
from thetalab_harness.bridge.session import Session
from thetalab_harness.bridge.source import Source
from thetalab_harness.bridge.values import brief
from thetalab_harness.compare.mistakes import MISTAKES

# Octave, the naive port, the right one, and the INPUTs.
PORTS = {
    "transposed": ("y = [x, 2 * x, x.^2]", "return np.array([x, 2 * x, x**2])", "return np.c_[x, 2 * x, x**2]", "x[n]"),
    "reshape order": ("y = reshape(v, m, [])", "return v.reshape(m, -1)", "return v.reshape(m, -1, order='F')", "v[m*n]", "m int 2..4"),
    "index base": ("[~, y] = max(v)", "return np.argmax(v)", "return np.argmax(v) + 1", "v[n]"),
    "end of a range": ("y = sum((1:n).^2)", "return sum(k**2 for k in range(1, n))", "return sum(k**2 for k in range(1, n + 1))", "n int"),
    "n for n - 1": ("y = (v - mean(v)) / (1 + std(v))", "return (v - v.mean()) / (1 + v.std())", "return (v - v.mean()) / (1 + v.std(ddof=1))", "v[n]"),
    "halves round to even": ("y = 3 * round(x)", "return 3 * round(x)", "return 3 * np.trunc(x + np.copysign(0.5, x))", "x"),
    "rem as %": ("y = rem(x, k) + 1", "return x % k + 1", "return math.fmod(x, k) + 1", "x", "k int"),
    "integer array": ("v(1) = v(1) / 7; y = v", "y = v.copy()\ny[0] = y[0] / 7\nreturn y", "return np.r_[v[0] / 7, v[1:]]", "v[n] int"),
    "complex as NaN": ("y = abs(sqrt(x))", "return abs(np.sqrt(x))", "return abs(np.emath.sqrt(x))", "x"),
    "* for @": ("y = 2 * A * B", "return 2 * A * B", "return 2 * A @ B", "A[m,n]", "B[n,k]"),
    "argument changed in place": ("y = 2 * v", "v *= 2\nreturn v", "return 2 * v", "v[n]"),
    "total for column sums": ("y = A - mean(A)", "return A - np.mean(A)", "return A - A.mean(0)", "A[m,n]"),
    "no conjugate": ("y = A' * v", "return A.T @ v", "return A.conj().T @ v", "A[m,n] complex", "v[m] complex"),
    "NaN in max": ("y = max(v)", "return v.max()", "return np.nanmax(v)", "v[n] 1|2.5|4|NaN"),
    "column minus 1-D": ("y = sum((A * t - b).^2)", "return np.sum((A @ t.reshape(-1, 1) - b)**2)", "return np.sum((A @ t - b)**2)", "A[m,n]", "t[n]", "b[m]"),
    "lower chol": ("y = chol(A' * A + eye(3)) * v", "return np.linalg.cholesky(A.T @ A + np.eye(3)) @ v", "return np.linalg.cholesky(A.T @ A + np.eye(3)).T @ v", "A[3,3]", "v[3]"),
    "matrix norm": ("y = 1 + norm(A)", "return 1 + np.linalg.norm(A)", "return 1 + np.linalg.norm(A, 2)", "A[m,n]"),
    "cov by rows": ("y = cov(A)", "return np.cov(A)", "return np.cov(A.T)", "A[m,n]"),
}  # fmt: skip


@pytest.mark.parametrize("name", MISTAKES)
def test_named_and_mended(ported, name):
    octave, naive, right, *inputs = PORTS[name]
    report = ported(octave, naive, *inputs).as_json()
    assert (report["result"], report["mistake"]) == ("differ", name)
    assert MISTAKES[name]["fix"] in report["hint"]
    assert ported(octave, right, *inputs).result == "agree"


def test_labels_that_count_from_one(ported):
    found = ported(
        "y = accumarray(k, 1, [3, 1])",
        "return [np.sum(k == j) for j in range(3)]",
        "k[n] int 1..3",
    )
    assert found.as_json()["mistake"] == "index base"


def test_two_mistakes_in_one_line(ported):
    found = ported("y = std(A)", "return np.std(A)", "A[m,n]")
    assert set(found.as_json()["mistake"].split("; ")) == {
        "n for n - 1",
        "total for column sums",
    }
    assert found.fault.places[0].line == 4


@pytest.mark.parametrize(
    "pair",
    [
        ("y = numel(v)", "return len(v) - 1", "v[n]"),
        ("y = ceil(x)", "return math.floor(x)", "x 1..5"),
        ("y = std(v)", "return 1.01 * v.std(ddof=1)", "v[n]"),
        ("y = cumsum(v)", "return np.cumsum(v)[:-1]", "v[n+2]"),
        ("y = A * A + 1", "return A @ A - 1", "A[n,n]"),
        ("y = sum(v >= 3)", "return np.sum(v > 3)", "v[n] int"),
        ("y = sum(v >= 0)", "return np.sum(v > 0)", "v[n] int -3..3"),
        ("y = x^2", "y = x**2", "x"),
        ("y = x / (n - 1)", "return x / (n - 1)", "x", "n int"),
        (
            "y = v - polyval(polyfit(x, v, 1), x)",
            "return np.polyval(np.polyfit(x, v, 1), x) - v",
            "x[n+2]",
            "v[n+2]",
        ),
        ("y = mean(v == 1)", "return np.mean(v == 0)", "v[n] int 0..1"),
    ],
)
def test_another_difference_gets_no_name(ported, pair):
    report = ported(*pair).as_json()
    assert (report["result"], report["mistake"]) == ("differ", None)


@pytest.mark.parametrize("side", SUFFIX)
@pytest.mark.parametrize("name", MISTAKES)
def test_the_table_is_true_and_in_the_docs(tmp_path, side, name):
    line, shown = MISTAKES[name][side]
    (tmp_path / f"line{SUFFIX[side]}").write_text(
        line if side == "octave" else f"import numpy as np; {line}"
    )
    with Session(Source(side, tmp_path), 60) as session:
        [reply] = session.run([Script(f"line{SUFFIX[side]}")])
    assert brief(np.squeeze(reply.outputs[0]["y"])) == shown
    assert f"`{line}` gives `{shown}`" in (ROOT / "docs/porting.md").read_text()
