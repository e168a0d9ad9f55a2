import re

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from thetalab_harness.book.alignment import rows, steps
from thetalab_harness.book.listings import Listings
from thetalab_harness.cli import thetalab
from thetalab_harness.coin.folders import Folders

LISTINGS = Listings(Folders.find())


def side_by_side(octave, python):
    texts = {"octave": octave, "python": python}
    return [
        tuple(
            " ".join(texts[s].split("\n")[k].strip() for k in row.lines[s])
            for s in texts
        )
        for row in rows(texts)
        if not row.is_prose
    ]


def test_code_without_comments_is_aligned_too():
    octave = "function y = f(v)\n  total = 0;\n  for k = 1:numel(v)\n    total += ...\n      v(k);\n  end\n  half = @(x) x / 2;\n  y = half(total);\nend\n"
    python = "def f(v):\n    v = list(v)\n    total = 0\n    for k in range(len(v)):\n        total += v[k]\n\n    def half(x):\n        return x / 2\n\n    return half(total)\n"
    assert side_by_side(octave, python) == [
        ("function y = f(v)", "def f(v):"),
        ("", "v = list(v)"),
        ("total = 0;", "total = 0"),
        ("for k = 1:numel(v)", "for k in range(len(v)):"),
        ("total += ... v(k);", "total += v[k]"),
        ("end", ""),
        ("half = @(x) x / 2;", "def half(x): return x / 2"),
        ("y = half(total);", "return half(total)"),
        ("end", ""),
    ]


@pytest.mark.parametrize("name", LISTINGS.names)
def test_a_variable_that_both_set_once_is_set_on_one_row(name):
    for listing in LISTINGS.of(name):
        pairs = side_by_side(*(each.text for each in listing.definitions.values()))
        octave, python = (
            [re.match(r"(\w+) = |", line)[1] for line in side]
            for side in zip(*pairs, strict=True)
        )
        once = [v for v in octave if v and octave.count(v) == python.count(v) == 1]
        assert [octave.index(v) for v in once] == [python.index(v) for v in once]


PIECES = [
    "x = 1",
    "y = f(x,",
    "  2)",
    "end",
    "",
    "% a",
    "# a",
    '"""',
    "def f(x):",
    "f = @(x) x",
    "return x",
    "@",
    "a ...",
    "]",
    "'",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("\n".join)


@given(TEXTS, TEXTS)
def test_any_text_is_shown_whole_and_in_order(octave, python):
    texts = {"octave": octave, "python": python}
    found = [row for step in steps(rows(texts)) for row in step]
    for side, text in texts.items():
        shown = [text.split("\n")[k] for row in found for k in row.lines[side]]
        assert list(filter(None, shown)) == list(filter(None, text.split("\n")))


def test_show_has_the_same_rows():
    printed = CliRunner().invoke(thetalab, ["show", "lab"]).stdout
    assert re.search(r"(?m)^N1 = nnz\(tosses\); +N1 = int\(np", printed)
    assert re.search(r"(?m)^for experiment = 1:repeats +for _ in range", printed)
