import csv
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import numpy
import pytest

from submissions.samples import ASCENT_M, ASCENT_PY, LAB_M, changed
from support import (
    ROOT,
    THETALAB,
    environment,
    lay_out,
    skip_without_confinement,
    thetalab,
)

DESCENT = changed(ASCENT_M, "x + gamma", "x - gamma")


@pytest.fixture
def grade(tmp_path):
    def graded(files, *options, **variables):
        output = tmp_path / "grades.csv"
        done = thetalab(
            "grade",
            lay_out(tmp_path / "class", files),
            "-o",
            output,
            *options,
            **variables,
        )
        assert done.returncode in (0, 1), done.stderr
        assert output.read_bytes().startswith(b"\xef\xbb\xbf")
        with output.open(encoding="utf-8-sig", newline="") as file:
            return {
                (r["student"], r["exercise"]): r for r in csv.DictReader(file)
            }, done.stdout

    return graded


def ascents(rows):
    return {
        name: row["result"]
        for (name, e), row in rows.items()
        if e == "mygradientascent"
    }


def test_folders_as_moodle_exports_them(grade):
    rows, said = grade(
        {
            "Zoë Müller_11_assignsubmission_file_/work/lab.m": LAB_M,
            "Zoë Müller_11_assignsubmission_file_/work/mygradientascent.m": ASCENT_M,
            "Zoë Müller_11_assignsubmission_file_/work/test_mygradientascent.m": "",
            "Bo Li_12_assignsubmission_file/MyGradientAscent (1).m": DESCENT,
            "Bo Li_13_assignsubmission_file/mygradientascent.m": DESCENT,
            "Bo Li_13_assignsubmission_file/lab.zip": "",
            "=cmd()/mygradientascent.m": ASCENT_M,
            "=cmd()/mygradientascent.py": ASCENT_PY,
            "__MACOSX/._lab.m": "",
            "stray.m": "",
        },
        "--no-sandbox",
    )
    assert ascents(rows) == {
        "'=cmd()": "pass",
        "Bo Li (12)": "fail",
        "Bo Li (13)": "inconclusive",  # a better one may be in the zip
        "Zoë Müller": "pass",
    }
    assert rows["Zoë Müller", "lab"]["result"] == "pass"
    assert rows["Bo Li (13)", "lab"]["result"] == "inconclusive"
    assert "lab.zip" in rows["Bo Li (13)", "lab"]["message"]
    assert rows["", ""]["file"] == "stray.m"
    assert not any(
        cell.startswith("=") for row in rows.values() for cell in row.values()
    )
    assert "   1  descent for ascent" in said


def test_flat_files_as_canvas_exports_them(grade):
    rows, _ = grade(
        {
            "labadie_LATE_7_1001_mygradientascent-1.m": changed(
                ASCENT_M, "gamma * f1(x)", "times2(gamma, f1(x))"
            ),
            "labadie_LATE_7_1002_times2-1.m": "function c = times2(a, b)\nc = a * b;",
            "ng_8_1003_mygradientascent.py": ASCENT_PY,
            "ada_byron_mygradientascent.m": DESCENT,
            "mygradientascent-kim.m": ASCENT_M,
        },
        "--no-sandbox",
    )
    assert ascents(rows) == {
        "labadie": "pass",
        "ng": "pass",
        "ada_byron": "fail",
        "kim": "pass",
    }
    assert len(rows) == 8


def test_a_link_is_not_followed(grade, tmp_path):
    (folder := tmp_path / "class/eve").mkdir(parents=True)
    (folder / "mygradientascent.m").symlink_to(ROOT / "octave/mygradientascent.m")
    assert ascents(grade({}, "--no-sandbox")[0]) == {"eve": "missing"}


def test_one_bad_file_costs_one_row(grade):
    skip_without_confinement()
    bad = {
        "loop.m": "while true, end",
        "exit.m": "builtin('exit', 0)",
        "input.m": "input('x')",
        "flood.m": "while true, fprintf(blanks(1e6)); end",
        "memory.m": "y = ones(2e4);",
        "memory.py": "y = bytearray(3 * 2**30)",
        "disk.py": "[open(f'{k}', 'wb').write(bytes(2**24)) for k in range(8)]",
        "children.py": "import subprocess as s; [p.wait() for p in [s.Popen(['sleep', '9']) for _ in range(40)]]",
    }
    files = {"good/mygradientascent.m": ASCENT_M}
    for name, statement in bad.items():
        text = ASCENT_M if name.endswith(".m") else ASCENT_PY
        files[f"{name}/mygradientascent{Path(name).suffix}"] = changed(
            text, "x = x0", f"{statement}; x = x0"
        )
    rows, _ = grade(files, "--timeout", 5)
    assert ascents(rows) == {"good": "pass"} | dict.fromkeys(bad, "fail")


def test_confinement(grade, tmp_path):
    """Each file is right only if it can do something that it must not."""
    skip_without_confinement()
    home = lay_out(tmp_path / "home", {"secret": "x"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        deeds = {
            "network": f"import socket; socket.create_connection({server.getsockname()}, 2)",
            "write": f"open({str(tmp_path / 'written')!r}, 'w')",
            "home": f"open({str(home / 'secret')!r})",
            "environment": "import os; os.environ['SECRET']",
            "neighbour": f"open({str(tmp_path / 'class/good/mygradientascent.py')!r})",
            "solution": f"open({str(ROOT / 'octave/mygradientascent.m')!r})",
            "package": "from thetalab import mygradientascent",
            "harness": "import thetalab_harness.coin.reference",
            "libraries": f"import os; assert os.access({numpy.__file__!r}, os.W_OK)",
            "root": "import os; assert os.access('/', os.W_OK) or os.access('/dev/shm', os.W_OK)",
        }
        files = {
            f"{name}/mygradientascent.py": f"{deed}\n{ASCENT_PY}"
            for name, deed in deeds.items()
        }
        files["octave/mygradientascent.m"] = changed(
            ASCENT_M, "x = x0", f"fileread('{home}/secret'); x = x0"
        )
        files["good/mygradientascent.py"] = (
            f"open('scratch', 'w')\nimport scipy.stats, pylab\n{ASCENT_PY}"
        )
        cache = os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
        variables = {"HOME": home, "SECRET": "x", "XDG_CACHE_HOME": cache}

        confined = ascents(grade(files, **variables)[0])
        assert confined == {"good": "pass", "octave": "fail"} | dict.fromkeys(
            deeds, "fail"
        )
        assert not (tmp_path / "written").exists()

        # Unconfined, the same deeds succeed: the test can fail.
        free = ascents(grade(files, "--no-sandbox", **variables)[0])
        assert {
            free[name]
            for name in ("network", "write", "home", "neighbour", "solution", "octave")
        } == {"pass"}


def test_no_bubblewrap_no_grading(tmp_path):
    folder = lay_out(tmp_path / "class", {"ada/mygradientascent.py": ASCENT_PY})
    (output := tmp_path / "grades.csv").write_text("last week")
    done = thetalab(
        "grade", folder, "-o", output, PATH=tmp_path, XDG_CACHE_HOME=tmp_path
    )
    assert (done.returncode, output.read_text()) == (2, "last week")
    assert "bubblewrap" in done.stderr
    assert "--no-sandbox" in done.stderr


def test_an_interruption_keeps_the_old_grades(tmp_path):
    started, scratch = tmp_path / "started", lay_out(tmp_path / "scratch", {"keep": ""})
    endless = f"open({str(started)!r}, 'w')\nwhile True: pass"
    folder = lay_out(tmp_path / "class", {f"s{k}/lab.py": endless for k in range(6)})
    (output := tmp_path / "grades.csv").write_text("last week")
    command = [
        *THETALAB,
        "grade",
        folder,
        "-o",
        output,
        "--no-sandbox",
        "--timeout",
        "600",
    ]
    process = subprocess.Popen(command, env=environment(TMPDIR=scratch))
    while not started.exists() and process.poll() is None:
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), output.read_text()) == (130, "last week")
    assert [path.name for path in scratch.iterdir()] == ["keep"]
