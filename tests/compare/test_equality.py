"""The rule for equal values: it forgives measured rounding, and nothing else."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from thetalab_harness.engine.pairing import Leaf
from thetalab_harness.engine.trials import Tolerance, find_mismatch
from thetalab_harness.errors import CannotRun

RIGHT = [
    ("y = sum(v)", "return math.fsum(v[::-1])", "v[500]"),
    ("y = sum(v - mean(v))", "return math.fsum(v - v.mean())", "v[n]"),
    ("y = A \\ b", "return np.linalg.solve(A, b)", "A[n,n] int 0..2", "b[n]"),
    ("y = det(A)", "return np.linalg.det(A)", "A[3,3] int 0..2"),
    ("y = [A(4), -A(3); -A(2), A(1)] / (A(1) * A(4) - A(2) * A(3))", "return np.linalg.inv(A)", "A[2,2]"),
    ("y = (exp(x + 1e-7) - exp(x - 1e-7)) / 2e-7", "return math.exp(x) * (math.exp(1e-7) - math.exp(-1e-7)) / 2e-7", "x 1..2"),
    ("y = sqrt(abs(mean(v.^2) - mean(v)^2))", "return v.std()", "v[n] 0.1..0.7"),
    ("y = real(ifft(fft(v)))", "return v", "v[n]"),
    ("y = single(x) / 3", "return x / 3", "x"),
    ("y = double(sum(single(v)))", "return float(v.astype(np.float32)[::-1].sum())", "v[n]"),
    ("y = sum(v) / 3", "return v[::-1].sum() / 3", "v[n] single"),
]  # fmt: skip

WRONG = [
    ("y = [1e10 * x; 2 * x]", "return [1e10 * x, -2 * x]", "x"),
    ("y = [1e20 * x; 2 * x]", "return [1e20 * x, -2 * x]", "x"),
    ("y = max(0, 20 * log10(f * d / 3e7))", "return 20 * np.log10(f * d / 3e7)", "f 1e7..1e8", "d 0.1..2"),
    ("y = 1.602e-19 * x", "return 1.620e-19 * x", "x"),
    ("y = 4000 + 1.517e-7 * x^3", "return 4000 + 1.571e-7 * x**3", "x 0..40"),
    ("y = sum(v)", "return v.astype(np.float32).sum()", "v[50] 1..2"),
    ("y = double(x > 3.7)", "return float(x > 3.701)", "x"),
    ("y = mean(v == 1)", "return np.mean(v == 0)", "v[n] int 0..1"),
    ("y = uint32(4e9) + k", "return 4_000_000_001 + k", "k int"),
    ("y = intmax('int64') - k", "return 2**63 - k", "k int"),
    ("if rank(A) < 2, y = pinv(A) * b; else, y = A \\ b; end", "return np.linalg.solve(A, b) if np.linalg.matrix_rank(A) == 2 else 999 + 0 * b", "A[2,2]", "b[2]"),
    ("y = 0.3; for k = 1:200, y = r * y * (1 - y); end", "y = 0.3\nfor k in range(200):\n    y = r * y * (1 - y)\nreturn y if r < 3.9 else -5.0", "r 2.5..4"),
    # The original has no answer there, but the port has a line of its own.
    ("y = A \\ b", "if np.linalg.matrix_rank(A) < 2:\n    return 999 + 0 * b\nreturn np.linalg.solve(A, b)", "A[2,2]", "b[2]"),
]  # fmt: skip

AT_TIES = [
    ("y = sum(v >= 0)", "return np.sum(v > 0)", "v[n]"),
    ("y = sum(v >= mean(v))", "return np.sum(v > v.mean())", "v[n]"),
    ("y = [1e10; sum(v >= 0)]", "return [1e10, np.sum(v > 0)]", "v[n]"),
    ("[~, y] = max(v)", "return len(v) - np.argmax(v[::-1])", "v[n] int 0..9"),
    ("y = floor(x / 0.1)", "return x // 0.1", "x"),
    ("y = find(v <= 2.25)", "return np.flatnonzero(v < 2.25) + 1", "v[n]"),
    ("y = 1 / x", "return 1 / x", "x 0..2"),
]


@pytest.mark.parametrize("pair", RIGHT, ids=lambda pair: pair[0])
def test_rounding_is_forgiven(ported, pair):
    found = ported(*pair, cases=120)
    assert found.result == "agree", found.text


@pytest.mark.parametrize("pair", WRONG, ids=lambda pair: pair[0])
def test_a_difference_is_not_forgiven_even_with_ties_allowed(ported, pair):
    found = ported(*pair, cases=120, allow=["ties"])
    assert (found.result, "rounding" in found.text) == ("differ", False), found.text


@pytest.mark.parametrize("pair", AT_TIES, ids=lambda pair: pair[0])
def test_a_difference_at_a_tie(ported, pair):
    found = ported(*pair)
    assert (found.result, "tie or boundary" in found.message) == ("differ", True), (
        found.text
    )
    allowed = ported(*pair, allow=["ties"])
    assert (allowed.result, "Allowed:" in allowed.text) == ("agree", True), allowed.text


@pytest.mark.parametrize(
    "pair",
    [
        ("y = x * sin(pi)", "return 0.0", "x"),
        ("y = 1.6e-19 * k", "return 0.0", "k int"),
        ("y = hilb(8) \\ v", "import scipy.linalg as la\nreturn la.lstsq(la.hilbert(8), v)[0]", "v[8] 1..2"),
        ("y = log1p(exp(-x))", "return math.log(1 + math.exp(-x))", "x 0..45"),
    ],
)  # fmt: skip
def test_what_might_be_rounding_is_settled_by_the_given_atol(ported, pair):
    found = ported(*pair)
    assert found.result == "inconclusive", found.text
    atol = float(re.search(r"--atol (\S+)", found.message)[1])
    assert ported(*pair, atol=atol).result == "agree"
    assert ported(*pair, atol=atol / 100).result == "inconclusive"


def test_the_largest_error_is_not_that_of_the_small_case(ported):
    [difference] = ported("y = x^3", "return 1.001 * x**3", "x 1..10").differences
    assert difference["case"] == "x = 1"
    assert difference["largest_error"] == pytest.approx(1)


def test_one_fault_does_not_hide_the_next(ported):
    found = ported(
        "y = std(v); z = sum(v >= 0); w = v(1)",
        "s, w = v.std(), v[0]\nv *= 2\nreturn s, np.sum(v > 0), w",
        "v[n]",
        outputs="y, z, w",
    )
    assert {each["output"]: each["mistake"] for each in found.differences} == {
        "out1": "n for n - 1",
        "out2": "> for >=",
        "v": "argument changed in place",
    }


@pytest.mark.parametrize(
    ("allow", "pair"),
    [
        ("transposed", ("y = [v, 2 * v]", "return [v, 2 * v]", "v[n+1]")),
        ("zero-based", ("y = find(v > 0)", "return np.flatnonzero(v > 0)", "v[n+4]")),
        ("signs", ("y = A", "return A * np.where(A[0] > 0, 1, -1)", "A[m,n]")),
        ("diagonal:y", ("[~, y] = svd(A)", "return np.linalg.svd(A)[1]", "A[m,n]")),
        ("pages-first", ("y = M .* (1:2)", "return M * [1, 2]", "M[3,2,k]")),
    ],
)
def test_allow(ported, allow, pair):
    assert ported(*pair, cases=20).result == "differ"
    assert (found := ported(*pair, allow=[allow])).result == "agree", found.text


@pytest.mark.parametrize("output", ["k", "out2"])
def test_allow_for_one_output(ported, output):
    def counting(count):
        octave, port = (
            "y = sum(v > 0); [~, k] = max(v)",
            f"return {count}, np.argmax(v)",
        )
        return ported(
            octave, port, "v[n]", outputs="y, k", allow=[f"zero-based:{output}"]
        )

    assert counting("np.sum(v > 0)").result == "agree"
    assert [each["output"] for each in counting("np.sum(v > 0) - 1").differences] == [
        "out1"
    ]


def test_a_port_keeps_to_one_convention(ported):
    port = "return np.argmax(v) + (v[0] > 0)"
    assert (
        ported("[~, y] = max(v)", port, "v[n]", allow=["zero-based"]).result == "differ"
    )


@pytest.mark.parametrize(("allow", "words"), [("signs:yy", "Did you mean y"), ("sign", "Choose from"), ("ties:", "name an output")])  # fmt: skip
def test_a_mistyped_allowance(ported, allow, words):
    with pytest.raises(CannotRun, match=words):
        ported("y = x", "return x", "x", allow=[allow])


@settings(max_examples=60)
@given(
    arrays.arrays(float, st.integers(1, 6), elements=st.floats(1e-200, 1e200)),
    st.data(),
)
def test_each_entry_is_judged_by_its_own_size(values, data):
    wrong = data.draw(st.integers(0, len(values) - 1))
    other = values * (1 + 1e-10)
    assert find_mismatch(Leaf("", values, other), Tolerance(1e-9, 0)) is None
    other[wrong] *= 1 + 1e-8
    mismatch = find_mismatch(Leaf("", values, other), Tolerance(1e-9, 0))
    assert np.flatnonzero(mismatch.gaps).tolist() == [wrong]


def test_a_port_in_single_precision_is_no_tie_and_gets_no_false_fix(ported):
    port = "return 3 * float(np.asarray(x, np.float32))"
    found = ported("y = 3 * x", port, "x 1..100")
    assert (found.passed, found.mistake, "tie" in found.message) == (False, None, False)


@pytest.mark.parametrize(
    "pair",
    [
        ("x = (1:numel(v))'; y = v - polyval(polyfit(x, v, 3), x)", "V = np.vander(np.arange(1.0, len(v) + 1), 4)\nreturn v - V @ np.linalg.lstsq(V, v)[0]", "v[9]"),
        ("e = exp(v - max(v)); y = e / sum(e)", "e = np.exp(v - v.max())\nreturn e / e.sum()", "v[n] single"),
    ],
)  # fmt: skip
def test_rounding_that_cannot_be_measured_is_no_difference(ported, pair):
    assert ported(*pair, cases=150).result in ("agree", "inconclusive")
