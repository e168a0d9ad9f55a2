"""A value comes back from Octave as it went, whether it is sent or written out."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from thetalab_harness.bridge.calls import Call
from thetalab_harness.bridge.session import Session
from thetalab_harness.bridge.source import Source
from thetalab_harness.bridge.values import Opaque, literal
from thetalab_harness.errors import CannotRun

shapes = arrays.array_shapes(min_dims=2, max_dims=3, min_side=0, max_side=3).filter(
    lambda shape: shape[2:] != (1,)
)
numbers = arrays.arrays(st.sampled_from([float, bool, complex]), shapes)
texts = st.text(st.characters(codec="utf-8"), max_size=8)
names = st.from_regex(r"[a-z][a-z0-9_]{0,5}", fullmatch=True)
values = st.recursive(
    numbers | texts,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3)
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Session(Source("octave", tmp_path_factory.mktemp("empty")), 60) as running:
        yield running


def value_of(session, code, **arguments):
    [reply] = session.run([Call(code, arguments)])
    assert reply.problem is None
    return reply.outputs[0]


@given(value=values)
def test_the_round_trip(session, value):
    np.testing.assert_equal(value_of(session, "{value}", value=value), value)
    np.testing.assert_equal(
        value_of(session, "eval({text})", text=literal(value, "octave")), value
    )
    np.testing.assert_equal(eval(literal(value, "python")), value)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("{'a', 'b', 'c'; 'd', 'e', 'f'}", [["a", "b", "c"], ["d", "e", "f"]]),
        (
            "struct('a', {'x', 'y'}, 'b', 'z')",
            [{"a": "x", "b": "z"}, {"a": "y", "b": "z"}],
        ),
        ("['ab '; 'cde']", ["ab", "cde"]),
        ("{@sin, 'x'}", [Opaque("function"), "x"]),
    ],
)
def test_octaves_own_kinds(session, code, value):
    assert value_of(session, "eval({text})", text=code) == value


@pytest.mark.parametrize(
    ("code", "dtype"),
    [("int8(7)", "int8"), ("single(7)", "float32"), ("sparse(7)", "float64")],
)
def test_a_type_is_kept(session, code, dtype):
    value = value_of(session, code)
    assert (value.dtype, value.tolist()) == (dtype, [[7]])


def test_a_fault_of_the_harness_is_not_a_crash_of_octave(session):
    with pytest.raises(CannotRun, match="The harness failed, not your code: KeyError"):
        session.run([Call("{unknown}", {})])
    assert value_of(session, "'still here'") == "still here"
