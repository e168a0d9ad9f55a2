"""Every function and command at its usual size and at ten times that."""

from functools import partial

from measure import THETALAB, in_octave, of_commands, of_functions, watched
from rivals import OCTAVE_PROBLEMS, lecture_data, problems, write_class, write_toolbox

import thetalab
from submissions.samples import LAB_M
from submissions.test_solutions import SOLUTIONS
from support import zipped
from thetalab_harness.coin.folders import Folders

OCTAVE_DATA = "x = randi(9, 1, n); u = rand(1, n)"

# The usual size, then the call in Octave; `n` is the size.
FUNCTIONS = {
    "theta_ml": (10**4, "(N0, N1)"),
    "theta_map": (10**4, "(N0, N1, s, mu)"),
    "theta_lms": (10**3, "(N0, N1, s, mu)"),
    "log_posterior": (10**4, "(mu, N0, N1, s)"),
    "log_posterior_gradient": (10**4, "(mu, N0, N1, s)"),
    "max_stable_step": (10**4, "(N0, N1, s, mu)"),
    "map_roots": (20, "(n, n, 0.1)"),
    "simulate": (20, "(1, n, 0.1)"),
    "bayes_risk": (20, "(n, 0.1)"),
    "mygradientascent": (1000, "([], @(x) -x, 1, 0.001, n)"),
    "ascent_iterates": (1000, "([], @(x) -x, 1, 0.001, n)"),
    "beta_binomial": (10**4, "(7, n, 2, 3)"),
    "beta_geometric": (10**4, "(x, 2, 3)"),
    "dirichlet_multinomial": (10, "(x, u)"),
    "gamma_poisson": (10**4, "(x, 2, 3)"),
    "gamma_exponential": (10**4, "(u, 2, 3)"),
    "gaussian_gaussian": (10**4, "(u, 4, 0, 3)"),
    "uniform_uniform": (10**4, "(u)"),
}


def python_arguments(name, n):
    N0, N1, s, mu = model = problems(n)
    climb = (None, lambda x: -x, 1, 0.001, n)
    special = lecture_data(n) | {
        "theta_ml": (N0, N1),
        "log_posterior": (mu, N0, N1, s),
        "log_posterior_gradient": (mu, N0, N1, s),
        "map_roots": (n, n, 0.1),
        "simulate": (1, n, 0.1),
        "bayes_risk": (n, 0.1),
        "mygradientascent": climb,
        "ascent_iterates": climb,
        "dirichlet_multinomial": (N0, N1),
    }
    return special.get(name, model)


def functions(_):
    for name, (usual, call) in FUNCTIONS.items():
        sizes = (usual, 10 * usual)
        calls = [
            partial(getattr(thetalab, name), *python_arguments(name, n)) for n in sizes
        ]
        yield f"{name}, Python, {usual:,}", *of_functions(*calls, rounds=3)
        setups = [f"n = {n}; {OCTAVE_PROBLEMS.format(n)}; {OCTAVE_DATA}" for n in sizes]
        yield (
            f"{name}, Octave, {usual:,}",
            *(in_octave(s, name + call, rounds=3)[0] for s in setups),
        )


def commands(folder):
    usual_and_larger = {
        "verify --only theta_map, 200,000 cases": lambda k: [
            "verify",
            "--only",
            "theta_map",
            "--cases",
            200_000 * k,
        ],
        "verify, 100 cases a check": lambda k: ["verify", "--cases", 100 * k],
        "lab, 20 trials": lambda k: ["lab", "--trials", 20 * k],
        "risk --plot, 20 trials": lambda k: [
            "risk",
            "--trials",
            20 * k,
            "--plot",
            "risk.png",
        ],
        "ascent --plot, 1,000 steps": lambda k: [
            "ascent",
            "--n",
            1000 * k,
            "--plot",
            "ascent.png",
        ],
        "estimate, 100 observations": lambda k: [
            "estimate",
            "gamma_poisson",
            *range(100 * k),
        ],
        "check, 2 files": lambda k: [
            "check",
            *write_class(folder / f"own{k}", 2 * k).glob("*/*.m"),
        ],
        "grade, 4 files lab.m": lambda k: [
            "grade",
            write_class(folder / f"labs{k}", 4 * k, "lab.m", LAB_M),
        ],
        "grade, 30 files mygradientascent.m": lambda k: [
            "grade",
            write_class(folder / f"class{k}", 30 * k),
        ],
    }
    for label, words in usual_and_larger.items():
        both = ([THETALAB, *words(k)] for k in (1, 10))
        code = int(label.startswith("grade"))  # each student lacks the other exercise
        yield label, *of_commands(*both, cwd=folder, rounds=1, codes=(code,))
    for words in (
        ["show", "lab"],
        ["book"],
        ["kit"],
        ["check", Folders.find().octave / "lab.m"],
    ):
        [cost] = of_commands([THETALAB, *words], cwd=folder, rounds=1)
        yield f"{words[0]}{' lab.m' * (words[0] == 'check')} (one size)", cost, None
    for words in (
        "verify --cases 1000000000",
        "risk --trials 100000",
        "estimate beta_binomial 1 1e10",
    ):
        [cost] = of_commands(
            [THETALAB, *words.split()], cwd=folder, rounds=1, codes=(2,)
        )
        yield f"{words} (refused)", cost, None


def term(folder):
    """From a Moodle zip of the model-written solutions to the files for the upload."""
    students = sorted(SOLUTIONS.iterdir())
    costs = []
    for size in (30, 300):
        files = {
            f"S{k}_{k}_assignsubmission_file/{path.name}": path.read_bytes()
            for k in range(size)
            for path in students[k % 30].glob("*.*")
        }
        (folder / "export.zip").write_bytes(zipped(files))
        both = (
            f"{THETALAB} grade export.zip -o {size}.csv; {THETALAB} export {size}.csv"
        )
        costs.append(watched(["sh", "-c", both], folder))
    yield "grade and export, 30 students", *costs


def toolboxes(folder):
    for count in (30, 300):
        write_toolbox(folder / str(count), count)
    command = [THETALAB, "compare", "m", "port"]
    yield (
        "compare, a toolbox of 30",
        *(watched(command, folder / n) for n in ("30", "300")),
    )


GROUPS = (functions, commands, term, toolboxes)
