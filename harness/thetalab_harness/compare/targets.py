"""Find the function or script in each of the two files, and what it needs around it."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..bridge.languages import near, read_source
from ..bridge.source import Source
from ..bridge.syntax import OctaveFunction, octave_functions, octave_statements
from ..bridge.values import literal
from ..errors import CannotRun

TARGET = "harness_target"  # the name under which Python's function is called
MOST_BYTES = 5_000_000  # in either file


@dataclass(frozen=True)
class OctaveTarget:
    file: Path
    source: Source
    name: str  # by which it is called
    function: OctaveFunction | None  # None for a script

    def argument_names(self, count: int) -> list[str]:
        own = [
            n
            for n in (self.function.inputs if self.function else [])
            if n != "varargin"
        ]
        return [
            own[k] if k < len(own) and own[k] != "~" else f"arg{k + 1}"
            for k in range(count)
        ]

    def reproduction(self, call: str) -> str:
        folder = near(self.source.folder)
        there = f"cd({literal(str(folder), 'octave')}); " * (folder != Path())
        return f"{there}format long; {call}"


@dataclass(frozen=True)
class PythonTarget:
    file: Path
    source: Source
    name: str  # of the function; empty for a script
    module: str  # empty for a callable
    line: int = 0  # at which a callable starts

    @property
    def entry(self) -> Path:
        return self.source.inner / f"{self.file.stem}.py"

    @property
    def start(self) -> str | int:
        return self.line or self.name.rpartition(".")[2]

    @property
    def label(self) -> str:
        return str(near(self.file)) if self.module else self.name

    def reproduction(self, arguments: str) -> str:
        if not self.module:
            return f"{self.name}({arguments})"
        folder = self.source.folder
        top = near(folder.parent if self.source.package else folder)
        steps = ["import numpy as np"] * ("np." in arguments) + ["import math"] * (
            "math." in arguments
        )
        steps += [f"import sys; sys.path.insert(0, {str(top)!r})"] * (top != Path())
        if not self.name:
            steps += [
                f"import runpy; runpy.run_module({self.module!r}, run_name='__main__')"
            ]
        elif all(map(str.isidentifier, self.module.split("."))):
            steps += [
                f"from {self.module} import {self.name.split('.')[0]}",
                f"print({self.name}({arguments}))",
            ]
        else:
            module = f"importlib.import_module({self.module!r})"
            steps += ["import importlib", f"print({module}.{self.name}({arguments}))"]
        return "; ".join(steps)


def _text_of(file: Path, suffix: str, role: str) -> str:
    if file.suffix.lower() != suffix:
        raise CannotRun(f"{file} is not a {suffix} file, as the {role} one must be.")
    if not file.is_file():
        raise CannotRun(f"There is no file {file}.")
    if file.stat().st_size > MOST_BYTES:
        raise CannotRun(f"{file} is larger than the limit of 5 MB.")
    if "\0" in (text := read_source(file)):
        raise CannotRun(
            f"{file} is not plain text; it may be UTF-16. Save it as UTF-8."
        )
    return text


def octave_target(file: Path) -> OctaveTarget:
    text, file = _text_of(file, ".m", "first"), file.absolute()
    statements, functions = octave_statements(text), octave_functions(text)
    is_function = bool(functions) and statements[0].tokens[0].text == "function"
    # Octave calls a function by the name of its file, which `cost (1).m` cannot be.
    callable_name = file.stem.isidentifier() and file.stem.isascii()
    name = file.stem if callable_name or not is_function else functions[0].name
    folder, inner = file.parent.resolve(), Path(f"{name}.m")
    while is_function and folder.name.startswith("+"):
        folder, inner, name = (
            folder.parent,
            folder.name / inner,
            f"{folder.name[1:]}.{name}",
        )
    source = Source("octave", folder, shared_stream=True, edits={inner: text})
    return OctaveTarget(file, source, name, functions[0] if is_function else None)


def python_target(where: str, octave: OctaveTarget) -> PythonTarget:
    """`where` is FILE or FILE:NAME."""
    named = re.fullmatch(r"(.+\.py):([\w.]+)", where, re.IGNORECASE)
    file = Path(named[1] if named else where)
    text, file = _text_of(file, ".py", "second"), file.absolute()
    name = named[2] if named else ""
    if name and not octave.function:
        raise CannotRun(f"{octave.file.name} is a script, and {name} a function.")
    if octave.function and not name:
        stem = octave.name.rpartition(".")[2]
        name = stem if re.search(rf"\b{stem}\b", text) else octave.function.name

    # A package reaches as far up as its __init__.py files or its relative imports do.
    folder = top = file.parent.resolve()
    levels = max(map(len, re.findall(r"(?m)^\s*from\s+(\.+)", text)), default=0)
    package = levels > 0 or (folder / "__init__.py").is_file()
    while (
        package
        and top.parent.name
        and (levels > 1 or (top.parent / "__init__.py").is_file())
    ):
        top, levels = top.parent, levels - 1
    inner = folder.relative_to(top)
    parts = [top.name, *inner.parts] if package else []
    module = ".".join(parts + [file.stem] * (file.stem != "__init__"))
    setup = f"from {__package__}.loader import load\n"
    setup += f"{TARGET} = load({file.stem!r}, {module!r}, {name!r})"
    edits = {inner / f"{file.stem}.py": text}
    source = Source(
        "python", top, top.name * package, inner, setup * bool(name), True, edits
    )
    return PythonTarget(file, source, name, module)
