"""No output replaces an input or source code."""

import os
import shutil

import pytest

from submissions.samples import ASCENT_PY
from support import ROOT, thetalab

VERIFY = ["verify", "--only", "theta_ml", "--cases", "1", "--junit"]
WRITERS = {
    ".xml": VERIFY,
    ".html": ["book", "-o"],
    ".png": ["risk", "--plot"],
    ".svg": ["ascent", "--plot"],
    ".pdf": ["estimate", "bernoulli", "1", "--plot"],
    ".csv": ["grade", ".", "-o"],
}


def refused(words, precious, cwd):
    before = precious.read_bytes()
    done = thetalab(*words, cwd=cwd)
    assert (done.returncode, done.stdout, precious.read_bytes()) == (2, "", before)
    return done.stderr


@pytest.mark.parametrize("words", [VERIFY, WRITERS[".html"]])
@pytest.mark.parametrize(
    "name",
    ["lab.m", "LAB.PY", "a.ipynb", "Makefile", "pyproject.toml", "4.md", "a.c", "run"],
)
def test_source_code(words, name, tmp_path):
    (source := tmp_path / name).write_text("x = 1")
    assert "source code" in refused([*words, name], source, tmp_path)


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("ending", WRITERS)
def test_source_code_under_another_name(ending, link, tmp_path):
    (source := tmp_path / "lab.m").write_text("x = 1")
    link(source, output := tmp_path / f"out{ending}")
    assert "source code" in refused([*WRITERS[ending], output], source, tmp_path)


def test_the_pages_template(copy):
    folder = "harness/thetalab_harness/book/templates"
    page = shutil.copytree(ROOT / folder, copy.root / folder) / "page.html"
    assert "template" in refused(["book", "-o", page], page, copy.root)


def test_a_loop_of_links(tmp_path):
    (loop := tmp_path / "loop.xml").symlink_to(loop)
    done = thetalab(*VERIFY, loop)
    assert done.returncode == 2
    assert "loop of links" in done.stderr


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/mygradientascent.py").write_text(ASCENT_PY)
    return tmp_path / "class"


@pytest.mark.parametrize("name", ["ada/data.csv", "ada/grades.csv", "ada_data.CSV"])
def test_a_students_file(folder, name):
    (data := folder / name).write_text("1,2")
    (link := folder.with_name("link.csv")).symlink_to(data)
    for output in (data, link):
        assert "of the class" in refused(["grade", folder, "-o", output], data, None)


@pytest.mark.parametrize("name", ["grades.csv", "marks.txt"])
def test_grading_again_into_the_class_folder(folder, name):
    words = ["grade", folder, "--no-sandbox", "-o", folder / name]
    assert "1 student:" in thetalab(*words).stdout
    shutil.copytree(folder / "ada", folder / "bob")
    assert "2 students:" in thetalab(*words).stdout
    assert "bob" in (folder / name).read_text()


@pytest.mark.parametrize(
    ("words", "name"), [(VERIFY, "report"), (WRITERS[".pdf"], "plot.pdf")]
)
def test_an_earlier_output_is_known_by_its_content(words, name, tmp_path):
    output = tmp_path / name
    assert thetalab(*words, output).returncode == 0
    os.link(output, backup := tmp_path / "backup")
    assert thetalab(*words, output).returncode == 0
    assert not output.samefile(backup)
