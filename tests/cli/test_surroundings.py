"""Streams, signals and folders that are not as on a developer's machine."""

import os
import signal
import subprocess
import time

import psutil
import pytest

from submissions.samples import ASCENT_M, ASCENT_PY
from support import THETALAB, as_a_process, environment, skip_without_confinement


def redirected(words, how, **variables):
    """Without `how`, stdout is a pipe that nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = subprocess.run(
            ["sh", "-c", f'exec "$@" {how}', "sh", *THETALAB, *words],
            env=environment(**variables),
            stdout=pipe,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert "Traceback" not in done.stderr
    assert "Exception" not in done.stderr
    return done.returncode


@pytest.mark.parametrize(
    ("how", "code"), [("", 0), ("2>&1", 0), (">&- 2>&-", 0), (">/dev/full", 2)]
)
def test_a_plot_is_drawn_whatever_happens_to_stdout(how, code, tmp_path):
    words = ["estimate", "bernoulli", "1", "--plot", tmp_path / "p.png"]
    assert redirected(words, how, PYTHONIOENCODING="ascii") == code
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("how", ["", "<&- >&- 2>&-", ">/dev/full"])
def test_a_failure_stays_one_and_is_reported(how, copy, tmp_path):
    copy.edit("python", "theta_ml", "return ", "return 1 + ")
    words = ["verify", *copy.options, "--only", "theta_ml", "--cases", "1"]
    assert redirected([*words, "--junit", tmp_path / "r.xml"], how) == 1
    assert "<failure" in (tmp_path / "r.xml").read_text()


@pytest.mark.parametrize("how", ["", ">&-"])
def test_show_to_nobody(how):
    assert redirected(["show", "lab"], how) == 0


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_narrow_encoding(encoding, tmp_path):
    (tmp_path / "lab.py").write_text("raise ValueError('θ 李')", encoding="utf-8")
    done = as_a_process("check", tmp_path / "lab.py", PYTHONIOENCODING=encoding)
    assert done.returncode == 1
    assert "θ 李" in done.stdout or r"\u03b8 \u674e" in done.stdout


def working_in(folder):
    found = psutil.process_iter(["cwd"])
    return [p for p in found if (p.info["cwd"] or "").startswith(str(folder))]


def started(words, tmp_path, hangup=signal.SIG_DFL):
    """The command, once the code that it runs has left its mark."""

    def as_from_a_terminal():
        signal.signal(signal.SIGHUP, hangup)
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    (tmp_path / "scratch").mkdir()
    # Confined code can leave no mark, so `check` is kept from finding bubblewrap.
    bare = {"PATH": tmp_path, "XDG_CACHE_HOME": tmp_path} if words[0] == "check" else {}
    process = subprocess.Popen(
        [*THETALAB, *words, "--timeout", "60"],
        cwd=tmp_path,
        env=environment(TMPDIR=tmp_path / "scratch", **bare),
        preexec_fn=as_from_a_terminal,
    )
    while not (tmp_path / "mark").exists() and process.poll() is None:
        time.sleep(0.05)
    return process


def waiting(tmp_path):
    """Python that leaves a mark, and waits until it is gone."""
    mark = repr(str(tmp_path / "mark"))
    return f"import os; open({mark}, 'w')\nwhile os.path.exists({mark}): pass\n"


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGQUIT])
@pytest.mark.parametrize(
    "words",
    [
        "verify --only theta_ml --python-dir copy/python",
        "check class/ada/lab.py",
        "grade class --no-sandbox",
    ],
)
def test_a_hang_up_leaves_nothing(words, how, copy, tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    for name in ("class/ada/lab.py", "copy/python/thetalab/__init__.py"):
        (tmp_path / name).write_text(waiting(tmp_path))
    process = started(words.split(), tmp_path)
    assert working_in(tmp_path / "scratch")
    process.send_signal(how)
    process.send_signal(signal.SIGHUP)
    assert process.wait(60) == 130
    assert not working_in(tmp_path / "scratch")
    assert not list((tmp_path / "scratch").iterdir())


def test_nohup_is_respected(tmp_path):
    (tmp_path / "mygradientascent.py").write_text(
        f"import os\nif not os.path.exists({str(tmp_path / 'go')!r}):\n"
        f"    exec({waiting(tmp_path)!r})\n{ASCENT_PY}"
    )
    process = started(["check", "mygradientascent.py"], tmp_path, signal.SIG_IGN)
    process.send_signal(signal.SIGHUP)
    (tmp_path / "go").touch()
    (tmp_path / "mark").unlink()
    assert process.wait(60) == 0


@pytest.mark.parametrize(
    "words",
    [
        "check class/ada/mygradientascent.m class/bob/mygradientascent.py",
        "grade class --no-sandbox",
        "grade class",
    ],
)
def test_a_colon_in_tmpdir(words, tmp_path):
    if words == "grade class":
        skip_without_confinement()
    for name in ("a:b", "class/ada", "class/bob"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "class/ada/mygradientascent.m").write_text(ASCENT_M)
    (tmp_path / "class/bob/mygradientascent.py").write_text(ASCENT_PY)
    done = as_a_process(*words.split(), "--json", cwd=tmp_path, TMPDIR=tmp_path / "a:b")
    assert done.stdout.count('"result": "pass"') == 2
