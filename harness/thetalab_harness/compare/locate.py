"""Find the function or script that the user means in each of the two files."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..bridge.languages import read_source
from ..bridge.source import Source
from ..bridge.syntax import octave_functions, octave_statements
from ..errors import CannotRun
from .targets import TARGET, CallableTarget, OctaveTarget, PythonTarget, Target

MOST_BYTES = 5_000_000  # in either file


def find_targets(
    reference: str,
    candidate: str | Callable[..., Any],
    paths: Sequence[Path],
    has_inputs: bool,
) -> tuple[Target, Target]:
    """Each is FILE, or FILE:NAME for Python. The candidate may also be a callable."""
    paths = tuple(path.resolve() for path in paths)
    if _is_octave(reference):
        first: Target = octave_target(Path(reference), paths)
    else:
        # A Python file may be a function or a script. An Octave file tells which is
        # meant.
        is_octave = not callable(candidate) and _is_octave(candidate)
        other = octave_target(Path(str(candidate)), paths) if is_octave else None
        first = python_target(
            reference, paths, other, has_inputs or callable(candidate)
        )
    return first, candidate_target(candidate, first, paths, has_inputs)


def candidate_target(
    candidate: str | Callable[..., Any],
    reference: Target,
    paths: Sequence[Path],
    has_inputs: bool,
) -> Target:
    """The function or script that stands for the reference."""
    paths = tuple(path.resolve() for path in paths)
    if callable(candidate):
        found: Target = CallableTarget(candidate)
    elif _is_octave(candidate):
        found = octave_target(Path(candidate), paths)
    else:
        found = python_target(candidate, paths, reference, has_inputs)
    if bool(reference.name) != bool(found.name):
        function, script = (found, reference) if found.name else (reference, found)
        raise CannotRun(
            f"{script.file.name} is a script, and {function.name} a function."
        )
    return found


def _is_octave(where: str) -> bool:
    if not re.search(r"\.(m|py(:[\w.]+)?)$", where, re.IGNORECASE):
        if Path(where).is_dir():
            raise CannotRun(f"{where} is a folder. For a toolbox, give two folders.")
        kind = (
            "is not a .m file or a .py file"
            if Path(where).exists()
            else "does not exist"
        )
        raise CannotRun(f"{where} {kind}.")
    return where.lower().endswith(".m") and not re.search(
        r"\.py:\w+\.m$", where.lower()
    )


def _text_of(file: Path) -> str:
    if not file.is_file():
        raise CannotRun(f"There is no file {file}.")
    if file.stat().st_size > MOST_BYTES:
        raise CannotRun(f"{file} is larger than the limit of 5 MB.")
    if "\0" in (text := read_source(file)):
        raise CannotRun(
            f"{file} is not plain text; it may be UTF-16. Save it as UTF-8."
        )
    return text


def octave_target(file: Path, paths: tuple[Path, ...]) -> OctaveTarget:
    """The function or script in a .m file."""
    text, file = _text_of(file), file.absolute()
    statements, functions = octave_statements(text), octave_functions(text)
    is_function = bool(functions) and statements[0].tokens[0].text == "function"
    # Octave calls a function by the name of its file, which `cost (1).m` cannot be.
    callable_name = file.stem.isidentifier() and file.stem.isascii()
    name = file.stem if callable_name or not is_function else functions[0].name
    folder, entry = file.parent.resolve(), Path(f"{name}.m")
    while is_function and folder.name.startswith("+"):
        folder, entry, name = (
            folder.parent,
            folder.name / entry,
            f"{folder.name[1:]}.{name}",
        )
    source = Source(
        "octave",
        folder,
        shared_stream=True,
        edits={entry: text},
        paths=paths,
        renamed={entry: file},
    )
    if not is_function:
        return OctaveTarget(file, source, entry, "")
    return OctaveTarget(
        file, source, entry, name, functions[0].inputs, functions[0].outputs
    )


def _function_name(text: str, stem: str, other: Target | None, has_inputs: bool) -> str:
    """The function that is meant in a Python file, or nothing for a script."""
    defined = re.findall(r"(?m)^def (\w+)", text)
    if not other:
        public = [name for name in defined if name[0] != "_"]
        if stem in defined or not has_inputs:
            return stem if stem in defined else ""
        return public[0] if len(public) == 1 else stem
    if not other.name:
        return ""
    names = [other.name.rpartition(".")[2]]
    if isinstance(other, OctaveTarget):
        names.append(octave_functions(other.source.edits[other.entry])[0].name)
    known = [name for name in (*names, stem) if name in defined]
    mentioned = [name for name in names if re.search(rf"\b{name}\b", text)]
    return (known or mentioned or names)[0]


class PlaceInPackage(NamedTuple):
    """Where a Python file stands, and how it is imported."""

    top: Path  # the folder of its package, or else its own folder
    inner: Path  # its own folder, from there
    is_package: bool
    module: str

    @property
    def root(self) -> Path:
        """The folder from which the module can be imported."""
        return self.top.parent if self.is_package else self.top


def place_in_package(file: Path, text: str) -> PlaceInPackage:
    """A package reaches up as far as its __init__.py files or relative imports."""
    folder = top = file.parent.resolve()
    levels = max(map(len, re.findall(r"(?m)^\s*from\s+(\.+)", text)), default=0)
    is_package = levels > 0 or (folder / "__init__.py").is_file()
    while (
        is_package
        and top.parent.name
        and (levels > 1 or (top.parent / "__init__.py").is_file())
    ):
        top, levels = top.parent, levels - 1
    inner = folder.relative_to(top)
    parts = [top.name, *inner.parts] if is_package else []
    module = ".".join(parts if file.stem == "__init__" else [*parts, file.stem])
    return PlaceInPackage(top, inner, is_package, module)


def python_target(
    where: str, paths: tuple[Path, ...], other: Target | None, has_inputs: bool
) -> PythonTarget:
    """The function or script that FILE or FILE:NAME means, given the other side."""
    named = re.fullmatch(r"(.+\.py):([\w.]+)", where, re.IGNORECASE)
    file = Path(named[1] if named else where)
    text, file = _text_of(file), file.absolute()
    name = named[2] if named else _function_name(text, file.stem, other, has_inputs)

    top, inner, is_package, module = place_in_package(file, text)
    setup = f"from {__package__}.loader import load\n"
    setup += f"{TARGET} = load({file.stem!r}, {module!r}, {name!r})"
    entry = inner / f"{file.stem}.py"
    source = Source(
        "python",
        top,
        package=top.name if is_package else "",
        inner=inner,
        setup=setup if name else "",
        shared_stream=True,
        edits={entry: text},
        paths=paths,
        renamed={entry: file},
    )
    target = PythonTarget(file, source, entry, name, module=module)
    if name:
        signature = target.signature
        own = [*signature.posonlyargs, *signature.args] if signature else []
        target.parameters = [each.arg for each in own]
        if not signature or signature.vararg:
            target.parameters.append("varargin")
    return target
