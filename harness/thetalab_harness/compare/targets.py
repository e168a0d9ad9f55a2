"""A function or script to compare: where it is, what it uses, and how it is called."""

import ast
import inspect
import re
import sysconfig
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..bridge.languages import Language, near, read_source
from ..bridge.source import Source
from ..bridge.syntax import assignments, octave_functions, without_comments
from ..bridge.values import literal
from ..probes.lines import Routine
from ..probes.octave_lines import with_counters
from ..probes.python_lines import python_routines
from ..probes.used_code import used_octave_files, used_python_code
from .script_text import ScriptText, read_script

TARGET = "harness_target"  # the name under which Python's function is called


class Excerpt(NamedTuple):
    """The text of one function or script."""

    name: str
    file: Path  # the user's own
    line: int  # at which it starts
    text: str


@dataclass(eq=False)
class Target:
    """What is common to both languages."""

    file: Path
    source: Source
    entry: Path  # the file's path within the source
    name: str  # of the function; empty for a script
    parameters: list[str] = field(
        default_factory=list
    )  # varargin stands for any number
    outputs: list[str] = field(default_factory=list)  # only Octave names them
    has_counters: bool = True  # false if its Octave code does not run with them

    @property
    def language(self) -> Language:
        """That of its source."""
        return self.source.language

    @property
    def label(self) -> str:
        """What a report calls it."""
        return str(near(self.file))

    @property
    def called_as(self) -> str:
        """The function that a call names, or the file of a script."""
        return self.name or str(self.entry)

    @property
    def used_texts(self) -> dict[Path, str]:
        """The files that it may run, by their paths within the source."""
        raise NotImplementedError

    @property
    def excerpts(self) -> list[Excerpt]:
        """The code that it may run, its own first."""
        raise NotImplementedError

    @property
    def measured_source(self) -> Source:
        """The source to run when its lines are to be measured."""
        return self.source

    @cached_property
    def code(self) -> str:
        """All the code that it may run, without the comments."""
        return "\n".join(without_comments(e.text, self.language) for e in self.excerpts)

    @cached_property
    def variables(self) -> set[str]:
        """The names of its variables, which only Octave's errors need."""
        return set()

    @cached_property
    def script(self) -> ScriptText:
        """What its text tells, if it is a script."""
        return read_script(self.source.edits[self.entry], self.language)

    @property
    def has_defaults(self) -> bool:
        """Whether it may do without some of its arguments."""
        raise NotImplementedError

    def routines(self, ran: Iterable[Any]) -> list[Routine]:
        """Its functions and their statements, given what is known to have run."""
        raise NotImplementedError

    def reproduction(self, arguments: str, outputs: int) -> str:
        """A line with which the user can make the call."""
        raise NotImplementedError

    def argument_names(self, count: int) -> list[str]:
        """Names for this many arguments."""
        own = [name for name in self.parameters if name != "varargin"]
        return [
            own[k] if k < len(own) and own[k] != "~" else f"arg{k + 1}"
            for k in range(count)
        ]


def octave_reproduction(target: Target, arguments: str, outputs: int) -> str:
    """A line of Octave that calls the target with these arguments."""
    folder = near(target.source.folder)
    steps = [f"addpath({literal(str(path), 'octave')})" for path in target.source.paths]
    if folder != Path():
        steps.append(f"cd({literal(str(folder), 'octave')})")
    call = f"{target.name}({arguments})"
    names = ", ".join(f"out{k + 1}" for k in range(outputs))
    if not target.name:
        call = f"source({literal(target.file.name, 'octave')})"
    elif outputs:
        call = f"[{names}] = {call}" if outputs > 1 else f"{names} = {call}"
    return "; ".join([*steps, "format long", call])


@dataclass(eq=False)
class OctaveTarget(Target):
    """An Octave function or script."""

    @cached_property
    def variables(self) -> set[str]:
        names = set[str]()
        for text in self.used_texts.values():
            names.update(each.name for each in assignments(text, "octave"))
            for function in octave_functions(text):
                names.update(function.inputs, function.outputs)
        return names

    @cached_property
    def used_texts(self) -> dict[Path, str]:
        texts = self.source.texts
        return {file: texts[file] for file in used_octave_files(texts, self.entry)}

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        found = []
        for file, text in self.used_texts.items():
            # A function's help may stand above it, and a script is one excerpt.
            is_script = file == self.entry and not self.name
            later = [] if is_script else octave_functions(text)[1:]
            starts = [0, *(text.rfind("\n", 0, each.start) + 1 for each in later)]
            names = [file.stem, *(each.name for each in later)]
            for name, start, end in zip(
                names, starts, [*starts[1:], None], strict=True
            ):
                line = text.count("\n", 0, start) + 1
                found.append(
                    Excerpt(name, self.source.original(file), line, text[start:end])
                )
        return found

    @cached_property
    def _counted(self) -> tuple[dict[Path, str], list[Routine]]:
        texts, routines = with_counters(self.source, list(self.used_texts))
        for routine in routines[: 1 if self.name else None]:
            routine.always_counts = routine.file == self.source.original(self.entry)
        return texts, routines

    @cached_property
    def _counting_source(self) -> Source:
        return replace(self.source, edits=self._counted[0])

    @property
    def measured_source(self) -> Source:
        return self._counting_source if self.has_counters else self.source

    @property
    def has_defaults(self) -> bool:
        own = without_comments(self.used_texts[self.entry], "octave")
        return bool(
            self.name and re.search(r"\b(nargin|exist|isvarname|varargin)\b", own)
        )

    def routines(self, ran: Iterable[Any]) -> list[Routine]:
        return self._counted[1] if self.has_counters else []

    def reproduction(self, arguments: str, outputs: int) -> str:
        return octave_reproduction(self, arguments, outputs)


@dataclass(eq=False)
class PythonTarget(Target):
    """A function or script in a Python file."""

    module: str = ""
    line: int = 0  # at which a callable starts

    @property
    def called_as(self) -> str:
        return TARGET if self.name else str(self.entry)

    @cached_property
    def used_code(self) -> list[tuple[Path, ast.AST]]:
        """The definitions that it may run, each with its file."""
        start = self.line or self.name.rpartition(".")[2]
        return used_python_code(self.source.texts, self.entry, start)

    @property
    def used_texts(self) -> dict[Path, str]:
        return {file: self.source.texts[file] for file, _ in self.used_code}

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        found: list[Excerpt] = []
        for file, node in self.used_code:
            lines = self.source.texts[file].split("\n")
            first, last = getattr(node, "lineno", 1), getattr(node, "end_lineno", None)
            name, original = getattr(node, "name", ""), self.source.original(file)
            is_within_another = any(
                e.file == original and 0 <= first - e.line <= e.text.count("\n")
                for e in found
            )
            if not is_within_another:
                found.append(
                    Excerpt(name, original, first, "\n".join(lines[first - 1 : last]))
                )
        return found

    @property
    def signature(self) -> ast.arguments | None:
        """The parameters in the function's definition, if that was found."""
        return getattr(self.used_code[0][1], "args", None) if self.used_code else None

    @property
    def has_defaults(self) -> bool:
        return bool(
            self.signature and (self.signature.defaults or self.signature.vararg)
        )

    def routines(self, ran: Iterable[Any]) -> list[Routine]:
        for name in {*map(str, self.used_texts), *(mark[0] for mark in ran)}:
            if name not in self._routines:
                self._routines[name] = self._routines_of(Path(name))
        return [
            each for name in sorted(self._routines) for each in self._routines[name]
        ]

    @cached_property
    def _routines(self) -> dict[str, list[Routine]]:
        return {}

    def _routines_of(self, file: Path) -> list[Routine]:
        original, is_entry = self.source.original(file), file == self.entry
        text = self.source.texts.get(file, "")
        if not text:
            with suppress(OSError):
                text = read_source(original)
        is_script, outside = is_entry and not self.name, self.line if is_entry else 0
        routines = python_routines(text, str(file), original, is_script, outside)
        for routine in routines:
            is_own = routine.name == self.name and not self.line
            routine.always_counts = is_script or (is_entry and is_own)
        return routines

    def reproduction(self, arguments: str, outputs: int) -> str:
        folder = self.source.folder
        top = near(folder.parent if self.source.package else folder)
        imports = {
            "np.": "numpy as np",
            "math.": "math",
            "scipy.sparse.": "scipy.sparse",
        }
        steps = [
            f"import {name}" for word, name in imports.items() if word in arguments
        ]
        if folders := [
            str(each) for each in (top, *self.source.paths) if each != Path()
        ]:
            steps.append(f"import sys; sys.path[:0] = {folders!r}")
        if not self.name:
            steps.append(
                f"import runpy; runpy.run_module({self.module!r}, run_name='__main__')"
            )
        elif all(map(str.isidentifier, self.module.split("."))):
            steps.append(f"from {self.module} import {self.name.split('.')[0]}")
            steps.append(f"print({self.name}({arguments}))")
        else:
            module = f"importlib.import_module({self.module!r})"
            steps += ["import importlib", f"print({module}.{self.name}({arguments}))"]
        return "; ".join(steps)


class OneFile(Source):
    """Nothing is copied, and experiments keep to the callable's own file."""

    @property
    def texts(self) -> dict[Path, str]:
        return dict(self.edits)


class CallableTarget(PythonTarget):
    """A Python callable, which runs in the caller's own process."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__ if inspect.isfunction(function) else None
        file = Path(code.co_filename if code else "callable").absolute()
        edits = {Path(file.name): read_source(file)} if file.is_file() else {}
        name = getattr(function, "__name__", "port").replace("<lambda>", "port")
        source = OneFile("python", file.parent, edits=edits)
        line = code.co_firstlineno if code else -1
        super().__init__(file, source, Path(file.name), name, line=line)
        self.function = function

    @property
    def label(self) -> str:
        return self.name

    def is_own_file(self, name: str) -> bool:
        """True for all but the libraries, unless the port is installed as one."""
        file, parts = Path(name), self.file.parts
        if "site-packages" in parts:
            return file.is_relative_to(Path(*parts[: parts.index("site-packages") + 2]))
        libraries = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])
        is_installed = {"site-packages", "dist-packages"} & set(file.parts)
        return (
            file.is_file()
            and not is_installed
            and not any(map(file.is_relative_to, libraries))
        )

    def reproduction(self, arguments: str, outputs: int) -> str:
        return f"{self.name}({arguments})"
