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
    "percentile method": ("y = prctile(v, 25) + 1", "return np.percentile(v, 25) + 1", "return np.percentile(v, 25, method='hazen') + 1", "v[n]"),
    "centre of conv": ("y = conv(v, k, 'same')", "return np.convolve(v, k, mode='same')", "return np.convolve(v, k)[len(k) // 2:][:len(v)]", "v[n+3]", "k[4]"),
    "interp1 outside its table": ("y = interp1(1:3, v, x)", "return np.interp(x, [1, 2, 3], v)", "return np.interp(x, [1, 2, 3], v, left=np.nan, right=np.nan)", "v[3]", "x[n] 0..4"),
    "unstable sort": ("[~, y] = sort(v, 'descend')", "return np.argsort(v)[::-1] + 1", "return np.argsort(-v, kind='stable') + 1", "v[n] int"),
    "integer saturation": ("y = a - b", "return a - b", "return np.clip(a.astype(float) - b, 0, 255)", "a[n] uint8", "b[n] uint8"),
    "integer division": ("y = a / b", "return a // b", "return np.trunc(a / b + np.copysign(0.5, a / b))", "a[n] int16", "b int16 1..9"),
    "last bin of histc": ("y = histc(v, 0:2:10)", "return np.histogram(v, bins=np.arange(0, 11, 2))[0]", "return np.histogram(v, np.append(np.arange(0, 11, 2), np.nextafter(10, np.inf)))[0]", "v[n] 0..10"),
    "eigenvector order or sign": ("y = eig(A + A')", "return np.linalg.eigvals(A + A.T)", "return np.linalg.eigvalsh(A + A.T)", "A[3,3]"),
    "outputs in another order": ("[y, k] = max(v)", "return np.argmax(v) + 1, v.max()", "return v.max(), np.argmax(v) + 1", "v[n]"),
    "diagonal as a vector": ("[~, y] = svd(A)", "return np.linalg.svd(A)[1]", "return np.diag(np.linalg.svd(A)[1])", "A[3,3]"),
    "pages on the first axis": ("y = sum(M, 3)", "return M.sum(axis=0)", "return M.sum(axis=2)", "M[2,2,k]"),
    "another default": ("if nargin < 2, p = 2; end; y = sum(abs(v).^p)", "return np.sum(abs(v) ** p)", "return np.sum(abs(v) ** p)", "v[n]", "p 1..3"),
    "> for >=": ("y = sum(v >= 3)", "return np.sum(v > 3)", "return np.sum(v >= 3)", "v[n] int"),
}  # fmt: skip


@pytest.mark.parametrize("name", MISTAKES)
def test_named_and_mended(files, name):
    octave, naive, right, *inputs = PORTS[name]
    names = ", ".join(each.replace("[", " ").split()[0] for each in inputs)
    outputs = "y, k" if name == "outputs in another order" else "y"

    def compared(port, default):
        header = f"def f({names}{default if name == 'another default' else ''}):"
        lines = [
            "import math",
            "import numpy as np",
            header,
            *(f"    {x}" for x in port.split("\n")),
        ]
        return files(
            {
                "f.m": f"function [{outputs}] = f({names})\n{octave};",
                "f.py": "\n".join(lines),
            },
            *inputs,
        )

    report = compared(naive, "=1")
    assert (report.result, report.mistake) == ("differ", name), report.text
    assert MISTAKES[name]["fix"] in report.hint
    assert (mended := compared(right, "=2")).result == "agree", mended.text


@pytest.mark.parametrize(
    ("name", "octave", "fixed", "declared", "caveat"),
    [
        (
            "total for column sums",
            "y = sum(A)",
            "return A.sum(axis=0)",
            "A[1,3]",
            "one row",
        ),
        ("n for n - 1", "y = std(A)", "return A.std(ddof=1)", "A[1]", "single number"),
        (
            "cov by rows",
            "y = cov(A)",
            "return np.cov(A, rowvar=False)",
            "A[1,3]",
            "single row",
        ),
    ],
)
def test_a_fix_says_where_it_is_not_enough(
    ported, name, octave, fixed, declared, caveat
):
    assert ported(octave, fixed, declared, cases=5).result == "differ"
    assert caveat in MISTAKES[name]["fix"]


@pytest.mark.parametrize("declared", ["A[1,3]", "A[3,1]", "A[1,1]"])
def test_the_other_fixes_are_right_for_one_row_or_number(ported, declared):
    found = ported(
        "y = {norm(A), prctile(A(:), 30), conv(A(:), [1; 2; 3; 4], 'same'), reshape(A, 1, []), max([A(:); NaN])}",
        "v = A.ravel()\nreturn [np.linalg.norm(A, ord=2), np.percentile(v, 30, method='hazen'), "
        "np.convolve(v, [1, 2, 3, 4])[4 // 2:][:len(v)], A.ravel(order='F'), np.nanmax(np.r_[v, np.nan])]",
        declared,
        cases=10,
    )
    assert found.result == "agree", found.text


def test_halves_that_round_up_do_not_round_to_even(ported):
    found = ported("y = round(x)", "return np.floor(x + 0.5)", "x[n]")
    assert (found.result, found.mistake) == ("differ", "tie or boundary")


def test_another_default_for_an_argument_that_is_not_declared(files):
    texts = {
        "f.m": "function y = f(x, unit)\nif nargin < 2, unit = 'nm'; end\ny = x * (1 + strcmp(unit, 'km'));",
        "f.py": "def f(x, unit='km'):\n    return x * (1 + (unit == 'km'))",
    }
    found = files(texts, "x")
    assert (found.mistake, "unit = 'nm'" in found.hint) == ("another default", True)


def test_labels_that_count_from_one(ported):
    found = ported(
        "y = accumarray(k, 1, [3, 1])",
        "return [np.sum(k == j) for j in range(3)]",
        "k[n] int 1..3",
    )
    assert found.mistake == "index base"


def test_two_mistakes_in_one_line(ported):
    found = ported("y = std(A)", "return np.std(A)", "A[m,n]")
    assert set(found.mistake.split("; ")) == {
        "n for n - 1",
        "total for column sums",
    }
    assert found.places[0]["line"] == 4


@pytest.mark.parametrize(
    "pair",
    [
        ("y = numel(v)", "return len(v) - 1", "v[n]"),
        ("y = ceil(x)", "return math.floor(x)", "x 1..5"),
        ("y = std(v)", "return 1.01 * v.std(ddof=1)", "v[n]"),
        ("y = cumsum(v)", "return np.cumsum(v)[:-1]", "v[n+2]"),
        ("y = A * A + 1", "return A @ A - 1", "A[n,n]"),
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
    report = ported(*pair)
    assert (report.result, report.mistake) == ("differ", None)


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
