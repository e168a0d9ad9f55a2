import pytest

from support import octave
from thetalab_harness.bridge.calls import Script
from thetalab_harness.bridge.syntax import assignments, with_parameters


@pytest.mark.parametrize(
    "text",
    [
        "N = 20; s = 0.1;",
        "a = {1}; b = a{1}'; s = 0.1; % it's s = 3",
        't = \'s = 1; %\'; u = "\\"; s = 2"; s = [1, 2\n3, 4](1);',
        "%{\ns = 3\n%}\ns = 1 + ... one; more\n 2;",
        "[N, s] = deal(20, 0.1);",
        "p.s = 3; if true, s = 1; end",
    ],
)
def test_an_octave_parameter_is_set_however_it_is_written(text):
    changed = with_parameters(text, "octave", Script("", {"s": 7}))
    assert changed.count("\n") == text.count("\n")
    assert octave(f"{changed}\nprintf('%g', s)").stdout == "7"


@pytest.mark.parametrize(
    "text",
    [
        "s: float = 0.1  # s = 2",
        "é = 'é'; N, s = 20, 0.1",
        "s = (\n0.1\n)",
        "'''\ns = 1\n'''\nt = s = 2",
    ],
)
def test_a_python_parameter_is_set_however_it_is_written(text):
    exec(with_parameters(text, "python", Script("", {"s": 7})), variables := {})
    assert variables["s"] == 7


def test_only_a_statement_without_its_semicolon_is_echoed():
    found = assignments(
        "a = 1; b = 2, c(2) = 3\nfor k = 1:2, d = a == b; end", "octave"
    )
    assert [(a.name, a.line, a.echoed) for a in found] == [
        ("a", 1, False),
        ("b", 1, True),
        ("c", 1, True),
        ("d", 2, False),
    ]
