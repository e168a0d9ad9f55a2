"""Each way to install, outside the checkout. The pip routes download packages."""

import shutil
import sys

import pytest

from submissions.samples import ASCENT_PY
from support import ROOT, lay_out, octave, run, strict_json


def succeed(command, cwd=None, **variables):
    done = run(command, cwd, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.downloads
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_pip(route, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        succeed([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT])
        [source] = tmp_path.glob("*.whl")
    succeed([sys.executable, "-m", "venv", tmp_path / "venv"])
    programs = tmp_path / "venv/bin"
    succeed([programs / "pip", "install", "-c", ROOT / "constraints.txt", source])

    report = strict_json(succeed([programs / "thetalab", "verify", "--json"], tmp_path))
    assert report["octave_dir"].startswith(str(tmp_path))
    assert report["python_dir"].startswith(str(tmp_path))
    assert f"Checked {ROOT}/octave" in succeed(
        [programs / "thetalab", "verify", "--only", "theta_ml"], ROOT
    )
    succeed([programs / "thetalab", "book"], tmp_path)
    commit = succeed(["git", "rev-parse", "--short", "HEAD"], ROOT).strip()
    assert f", commit {commit}" in (tmp_path / "lab.html").read_text()

    port = {"f.m": "function y = f(v)\ny = 2 * v;", "f.py": "def f(v): return 2 * v"}
    assert succeed(
        [programs / "thetalab", "compare", *port, "v[n]"], lay_out(tmp_path, port)
    ).startswith("agree")
    succeed([programs / "thetalab", "kit", "-o", "term"], tmp_path)
    shutil.copytree(tmp_path / "term/staff/solution", tmp_path / "class/sam")

    (tmp_path / "use.py").write_text(
        "import thetalab\nreveal_type(thetalab.simulate(1, 2, 3).N1)"
    )
    mypy = [
        sys.executable,
        "-m",
        "mypy",
        "--python-executable",
        programs / "python",
        "use.py",
    ]
    assert 'int"' in succeed(mypy, tmp_path)

    # The installed package lies among the libraries that students' files may use.
    for name, text in (
        ("ada", ASCENT_PY),
        ("eve", "from thetalab import mygradientascent"),
    ):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "mygradientascent.py").write_text(text)
    grade = [
        "grade",
        "class",
        "--course",
        "term/staff/course.toml",
        "-o",
        "grades.csv",
        "--json",
    ]
    graded = strict_json(run([programs / "thetalab", *grade], tmp_path).stdout)
    assert (
        " ".join(row["result"] for row in graded["rows"])
        == "missing pass missing fail pass pass"
    )
    succeed([programs / "thetalab", "export", "grades.csv"], tmp_path)
    assert (tmp_path / "returns/gradebook.csv").read_text().split()[1:] == [
        "ada,ada,2,10",
        "eve,eve,0,10",
        "sam,sam,10,10",
    ]


@pytest.mark.downloads
def test_make_verify_with_no_octave(tmp_path):
    """Only make and Python are on the PATH, and an earlier install was cut short."""
    succeed(["git", "clone", "--quiet", ROOT, tmp_path / "clone"])
    (tmp_path / "bin").mkdir()
    for name in ("make", "touch"):
        (tmp_path / "bin" / name).symlink_to(succeed(["which", name]).strip())
    (tmp_path / "cache/thetalab/octave/bin").mkdir(parents=True)
    (tmp_path / "cache/thetalab/octave/bin/octave-cli").write_text("half")
    said = succeed(
        ["make", "verify", f"PYTHON={sys.executable}", "ARGS="],
        tmp_path / "clone",
        PATH=tmp_path / "bin",
        XDG_CACHE_HOME=tmp_path / "cache",
        OCTAVE_EXECUTABLE="",
        MAKEFLAGS="",
    )
    assert "Passed" in said
    assert "Octave 10" in said


def test_octave_package(tmp_path):
    succeed(["make", "octave-package", f"DIST={tmp_path}"], ROOT)
    [tarball] = tmp_path.glob("thetalab-*.tar.gz")
    private = f"pkg('prefix', '{tmp_path}', '{tmp_path}'); pkg('local_list', '{tmp_path}/list'); "
    installed = octave(f"{private} pkg install -local {tarball.name}", tmp_path)
    assert installed.returncode == 0, installed.stderr

    used = octave(
        f"{private} pkg load thetalab; help theta_map; lab", tmp_path, PATH=tmp_path
    )
    assert "maximum a posteriori" in used.stdout
    assert "theta_MAP    = 0.445042" in used.stdout
