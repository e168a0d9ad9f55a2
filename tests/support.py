"""What several test modules need."""

import contextlib
import io
import json
import os
import pickle
import subprocess
import sys
import warnings
import zipfile
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from thetalab_harness import cli
from thetalab_harness.bridge.calls import Call
from thetalab_harness.bridge.locate import find_octave, octave_variables
from thetalab_harness.bridge.values import as_typed
from thetalab_harness.coin.folders import Folders
from thetalab_harness.coin.lab_check import lab_script
from thetalab_harness.coin.plan import Plan
from thetalab_harness.coin.suite import verify
from thetalab_harness.errors import CannotRun
from thetalab_harness.submissions.running.runner import Runner, Secrets
from thetalab_harness.verify.words import details, title

ROOT = Path(__file__).resolve().parent.parent
THETALAB = [sys.executable, "-P", "-m", "thetalab_harness"]


def environment(**changes):
    plain = {k: v for k, v in os.environ.items() if k != "GITHUB_ACTIONS"}
    return plain | {name: str(value) for name, value in changes.items()}


def run(command, cwd=None, **variables):
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )


def as_a_process(*words, cwd=None, **variables):
    done = run([*THETALAB, *words], cwd, **variables)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def thetalab(*words, cwd=None, **variables):
    """In this process, which spares the imports, unless it needs other surroundings."""
    if variables:
        return as_a_process(*words, cwd=cwd, **variables)
    with (
        CliRunner().isolation(env={"GITHUB_ACTIONS": None}) as (out, err, _),
        contextlib.chdir(cwd or "."),
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("ignore", DeprecationWarning)  # as outside pytest
        code = cli.run(list(map(str, words)))
        sys.stderr.writelines(f"Warning: {each.message}\n" for each in warned)
        sys.stdout.flush(), sys.stderr.flush()
        return subprocess.CompletedProcess(
            words, code, out.getvalue().decode(), err.getvalue().decode()
        )


def remembered(reference):
    known = {}

    def answer(**problem):
        if (key := pickle.dumps(problem)) not in known:
            known[key] = reference(**problem)
        return known[key]

    return answer


def octave(code, cwd=None, **variables):
    program = find_octave()
    command = [*program, "--norc", "--quiet", "--no-history", "--eval", code]
    return run(command, cwd, **octave_variables(program), **variables)


def skip_without_confinement():
    try:
        Runner(10, Secrets()).sandbox("python")
    except CannotRun as reason:
        pytest.skip(str(reason))


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
    return folder


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def strict_json(text):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def outcome_of(twin, name, *arguments):
    named = {
        f"a{k}": np.array(a, float) if np.ndim(a) else as_typed(float(a))
        for k, a in enumerate(arguments)
    }
    return twin.run(
        [Call(f"{name}({', '.join(f'{{{key}}}' for key in named)})", named)]
    )[0]


def call(twin, name, *arguments):
    """The result, or its fields, from a real run of either language."""
    reply = outcome_of(twin, name, *arguments)
    assert reply.problem is None
    [result] = reply.outputs
    if isinstance(result, dict):
        return {key: value.squeeze().tolist() for key, value in result.items()}
    return result.squeeze().tolist()


def run_lab(twin, **parameters):
    return twin.run([lab_script(parameters, twin.source.language)])[0]


def told(report):
    """Its faults, in words."""
    return [
        SimpleNamespace(**details(f) | {"places": f.places}, title=title(f))
        for f in report.faults
    ]


@dataclass
class Copy:
    root: Path

    @property
    def options(self):
        return [
            "--octave-dir",
            self.root / "octave",
            "--python-dir",
            self.root / "python",
        ]

    @property
    def folders(self):
        return Folders.find(self.root / "octave", self.root / "python")

    def folder(self, language):
        return self.folders[language]

    def definition(self, language, name):
        return self.folders.outlines()[language].definitions[name]

    def edit(self, language, name, old, new):
        """Change the text of one function. Gives the file and the line."""
        definition = self.definition(language, name)
        path = definition.place.file
        edited = definition.text.replace(old, new, 1)
        assert edited != definition.text, f"{old!r} is not in {name}"
        path.write_text(path.read_text().replace(definition.text, edited))
        return path, definition.place.line + definition.text.split(old)[0].count("\n")

    def faults(self, *only, **options):
        return told(self.verify(*only, **options))

    def verify(self, *only, **options):
        folders = {
            "octave_dir": self.root / "octave",
            "python_dir": self.root / "python",
        }
        return verify(Plan(only=only, **folders, **options))
