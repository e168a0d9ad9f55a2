"""Whatever the checked code does, `verify` ends, says why, and leaves nothing."""

import os
import signal
import subprocess
import time

import psutil
import pytest

from support import THETALAB, environment, strict_json, thetalab

# What the code does, in Octave and in Python, and a word that the report must use.
TROUBLE = {
    "silent loop": ("while true, end", "while True: pass", "timed out"),
    "printing loop": ("while true, disp(1:999); end", "while True: print(*range(999))", "flood"),
    "one long line": ("fprintf(repmat('x', 1, 3e6))", "print('x' * 3_000_000, end='')", "flood"),
    "exit": ("exit(0)", "raise SystemExit(0)", "exit"),
    "input": ("input('? ')", "input('? ')", "keyboard"),
    "keyboard": ("keyboard", "breakpoint()", "fails"),
    "killed": ("kill(getpid(), 9)", "import os; os.kill(os.getpid(), 9)", "crashed"),
    "shape": ("N1 = [N1; N1]; N0 = [N0; N0]", "N1 = np.array([N1, N1])", "shape"),
    "type": ("N1 = single(N1)", "N1 = N1.astype('f'); N0 = N0.astype('f')", "type"),
    "complex": ("N1 = N1 + 1e-30i", "N1 = N1 + 1e-30j", "complex"),
}  # fmt: skip


def insert(copy, side, statement):
    if side == "octave":
        copy.edit(side, "theta_ml", "theta = N1 ./", f"{statement};\ntheta = N1 ./")
    else:
        copy.edit(side, "theta_ml", "return N1 /", f"{statement}\n    return N1 /")


def working_in(folder):
    found = psutil.process_iter(["cwd"])
    return [p for p in found if (p.info["cwd"] or "").startswith(str(folder))]


@pytest.fixture
def scratch(tmp_path):
    (folder := tmp_path / "scratch").mkdir()
    return folder


@pytest.mark.parametrize("side", ["octave", "python"])
@pytest.mark.parametrize("trouble", TROUBLE)
def test_a_named_failure(copy, scratch, side, trouble):
    in_octave, in_python, word = TROUBLE[trouble]
    insert(copy, side, in_octave if side == "octave" else in_python)
    only = ["--only", "theta_ml", "--only", "beta_binomial"]
    # On a busy machine, a short time-out could come before the trouble itself.
    seconds = 2 if word == "timed out" else 120
    done = thetalab(
        "verify", *copy.options, *only, "--timeout", seconds, "--json", TMPDIR=scratch
    )

    broken, sound = strict_json(done.stdout)["checks"]
    assert (done.returncode, broken["blame"], sound["passed"]) == (1, [side], True)
    assert word in broken["faults"][0]["summary"]
    assert not list(scratch.iterdir())
    assert not working_in(scratch)


def test_slow_calls_do_not_add_up_to_a_time_out(copy):
    insert(copy, "python", "import time; time.sleep(0.1)")
    assert copy.verify("theta_ml", timeout=1, cases=1).passed


def test_callers_of_an_endless_loop_are_not_waited_for(copy):
    copy.edit("octave", "mygradientascent", "x = x0;", "while true, end")
    report = copy.verify("mygradientascent", "lab", timeout=2, cases=1)
    assert [check.caused_by for check in report.checks] == [[], ["mygradientascent"]]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interruption_leaves_nothing(copy, scratch, tmp_path, how):
    started = tmp_path / "started"
    insert(copy, "octave", f"fclose(fopen('{started}', 'w')); while true, end")
    insert(copy, "python", "while True: pass")
    command = [*THETALAB, "verify", *copy.options, "--timeout", "600"]
    process = subprocess.Popen(
        command, env=environment(TMPDIR=scratch), stderr=subprocess.PIPE
    )
    while not started.exists() and process.poll() is None:
        time.sleep(0.05)
    workers = working_in(scratch)

    process.send_signal(how)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    if how == signal.SIGKILL:
        psutil.wait_procs(workers, timeout=5)
    else:
        assert process.returncode == 130
    assert len(workers) == 3
    assert not working_in(scratch)
    assert not list(scratch.iterdir())


def test_the_users_surroundings_change_nothing(copy, tmp_path):
    home, scratch = tmp_path / "home", tmp_path / 'tmp: l\'été "x"'
    home.mkdir(), scratch.mkdir()
    (home / ".octaverc").write_text("exit(3)")
    (home / "octave-workspace").write_text("precious")
    for name in ("theta_map", "save", "roots"):
        (home / f"{name}.m").write_text(f"function x = {name}(varargin)\nx = 7;\nend\n")
    for name in ("thetalab", "numpy"):
        (home / f"{name}.py").write_text("raise SystemExit(3)")
    for path in [*copy.root.glob("**/*.m"), *copy.root.glob("**/*.py")]:
        comment = "% café" if path.suffix == ".m" else "# café"
        text = f"{path.read_text()}\n{comment}\n".replace("\n", "\r\n")
        path.write_bytes(text.encode("utf-8-sig" if "lab" in path.stem else "latin-1"))
    copy.root = copy.root.rename(tmp_path / 'l\'été: "TP 1" $x')

    def contents():
        return {p: p.read_bytes() for p in tmp_path.glob("**/*") if p.is_file()}

    before = contents()
    done = thetalab(
        "verify", *copy.options, "--cases", 1, cwd=home, HOME=home, TMPDIR=scratch,
        XDG_CACHE_HOME=os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache")),
        OCTAVE_PATH=home, OCTAVE_HOME="/nowhere", OCTAVE_CLI_OPTIONS="--bad", OCT2PY_ONED_AS="column",
    )  # fmt: skip
    assert done.returncode == 0, done.stdout + done.stderr
    assert contents() == before
