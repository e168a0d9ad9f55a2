import pytest

from support import thetalab


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("estimate bernoulli 0 1", "1 zero and 1 one,"),
        ("estimate bernoulli 1 1", "0 zeros and 2 ones,"),
        ("ascent --n 1", "after 1 step "),
        ("ascent --n 1 --N1 0", "after 1 step:"),
    ],
)
def test_a_plots_title(words, title, tmp_path):
    thetalab(*words.split(), "--plot", tmp_path / "p.svg")
    assert title in (tmp_path / "p.svg").read_text()
