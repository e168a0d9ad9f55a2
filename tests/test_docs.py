"""The examples in the README and the docs are run, and their lists are complete."""

import doctest
import re
import shlex
import shutil
import sys
import tomllib

import pytest
import yaml

import thetalab as twin
from support import ROOT, lay_out, octave, run, skip_without_confinement, thetalab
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


def test_the_ci_recipes(copy):
    """In a repository with a copy of the lab and a port."""
    files = {
        file: text for _, file, text in BLOCK.findall((ROOT / "docs/ci.md").read_text())
    }
    port = {
        "cost.m": "function J = cost(theta, X)\nJ = X * theta;",
        "cost.py": "def cost(theta, X): return X @ theta",
    }
    lay_out(copy.root, files | port)
    github, gitlab = map(yaml.safe_load, files.values())
    lines = [step.get("run", "") for step in github["jobs"]["check"]["steps"]] + gitlab[
        "thetalab"
    ]["script"]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("thetalab")]
    assert [words[0] for words in commands] == [
        "install-octave",
        "verify",
        "compare",
    ] * 2
    for words in commands:
        done = thetalab(
            *words, *["--only=theta_ml"] * (words[0] == "verify"), cwd=copy.root
        )
        assert done.returncode == 0, done.stdout + done.stderr
    assert (
        len(list(copy.root.glob(gitlab["thetalab"]["artifacts"]["reports"]["junit"])))
        == 2
    )
    if not shutil.which("actionlint"):
        pytest.skip("There is no actionlint on the PATH.")
    assert run(["actionlint", next(iter(files))], copy.root).returncode == 0


def test_the_version_is_the_same_everywhere():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text()
    assert {
        v
        for page in PAGES
        for v in re.findall(r"thetalab-(\d+\.\d+\.\d+)", page.read_text())
    } == {version}


def test_links_lead_somewhere():
    links = [
        (p, *link)
        for p in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", p.read_text())
    ]
    assert links
    for page, file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), (page, file)
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ], (page, anchor)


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
