import shlex
import sys

import pytest

from support import octave, run, strict_json, thetalab, told
from thetalab_harness.bridge.languages import Place
from thetalab_harness.coin.plan import Plan
from thetalab_harness.coin.report import lines
from thetalab_harness.coin.suite import verify


def failed(report):
    return {check.name: check.caused_by for check in report.checks if not check.passed}


def test_a_fault_is_reported_once_and_its_lines_reproduce_it(copy):
    copy.edit("octave", "theta_lms", "theta = in_blocks", "s = s.^2; theta = in_blocks")
    report = copy.verify()
    assert failed(report) == {"theta_lms": [], "bayes_risk": ["theta_lms"]}
    assert not any("python" in check.blame for check in report.checks)
    [fault] = told(report)
    assert fault.case == "N0 = 1, N1 = 1, s = 2, mu = 0"

    in_octave = octave(fault.reproduce["octave"]).stdout.split()[-1]
    in_python = run([sys.executable, "-c", fault.reproduce["python"]]).stdout
    assert float(in_octave) == pytest.approx(float(fault.got["octave"]), rel=1e-14)
    assert (
        float(in_python)
        == float(fault.got["python"])
        == pytest.approx(float(fault.expected.split()[0]))
    )
    replayed = thetalab(*shlex.split(fault.replay)[1:])
    assert replayed.returncode == 1
    assert fault.case in replayed.stdout


def test_the_labs_lines_reproduce_it(copy):
    copy.edit("python", "lab", "(x - mu) / s\n", "x / s\n")
    [fault] = copy.faults("lab", cases=1)
    assert fault.mistake == "mu ignored"
    for side, line in fault.reproduce.items():
        shown = strict_json(thetalab(*shlex.split(line)[1:]).stdout)[side]
        assert shown["f1"][0] == float(fault.got[side])


def test_two_faults_are_both_reported(copy):
    copy.edit("octave", "theta_ml", "= N1 ./", "= N0 ./")
    copy.edit(
        "python", "gamma_update", "max((events - 1) + shape, 0)", "(events - 1 + shape)"
    )
    report = copy.verify()
    assert [(f.function, f.blame) for f in report.faults] == [
        ("theta_ml", ["octave"]),
        ("gamma_poisson", ["python"]),
    ]
    assert failed(report)["gamma_exponential"] == ["gamma_poisson"]


@pytest.mark.parametrize("name", ["mygradientascent", "ascent_iterates"])
def test_the_first_wrong_step(copy, name):
    copy.edit("octave", "mygradientascent", "f1(x);", "f1(x) * (1 + (step == 7));")
    copy.edit("octave", "ascent_iterates", "f1(x);", "f1(x) * (1 + (step == 7));")
    assert copy.faults(name)[0].first_wrong_step == 7


@pytest.mark.parametrize("side", ["octave", "python"])
@pytest.mark.parametrize("error", ["1 +* 2", "no_such_function(1)"])
def test_an_error_gives_its_line_and_spares_the_other_checks(copy, side, error):
    path, line = copy.edit(side, "theta_map", "in_blocks(", f"{error} + in_blocks(")
    report = copy.verify(cases=1)
    [fault] = told(report)
    assert (fault.function, fault.blame) == ("theta_map", [side])
    assert f"{path}:{line}" in "".join(lines(report.faults[0]))
    assert not {"simulate", "beta_binomial", "log_posterior"} & set(failed(report))


def test_a_broken_helper_is_one_fault(copy):
    copy.edit("octave", "check_counts", "N = N0 + N1", "N = N0 + N2")
    [fault] = copy.faults(cases=1)
    assert fault.places[0].file.name == "check_counts.m"


def test_an_array_bug_keeps_its_array(copy):
    copy.edit("octave", "theta_ml", "N1 ./ (N0 + N1);", "N1 / (N0 + N1);")
    assert "[" in copy.faults("theta_ml")[0].case


def test_the_labs_text_is_compared(copy):
    copy.edit("python", "lab", "Its steps are too long", "Its steps are long")
    assert "steps are long" in copy.faults("lab", cases=1)[0].summary


def test_a_missing_semicolon_is_octaves(copy):
    path, line = copy.edit("octave", "lab", "N0 = N - N1;", "N0 = N - N1")
    [fault] = copy.faults("lab", cases=1)
    assert (fault.blame, fault.places) == (["octave"], [Place(path, line)])


def test_a_stray_iterate_in_both_labs_fails(copy):
    copy.edit(
        "octave",
        "lab",
        "disp('The ascent did",
        "fprintf('%.6f\\n', theta_ascent); disp('The ascent did",
    )
    copy.edit(
        "python",
        "lab",
        'print("The ascent did',
        'print(f"{theta_ascent:.6f}"); print("The ascent did',
    )
    assert copy.verify("lab", cases=1).checks[0].blame == ["octave", "python"]


def test_an_instructor_may_change_a_parameter_in_both_labs(copy):
    copy.edit("octave", "lab", "s = 0.1", "s = 0.2")
    assert copy.verify("lab", cases=1).checks[0].blame == ["octave"]
    copy.edit("python", "lab", "s = 0.1", "s = 0.2")
    assert copy.verify("lab", cases=1).passed


def test_a_function_needs_its_twin_and_its_check(copy):
    (copy.root / "octave/theta_new.m").write_text(
        "function t = theta_new()\n t = 1;\nend\n"
    )
    (copy.root / "octave/uniform_uniform.m").unlink()
    faults = {fault.function: fault.blame for fault in copy.faults(cases=1)}
    assert faults == {"theta_new": ["python"], "uniform_uniform": ["octave"]}


@pytest.mark.parametrize("line", ["import no_such_module", "__all__ += ['typo']"])
def test_a_package_that_does_not_import_never_passes(copy, line):
    with (copy.root / "python/thetalab/__init__.py").open("a") as init:
        init.write(line)
    [fault] = copy.faults("theta_ml")
    assert "cannot be imported" in fault.title


def test_a_missing_semicolon_in_a_helper_is_one_fault_at_its_line(copy):
    path, line = copy.edit("octave", "check_counts", "N = N0 + N1;", "N = N0 + N1")
    [fault] = copy.faults("theta_ml", "map_roots", cases=1)
    assert [(place.file, place.line) for place in fault.places] == [(path, line)]


@pytest.mark.parametrize("side", ["octave", "python"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("theta_ML = N1 /", "theta_ML = N0 /"),
        ("N1 * ", "N0 * "),
        ("gamma_limit = 2 /", "gamma_limit = 1 /"),
        ("theta_ML     = ", "theta_ML     = 1"),
    ],
)
def test_a_fault_in_the_lab_points_to_its_line(copy, side, old, new):
    path, line = copy.edit(side, "lab", old, new)
    [fault] = copy.faults("lab", cases=1)
    assert fault.places[0] == Place(path, line)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("theta_MAP", "theta_hat", "no theta_MAP: if theta_hat"),
        ("x0", "start", "parameter x0"),
    ],
)
def test_a_renamed_variable_is_named(copy, old, new, words):
    for side in ("octave", "python"):
        text = copy.definition(side, "lab").text
        copy.edit(side, "lab", text, text.replace(old, new))
    [fault] = copy.faults("lab", cases=1)
    assert words in fault.summary


def test_a_renamed_result_is_pointed_to(copy):
    text = copy.definition("python", "lab").text
    path, _ = copy.edit("python", "lab", text, text.replace("mse_MAP", "err_MAP"))
    line = text.split("mse_MAP = 0")[0].count("\n") + 1
    assert copy.faults("lab", cases=1)[0].places[0] == Place(path, line)


def test_reproductions_fit_on_a_line(copy, monkeypatch):
    monkeypatch.chdir(copy.root)
    copy.edit("octave", "lab", "1 - mu < s * N", "1 < s * N")
    copy.edit("octave", "theta_ml", "= N1 ./", "= N0 ./")
    faults = copy.faults("lab", "theta_ml", cases=1)
    assert len(faults) == 2
    assert max(len(line) for f in faults for line in f.reproduce.values()) < 130


def test_the_python_line_runs_a_copy_of_any_name(copy):
    copy.edit("python", "theta_ml", "return N1 /", "return N0 /")
    renamed = (copy.root / "python/thetalab").rename(copy.root / "my copy")
    [fault] = told(verify(Plan(only=("theta_ml",), python_dir=renamed)))
    assert (
        run([sys.executable, "-c", fault.reproduce["python"]]).stdout.strip()
        == fault.got["python"]
    )
