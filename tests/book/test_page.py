"""The page as a file, and the code that a student takes from it."""

import re
import shutil
import subprocess
import sys
from base64 import b64decode
from html import escape, unescape

import pytest

from support import ROOT, as_a_process, lay_out, octave, run, thetalab
from thetalab_harness.book.notes import NOTES
from thetalab_harness.cli.outputs import PAGE
from thetalab_harness.coin.table import CHECKS
from thetalab_harness.compare.mistakes import MISTAKES


@pytest.fixture(scope="module")
def text(book):
    return book.read_text()


def offers(text, language):
    """For each listing: what Copy gives, and the files that it offers to download."""
    sides = re.findall(rf'(?s)aria-label="(\w+) in {language}">(.*?)</p>', text)
    link = r'download="([^"]+)" href="[^,]+,([^"]+)"'
    return {
        name: (
            unescape(re.search(r'value="([^"]+)"', head)[1]),
            {file: b64decode(data).decode() for file, data in re.findall(link, head)},
        )
        for name, head in sides
    }


def test_the_page_is_whole(book, text):
    assert book.stat().st_size < 3_000_000
    assert all(f'<h3 id="{name}">' in text for name in CHECKS)
    assert re.findall(r'<h3 id="(\w+)">', text)[:2] == ["lab", "mygradientascent"]
    assert text.count("<strong>Question.") == len(
        list((ROOT / "docs/derivations").glob("*.md"))
    )
    assert text.count('<details class="note">') == len(NOTES)
    assert all(
        f"<b>{escape(m[side][1])}</b>" in text
        for m in MISTAKES.values()
        for side in ("octave", "python")
    )
    assert "0.2729213817184037" in text
    assert re.search(r"Seed 0\. Octave \d", text)
    assert not re.search(r"%!|<m[a-z]+[^>]*>\\", text)  # test blocks, unknown LaTeX
    assert not re.search(r'(src|href)="(?!data:|#)|url\((?!data:)', text)
    assert str(ROOT) not in text
    assert PAGE.wrote(book)


def test_the_foot_names_the_version_and_the_commit(text):
    version = thetalab("--version").stdout.split()[-1]
    commit = run(["git", "rev-parse", "--short", "HEAD"], ROOT).stdout.strip()
    assert f"<footer>thetalab {version}, commit {commit}" in text


def test_a_failed_run_is_shown(copy):
    copy.edit("octave", "theta_lms", "in_blocks(", "<b> + in_blocks(")
    copy.edit("python", "theta_map", "in_blocks(", "<b> + in_blocks(")
    (copy.root / "harness").mkdir()
    shutil.copytree(ROOT / "docs", copy.root / "docs")
    assert as_a_process("book", cwd=copy.root).returncode == 1
    text = (copy.root / "lab.html").read_text()
    assert "Verification failed" in text
    assert "theta_lms, in Octave, fails" in text
    assert "theta_map, in Python, fails" in text
    assert "download=" not in text
    assert "<b> +" not in text


@pytest.mark.parametrize("language", ["Octave", "Python"])
def test_the_lab_runs_whether_saved_or_pasted(text, tmp_path, language):
    pasted, files = offers(text, language)["lab"]
    suffix = {"Octave": ".m", "Python": ".py"}[language]
    assert list(files) == [f"lab{suffix}", f"mygradientascent{suffix}"]
    lay_out(
        tmp_path,
        {f"saved/{name}": code for name, code in files.items()}
        | {f"pasted/lab{suffix}": pasted},
    )
    for folder in tmp_path.iterdir():
        done = (
            octave("lab", folder)
            if language == "Octave"
            else run([sys.executable, "lab.py"], folder)
        )
        assert escape(done.stdout) in text
        assert done.stdout.endswith("The ascent reached theta_MAP.\n")


def test_each_python_function_runs_alone_and_prints_its_example(text, capsys):
    found = offers(text, "Python")
    for name in set(found) - {"lab"}:
        pasted, files = found[name]
        assert not re.search(r"(?m)^\s*(from|import) (\.|thetalab)", pasted)
        exec(pasted, names := {"__name__": "__main__"})
        assert callable(names[name])
        example = (
            re.search(
                rf"(?s)def {name}\(.*?(?:>>> [^\n]*\n(.*?))?\n? *\"\"\"\n", pasted
            )[1]
            or ""
        )
        assert capsys.readouterr().out.split() == example.split(), name
        assert bool(example) == (name in CHECKS), name
        assert (
            name == "mygradientascent" or files[f"{name}.py"].split() == pasted.split()
        )


def test_python_may_be_pasted_at_the_prompt(text, tmp_path):
    found = offers(text, "Python")
    pasted = "".join(code for code, _ in found.values())
    done = subprocess.run(
        [sys.executable, "-q", "-i"],
        input=pasted,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.stderr.replace(">>>", "").replace("...", "").strip() == ""
    assert "mse_MAP      = 0.006476" in done.stdout


def test_no_python_file_lacks_a_name(text, tmp_path):
    """Also on the branches that its example does not take."""
    lay_out(
        tmp_path,
        {f"{name}.py": pasted for name, (pasted, _) in offers(text, "Python").items()},
    )
    done = run(
        [
            sys.executable,
            "-m",
            "ruff",
            "check",
            "--isolated",
            "--select=F821,F811",
            "--per-file-ignores=lab.py:F811",
            tmp_path,
        ]
    )
    assert done.returncode == 0, done.stdout


def test_each_octave_function_gives_its_result_alone(text, tmp_path):
    found = offers(text, "Octave")
    names = sorted(set(CHECKS) & set(found) - {"lab"})
    for name in names:
        pasted, files = found[name]
        assert files == {f"{name}.m": pasted}
        lay_out(tmp_path / name, files)
    calls = {
        name: unescape(re.search(rf"Results of <code>({name}\(.*?)</code>", text)[1])
        for name in names
    }
    script = "".join(
        f"cd('{ROOT}/octave'); right = {call}; clear -functions; cd('{tmp_path / name}'); disp(isequaln({call}, right)); clear -functions;"
        for name, call in calls.items()
    )
    done = octave(script)
    assert done.stdout.split() == ["1"] * (len(CHECKS) - 1), done.stderr
