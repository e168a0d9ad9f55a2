"""The cases reach the lines that they can, and the verdict lists the others."""

import pytest

from thetalab_harness import assert_agree
from thetalab_harness.inputs.constants import find_constants

# Each port is wrong only where the usual cases do not go.
HIDDEN = {
    "a constant": ("y = x + (x == 3.7)", "return x", "x"),
    "a product": ("y = x + (x == pi / 4)", "return x", "x"),
    "a narrow band": ("if abs(x) < 1e-8 && x ~= 0, y = 1; else, y = x; end", "return x", "x"),
    "a text": ("y = strcmp(x, 'auto')", "return False", "x text"),
    "a text in capitals": ("y = strcmpi(x, 'auto')", "return x == 'auto'", "x text"),
    "a multiple": ("y = b == 2 && mod(a, 4) == 0 && mod(a, 100) ~= 0", "return b == 2 and a % 4 == 0", "a int 1601..2399", "b int 1..12"),
    "a short decimal": ("y = numel(0:0.1:x)", "return int(x / 0.1) + 1", "x 0.1..5"),
    "an outlier": ("y = any(abs(x - mean(x)) > 4 * std(x))", "return False", "x[n] 0.1..9"),
    "a computed limit": ("if a * b < 23, y = a; else, y = b; end", "return a if a * b < 23.01 else b", "a 1..9", "b 1..9"),
    "a computed whole limit": ("y = x >= 2^10 * 7 + 5; if x - 5 >= 7168, y = 1; end", "if x - 5 > 7168: return 1\nreturn 0", "x int 0..50000"),
    "equal arguments": ("y = a - b + (a == b)", "return a - b", "a", "b"),
    "a named size": ("if numel(x) > 2000, y = 0; else, y = 1; end", "return 1", "x[n]"),
    "a size in the port": ("y = mean(x)", "return unknown(x) if len(x) > 50 else x.mean()", "x[n]"),
    "a large size": ("y = numel(x)", "return np.int8(len(x) % 256)", "x[n]"),
    "an empty array": ("if isempty(x), y = 0; else, y = max(x); end", "return x.max()", "x[n]"),
    "an empty array, with no else": ("y = 0; if ~isempty(x), y = max(x); end", "return x.max()", "x[n]"),
    "one element": ("if isscalar(x), y = 0; else, y = std(x); end", "return x.std(ddof=1)", "x[n]"),
    "an omitted argument": ("if nargin < 2, b = 1; end; y = a + b", "return a + b", "a", "b"),
    "beyond the usual range": ("y = x; if x > 100, y = 100; end", "return x", "x"),
}  # fmt: skip


@pytest.mark.parametrize("name", HIDDEN)
def test_a_fault_is_found_at(ported, name):
    found = ported(*HIDDEN[name], cases=None)
    assert found.result == "differ", found.text


@pytest.mark.parametrize(
    ("pair", "options"),
    [
        (("y = max(x)", "return x.max()", "x[n]"), {}),
        (("y = sum(A)", "return A.sum(axis=0)", "A[m,n]"), {}),
        (("if isempty(x), error('no'); end; y = sum(x)", "return x.sum()", "x[n]"), {}),
        (("y = x; if x > 100, y = 100; end", "return x", "x 0..50"), {}),
        (("y = numel(x) > 50", "return False", "x[n]", "n 2..50"), {"names": "x"}),
        (HIDDEN["an omitted argument"], {"allow": ["defaults"]}),
        (("y = rows(perms(x))", "return math.factorial(len(x))", "x[n] 1..2"), {"cases": 15}),
    ],
)  # fmt: skip
def test_what_is_outside_the_domain_raises_no_alarm(ported, pair, options):
    found = ported(*pair, **options)
    assert found.result == "agree", found.text


OCTAVE = """function y = f(x)
  if ~isreal(x)
    message = 'complex';
    error(message);
  end
  y = helper(x);
  switch sign(x)
    case -1
      y = never_called(x);
    otherwise
      y = y + 1;
  end
  for k = 1:2, if x > 50, y = 0; break; end, end
  try
    y = y * [1, 1](3);
    y = 7;
  catch
    clear all_but_nothing
  end
end
function y = never_called(x)
  y = -x;
end
"""
PYTHON = '''from tools import helper
def f(x):
    """Its text."""
    if x < 0:
        raise ValueError(x)
    y = helper(
        x,
    )
    if x > 50:
        return undefined_name
    return y + 1
def unrelated():
    return 0
'''
FILES = {
    "f.m": OCTAVE,
    "f.py": PYTHON,
    "private/helper.m": "function y = helper(x)\ny = x;\nwhile y > 20\n  y = y / 2;\nend\n",
    "tools.py": "def helper(x):\n    while x > 20:\n        x /= 2\n    return x\n",
}


def test_the_lines_that_never_ran(files):
    found = files(FILES, "x 1..2")
    assert (found.result, found.not_reached) == (
        "agree",
        [
            "f.m:9",
            "f.m:13",
            "f.m:16",
            "f.m:22",
            "private/helper.m:4",
            "f.py:10",
            "tools.py:3",
        ],
    )
    assert (
        "never ran  f.m:9, 13, 16, 22; private/helper.m:4; f.py:10; tools.py:3"
        in found.text
    )
    assert found.lines["python"] == {"reached": 6, "total": 8}
    assert files(FILES, "x 1..2", all_lines=True).result == "inconclusive"


def test_all_lines_lets_errors_go_unraised(ported):
    found = ported(
        "if x < 0, error('negative'); end; y = x",
        "if x < 0:\n    raise ValueError\nreturn x",
        "x 0..1",
        all_lines=True,
    )
    assert (found.result, found.not_reached) == ("agree", [])


@pytest.mark.parametrize(
    "text",
    [
        "function y = f(x)\n  y = twice();\n  function z = twice()\n    z = 2 * x;\n  end\nend\n",
        "function y = f(x), if (x > 0) y = x + x else y = 2 * x end, end",
        "function y = f(x)\n  if x > 0, hold on\n  end\n  do\n    y = 2 * ...\n x;\n  until true\n",
        "function y = f(x)\n  unwind_protect\n    y = x;\n  unwind_protect_cleanup\n    y *= 2;\n  end_unwind_protect\nendfunction",
        "function y = f(x)\n%{\nif\n%}\n  s.end = x; if x > 0 % end\n  x = s.end(end); end\n  y = 2 * x';",
    ],
)
def test_counters_change_nothing_in_odd_code(files, text):
    found = files(
        {"f.m": text, "f.py": "def f(x):\n    return 2 * x"}, "x", all_lines=True
    )
    assert found.result == "agree", found.text


def test_the_lines_of_a_script_that_clears_all(scripts):
    found = scripts(
        "a = 1;\nclear all\nb = sqrt(2);\nif b > 5\n  b = 0;\nend",
        "b = np.sqrt(2)\nif b > 5:\n    b = 0",
    )
    assert (found.result, found.not_reached) == ("agree", ["s.m:5", "s.py:4"])


def test_the_lines_of_a_callable(write):
    file = write("f.m", "function y = f(x)\ny = x;")

    def port(x):
        if x > 50:
            return 0
        return x

    assert_agree(file, lambda x: x, "x 0..1", all_lines=True)
    line = port.__code__.co_firstlineno + 2
    with pytest.raises(AssertionError, match=rf"never ran  \S*test_lines.py:{line}$"):
        assert_agree(file, lambda x: port(x), "x 0..1", all_lines=True)


def test_constants_are_read_from_code_and_not_from_comments():
    octave = "tol = 1e-3; % 77\nif x > 2^10 || abs(x) < tol\ny = 9.81 * x2; disp('5 m')"
    found = find_constants([(octave, "octave"), ("np.minimum(x, np.pi / 2)", "python")])
    assert set(found.thresholds) == {
        1e-3,
        1024,
        2,
        10,
        3.141592653589793,
        1.5707963267948966,
    }
    assert (found.others, found.texts) == ((9.81,), ("5 m",))


def test_a_python_branch_on_the_line_of_its_test(ported):
    port = (
        "if x > 5: return nope\n"
        "if x > 0.5: y = 2 * x; z = y\n"
        "elif not 0.2 < x or x is None: y = x + x\n"
        "else: y = x * 2\n"
        "for k in range(3):\n"
        "    if k == 0: continue\n"
        "    if k == 1 and x < 9: return y"
    )
    assert ported("y = 2 * x", port, "x 0..1").not_reached == ["f.py:4"]
