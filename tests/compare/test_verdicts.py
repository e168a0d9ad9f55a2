"""No false alarm, no empty pass, and an error for whatever goes wrong."""

import pytest


def test_what_is_set_aside_is_counted(ported):
    found = ported("y = inv(A)", "return np.linalg.inv(A)", "A[2,2] int 0..2")
    [count] = found.set_aside.values()
    assert (found.result, found.cases + count) == ("agree", 60)
    assert f"Set aside: {count} cases" in found.text


def test_an_unstable_output_does_not_hide_a_wrong_one(ported):
    found = ported(
        "y = (exp(x + 1e-12) - exp(x)) / 1e-12; z = x",
        "return (math.exp(x) - math.exp(x - 1e-12)) / 1e-12, x + 1e-6",
        "x 1..2",
        outputs="y, z",
    )
    assert found.message == "The values of out2 (z) differ."


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        (
            (
                "y = chol(A - 99 * eye(3))",
                "return np.linalg.cholesky(A - 99 * np.eye(3))",
                "A[3,3]",
            ),
            "both sides fail",
        ),
        (("y = []", "return None", "x"), "no result"),
        (("y = NaN * x", "return math.nan", "x"), "no result"),
        (("y = @(t) t + x", "return lambda t: t - x", "x"), "out1 is a function"),
        (
            (
                "y = x; for k = 1:200, y = 3.9 * y * (1 - y); end",
                "for k in range(200):\n    x = 3.9 * (x - x * x)\nreturn x",
                "x 0.1..0.9",
            ),
            "--rtol",
        ),
        (
            ("y = x + randg(2)", "return x + np.random.gamma(2)", "x"),
            "draws from gamma",
        ),
    ],
)
def test_inconclusive(ported, pair, words):
    found = ported(*pair)
    assert (found.result, words in found.message) == ("inconclusive", True), (
        found.message
    )


def test_a_function_with_no_outputs_is_inconclusive(ported):
    assert ported("disp(x)", "print(x)", "x", outputs="").result == "inconclusive"


@pytest.mark.parametrize(
    ("python", "message"),
    [
        ("return x", "Python gives no out2 (z)."),
        ("return x, {'a': [1, x], 'b': ['é', x]}, 1", "Octave gives no out3."),
        (
            "return x, {'a': [1, -x], 'b': ['é', x]}",
            "The values of out2.a (z.a) differ.",
        ),
        (
            "return x, {'a': [1, x], 'b': ['e', x]}",
            "The values of out2.b{1} (z.b{1}) differ.",
        ),
        ("return x, {'a': [1, x]}", "Python gives no out2.b (z.b)."),
        (
            "return x, {'a': [1, x, x], 'b': ['é', x]}",
            "The shapes of out2.a (z.a) differ.",
        ),
        ("return x, {'a': 'text', 'b': ['é', x]}", "The kinds of out2.a (z.a) differ."),
        ("raise ValueError('no')", "Python alone fails: ValueError: no."),
    ],
)
def test_every_output_is_compared(ported, python, message):
    found = ported(
        "y = x; z.a = [1; x]; z.b = {'é', x}", python, "x 1..2", outputs="y, z"
    )
    assert (found.result, found.message) == ("differ", message)


@pytest.mark.parametrize("side", ["octave", "python"])
@pytest.mark.parametrize(
    ("in_octave", "in_python", "words"),
    [
        ("while x > 5, end", "while x > 5: pass", "timed out"),
        ("exit(0)", "raise SystemExit", "exit was called"),
        ("input('?')", "input()", "keyboard"),
        ("while true, disp(1:999); end", "while True: print(*range(999))", "flooded"),
        ("kill(getpid(), 9)", "import os; os.abort()", "crashed"),
        ("y = 1 +* 2", "y = 1 +* 2", "cannot be loaded"),
    ],
)
def test_an_error(ported, side, in_octave, in_python, words):
    pair = (
        (f"{in_octave}; y = x", "return x")
        if side == "octave"
        else ("y = x", f"{in_python}\nreturn x")
    )
    found = ported(*pair, "x", timeout=3 if words == "timed out" else 60)
    assert (found.result, found.message.split()[0], words in found.message) == (
        "error",
        side.title(),
        True,
    ), found.message


def test_the_case_is_small_and_round(ported):
    report = ported("y = A; y(end, 1) = 0", "return A", "A[m,n]")
    assert (report.case, report.position) == ("A = [1, 1; 1, 1]", [2, 1])
    assert report.got == {"octave": "0", "python": "1"}


def test_both_sides_draw_the_same_numbers(ported):
    found = ported(
        "rand('seed', 1); y = {rand(n, 3), randn(2, n), rand, randi(9, 1, n), randperm(n), 2 + 3 * randn}",
        "import random\nrng = np.random.default_rng(1)\nreturn [np.random.rand(n, 3), rng.standard_normal((2, n)), "
        "random.random(), rng.integers(1, 10, n), np.random.permutation(n) + 1, np.random.normal(2, 3)]",
        "n int",
    )
    assert (found.result, found.cases) == ("agree", 60), found.text
    assert (
        "same order" in ported("y = rand(2, 3)", "return np.random.rand(3, 2).T").hint
    )
