"""Lay out a clean copy of a submission, under the names that its code expects."""

import ast
import marshal
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ..bridge.languages import SUFFIX
from ..bridge.syntax import names_in
from ..coin.setting import Setting
from . import octave_probes, python_probes
from .files import MOST_BYTES, File, Submission
from .sites import Program

MAIN = "lab_main"  # the copy's name, which no function or module of the student's has


@dataclass
class Staged:
    program: Program
    # The student's file behind each one of the copy, which has the same lines.
    origins: dict[str, File] = field(default_factory=dict)
    scripts: list[str] = field(default_factory=list)  # to run, one after the other
    parameters: dict[str, list[str]] = field(default_factory=dict)  # of each function

    def plan(self) -> dict[str, object]:
        """What a driver must know of the code."""
        sites = list(enumerate(self.program.sites))
        return {
            "scripts": self.scripts,
            "loops": [k for k, site in sites if site.kind == "loop"],
            "passed": [k for k, site in sites if site.role],
            "to_try": self.program.to_try,
            "parameters": self.parameters,
        }


def stage(
    submission: Submission,
    folder: Path,
    setting: Setting,
    traced: bool,
    sequel: Sequence[File] = (),
) -> Staged:
    """`sequel` are more scripts, which may go on from the variables of the first."""
    main, language = submission.file, submission.file.content.language
    is_lab = submission.exercise == "lab"
    staged = Staged(
        replace(submission.program, sites=submission.program.sites[:1], to_try={})
    )
    used = [
        *submission.used,
        *(f for each in sequel for f in replace(submission, file=each).used),
    ]
    code = {
        file: _place(file, main)
        for file in used
        if file.is_code and file not in (main, *sequel)
    }
    code |= {
        file: PurePosixPath(f"{MAIN}{k or ''}{SUFFIX[language]}")
        for k, file in enumerate((main, *sequel))
    }
    ascent = next((file.content.ascent for file in code if file.content.ascent), "")

    for file in used:
        if not file.is_code and file.path.stat().st_size <= MOST_BYTES:
            (copy := folder / _place(file, main)).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(file.path, copy)
    for file, place in code.items():
        is_main, text = place.stem.startswith(MAIN), file.content.text
        staged.parameters |= file.content.parameters
        staged.scripts += [place.name] * is_main
        call = (
            _call_of_main(file, staged.program, setting) if is_main and is_lab else ""
        )
        if language == "python":
            texts = {place: text + call}
            if is_lab:
                prober = python_probes.Prober(staged.program, ascent, traced)
                _compile(text + call, place, folder, prober)
        else:
            if is_lab:
                text = _probed_octave(text, call, staged.program, ascent, traced)
            script, functions = octave_probes.split_functions(text)
            # A helper's own functions stay with it, unless it is a script.
            texts = {place: text}
            if is_main or (script.strip(" \n") and names_in(script, "octave")):
                texts = {
                    place.with_stem(name): part for name, part in functions.items()
                } | {place: script}
        for name, part in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(part, encoding="utf-8")
            staged.origins[name.as_posix()] = file
    return staged


def _probed_octave(
    text: str, call: str, program: Program, ascent: str, traced: bool
) -> str:
    probed = octave_probes.Prober(text, program, ascent, traced).probed()
    if not call:
        return probed
    # Before the functions, as the last of them may have no `end`.
    return (
        octave_probes.Prober(call.strip(), program, ascent, traced).probed()
        + " "
        + probed
    )


def _place(helper: File, main: File) -> PurePosixPath:
    place = helper.name.relative_to(main.name.parent)
    if not helper.is_code:
        return place
    stem = "mygradientascent" if helper.is_named("mygradientascent") else helper.stem
    return place.with_name(stem + place.suffix.lower())


def _compile(
    text: str, place: PurePosixPath, folder: Path, prober: python_probes.Prober
) -> None:
    """The driver runs this in place of the text, which is there for its messages."""
    try:
        tree = prober.probed(ast.parse(text))
        code = compile(tree, f"/student/{place}", "exec", dont_inherit=True)
    except SyntaxError, ValueError:
        return  # the driver meets the same error in the text
    (folder / place).parent.mkdir(parents=True, exist_ok=True)
    (folder / f"{place}.probed").write_bytes(marshal.dumps(code))


def _call_of_main(file: File, program: Program, setting: Setting) -> str:
    """A lab that only defines functions is run by the one that none of them calls."""
    content = file.content
    if content.language == "octave":
        outside = names_in(octave_probes.split_functions(content.text)[0], "octave")
    else:
        top = content.tree.body if content.tree else []
        kept = (n for n in top if not isinstance(n, (ast.FunctionDef, ast.ClassDef)))
        outside = tuple(name for node in kept for name in python_probes.names_of(node))
    called = {
        n for name in content.parameters for n in content.mentions[name] if n != name
    }
    mains = [n for n in content.parameters if n not in called and program.draws([n])]
    if program.draws(outside) or not mains:
        return ""
    main = max(mains, key=lambda name: program.solves([name]))
    known = {"s": setting.s, "N": setting.trials, "n": setting.trials, "mu": setting.mu}
    given = content.parameters[main]
    arguments = (
        [str(known[name]) for name in given] if known.keys() >= set(given) else []
    )
    return f"\n{main}({', '.join(arguments)});\n"
