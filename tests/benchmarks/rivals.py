"""Each row of work beside its peer: the label, our cost, the peer's, and the goal.

A goal below 1 allows us to be slower. Where a peer's loop would take minutes, it does
a part of the work and its time is scaled up.
"""

import math
import os
import shlex
import shutil
import sys
from functools import partial

import lecture_peers
import numpy as np
from measure import THETALAB, in_octave, of_commands, of_functions, watched
from scipy.integrate import quad
from scipy.optimize.elementwise import find_root

import thetalab
from submissions.samples import ASCENT_M
from submissions.test_solutions import SOLUTIONS
from thetalab_harness.bridge.locate import find_octave, octave_variables
from thetalab_harness.coin.folders import Folders

rng = np.random.default_rng()

OCTAVE_PROBLEMS = (
    "N0 = randi(100, 1, {0}); N1 = randi(100, 1, {0}); "
    "s = 10 .^ (-3 * rand(1, {0})); mu = rand(1, {0})"
)


def problems(count):
    N0, N1 = rng.integers(1, 100, (2, count)).astype(float)
    return N0, N1, 10 ** rng.uniform(-3, 0, count), rng.random(count)


def theta_map(_):
    N0, N1, s, mu = many = problems(10**6)
    coefficients = (-(1 + mu), mu - s * (N0 + N1), s * N1)

    def by_bracketing():
        return find_root(
            lambda t, a, b, c: ((t + a) * t + b) * t + c, (0, 1), args=coefficients
        ).x

    def by_eigenvalues():
        companions = np.zeros((len(s), 3, 3))
        companions[:, 0], companions[:, 1, 0], companions[:, 2, 1] = (
            -np.column_stack(coefficients),
            1,
            1,
        )
        return np.sort(np.linalg.eigvals(companions).real)[:, 1]

    for peer in (by_bracketing, by_eigenvalues):
        assert np.allclose(thetalab.theta_map(*many), peer())
    ours, *peers = of_functions(
        partial(thetalab.theta_map, *many), by_bracketing, by_eigenvalues, rounds=3
    )
    yield "theta_map, Python, 1e6 problems", ours, min(peers), 15

    n0, n1, v, m = one = [float(column[0]) for column in many]
    costs = of_functions(
        partial(thetalab.theta_map, *one),
        lambda: np.sort(np.roots([1, -(1 + m), m - v * (n0 + n1), v * n1]))[1],
    )
    yield "theta_map, Python, one problem", *costs, 1 / 3

    loop = "for k = 1:1e4, r = sort(roots([1, -1 - mu(k), mu(k) - s(k) * (N0(k) + N1(k)), s(k) * N1(k)])); t(k) = r(2); end"
    ours, peer = in_octave(
        OCTAVE_PROBLEMS.format(10**6) + "; t = zeros(1, 1e4)",
        "theta_map(N0, N1, s, mu)",
        loop,
    )
    yield "theta_map, Octave, 1e6 problems", ours, peer.times(100), 200


def theta_lms(_):
    many = problems(10**4)
    modes = thetalab.theta_map(*many)

    def mean(N0, N1, s, mu, mode):
        def f(t):
            return N1 * math.log(t) + N0 * math.log1p(-t) - (t - mu) ** 2 / (2 * s)

        peak = f(mode)
        area = quad(lambda t: math.exp(f(t) - peak), 0, 1, epsabs=0, epsrel=1e-12)[0]
        return (
            quad(lambda t: t * math.exp(f(t) - peak), 0, 1, epsabs=0, epsrel=1e-12)[0]
            / area
        )

    def looped():
        return list(
            map(mean, *(column.tolist() for column in (*many, modes)), strict=False)
        )

    assert np.allclose(thetalab.theta_lms(*many), looped())
    yield (
        "theta_lms, Python, 1e4 problems",
        *of_functions(partial(thetalab.theta_lms, *many), looped, rounds=3),
        15,
    )


def lecture_data(n):
    return {
        "beta_binomial": (int(rng.binomial(n, 0.4)), n, 2.0, 3.0),
        "beta_geometric": (rng.geometric(0.3, n), 2.0, 3.0),
        "dirichlet_multinomial": (rng.multinomial(n, [0.2] * 5), np.full(5, 2.0)),
        "gamma_poisson": (rng.poisson(4, n), 2.0, 3.0),
        "gamma_exponential": (rng.exponential(2, n), 2.0, 3.0),
        "gaussian_gaussian": (rng.normal(1, 2, n), 4.0, 0.0, 3.0),
        "uniform_uniform": (0.7 * (1 - rng.random(n)),),
    }


def lecture(_):
    for n, label in ((10, "10"), (10**6, "1e6")):
        for name, arguments in lecture_data(n).items():
            if hasattr(lecture_peers, name):  # conjugate-models has no uniform prior
                ours, peer = (
                    partial(getattr(m, name), *arguments)
                    for m in (thetalab, lecture_peers)
                )
                assert all(map(np.allclose, ours()[:5], peer(), strict=False)), name
                yield (
                    f"{name}, Python, {label} observations",
                    *of_functions(ours, peer),
                    2,
                )


def oct2py_script(code):
    octave = find_octave()
    variables = octave_variables(octave) | {"OCTAVE_EXECUTABLE": shlex.join(octave)}
    start = f"import os; os.environ.update({variables}); from oct2py import octave"
    return [sys.executable, "-c", f"{start}; {code}"]


def commands(folder):
    costs = of_commands(
        [THETALAB, "verify", "--seed", rng.integers(2**32)],
        oct2py_script("octave.abs(-1)"),
        cwd=folder,
        rounds=5,
    )
    yield "verify, all checks", *costs, 1 / 3

    each = (
        f"octave.addpath({str(Folders.find().octave)!r}); "
        "[octave.feval('theta_map', float(k), 6.0, 0.1) for k in range({})]"
    )
    million = [
        THETALAB,
        "verify",
        "--only",
        "theta_map",
        "--cases",
        10**6,
        "--seed",
        rng.integers(2**32),
    ]
    ours, none, some = of_commands(
        million,
        *(oct2py_script(each.replace("{}", n)) for n in ("0", "300")),
        cwd=folder,
        rounds=2,
    )
    calls_alone = some._replace(seconds=some.seconds - none.seconds)
    yield "verify, theta_map, 1e6 cases", ours, calls_alone.times(10**6 / 300), 1000

    costs = of_commands(
        [THETALAB, "--help"],
        [sys.executable, "-c", "import click"],
        cwd=folder,
        rounds=20,
    )
    yield "thetalab --help", *costs, 1 / 2


def compare(folder):
    (folder / "cost.m").write_text(
        "function J = cost(t, X, y)\nJ = sum((X * t - y).^2) / (2 * numel(y));\n"
    )
    (folder / "cost.py").write_text(
        "def cost(t, X, y):\n    return ((X @ t - y) ** 2).sum() / (2 * len(y))\n"
    )
    ours = [
        THETALAB,
        "compare",
        "cost.m",
        "cost.py",
        "t[n]",
        "X[m,n]",
        "y[m]",
        "--seed",
        rng.integers(2**32),
    ]
    costs = of_commands(ours, oct2py_script("octave.abs(-1)"), cwd=folder, rounds=5)
    yield "compare, a default run", *costs, 1 / 2

    each = (
        "import numpy as np, cost; r = np.random.rand; cases = [(r(3, 1), r(4, 3), r(4, 1)) for _ in range({})]; "
        "assert all(np.isclose(octave.feval('cost', *c), cost.cost(*c)) for c in cases)"
    )
    many, none, some = of_commands(
        [*ours, "--cases", 10**5],
        *(oct2py_script(each.replace("{}", n)) for n in ("0", "300")),
        cwd=folder,
        rounds=2,
    )
    calls_alone = some._replace(seconds=some.seconds - none.seconds)
    yield "compare, 1e5 cases", many, calls_alone.times(10**5 / 300), 30


def write_toolbox(folder, count):
    """Small functions of three kinds, each with an example in its help."""
    kinds = [
        ("y = sum((v - {c}).^2) / x;", "return ((v - {c}) ** 2).sum() / x"),
        ("y = v * exp(-x / {c});", "return v * np.exp(-x / {c})"),
        ("if x > 2, y = max(v) * {c}; else, y = mean(v); end", "return v.max() * {c} if x > 2 else v.mean()"),
    ]  # fmt: skip
    (folder / "m").mkdir(parents=True)
    (folder / "port").mkdir()
    module, examples = "import numpy as np\n", {}
    for k in range(count):
        constant = round(rng.uniform(1, 9), 2)
        octave, python = (text.format(c=constant) for text in kinds[k % 3])
        example = examples[f"f{k}"] = f"{rng.uniform(1, 9, 4).round(2).tolist()}, 2.1"
        text = f"function y = f{k}(v, x)\n% Example: f{k}({example})\n{octave}\nend\n"
        (folder / f"m/f{k}.m").write_text(text)
        module += f"def f{k}(v, x):\n    {python}\n"
    (folder / "port/__init__.py").write_text(module)
    return examples


def toolbox(folder):
    examples = write_toolbox(folder, 30)
    lines = (
        f"m/{name}.m port/__init__.py --like '{call}'"
        for name, call in examples.items()
    )
    (folder / "list").write_text("\n".join(lines))
    cores = len(os.sched_getaffinity(0))
    live = [THETALAB, "compare", "m", "port"]
    watched([*live, "--record", "answers.npz"], folder)
    ours, one_by_one, replay = of_commands(
        live,
        ["xargs", "-a", "list", "-L", 1, "-P", cores, THETALAB, "compare"],
        [THETALAB, "compare", "answers.npz", "port"],
        cwd=folder,
        rounds=2,
    )
    yield "compare, a toolbox of 30", ours, one_by_one, 3
    yield "its replay, beside that run", replay, ours, 1.01


def write_class(folder, students, name="mygradientascent.m", text=ASCENT_M):
    for k in range(students):
        (folder / f"student{k}").mkdir(parents=True)
        (folder / f"student{k}" / name).write_text(text)
    return folder


def grade(folder):
    """On every second model-written solution that has both exercises as plain files."""
    for student in sorted(SOLUTIONS.iterdir())[::2]:
        for suffix in (".m", ".py"):
            if all(
                (student / (name + suffix)).exists()
                for name in ("lab", "mygradientascent")
            ):
                shutil.copytree(student, folder / "class" / student.name)
    files = (
        sorted(folder.glob("class/*/lab.*")),
        sorted(folder.glob("class/*/mygradientascent.*")),
    )
    (folder / "list").write_text("\n".join(map(str, [*files[0], *files[1]])))
    once = (
        "import sys, contextlib, runpy; path, name = os.path.split(os.path.abspath(sys.argv[1]))\n"
        "octave.cd(path); sys.path.insert(0, path); os.environ['MPLBACKEND'] = 'agg'\n"
        "call = 'lab' if name == 'lab.m' else 'mygradientascent([], @(x) -x, 1, 0.1, 5);'\n"
        "with contextlib.suppress(Exception):\n"
        "    octave.eval(call, nout=0) if name.endswith('.m') else runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    cores = len(os.sched_getaffinity(0))
    costs = of_commands(
        [THETALAB, "grade", "class"],
        ["xargs", "-a", "list", "-n", 1, "-P", cores, *oct2py_script(once)],
        cwd=folder,
        rounds=1,
        codes=(0, 1),
    )
    yield f"grade, {len(files[0])} students in both languages", *costs, 2

    *checks, peer = of_commands(
        *([THETALAB, "check", lab] for lab in files[0] if lab.suffix == ".m"),
        oct2py_script("octave.abs(-1)"),
        cwd=folder,
        rounds=1,
        codes=(0, 1),
    )
    yield (
        "check lab.m, the median file",
        sorted(checks)[len(checks) // 2],
        peer,
        1 / 1.5,
    )
    yield "check lab.m, the slowest file", max(checks), peer, 1 / 1.5


GROUPS = (theta_map, theta_lms, lecture, commands, compare, toolbox, grade)
