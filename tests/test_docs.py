"""The examples in the README and the docs are run, and their lists are complete."""

import doctest
import re
import shlex
import sys

import pytest

import thetalab as twin
from support import ROOT, octave, run, skip_without_confinement, thetalab
from thetalab_harness import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\S+) ?(.*)\n([\s\S]*?)^```", re.MULTILINE)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(text, prompt):
    parts = re.split(rf"(?m)^{re.escape(prompt)} (.*)\n", text)
    return zip(parts[1::2], parts[2::2], strict=True)


def assert_shows(shown, printed):
    assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|pycon)", p.read_text())],
    ids=lambda p: p.name,
)
def test_examples(page, tmp_path):
    assert doctest.testfile(str(page), module_relative=False).failed == 0
    for kind, file, text in BLOCK.findall(page.read_text()):
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(text)
        elif kind == "console":
            for command, shown in examples(text, "$ thetalab"):
                if command.startswith("grade"):
                    skip_without_confinement()
                assert_shows(
                    shown, thetalab(*shlex.split(command), cwd=tmp_path).stdout
                )
        elif kind == "sh" and (test := re.search(r"(?m)^pytest (\S+)", text)):
            done = run([sys.executable, "-m", "pytest", test[1]], tmp_path)
            assert done.returncode == 0, done.stdout
        elif kind == "octave-session":
            for code, shown in examples(text, ">>"):
                assert_shows(shown, octave(code, ROOT / "octave").stdout)


def test_links_lead_somewhere():
    links = [
        (p, link) for p in PAGES for link in re.findall(r"\]\(([^)#]+)", p.read_text())
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("functions.md", [f"`{name}(" for name in twin.__all__ if name.islower()]),
        ("commands.md", [f" {name}" for name in cli.thetalab.commands]),
    ],
)
def test_nothing_is_left_out(page, words):
    text = (ROOT / "docs" / page).read_text()
    assert [word for word in words if word not in text] == []
