"""Inputs come from the calls in demos, tests and help, and from variations of them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from support import lay_out, strict_json, thetalab
from thetalab_harness.inputs.constants import Constants
from thetalab_harness.inputs.forms import from_octave_call
from thetalab_harness.inputs.variation import Variation
from thetalab_harness.toolbox.help_examples import octave_examples, python_examples

# The port is wrong at one value alone, which no constant and no variation can find.
RARE = {"m/f.m": "function y = f(x)\ny = x;\nend\n", "p/__init__.py": "def f(x):\n    HELP\n    return x + (x * x * x == int('7d4b0f01', 16))\n"}  # fmt: skip
EXAMPLES = {
    "a script that fails": {"ex/demo.m": "f(1.5); f(1281);\nerror('half-way');"},
    "a script that hangs": {"ex/demo.m": "f(1281);\nwhile true, end"},
    "a late call in a loop": {"ex/demo.m": "for k = 1:200, f(k + 1081); end"},
    "a function": {"ex/demo.m": "function demo()\nf(1281);"},
    "a file of tests": {"ex/checks.m": "%!assert (f (1), 7)\n%!test\n%! f (1281);"},
    "a .tst file": {"ex/checks.tst": "%!assert (f (1281), 7)"},
    "a demo block": {"m/f.m": RARE["m/f.m"] + "%!demo\n%! x = 1281;\n%! f (x)\n"},
    "a call by another function": {"m/g.m": "function y = g()\n% >> g()\ny = f(1281);"},
    "a Python script that fails": {"ex/demo.py": "import p\np.f(1281)\nraise ValueError"},
    "a Python script that crashes": {"ex/demo.py": "import os, p\np.f(x=1281)\nos.abort()"},
    "pytest": {"ex/test_f.py": "import pytest\nfrom p import f\n@pytest.mark.parametrize('x', [1, 1281])\ndef test_f(x):\n    assert f(x) == 0"},
    "a doctest": {"p/__init__.py": RARE["p/__init__.py"].replace("HELP", '""">>> 1 / 0\n    >>> f(1281)\n    """')},
    "a docstring": {"p/__init__.py": RARE["p/__init__.py"].replace("HELP", '"""Example Input:\n        x = 1281\n    Output:\n        x = 3\n    """')},
}  # fmt: skip


def compared(folder, files, *words):
    lay_out(
        folder,
        {"ex/empty.txt": ""} | {n: t.replace("HELP", "pass") for n, t in files.items()},
    )
    done = thetalab(
        "compare", "m", "p", "--examples", "ex", "--json", *words, cwd=folder
    )
    return strict_json(done.stdout)["functions"][0]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_call_is_used_as_it_is(tmp_path, name):
    found = compared(
        tmp_path, RARE | EXAMPLES[name], "--timeout", 1 if "hangs" in name else 20
    )
    assert (found["result"], found["case"]) == ("differ", "x = 1281"), found


def pair(octave, python, arguments, example):
    return {
        "m/f.m": f"function y = f({arguments})\n{octave};",
        "p/__init__.py": f"import numpy as np\ndef f({arguments}):\n    {python}",
        f"ex/demo.{'py' if 'p.f' in example else 'm'}": example.replace(
            "p.f", "import numpy as np, p\np.f"
        ),
    }


@pytest.mark.parametrize(
    "files",
    [
        pair("y = [v, w]", "return np.r_[v, w]", "v, w", "p.f(np.array([1.5, 2]), np.array([1.5, 2, 3]))"),
        pair("y = A - v", "return A - v", "A, v", "p.f(np.eye(2) / 3, np.array([1.5, 2]))"),
        pair("y = A - v", "return A - v", "A, v", "f([1 2; 3 4.5], [1.5; 2])"),
        pair("y = [v(:); 0]", "return v + [0]", "v", "p.f([1.5, 2.5])"),
        pair("y = v(k)", "return v[k - 1]", "v, k", "f([1.5 2.5 3.5], [3 1])"),
        pair("y = sum((1:n) * x)", "return sum(k * x for k in range(1, n + 1))", "x, n", "f(3, 20)"),
        pair("y = sum([s.a])", "return sum(each.a for each in s)", "s", "f(struct('a', {1.5, 2.5}))"),
        pair("if isempty(w), w = 1; end; y = w * x", "return x if w is None else w * x", "x, w", "f(1.5, [])"),
        pair("if nargin < 2 || isempty(w), w = 2; end; y = w * x", "return w * x", "x, w", "f(1.5, [])") | {"p/__init__.py": "def f(x, w=2): return w * x"},
        pair("assert(size_equal(a, b)); y = a + b", "return a + b", "a, b", "p.f(np.ones((2, 3)) / 3, 1.5)"),
    ],
    ids=lambda files: list(files.values())[2],
)  # fmt: skip
def test_the_other_language_gets_the_form_that_it_needs(tmp_path, files):
    found = compared(tmp_path, files, "--cases", 12)
    assert (found["result"], found["cases"] > 5) == ("agree", True), found


@pytest.mark.parametrize(
    ("octave", "python", "example"),
    [
        ("y = x / 2", "return x // 2", "f(4)"),
        ("y = sum(1:x)", "return 10", "f(4)"),
        ("y = x + 1", "return 1", "f(0)"),
        ("y = max(x)", "return x[-1]", "f([2 1 3])"),
        ("y = x^2", "return int(x) ** 2", "f(30)"),
    ],
)
def test_whole_numbers_are_varied(tmp_path, octave, python, example):
    assert compared(tmp_path, pair(octave, python, "x", example))["result"] == "differ"
    like = thetalab(
        "compare", "m/f.m", "p/__init__.py", "--like", example[2:-1], cwd=tmp_path
    )
    assert like.stdout.startswith("differ")


def test_a_case_that_the_original_refuses_proves_nothing(tmp_path):
    files = pair(
        "assert(abs(sum(p) - 1) < 1e-12); y = p(1)",
        "return p[0]",
        "p",
        "f([0.25 0.75])",
    )
    found = compared(tmp_path, files, "--cases", 30)
    assert (found["result"], found["cases"]) == ("agree", 1)
    assert found["set_aside"] == {"the reference refuses the arguments": 29}


def test_a_case_is_not_counted_twice(tmp_path):
    found = compared(tmp_path, pair("y = numel(1:x)", "return x", "x", "f(5)"))
    assert (found["result"], found["cases"]) == ("agree", 5)  # from 2 to 6


def test_prose_in_help_is_never_run():
    text = """function y = f(x)
    % Usage: y = f(x), as in F([1 2], 'a').
    % Example:
    %   delete the old files first
    %   x = [1, 2
    %        3, 4];
    %   system('rm a')
    %   for k = 1:2
    %     f(k * x)
    %   end
    % Output:
    %   y = 3
    """
    assert octave_examples(text, "f", ["f"]) == [
        "f([1 2], 'a')",
        "x = [1, 2\n3, 4];",
        "for k = 1:2\nf(k * x)\nend",
    ]
    docstring = "Examples\n--------\nremove('a')\nx = [1,\n     2]\nThen call it.\nkit.f(x)\nReturns:\n y = 3"
    assert python_examples(docstring, ["f"]) == ["x = [1,\n2]", "kit.f(x)"]


@given(
    arrays.arrays(
        float,
        st.sampled_from([(1, 4), (5, 1), (3, 3)]),
        elements=st.integers(-9, 9) | st.floats(-9, 9),
    ),
    st.sampled_from(["as it is", "sorted", "symmetric"]),
    st.integers(0, 99),
)
def test_a_variation_keeps_the_structure_of_its_example(array, structure, seed):
    is_square = array.shape == (3, 3)
    if structure == "symmetric" and is_square:
        array = array + array.T
    elif structure == "sorted" and not is_square:
        array = np.sort(array, axis=None).reshape(array.shape)
    example = {"x": from_octave_call(array), "unit": "km"}
    varied = Variation(example, Constants((2.5,))).draw(np.random.default_rng(seed))
    moved = np.asarray(varied["x"])
    assert (moved.shape, varied["unit"], varied["x"].form) == (
        array.shape,
        "km",
        example["x"].form,
    )
    assert (
        1.1 * min(array.min(), 0) - 3
        <= moved.min()
        <= moved.max()
        <= 1.1 * max(array.max(), 0) + 9
    )
    if structure == "symmetric" and is_square:
        assert np.array_equal(moved, moved.T)
    elif structure == "sorted" and not is_square and np.ptp(array):
        assert (np.diff(moved.ravel()) >= 0).all()


def test_stacks_of_matrices_from_either_side(tmp_path):
    files = pair(
        "y = sum(M, 3)", "return np.sum(M, axis=0)", "M", "p.f([np.eye(2) / 3] * 3)"
    )
    files["ex/more.m"] = "f(cat(3, eye(2), ones(2), eye(2)) / 3)"
    assert compared(tmp_path, files, "--cases", 9)["result"] == "differ"
    found = compared(tmp_path, files, "--cases", 9, "--allow", "pages-first")
    assert (found["result"], found["cases"]) == ("agree", 9)


def test_a_slow_function_gets_fewer_cases(tmp_path):
    files = pair(
        "y = 2 * x",
        "for k in range(100_000):\n        y = 2 * x\n    return y",
        "x",
        "f(1.5)",
    )
    found = compared(tmp_path, files)
    assert (found["result"], found["cases"]) == ("agree", 3)


@pytest.mark.parametrize(
    "files",
    [
        pair("y = gcd(a, b)", "return 1 if a > b else np.gcd(a, b)", "a, b", "f(12, 18)"),
        pair("y = x + on", "return x + 1", "x, on", "f(2.5, true)"),
        pair("if x == 0, error('no'); end; y = x;\n%!error f(0)\n%", "return x", "x", "f(2.5)"),
    ],
    ids=["smaller whole numbers", "a flag", "a tested error"],
)  # fmt: skip
def test_a_fault_beside_the_example_is_found(tmp_path, files):
    assert compared(tmp_path, files)["result"] == "differ"


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        (pair("y = n * (n + 1) / 2", "return n * (n + 1) // 2", "n", "f(10)"), "'n int 1..20'"),
        (pair("y = v * v'", "return v @ v.T", "v", "f([1.5; 2])"), "'v[n,1]'"),
        (pair("y = 2 * n", "return 3 * n", "n", "f(10)"), ""),
    ],
)  # fmt: skip
def test_a_difference_says_if_the_example_was_stretched(tmp_path, files, advice):
    found = compared(tmp_path, files, "--cases", 30)
    notes = [note for note in found["notes"] if "INPUT" in note]
    assert found["result"] == "differ"
    assert [advice in note for note in notes] == ([True] if advice else [])


def test_a_global_that_is_not_set_proves_nothing(tmp_path):
    files = pair("global G; y = G * x", "return 2 * x", "x", "global G; G = 2; f(1.5)")
    found = compared(tmp_path, files, "--cases", 9)
    assert found["result"] == "inconclusive"
    assert "the global G" in found["message"]


@pytest.mark.parametrize(
    "python",
    [
        "def f(x): return x",
        "import functools\ndef _g(x):\n    return x\nf = functools.cache(_g)",
        "from .core import identity as f",
    ],
)
def test_a_function_in_any_form_is_paired_and_measured(tmp_path, python):
    files = pair("y = x", "", "x", "f(1.5)") | {"p/__init__.py": python}
    files["p/core.py"] = "def identity(x):\n    return x"
    found = compared(tmp_path, files, "--cases", 9, "--all-lines")
    assert (found["result"], found["cases"]) == ("agree", 9)


def test_help_may_fill_a_struct_array_and_plot_a_call():
    lines = ["s(2).age = 7.5;", "plot(x, f(s))"]
    text = "\n% ".join(["% Example:", *lines, "delete(x)"])
    assert octave_examples(text, "f", {"f"}) == lines


def test_an_example_that_cannot_run_is_named_as_the_cause(tmp_path):
    files = RARE | {"m/f.m": "function y = f(x)\n% Example: f(2.5)\ny = 3 * x +;\nend"}
    assert "Its examples failed" in compared(tmp_path, files)["message"]
