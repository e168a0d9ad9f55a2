"""Each mistake, put into Octave, Python or both, is caught, blamed and named."""

import re

import pytest

from support import told


def both(old, new):
    return (old, new), (old, new)


def before(octave_line, python_line, statement, octave_statement=None):
    return (
        (octave_line, f"{octave_statement or statement};\n  {octave_line}"),
        (python_line, f"{statement}\n    {python_line}"),
    )


def in_theta_map(statement, octave_statement=None):
    return before("theta = in_blocks", "return in_blocks", statement, octave_statement)


# The mistake: the check that must fail, the function to edit, the two edits, its name.
MISTAKES = {
    "s squared in the MAP": ("theta_map", "theta_map", in_theta_map("s = s * s", "s = s .* s"), "s squared"),
    "s squared in the cubic": (
        "map_roots", "map_roots", both("mu - s * N, s * N1", "mu - s * s * N, s * s * N1"), "s squared",
    ),
    "s squared in f'": (
        "log_posterior_gradient", "log_posterior_gradient",
        (("mu) ./ s;", "mu) ./ s.^2;"), ("from_zeros - (theta - mu) / s", "from_zeros - (theta - mu) / s**2")), "s squared",
    ),
    "s as the draw's standard deviation": (
        "simulate", "simulate", both("), s, mu)", "), s * s, mu)"), "s squared",
    ),
    "theta/s in f''": (
        "max_stable_step", "max_stable_step", (("+ 1 ./ s", "+ theta ./ s"), ("+ 1 / s", "+ theta / s")), "theta/s in f''",
    ),
    "the maximum is a zero of f'": (
        "max_stable_step", "max_stable_step", both("at_end & sloping", "at_end & 0"), "",
    ),
    "no binomial coefficient": (
        "beta_binomial", "beta_binomial", both("log_multinomial(counts)", "0"), "no binomial coefficient",
    ),
    "the draw is centred at 1/2": (
        "simulate", "simulate", both("), s, mu)", "), s, 0.5)"), "prior centred at 1/2",
    ),
    "the MAP is centred at 1/2": ("theta_map", "theta_map", in_theta_map("mu = 0 * mu + 0.5"), "prior centred at 1/2"),
    "unifrnd(1, 20)": (
        "simulate", "simulate",
        (("rand(1, N)", "1 + 19 * rand()"), ("generator.rand(N)", "1 + 19 * generator.rand()")), "unifrnd(1, 20)",
    ),
    "normrnd": ("simulate", "simulate", (("(rand(),", "(normrnd(0, 1),"), ("(generator.rand(),", "(normrnd(0, 1),")), ""),
    "a missing semicolon": (
        "simulate", "simulate",
        (("s, mu);\n  N1", "s, mu)\n  N1"), ("    N1 =", "    print('theta_true =', theta_true)\n    N1 =")), "",
    ),
    "s(N1)": ("map_roots", "map_roots", both("s * N1]", "s(N1)]"), "s(...) for a product"),
    "the first root": (
        "lab", "lab", (("cubic_roots(2)", "cubic_roots(3)"), ("cubic_roots[1]", "cubic_roots[2]")), "",
    ),
    "the wrong root": (
        "lab", "lab",
        (("min(max(cubic_roots(2), 0), 1)", "cubic_roots(1)"), ("min(max(cubic_roots[1], 0.0), 1.0)", "cubic_roots[0]")),
        "wrong root",
    ),
    "x/2/s": (
        "log_posterior", "log_posterior", (("mu).^2 ./", "mu) ./"), ("mu) ** 2 /", "mu) /")), "x/2/s in f",
    ),
    "x/2/s in the lab": (
        "lab", "lab", (("(x - mu).^2 / (2 * s)", "x / 2 / s"), ("(x - mu) ** 2 / (2 * s)", "x / 2 / s")), "x/2/s in f",
    ),
    "a wrong f1": ("lab", "lab", (("- (x - mu) / s;", "+ (x - mu) / s;"), ("- (x - mu) / s\n", "+ (x - mu) / s\n")), ""),
    "mu dropped from the lab's limit": ("lab", "lab", both("1 - mu < s * N", "1 < s * N"), ""),
    "the prior dropped from the lab's limit": ("lab", "lab", both("1e-300) + 1 / s", "1e-300)"), ""),
    "3c with the wrong root": ("lab", "lab", (("r(2) - theta", "r(3) - theta"), ("r[1] - theta", "r[2] - theta")), ""),
    "3c with the first coin": ("lab", "lab", both("< theta)", "< theta_true)"), ""),
    "advice that fails": ("lab", "lab", both("gamma_safe = 1 /", "gamma_safe = 5 /"), ""),
    "only at N = 100": ("theta_ml", "theta_ml", before("theta = N1 ./", "return N1 /", "N1 = N1 + (np.size(N1) == 1 and N0 + N1 == 100)", "N1 = N1 + isequal(N0 + N1, 100)"), ""),
    "a risk of 100 trials": ("bayes_risk", "bayes_risk", before("N1 = (0:N)", "N1 = np.arange", "N = N + (N == 100)"), ""),
    "a risk of many trials": ("bayes_risk", "bayes_risk", before("N1 = (0:N)", "N1 = np.arange", "N = min(N, 5000)"), ""),
    "factorials overflow": (
        "bayes_risk", "bayes_risk",
        (("- gammaln(N0 + 1) - gammaln(N1 + 1)", "+ log(bincoeff(N, N1))"),
         ("- gammaln(N0 + 1) - gammaln(N1 + 1)", "+ np.log(__import__('scipy').special.comb(N, N1))")), "",
    ),
    "past 5,000 steps": ("mygradientascent", "mygradientascent", (("1:n", "1:min(n, 5000)"), ("range(n)", "range(min(n, 5000))")), ""),
    "past 20,000 steps": ("mygradientascent", "mygradientascent", (("1:n", "1:min(n, 20000)"), ("range(n)", "range(min(n, 20000))")), ""),
    "three dimensions": (
        "theta_map", "in_blocks",
        (("  end\nend", "  end\n  result = result(:, :);\nend"), (".shape)[()]", ".shape, order='CCCF'[arrays[0].ndim])[()]")), "",
    ),
    "advice from a wrong start": ("lab", "lab", (("Take x0 = %g", "From %g, take x0 = 1.5"), ("Take x0 = {x0_safe:g}", "From {x0_safe:g}, take x0 = 1.5")), ""),
    "past 5,000 iterates": ("ascent_iterates", "ascent_iterates", both("x = x + gamma", "x = x + (step <= 5000) * gamma"), ""),
    "long data": ("gamma_exponential", "gamma_exponential", before("check_single", "check_single", "x = x[:20000]", "x = x(1:min(end, 20000))"), ""),
    "a stop on a tolerance": (
        "mygradientascent", "mygradientascent",
        (("x = x + gamma", "if abs(f1(x)) < 1e-8, break; end; x = x + gamma"),
         ("x = x + gamma", "if abs(gamma * f1(x)) < 1e-6: break\n        x = x + gamma")), "stop on a tolerance",
    ),
    "near enough is not there": ("lab", "lab", both("= 1e-6", "= 1e-3"), ""),
    "a false reason": ("lab", "lab", both("gamma >= gamma_limit", "gamma < gamma_limit"), ""),
    "no columns or lists": (
        "dirichlet_multinomial", "check_vector",
        (("reshape(value, 1, [])", "value"), ("value = as_doubles", "value.ndim; value = as_doubles")), "",
    ),
    "f1 takes four arguments": (
        "lab", "lab", (("f1 = @(x)", "f1 = @(x, N0, N1, s)"), ("f1(x: float)", "f1(x, N0, N1, s)")), "f1 with four arguments",
    ),
    "swapped counts": (
        "theta_ml", "theta_ml", (("= N1 ./", "= N0 ./"), ("return N1 /", "return N0 /")), "swapped counts",
    ),
    "descent": (
        "mygradientascent", "mygradientascent",
        (("x + gamma .*", "x - gamma .*"), ("x + gamma *", "x - gamma *")), "descent for ascent",
    ),
    "a step too many": (
        "mygradientascent", "mygradientascent", (("1:n", "0:n"), ("range(n)", "range(n + 1)")), "one step too many",
    ),
    "a step too few": (
        "mygradientascent", "mygradientascent", (("1:n", "2:n"), ("range(n)", "range(1, n)")), "one step too few",
    ),
    "the Beta mode for all parameters": (
        "beta_binomial", "dirichlet_update", (("max(excess, 0)", "excess"), ("np.maximum(excess, 0)", "excess")),
        "Beta mode outside its range",
    ),
    "E[Theta] for E[Theta^2]": (
        "uniform_uniform", "uniform_uniform", both("= mean_square -", "= lms -"), "E[Theta] for E[Theta^2]",
    ),
    "log(1/x)": (
        "uniform_uniform", "uniform_uniform",
        before(
            "log_evidence =", "log_evidence =",
            "lms = float((1 - m) / np.log(1 / m)) if n == 1 and m < 1 else lms",
            "lms = merge(n == 1 && m < 1, (1 - m) / log(1 / m), lms)",
        ),
        "log(1/x) near 1",
    ),
    "the rate as a scale": (
        "gamma_poisson", "gamma_poisson", both("shape, rate, log_m", "shape, 1 / rate, log_m"), "rate read as a scale",
    ),
    "one part in 1e12": (
        "theta_map", "theta_map",
        (("= in_blocks", "= (1 - 1e-12) * in_blocks"), ("return in_blocks", "return (1 - 1e-12) * in_blocks")), "",
    ),
    "a bad s is accepted": ("theta_map", "check_prior", both("s <= 1e12", "s <= 1e13"), ""),
}  # fmt: skip


@pytest.mark.parametrize(
    "sides", [["octave"], ["python"], ["octave", "python"]], ids="+".join
)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_caught_and_blamed(copy, mistake, sides):
    check, function, edits, name = MISTAKES[mistake]
    for side, edit in zip(("octave", "python"), edits, strict=True):
        if side in sides:
            copy.edit(side, function, *edit)
    report = copy.verify(check, cases=1 if check == "lab" else None)

    assert not report.passed
    assert report.checks[0].blame == sides
    assert {side for fault in report.faults for side in fault.blame} == set(sides)
    if name:
        assert {fault.mistake for fault in told(report)} == {name}


def test_a_grid_read_in_the_wrong_order(copy):
    copy.edit("python", "in_blocks", "array.reshape(-1)", "array.ravel(order='F')")
    report = copy.verify("theta_map", "theta_lms", cases=1)
    assert [check.blame for check in report.checks] == [["python"], ["python"]]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("theta_ml", "N0", "N1"),
        ("beta_binomial", "a", "b"),
        ("mygradientascent", "x0", "gamma"),
        ("theta_map", "s", "mu"),
    ],
)
def test_swapped_keyword_names(copy, name, first, second):
    text = copy.definition("python", name).text
    swap = {first: second, second: first}
    copy.edit(
        "python",
        name,
        text,
        re.sub(rf"\b({first}|{second})\b(?!\")", lambda m: swap[m[0]], text),
    )
    [fault] = copy.faults(name, cases=1)
    assert fault.blame == ["python"]
    assert f"{first}=" in fault.reproduce["python"]


def test_correct_rewrites_pass(copy):
    for side, function, old, new in (
        (
            "octave",
            "log_posterior_gradient",
            "(theta - mu) ./ s",
            "(theta - mu) .* (1 ./ s)",
        ),
        (
            "python",
            "log_posterior_gradient",
            "from_zeros - (theta - mu) / s",
            "from_zeros - theta / s + mu / s",
        ),
        (
            "octave",
            "mygradientascent",
            "x + gamma .* f1(x)",
            "x + (gamma / 3) .* (3 * f1(x))",
        ),
        ("octave", "lab", "- (x - mu) / s;", "- (x - mu) * (1 / s);"),
        (
            "python",
            "lab",
            "min(max(cubic_roots[1], 0.0), 1.0)",
            "np.median(cubic_roots)",
        ),
        (
            "python",
            "lab",
            "from .mygradientascent import",
            "from mygradientascent import",
        ),
        ("octave", "lab", "addpath(", "% addpath("),
        ("octave", "lab", "= 1e-6", "= 1e-8"),
        ("python", "lab", "= 1e-6", "= 1e-8"),
        ("octave", "posterior_mode", "1:5", "1:9"),
        ("python", "theta_ml", "return N1 / (N0 + N1)", "return N1 * (1 / (N0 + N1))"),
        ("octave", "map_roots", "roots(cubic)", "roots(cubic / 3)"),
        ("python", "dirichlet_update", "lms * others /", "lms * (1 - lms) /"),
        (
            "octave",
            "gaussian_gaussian",
            "1 / (1 / v + n / noise)",
            "v * noise / (noise + n * v)",
        ),
        ("octave", "gamma_update", "lms / new_rate", "new_shape / new_rate^2"),
    ):
        copy.edit(side, function, old, new)
    assert copy.faults(seed=7) == []
