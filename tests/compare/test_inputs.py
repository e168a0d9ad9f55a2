"""Each form of INPUT reaches both sides as the docs say, and a bad one is marked."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from thetalab_harness.compare.declared import Declared
from thetalab_harness.compare.grammar import parse_input
from thetalab_harness.compare.options import Options
from thetalab_harness.compare.run import compare
from thetalab_harness.errors import CannotRun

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
]  # fmt: skip


@pytest.mark.parametrize(("inputs", "in_octave", "in_python"), FORMS, ids=str)
def test_a_form(ported, inputs, in_octave, in_python):
    found = ported(
        f"assert({in_octave}); y = x",
        f"assert {in_python}\nreturn x",
        *inputs,
        cases=20,
    )
    assert (found.result, found.tally.cases) == ("agree", 20), found.lines()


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
    ],
)
def test_a_mistyped_input_is_marked(ported, inputs, at, words):
    with pytest.raises(CannotRun) as refusal:
        ported("y = 1", "return 1", *inputs)
    reason, text, caret, examples = str(refusal.value).split("\n")
    assert (text[len(caret) - 1 :], words in reason) == (at, True), reason
    assert "'A[m,n]'" in examples


PIECES = ["x", "n", "[", "]", "(", ")", ",", "+", "-", "*", "..", ".", "|", "=", "@(t)", " ", "1", "0", "1e999", "é", "²", "pi", "'", "int", "row", "text", "list", "sorted", "complex", "logical", "nan"]  # fmt: skip


@given(
    st.lists(st.sampled_from(PIECES), max_size=9).map("".join),
    st.sampled_from(["", "x", "x ", "x[n] "]),
)
@example("1|a sorted", "x[n] ")
@example("int 0.2..0.8", "x ")
def test_any_text_is_refused_or_can_be_drawn(text, start):
    try:
        parsed = parse_input(start + text)
        inputs = Declared([parsed], {parsed.name: np.ones((1, 1))})
    except CannotRun as refusal:
        assert "^" in str(refusal)
    else:
        assert all(
            inputs.allows(inputs.draw(np.random.default_rng(k), k)) for k in range(10)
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
    )
    drawn = inputs.draw(np.random.default_rng(number), number)
    assert drawn["A"].shape == (rows, 2 * len(drawn["v"]) + 1)
    assert low <= drawn["A"].min() <= drawn["A"].max() <= low + width
    assert drawn["A"].dtype == (int if kind else float)


def test_like_keeps_shapes_whole_numbers_and_texts(write):
    m = write(
        "f.m",
        "function y = f(v, k, t, x)\nassert(isrow(v) && v(1) == 1 && abs(x - 0.5) <= 0.05);\ny = {v(k) * x, t};",
    )
    py = write("f.py", "def f(v, k, t, x):\n    return [v[k - 1] * x + (x > 0.54), t]")
    found = compare(m, str(py), [], Options(like="[1, 2.5, 4], [2; 3], 'a b', 0.5"))
    assert found.result == "differ"
    assert 0.54 < found.fault.shown.case.arguments["x"] <= 0.55
    assert "'v[n1] row 0.5..8' 'k[n2] int 2..3'" in found.notes[-1]
