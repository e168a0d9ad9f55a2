"""Run a toolbox's examples in both languages, and keep the calls that they make to it.

Each call goes to a file at once. So an example that fails or hangs still gives the
calls that it made, and the calls of all functions are never in memory together.
"""

import pickle
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from pathlib import Path

import numpy as np

from ..bridge.calls import NOT_RUN, Call, Script
from ..bridge.languages import near, read_source
from ..bridge.packing import unpack
from ..bridge.session import Session
from ..bridge.source import Source
from ..bridge.syntax import octave_functions, octave_statements
from ..bridge.values import literal
from ..compare.arguments import has_opaque
from ..compare.fitting import ExampleCall
from ..compare.locate import place_in_package
from ..inputs.base import arrays_in, count_elements
from .discovery import PythonFunction
from .help_examples import octave_examples

MOST_CALLS, MOST_ELEMENTS = 500, 2_000_000  # that are used of one function
PATIENCE = 3  # an example may take this many times the time-out of one call
# Each call's own seed covers only the generators that the two languages share.
SEED_THE_OTHER_GENERATORS = Call(
    "cellfun(@(name) builtin(name, 'state', 0), {names})",
    {"names": ["rande", "randg", "randp"]},
    outputs=0,
)

Task = tuple[Path, Call | Script]  # the file that it comes from, and what to run


@dataclass
class Capture:
    """The calls that a toolbox's examples make."""

    spool: Path  # an empty folder
    octave: Mapping[str, Path]  # the file of each function, by its name
    python: Mapping[str, PythonFunction]  # the partners, by the same names
    octave_folders: Sequence[Path]  # the toolbox's first, then the others on the path
    python_folders: Sequence[Path]
    modules: Sequence[Path]
    timeout: float

    def run(self, examples: Sequence[Path]) -> list[str]:
        """Run the help, the tests and these files. Gives a note on each that failed."""
        jobs = ((self._run_octave, {".m", ".tst"}), (self._run_python, {".py"}))
        with ThreadPoolExecutor(2) as pool:
            futures = [
                pool.submit(
                    run, [file for file in examples if file.suffix.lower() in suffixes]
                )
                for run, suffixes in jobs
            ]
            return [note for future in futures for note in future.result()]

    def calls_to(self, name: str) -> tuple[list[ExampleCall], bool]:
        """A function's distinct calls, and whether some could not be kept."""
        kinds: dict[str, list[ExampleCall]] = {}
        seen, has_others = set[int](), False
        for call in (*self._read_octave(name), *self._read_python(name)):
            if call is None:
                has_others = True
            elif (digest := hash(pickle.dumps(call))) not in seen:
                seen.add(digest)
                shapes = [
                    np.minimum(array.shape, 2) for array in arrays_in(list(call.values))
                ]
                kinds.setdefault(
                    f"{call.language} {len(call.values)} {shapes}", []
                ).append(call)
        # Each kind of call takes its turn, so that the limits leave none out.
        calls, elements = list[ExampleCall](), 0
        for call in filter(
            None, (c for turn in zip_longest(*kinds.values()) for c in turn)
        ):
            elements += count_elements(list(call.values))
            if len(calls) == MOST_CALLS or (calls and elements > MOST_ELEMENTS):
                break
            calls.append(call)
        return calls, has_others

    def has_own_examples(self, name: str) -> bool:
        """Whether an example in the function's own file would call it."""
        calls = _own_examples(read_source(self.octave[name]), name, self.octave)
        return any(re.search(rf"\b{name} *\(", str(call.arguments)) for call in calls)

    def _file(self, name: str, language: str) -> Path:
        return self.spool / f"{list(self.octave).index(name)}.{language}"

    def _run_tasks(
        self, source: Source, tasks: Sequence[Task], reports_errors: bool
    ) -> list[str]:
        """After a task that hangs or crashes, the rest run in a new worker."""
        notes = []
        with Session(source, PATIENCE * self.timeout) as session:
            while tasks:
                if source.language == "octave":
                    session.run([SEED_THE_OTHER_GENERATORS])
                replies = session.run([call for _, call in tasks])
                done = len(tasks)
                for k, problem in enumerate(reply.problem for reply in replies):
                    if (
                        problem
                        and problem != NOT_RUN
                        and (reports_errors or problem.ends_process)
                    ):
                        notes.append(
                            f"An example in {near(tasks[k][0])} stopped early: "
                            f"{problem.message.rstrip('.')}."
                        )
                        done = k + 1 if problem.ends_process else done
                tasks = tasks[done:]
        return notes

    # Octave

    def _run_octave(self, examples: Sequence[Path]) -> list[str]:
        tasks: list[Task] = []
        for name, file in self.octave.items():
            text = read_source(file)
            tasks += [(file, call) for call in _own_examples(text, name, self.octave)]
        notes = self._run_tasks(
            self._listening_source(self.octave_folders[0]), tasks, False
        )
        for folder, files in groupby(examples, key=lambda file: file.parent):
            tasks = [(file, call) for file in files for call in _whole_file(file)]
            notes += self._run_tasks(self._listening_source(folder), tasks, True)
        return notes

    def _listening_source(self, folder: Path) -> Source:
        """An example may add a folder to the path itself, so every copy must listen."""
        source = Source(
            "octave",
            folder.resolve(),
            shared_stream=True,
            paths=tuple(self.octave_folders),
        )
        names = {file.resolve(): name for name, file in self.octave.items()}
        edits = {
            file: _with_capture(text, self._file(name, "octave"))
            for file, text in source.texts.items()
            if (name := names.get(source.original(file).resolve()))
        }
        return replace(source, edits=edits)

    def _read_octave(self, name: str) -> Iterator[ExampleCall | None]:
        file = self._file(name, "octave")
        numbers, at = np.fromfile(file) if file.exists() else np.zeros(0), 0
        tests_errors = "%!error" in read_source(self.octave[name])
        while at < len(numbers):
            packed = {}
            for key in ("text", "nodes", "sizes", "numbers", "imaginary"):
                length = int(numbers[at]) if at < len(numbers) else 0
                packed[key], at = numbers[at + 1 : at + 1 + length], at + 1 + length
            if at <= len(numbers):  # else Octave was stopped while it wrote
                [values] = unpack(packed | {"nodes": packed["nodes"].reshape(-1, 4)}, 1)
                call = ExampleCall("octave", values, is_binding=tests_errors)
                yield None if has_opaque(values) else call

    # Python

    def _run_python(self, examples: Sequence[Path]) -> list[str]:
        places = {
            file: place_in_package(file, read_source(file)) for file in self.modules
        }
        roots = [*(place.root for place in places.values()), *self.python_folders]
        common = {
            "functions": [
                {
                    "name": each.name,
                    "file": each.file.name,
                    "line": each.line,
                    "module": places[each.file].module if each.file in places else "",
                    "spool": str(self._file(name, "python")),
                }
                for name, each in self.python.items()
            ],
            "roots": list(dict.fromkeys(map(str, roots))),
        }

        def source(folder: Path) -> Source:
            setup = f"from {__package__}.python_examples import run_file, run_help"
            return Source("python", folder.resolve(), setup=setup, shared_stream=True)

        notes, code = [], "run_help({module}, {functions}, {roots})"
        with_help = [
            f for f in self.modules if re.search(r">>>|(?i:example)", read_source(f))
        ]
        tasks: list[Task] = [
            (f, Call(code, {"module": places[f].module, **common})) for f in with_help
        ]
        if tasks:
            notes += self._run_tasks(source(places[with_help[0]].top), tasks, True)
        for folder, files in groupby(examples, key=lambda file: file.parent):
            code = "run_file({name}, {is_test}, {functions}, {roots})"
            tasks = [
                (f, Call(code, {"name": f.name, "is_test": _has_tests(f), **common}))
                for f in files
            ]
            notes += self._run_tasks(source(folder), tasks, True)
        return notes

    def _read_python(self, name: str) -> Iterator[ExampleCall | None]:
        """Our own worker wrote this file. Its end may be cut off."""
        with (
            suppress(FileNotFoundError, EOFError, pickle.UnpicklingError),
            self._file(name, "python").open("rb") as file,
        ):
            while True:
                record = pickle.load(file)
                yield record and ExampleCall("python", *record)


def _has_tests(file: Path) -> bool:
    return bool(re.search(r"(?m)^ *def test", read_source(file)))


def _with_capture(text: str, spool: Path) -> str:
    """The text, in which the first function notes its arguments."""
    functions = octave_functions(text)
    # MATLAB's block of argument checks must come first.
    if not functions or re.search(r"(?m)^\s*arguments\s*$", text):
        return text
    at, names = functions[0].body, literal(functions[0].inputs, "octave")
    return (
        f"{text[:at]}; harness_capture({literal(str(spool), 'octave')}, nargin, "
        f"{names});{text[at:]}"
    )


def _own_examples(
    text: str, name: str, functions: Mapping[str, Path]
) -> Iterator[Call]:
    """The examples in a file's help, its %!demo blocks and its %! tests."""
    demos = re.findall(r"(?m)^%!demo.*\n((?:%!(?:[ \t].*)?\n)*)", text + "\n")
    blocks = [[re.sub(r"(?m)^%!", "", demo)] for demo in demos]
    for statements in filter(None, [octave_examples(text, name, functions), *blocks]):
        yield Call(
            "harness_example({statements})", {"statements": statements}, 0, seed=0
        )
    if re.search(r"(?m)^%!(?!demo)\w", text):
        yield Call("test(which({name}), 'quiet')", {"name": name}, outputs=2, seed=0)


def _whole_file(file: Path) -> Iterator[Call | Script]:
    """A script is run, a function is called with no arguments, and tests are tested."""
    text = read_source(file)
    if statements := octave_statements(text):
        if statements[0].tokens[0].text != "function":
            yield Script(file.name, largest=0, seed=0)
        else:
            yield Call("feval({name})", {"name": file.stem}, outputs=0, seed=0)
    if re.search(r"(?m)^%!\w", text):
        yield Call(
            "test({file}, 'quiet')", {"file": f"./{file.name}"}, outputs=2, seed=0
        )
