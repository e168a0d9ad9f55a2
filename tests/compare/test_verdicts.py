"""No false alarm, no empty pass, and an error for whatever goes wrong."""

import pytest


@pytest.mark.parametrize(
    "pair",
    [
        ("y = sum(v)", "return math.fsum(v[::-1])", "v[500]"),
        ("y = sum(v - mean(v))", "return math.fsum(v - v.mean())", "v[n]"),
        ("y = A \\ b", "return np.linalg.solve(A, b)", "A[n,n] int 0..2", "b[n]"),
        ("y = det(A)", "return np.linalg.det(A)", "A[3,3] int 0..2"),
        (
            "[~, y] = sort(v, 'descend')",
            "return np.argsort(v)[::-1] + 1",
            "v[3] int 1..9",
        ),
        ("y = 1 / x + log(x)", "return 1 / x + math.log(x)", "x 0..2"),
        ("y = floor(x / 0.1)", "return x // 0.1", "x"),
        (
            "y = sum(ones(1, n) / n) - 1",
            "return math.fsum([1 / n] * n) - 1",
            "n int 2..20",
        ),
        ("y = single(x) / 3", "return x / 3", "x"),
    ],
)
def test_a_right_port_agrees(ported, pair):
    found = ported(*pair, cases=200)
    assert found.result == "agree", found.lines()


def test_what_is_set_aside_is_counted(ported):
    found = ported("y = inv(A)", "return np.linalg.inv(A)", "A[2,2] int 0..2")
    [count] = found.tally.set_aside.values()
    assert (found.result, found.tally.cases + count) == ("agree", 60)
    assert f"Set aside: {count} cases" in found.lines()[1]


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
            ("y = (exp(x + 1e-12) - exp(x)) / 1e-12", "return math.exp(x)", "x 1..2"),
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
    assert (found.result, found.fault.blame, words in found.message) == (
        "error",
        [side],
        True,
    ), found.message


@pytest.mark.parametrize(
    ("allow", "pair"),
    [
        ("transposed", ("y = [v, 2 * v]", "return [v, 2 * v]", "v[n+1]")),
        ("zero-based", ("y = find(v > 0)", "return np.flatnonzero(v > 0)", "v[n+4]")),
    ],
)
def test_allow(ported, allow, pair):
    assert ported(*pair).result == "differ"
    assert ported(*pair, allow=[allow]).result == "agree"


def test_the_case_is_small_and_round(ported):
    report = ported("y = A; y(end, 1) = 0", "return A", "A[m,n]").as_json()
    assert (report["case"], report["position"]) == ("A = [1, 1; 1, 1]", [2, 1])
    assert report["got"] == {"octave": "0", "python": "1"}


def test_both_sides_draw_the_same_numbers(ported):
    found = ported(
        "rand('seed', 1); y = {rand(n, 3), randn(2, n), rand, randi(9, 1, n), randperm(n), 2 + 3 * randn}",
        "import random\nrng = np.random.default_rng(1)\nreturn [np.random.rand(n, 3), rng.standard_normal((2, n)), "
        "random.random(), rng.integers(1, 10, n), np.random.permutation(n) + 1, np.random.normal(2, 3)]",
        "n int",
    )
    assert (found.result, found.tally.cases) == ("agree", 60), found.lines()
    assert (
        "same order"
        in ported("y = rand(2, 3)", "return np.random.rand(3, 2).T").as_json()["hint"]
    )
