"""Judge a student's mygradientascent, with the reference that `verify` uses."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..bridge.languages import Code, Language
from ..bridge.values import literal
from ..coin.mistakes import WrongAnswer, name_mistake
from ..coin.reference.ascent import Terms, ascent_run, coin_gradient
from ..verify.expected import Expected
from .files import Submission
from .runner import Runner
from .verdict import Remark, Verdict, wrong


@dataclass(frozen=True)
class Objective:
    written: Code  # f and f1
    f: Terms
    f1: Terms


PARABOLA = Objective(
    Code("@(x) -(x - 3).^2, @(x) 6 - 2*x", "lambda x: -(x - 3)**2, lambda x: 6 - 2*x"),
    lambda x: [-(x - 3) * (x - 3)],
    lambda x: [6, -2 * x],
)
TWO_PEAKS = Objective(
    Code(
        "@(x) x.^2/2 - x.^4/4, @(x) x - x.^3",
        "lambda x: x**2/2 - x**4/4, lambda x: x - x**3",
    ),
    lambda x: [x * x / 2, -x * x * x * x / 4],
    lambda x: [x, -x * x * x],
)
COIN = Objective(
    Code(
        "@(x) 6*log(x) + 14*log(1 - x) - 5*x.^2, @(x) 6./x - 14./(1 - x) - 10*x",
        "lambda x: 6*np.log(x) + 14*np.log(1 - x) - 5*x**2, "
        "lambda x: 6/x - 14/(1 - x) - 10*x",
    ),
    lambda x: [x * math.nan],  # no hint needs it
    coin_gradient(14, 6, 0.1, 0),
)


@dataclass(frozen=True)
class Trial:
    objective: Objective
    x0: float
    gamma: float
    n: int

    @cached_property
    def expected(self) -> Expected:
        return ascent_run(self.objective.f1, self.x0, self.gamma, self.n)

    def written(self, language: Language) -> str:
        functions = self.objective.written.text(language)
        return (
            f"mygradientascent({functions}, {float(self.x0)}, {self.gamma}, {self.n})"
        )

    def wrong_answer(self, got: float) -> WrongAnswer:
        functions = {"f": self.objective.f, "f1": self.objective.f1}
        arguments = {**functions, "x0": self.x0, "gamma": self.gamma, "n": self.n}
        return WrongAnswer(
            "mygradientascent", arguments, got, lambda f, **rest: ascent_run(**rest)
        )


# Smallest first, since the first failure is the one shown.
TRIALS = (
    Trial(PARABOLA, 0.5, 0.1, 0),
    Trial(PARABOLA, 0.5, 0.1, 1),
    Trial(PARABOLA, 2, 0.25, 1),
    Trial(PARABOLA, 0.5, 0.1, 2),
    Trial(TWO_PEAKS, -0.5, 0.25, 2),
    Trial(PARABOLA, 4, 1.5, 3),  # each step goes downhill
    Trial(TWO_PEAKS, 2, 0.05, 5),
    Trial(PARABOLA, -7, 0.01, 10),
    Trial(COIN, 0.5, 0.001, 10),
    Trial(TWO_PEAKS, 0.01, 0.125, 23),
    Trial(PARABOLA, 3 + 1e-9, 1.25, 20),  # no gradient is too small to follow
    Trial(COIN, 0.9, 0.002, 60),
    Trial(PARABOLA, 1, 1e-12, 40),  # and no step
    Trial(PARABOLA, 4, 1.5, 40),  # far beyond any bound
    Trial(TWO_PEAKS, 0.3, 0.0005, 1001),
)
HINTED = 9  # of the first trials, whose wrong answers are plain enough to name


def judge_ascent(submission: Submission, runner: Runner) -> Verdict:
    language = submission.file.language
    assert language
    run = runner.run(submission, calls=[trial.written(language) for trial in TRIALS])

    results = [record.variables.get("x", "nothing") for record in run.records]
    answers = [
        trial.wrong_answer(x)
        for trial, x in zip(TRIALS[:HINTED], results, strict=False)
        if isinstance(x, float) and not trial.expected.accepts(x)
    ]
    for position, trial in enumerate(TRIALS):
        call = trial.written(language)
        if position >= len(results):
            return Verdict([run.unfinished(call)])
        if error := run.records[position].error:
            return Verdict([error.remark(call)])
        if isinstance(x := results[position], str) or not trial.expected.accepts(x):
            expected = f"{call} should give {trial.expected.value:.15g}, but gives"
            if isinstance(x, str):
                text = f"{expected} {x}. Hint: after the loop, return the last x alone."
                return Verdict([Remark("fail", text, "not one number")])
            text = f"{expected} {literal(float(f'{x:.15g}'), 'octave')}."
            if mistake := name_mistake(answers):
                return Verdict([wrong(text, mistake)])
            hint = "take n steps x = x + gamma * f1(x), with no early stop or bound."
            return Verdict([Remark("fail", f"{text} Hint: {hint}", "wrong result")])
    return Verdict([Remark("pass", f"Right on all {len(TRIALS)} calls.")])
