"""The catalogue of known mistakes, by which `verify` explains a fault."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..verify.expected import Expected
from .reference import lecture
from .reference.ascent import coin_gradient
from .reference.coin import map_roots, max_stable_step, theta_map


@dataclass(frozen=True)
class WrongAnswer:
    """A result that failed, with the means to solve its problem again."""

    quantity: str  # a function, or function.field
    arguments: Mapping[str, Any]
    got: ArrayLike
    solve: Callable[..., Expected]

    def __getitem__(self, name: str) -> Any:
        return self.arguments[name]

    def given(self, **changes: Any) -> Any:
        """The right answer to the same problem with some arguments changed."""
        if unknown := changes.keys() - self.arguments.keys():
            raise KeyError(unknown)
        return self.solve(**{**self.arguments, **changes}).value

    @cached_property
    def right(self) -> Expected:
        return self.solve(**self.arguments)

    @property
    def model(self) -> list[float]:
        return [float(self[name]) for name in ("N0", "N1", "s", "mu")]


@dataclass(frozen=True)
class Mistake:
    """A mistake shows by the answers that it predicts, or by an error's text."""

    name: str
    hint: str
    predict: Callable[[WrongAnswer], ArrayLike] | None = None
    quantities: str = ""  # a pattern; empty for all that have the arguments
    symptom: str | None = None  # a pattern for the error and its line of code

    @np.errstate(all="ignore")
    def explains(self, wrong: WrongAnswer) -> bool:
        if not self.predict or not re.search(self.quantities, wrong.quantity):
            return False
        try:
            predicted = np.asarray(self.predict(wrong), dtype=float)
        except KeyError, ArithmeticError:
            return False
        right = wrong.right
        if predicted.shape != np.shape(wrong.got):
            return False

        # Code with one mistake need not be accurate: most of the gap will do.
        gap = np.nan_to_num(abs(predicted - right.value), posinf=0)
        slack = np.nan_to_num(right.tolerance, posinf=np.inf) + 1e-4 * gap
        return Expected(predicted, slack).accepts(wrong.got)


def _root(index: int) -> Callable[[WrongAnswer], ArrayLike]:
    return lambda wrong: map_roots(*wrong.model).value[index]


def _root_in_range(choose: Callable[..., float]) -> Callable[[WrongAnswer], ArrayLike]:
    return lambda wrong: choose(r for r in map_roots(*wrong.model).value if 0 <= r <= 1)


def _step_with_theta_over_s(wrong: WrongAnswer) -> ArrayLike:
    theta, s = theta_map(*wrong.model).value, wrong["s"]
    return 2 / (2 / max_stable_step(*wrong.model).value + (theta - 1) / s)


def _unsquared_prior(wrong: WrongAnswer) -> ArrayLike:
    return wrong.given(s=math.inf) - (wrong["theta"] - wrong["mu"]) / (2 * wrong["s"])


def _rise_with_unsquared_prior(wrong: WrongAnswer) -> ArrayLike:
    first, second = wrong["points"]
    return wrong.given(s=math.inf) - (second - first) / (2 * wrong["s"])


def _slope(wrong: WrongAnswer, x: float) -> float:
    """In plain doubles: the exact reference would take minutes over a long run."""
    f1 = wrong.arguments.get("f1") or coin_gradient(*wrong.model)
    return sum(f1(np.float64(x)))


def _stopped_on_a_tolerance(wrong: WrongAnswer) -> ArrayLike:
    """The earlier iterate that it gave, if the steps there were already small."""
    path = [wrong["x0"]]
    for _ in range(min(int(wrong["n"]), 1000)):
        path.append(path[-1] + wrong["gamma"] * _slope(wrong, path[-1]))
    stop = int(np.argmin(abs(np.array(path) - wrong.got)))
    step = abs(path[min(stop + 1, len(path) - 1)] - path[stop])
    return path[stop] if step <= max(1e-3, wrong["gamma"]) else math.inf


def _clipped_ascent(wrong: WrongAnswer) -> ArrayLike:
    x = wrong["x0"]
    for _ in range(int(wrong["n"])):
        x = min(max(x + wrong["gamma"] * _slope(wrong, x), 0), 1)
    return float(x)


def _shrinking_steps(wrong: WrongAnswer) -> ArrayLike:
    x = wrong["x0"]
    for step in range(1, int(wrong["n"]) + 1):
        x += wrong["gamma"] / step * _slope(wrong, x)
    return float(x)


def _successes_and_failures(wrong: WrongAnswer) -> tuple[float, float]:
    if "x" in wrong.arguments:
        return np.size(wrong["x"]), np.sum(wrong["x"]) - np.size(wrong["x"])
    return wrong["k"], wrong["n"] - wrong["k"]


def _textbook_beta_mode(wrong: WrongAnswer) -> ArrayLike:
    successes, failures = _successes_and_failures(wrong)
    a, b = wrong["a"] + successes, wrong["b"] + failures
    return float(np.divide(a - 1, a + b - 2))


def _textbook_gamma_mode(wrong: WrongAnswer) -> ArrayLike:
    n, total = np.size(wrong["x"]), np.sum(wrong["x"])
    events, time = (total, n) if "poisson" in wrong.quantity else (n, total)
    return float((wrong["shape"] + events - 1) / (wrong["rate"] + time))


def _evidence_of_one_order(wrong: WrongAnswer) -> ArrayLike:
    given = wrong.arguments
    counts = given["counts"] if "counts" in given else _successes_and_failures(wrong)
    orders = math.lgamma(sum(counts) + 1) - sum(math.lgamma(c + 1) for c in counts)
    return float(wrong.given() - orders)


def _mean_for_mean_square(wrong: WrongAnswer) -> ArrayLike:
    model = getattr(lecture, wrong.quantity.partition(".")[0])
    mean = model(**wrong.arguments)["lms"].value
    return np.asarray(mean - mean**2)


def _log_of_reciprocal(wrong: WrongAnswer) -> ArrayLike:
    largest = np.max(wrong["x"], initial=0)
    return float((1 - largest) / np.log(1 / largest))


MAP = r"^theta_map$|\.theta_MAP$"
ITERATE = r"^mygradientascent$|\.theta_ascent$"

CATALOGUE = (
    Mistake(
        "s squared",
        "s is squared, or used as a standard deviation. It is the prior's variance.",
        lambda wrong: wrong.given(s=wrong["s"] ** 2),
    ),
    Mistake(
        "square root of s",
        "The standard deviation sqrt(s) stands where the variance s belongs.",
        lambda wrong: wrong.given(s=wrong["s"] ** 0.5),
    ),
    Mistake(
        "swapped counts",
        "N0 and N1 are swapped. N1 counts the ones, and goes with theta.",
        lambda wrong: wrong.given(N0=wrong["N1"], N1=wrong["N0"]),
    ),
    Mistake(
        "prior centred at 1/2",
        "The prior is centred at 1/2. Its centre is mu, which is 0 by default.",
        lambda wrong: wrong.given(mu=0.5),
    ),
    Mistake(
        "mu ignored",
        "The prior is centred at 0 here, whatever its centre mu is elsewhere.",
        lambda wrong: wrong.given(mu=0.0),
    ),
    Mistake(
        "prior ignored",
        "The prior has no effect: this is the answer for a uniform prior.",
        lambda wrong: wrong.given(s=math.inf),
    ),
    *(
        Mistake(
            "wrong root",
            f"This is the wrong root: the {which}. The MAP is the middle one of the "
            "three, once they are sorted.",
            predict,
            MAP,
        )
        for which, predict in (
            ("smallest", _root(0)),
            ("largest", _root(2)),
            ("smallest in [0, 1]", _root_in_range(min)),
            ("largest in [0, 1]", _root_in_range(max)),
        )
    ),
    Mistake(
        "theta/s in f''",
        "f'' ends in theta/s, as in the handout. The derivative of theta/s is 1/s.",
        _step_with_theta_over_s,
        "max_stable_step",
    ),
    Mistake(
        "x/2/s in f",
        "The prior's term has lost its square: it is x^2/(2 s), not x/2/s.",
        predict=_unsquared_prior,
        quantities="^log_posterior$",
    ),
    Mistake(
        "x/2/s in f",
        "The prior's term has lost its square: it is (x - mu)^2/(2 s), not x/2/s.",
        _rise_with_unsquared_prior,
        r"^lab\.f$",
    ),
    Mistake(
        "unifrnd(1, 20)",
        "N1 is always 0. unifrnd(1, 20) is one number between 1 and 20; twenty "
        "uniforms on [0, 1] are rand(1, 20) or unifrnd(0, 1, 1, 20).",
        lambda wrong: wrong["N"] if wrong.quantity.endswith("N0") else 0,
        r"\.N[01]$",
    ),
    Mistake(
        "swapped counts",
        "N0 and N1 are swapped. A trial is a one when its uniform is below theta.",
        lambda wrong: wrong["N"] - wrong.given(),
        r"\.N[01]$",
    ),
    Mistake(
        "descent for ascent",
        "This is a descent. An ascent adds the step: x = x + gamma * f1(x).",
        lambda wrong: wrong.given(gamma=-wrong["gamma"]),
    ),
    Mistake(
        "one step too many",
        "It takes one step too many. The n-th iterate is n steps from x0.",
        lambda wrong: wrong.given(n=wrong["n"] + 1),
        ITERATE,
    ),
    Mistake(
        "one step too few",
        "It takes one step too few. The n-th iterate is n steps from x0.",
        lambda wrong: wrong.given(n=wrong["n"] - 1),
        ITERATE,
    ),
    Mistake(
        "no step",
        "x0 comes back unchanged. Keep each step's result, and return the last.",
        lambda wrong: wrong.given(n=0),
        ITERATE,
    ),
    Mistake(
        "one step only",
        "It takes one step whatever n is. Each step starts from the one before.",
        lambda wrong: wrong.given(n=1),
        ITERATE,
    ),
    Mistake(
        "stop on a tolerance",
        "It stops early, once the step or the gradient is small. Take all n steps.",
        _stopped_on_a_tolerance,
        ITERATE,
    ),
    Mistake(
        "gradient at x0",
        "The gradient is always taken at x0. Take it at the current x.",
        lambda wrong: wrong.given(n=1, gamma=wrong["gamma"] * wrong["n"]),
        ITERATE,
    ),
    Mistake(
        "gamma ignored",
        "The step is not multiplied by gamma: x = x + gamma * f1(x).",
        lambda wrong: wrong.given(gamma=1.0),
    ),
    Mistake(
        "f for f1",
        "The step uses f. It needs the gradient, f1.",
        lambda wrong: wrong.given(f1=wrong["f"]),
    ),
    Mistake(
        "f(x) for x",
        "This is the height f(x). Return the iterate x itself.",
        lambda wrong: sum(wrong["f"](wrong.given())),
        ITERATE,
    ),
    Mistake(
        "clipped ascent",
        "The iterates are kept inside [0, 1]. The plain ascent is never clipped.",
        _clipped_ascent,
        ITERATE,
    ),
    Mistake(
        "shrinking steps",
        "The step shrinks as gamma / t. This ascent has the fixed step gamma.",
        _shrinking_steps,
        ITERATE,
    ),
    Mistake(
        "Beta mode outside its range",
        "(a - 1)/(a + b - 2) is the Beta mode only when both parameters exceed 1.",
        _textbook_beta_mode,
        r"^beta_.*\.map$",
    ),
    Mistake(
        "Gamma mode outside its range",
        "(shape - 1)/rate is the Gamma mode only for a shape of at least 1; else 0.",
        _textbook_gamma_mode,
        r"^gamma_.*\.map$",
    ),
    Mistake(
        "rate read as a scale",
        "The Gamma prior's rate is read as a scale. Its mean is shape / rate.",
        lambda wrong: wrong.given(rate=1 / wrong["rate"]),
    ),
    Mistake(
        "failures for trials",
        "x is read as a number of failures. It counts trials: 1, 2, ...",
        lambda wrong: wrong.given(x=wrong["x"] + 1),
        "beta_geometric",
    ),
    Mistake(
        "no binomial coefficient",
        "The evidence lacks the binomial or multinomial coefficient.",
        _evidence_of_one_order,
        r"(binomial|multinomial)\.log_evidence$",
    ),
    Mistake(
        "E[Theta] for E[Theta^2]",
        "The variance is E[Theta^2] - E[Theta]^2; the first square is missing.",
        _mean_for_mean_square,
        r"\.variance$",
    ),
    Mistake(
        "log(1/x) near 1",
        "(1 - x)/log(1/x) loses its digits near 1, as 1/x is rounded. Use -log(x).",
        _log_of_reciprocal,
        r"^uniform_uniform\.lms$",
    ),
    Mistake(
        "s(...) for a product",
        "s(N0+N1) and s(N1) index s. A product needs its star: s*(N0+N1), s*N1.",
        symptom=r"\bs\(\d+\): |(out of bound|subscripts|not callable).*\bs ?\( ?N",
    ),
    Mistake(
        "statistics package",
        "normrnd and unifrnd are not in core Octave. Use rand and randn.",
        symptom=r"'(normrnd|unifrnd)' undefined",
    ),
    Mistake(
        "f1 called with the data",
        "The ascent knows nothing of N0, N1 or s. Call f1 with x alone.",
        symptom=r"(undefined|not defined|too many inputs).*f1 ?[(,][^)]*, ?N[01]",
    ),
    Mistake(
        "f1 with four arguments",
        "f1 takes four arguments, and the ascent calls it with one. Make it a "
        "function of x alone: f1 = @(x) N1./x - N0./(1-x) - x/s.",
        symptom=r"'(N0|N1|s)' undefined.*(__inline|f1|mygradientascent)"
        r"|missing \d required positional arguments: '(N|n)[01]'",
    ),
    Mistake(
        "no output",
        "The function must name its result: function x = mygradientascent(...).",
        symptom=r"mygradientascent: function called with too many outputs",
    ),
    Mistake(
        "inline f cut off",
        "The handout's line for f is cut off. Write a function handle: "
        "f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s).",
        symptom=r"parse error.*inline\(",
    ),
)


def name_mistake(
    answers: Sequence[WrongAnswer], rights: Sequence[WrongAnswer] = ()
) -> Mistake | None:
    """The mistake that explains the first wrong answer, and two thirds of them all.

    It must also predict the answers that came out right.
    """

    def fits(mistake: Mistake) -> bool:
        return bool(answers) and all(map(mistake.explains, (answers[0], *rights)))

    votes = [
        sum(map(each.explains, answers)) if fits(each) else 0 for each in CATALOGUE
    ]
    if answers and 3 * max(votes) >= 2 * len(answers):
        return CATALOGUE[votes.index(max(votes))]
    return None


def name_error(text: str) -> Mistake | None:
    """The mistake that is known to end in this error."""
    for mistake in CATALOGUE:
        if mistake.symptom and re.search(mistake.symptom, text, re.DOTALL):
            return mistake
    return None
