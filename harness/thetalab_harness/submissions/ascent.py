"""Judge a student's mygradientascent, with the reference that `verify` uses."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from ..bridge.languages import Code, Language
from ..bridge.values import literal
from ..coin.mistakes import WrongAnswer, name_mistake
from ..coin.reference.ascent import Terms, ascent_run, coin_gradient
from ..coin.setting import Setting
from ..verify.expected import Expected
from .errors import of_error
from .files import Submission
from .runner import Runner
from .sites import is_ascent_name
from .verdict import Remark, Verdict, not_done, note, wrong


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

    def written(self, name: str, language: Language) -> str:
        functions = self.objective.written.text(language)
        return f"{name}({functions}, {float(self.x0)}, {self.gamma}, {self.n})"

    def wrong_answer(self, got: float) -> WrongAnswer:
        functions = {"f": self.objective.f, "f1": self.objective.f1}
        arguments = {**functions, "x0": self.x0, "gamma": self.gamma, "n": self.n}
        return WrongAnswer(
            "mygradientascent", arguments, got, lambda f, **rest: ascent_run(**rest)
        )


HINTED = 8  # wrong answers that a known mistake must explain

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


def judge_ascent(submission: Submission, runner: Runner, setting: Setting) -> Verdict:
    file, content = submission.file, submission.file.content
    name = content.ascent or next(iter(content.parameters), "mygradientascent")
    calls = [trial.written(name, content.language) for trial in TRIALS]
    plan = {
        "calls": calls,
        "function": name,
        "alone": file.mentions("mygradientascent"),
        "cuts": False,
    }
    launch = runner.launch(submission, plan, setting)
    if "thetalab" in file.words:
        text = "It imports thetalab, which holds the solution."
        return Verdict([Remark("fail", text, "error", "ascent")])

    results = [_number(run.result) for run in launch.runs if run.ended]
    remarks = [Remark("pass", f"Right on all {len(TRIALS)} calls.", part="ascent")]
    for position, (trial, call) in enumerate(zip(TRIALS, calls, strict=True)):
        if position >= len(results):
            remarks = [replace(launch.unfinished(call), part="ascent")]
        elif failure := launch.runs[position].failure:
            remarks = [of_error(failure, call, submission, launch.staged, "ascent")]
        elif isinstance(x := results[position], str) or not trial.expected.accepts(x):
            remarks = [_wrong(position, call, results, content.language)]
        else:
            continue
        break
    if not is_ascent_name(name):
        remarks.append(
            note(f"{name} in {file.name.name} is taken as mygradientascent.")
        )
    return Verdict(remarks)


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text[:40] or "nothing"


def _wrong(
    position: int, call: str, results: list[float | str], language: Language
) -> Remark:
    if all(isinstance(x, float) and math.isnan(x) for x in results):
        return not_done("ascent")
    text = f"{call} should give {TRIALS[position].expected.value:.15g}, but gives"
    if isinstance(x := results[position], str):
        text = f"{text} {x}. Hint: after the loop, return the last x alone."
        return Remark("fail", text, "not one number", "ascent")
    pairs = [
        (t, x) for t, x in zip(TRIALS, results, strict=False) if isinstance(x, float)
    ]
    answers = [t.wrong_answer(x) for t, x in pairs if not t.expected.accepts(x)]
    # A mistake that would spoil a call which came out right is not the one.
    rights = [
        t.wrong_answer(x) for t, x in pairs if t.expected.accepts(x) and 0 < t.n < 100
    ]
    mistake = name_mistake(answers[:HINTED], rights)
    text = f"{text} {literal(float(f'{x:.15g}'), 'octave')}."
    return wrong("ascent", text, mistake, language)
