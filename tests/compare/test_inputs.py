"""Each form of INPUT reaches both sides as the docs say, and a bad one is marked."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from thetalab_harness.errors import CannotRun
from thetalab_harness.inputs.constants import Constants
from thetalab_harness.inputs.declared import Declared
from thetalab_harness.inputs.grammar import parse_input

CONSTANTS = Constants(
    (0.5, 3.0, 1e-8, 40.0), (7.0,), ("a",), frozenset(["rank", "triu"])
)

# The INPUTs, then what must hold of the argument in Octave and in Python.
FORMS = [
    (["x"], "isscalar(x) && abs(x) <= 10", "type(x) is float"),
    (["x 0..3"], "x >= 0 && x <= 3", "0 <= x <= 3"),
    (["x int"], "isa(x, 'double') && any(x == 1:6)", "type(x) is int"),
    (["x INT -2 .. 20"], "any(x == -2:20)", "x in range(-2, 21)"),
    (["x[n]"], "iscolumn(x) && numel(x) > 1", "x.ndim == 1"),
    (["x[n+k,n]", "v[2*k]"], "rows(x) - columns(x) == numel(v) / 2", "x.shape[0] > x.shape[1]"),
    (["x[k,3,2]", "k int 1..4"], "isequal(size(x), [k, 3, 2])", "x.shape == (k, 3, 2)"),
    (["x[n] row sorted int 0..9"], "isrow(x) && issorted(x)", "x.dtype == int and x.ndim == 1"),
    (["x[2*(n - 1),n] sorted"], "rows(x) == 2 * columns(x) - 2", "(np.diff(x, axis=0) >= 0).all()"),
    (["x[m,n] list"], "isnumeric(x)", "type(x[0]) is list"),
    (["x[n] complex"], "iscomplex(x)", "x.dtype == complex"),
    (["x[n] logical"], "islogical(x)", "x.dtype == bool"),
    (["x text"], "ischar(x)", "type(x) is str"),
    (["x[n] text"], "iscellstr(x)", "type(x[0]) is str"),
    (["x km|nm"], "any(strcmp(x, {'km', 'nm'}))", "x in ('km', 'nm')"),
    (["x[n]", "n 8|16"], "numel(x) == n", "type(n) is int"),
    (["x = [0, 1]"], "isequal(x, [0, 1])", "x.tolist() == [0.0, 1.0]"),
    (["x = struct('a', 2, 'b', 'é')"], "x.a == 2", "x == {'a': 2, 'b': 'é'}"),
    (["x", "g = @(t) (t >= 1) + t.^2 = lambda t, k=1: (t >= k) + t**2"], "g(2) == 5", "g(2) == 5"),
    (["x[n] uint8"], "isa(x, 'uint8')", "x.dtype == np.uint8"),
    (["x int16 -5..5"], "isa(x, 'int16') && abs(x) <= 5", "type(x) is np.int16"),
    (["x[2,n] int64"], "isa(x, 'int64')", "type(x) is np.ndarray and x.dtype == np.int64"),
    (["x[n] single 0..1"], "isa(x, 'single')", "x.dtype == np.float32"),
    (["x single complex 1..2"], "isa(x, 'single') && iscomplex(x)", "type(x) is np.complex64"),
    (["x[m,n] sparse"], "issparse(x)", "type(x).__name__ == 'csr_array'"),
    (["x = uint8([1, 200])"], "isa(x, 'uint8')", "x.dtype == np.uint8"),
]  # fmt: skip


@pytest.mark.parametrize(("inputs", "in_octave", "in_python"), FORMS, ids=str)
def test_a_form(ported, inputs, in_octave, in_python):
    found = ported(
        f"assert({in_octave}); y = x",
        f"assert {in_python}\nreturn x",
        *inputs,
        cases=20,
    )
    assert (found.result, found.cases) == ("agree", 20), found.text


@pytest.mark.parametrize(
    ("inputs", "at", "words"),
    [
        (["x 0...3"], "0...3", "not a range"),
        (["x itn"], "itn", "'itn'"),
        (["x 3..0"], "3..0", "low to high"),
        (["x[m;n]"], ";n]", ", or a ]"),
        (["x[]"], "]", "A size"),
        (["[n]"], "[n]", "name"),
        (["x[m,n] row"], "row", "Only a vector"),
        (["x = @(t) t"], "", "its Python too"),
        (["x = @(t) t = lambda t t"], "lambda t t", "not a Python expression"),
        (["x = [1, 2"], "[1, 2", "Octave cannot read"),
        (["x[100000,100000]"], "[100000,100000]", "at most 1,000,000"),
        (["x[n]", "n int 1..1e9"], "[n]", "at most 1,000,000"),
        (["x[n-3]"], "[n-3]", "negative"),
        (["x[n]", "n"], "n", "one int"),
        (["x[n-1]", "n 0..5"], "[n-1]", "negative"),
        (["x uint8 -1..5"], "uint8 -1..5", "0 to 255"),
        (["x single uint8"], " single uint8", "cannot be both"),
        (["x sparse"], "sparse", "vector or a matrix"),
    ],
)
def test_a_mistyped_input_is_marked(ported, inputs, at, words):
    with pytest.raises(CannotRun) as refusal:
        ported("y = 1", "return 1", *inputs)
    reason, text, caret, examples = str(refusal.value).split("\n")
    assert (text[len(caret) - 1 :], words in reason) == (at, True), reason
    assert "'A[m,n]'" in examples


PIECES = ["x", "n", "[", "]", "(", ")", ",", "+", "-", "*", "..", ".", "|", "=", "@(t)", " ", "1", "0", "1e999", "é", "²", "pi", "'", "int", "row", "text", "list", "sorted", "complex", "logical", "nan", "uint8", "int64", "single", "sparse"]  # fmt: skip


@given(
    st.lists(st.sampled_from(PIECES), max_size=9).map("".join),
    st.sampled_from(["", "x", "x ", "x[n] "]),
)
@example("1|a sorted", "x[n] ")
@example("int 0.2..0.8", "x ")
def test_any_text_is_refused_or_can_be_drawn(text, start):
    try:
        parsed = parse_input(start + text)
        inputs = Declared([parsed], {parsed.name: np.ones((1, 1))}, CONSTANTS)
    except CannotRun as refusal:
        assert "^" in str(refusal)
    else:
        assert all(
            inputs.allows(inputs.draw(np.random.default_rng(k), k)) for k in range(20)
        )


@given(
    st.integers(-50, 50),
    st.integers(0, 50),
    st.integers(1, 4),
    st.sampled_from(["", "int"]),
    st.integers(0, 99),
)
def test_a_draw_keeps_to_its_input(low, width, rows, kind, number):
    inputs = Declared(
        [
            parse_input(f"A[{rows},2*n+1] {kind} {low}..{low + width}"),
            parse_input("v[n]"),
        ],
        {},
        CONSTANTS,
    )
    drawn = inputs.draw(np.random.default_rng(number), number)
    assert drawn["A"].shape == (rows, 2 * len(drawn["v"]) + 1)
    assert low <= drawn["A"].min() <= drawn["A"].max() <= low + width
    assert drawn["A"].dtype == (int if kind else float)


def test_like_keeps_shapes_whole_numbers_and_texts(files):
    texts = {
        "f.m": "function y = f(v, k, t, x)\nassert(isrow(v) && v(1) == 1 && abs(x - 0.5) <= 0.0501);\ny = {v(k) * x, t};",
        "f.py": "def f(v, k, t, x):\n    return [v[k - 1] * x + (x > 0.54), t]",
    }
    found = files(texts, like="[1, 2.5, 4], [2; 3], 'a b', 0.5")
    assert found.result == "differ"
    assert 0.54 < float(found.case.rpartition(" = ")[2]) <= 0.55
    assert "'v[n1] row 0.5..8' 'k[n2] int 2..3'" in found.notes[-1]


@pytest.mark.parametrize(
    ("like", "in_octave", "in_python"),
    [
        ("uint8([10 200])", "isa(x, 'uint8')", "x.dtype == np.uint8"),
        ("int64(9007199254740993)", "isa(x, 'int64')", "type(x) is np.int64"),
        ("single(1.5)", "isa(x, 'single')", "type(x) is np.float32"),
        ("sparse([1.5 0; 0 2])", "issparse(x) && nnz(x) == 2", "x.nnz == 2"),
        ("struct('a', int8(3))", "isa(x.a, 'int8')", "type(x['a']) is np.int8"),
    ],
)
def test_like_keeps_the_class(ported, like, in_octave, in_python):
    found = ported(
        f"assert({in_octave}); y = x",
        f"assert {in_python}\nreturn x",
        names="x",
        like=like,
        cases=9,
    )
    assert found.result == "agree", found.text


def test_a_port_that_is_written_for_sparse_matrices_gets_those(ported):
    port = "from scipy.sparse import csr_matrix\nassert isinstance(A, csr_matrix)\nreturn A * v"
    assert ported("y = A * v", port, "A[m,n] sparse", "v[n]").result == "agree"


def test_the_range_of_a_size_is_no_argument(ported):
    found = ported(
        "y = [numel(x), sum(x)]",
        "return [len(x), x.sum()]",
        "x[n]",
        "n 0..100",
        names="x",
    )
    assert (found.result, found.sizes) == ("agree", {"x": [(0, 100)]})
