"""compare.toml: the folders, examples and exceptions of a toolbox."""

import json
import os
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..bridge.languages import read_source
from ..compare.options import Options
from ..errors import CannotRun

FORMAT = 1
MOST_BYTES = 1_000_000
# The keys of each table, with what they hold.
TEXT, TEXTS, NUMBER, WHOLE, FLAG, TABLE = (
    "a text",
    "a list of texts",
    "a number",
    "a whole number",
    "true or false",
    "a table",
)
OPTIONS = {
    "allow": TEXTS,
    "rtol": NUMBER,
    "atol": NUMBER,
    "cases": WHOLE,
    "seed": WHOLE,
    "timeout": NUMBER,
    "all_lines": FLAG,
}
TOP_KEYS = {
    "format": WHOLE,
    "octave": TEXT,
    "python": TEXT,
    "examples": TEXTS,
    "skip": TEXTS,
    "path": TEXTS,
    "functions": TABLE,
    **OPTIONS,
}
FUNCTION_KEYS = {"partner": TEXT, "inputs": TEXTS, "like": TEXT, **OPTIONS}
TYPES = {
    TEXT: (str,),
    NUMBER: (int, float),
    WHOLE: (int,),
    FLAG: (bool,),
    TABLE: (dict,),
}


@dataclass(frozen=True)
class Settings:
    """What to compare, and how. Its paths can be opened as they are."""

    octave: Path
    python: Path
    examples: Sequence[Path] = ()
    skip: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    functions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    file: Path | None = None  # that they were read from

    def options_for(self, name: str) -> Options:
        """The options of one function. Its allowances add to those of the toolbox."""
        own = {
            k: v
            for k, v in self.functions.get(name, {}).items()
            if k in (*OPTIONS, "like")
        }
        own["allow"] = [*self.options.allow, *own.get("allow", [])]
        return replace(self.options, **own, shared_allow=self.options.allow)

    def extended(self, examples: Sequence[Path], given: Mapping[str, Any]) -> Settings:
        """With what the command line gives. Its lists add to those of the file."""
        lists = {
            key: [*getattr(self.options, key), *given.get(key, ())]
            for key in ("allow", "path")
        }
        changes: dict[str, Any] = {**given, **lists}
        options = replace(self.options, **changes)
        return replace(self, examples=[*self.examples, *examples], options=options)

    def check_names(self, known: Collection[str]) -> None:
        """Refuse a function that the toolbox does not have."""
        for where, names in (("skip", self.skip), ("[functions]", self.functions)):
            for name in names:
                if name not in known:
                    raise CannotRun(
                        f"{self.file}: {where} names {name}, but there is no such "
                        "Octave "
                        f"function. {nearest(name, known)}"
                    )


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the most similar of the known words."""
    lower = {each.lower(): each for each in known}
    found = get_close_matches(word.lower(), lower, 1, cutoff=0)
    return f"Did you mean {lower[found[0]]}?" if found else ""


def read_settings(file: Path) -> Settings:
    """Read and check a compare.toml."""
    if not file.is_file():
        raise CannotRun(f"There is no file {file}.")
    if file.stat().st_size > MOST_BYTES:
        raise CannotRun(f"{file} is larger than the limit of 1 MB.")
    try:
        table = tomllib.loads(read_source(file))
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"{file} is not valid TOML: {error}.") from None
    try:
        return _settings(table, file)
    except CannotRun as error:
        raise CannotRun(f"{file}: {error}") from None


def _settings(table: dict[str, Any], file: Path) -> Settings:
    version = table.get("format")
    if type(version) is int and version > FORMAT:
        raise CannotRun(f"It has format {version}, which needs a newer release.")
    table = _checked(table, TOP_KEYS, "")
    if version != FORMAT:
        raise CannotRun(f"It must start with `format = {FORMAT}`.")
    for key in ("octave", "python"):
        if key not in table:
            raise CannotRun(f"The key {key} is missing. It names that side's folder.")

    def path(text: str) -> Path:
        if "\0" in text:
            raise CannotRun(f"{text!r} is not a path.")
        return file.parent / text.replace("\\", "/")

    functions = {}
    for name, own in table.get("functions", {}).items():
        if not isinstance(own, dict):
            raise CannotRun(
                f"functions.{name} must be a table, as in [functions.{name}]."
            )
        functions[name] = _checked(own, FUNCTION_KEYS, f"functions.{name}.")
        if "inputs" in own and "like" in own:
            raise CannotRun(
                f"functions.{name} has both inputs and like. Keep one of them."
            )
    options = {key: table[key] for key in OPTIONS if key in table}
    settings = Settings(
        path(table["octave"]),
        path(table["python"]),
        list(map(path, table.get("examples", []))),
        table.get("skip", []),
        Options(**options, path=list(map(path, table.get("path", [])))),
        functions,
        file,
    )
    for name in functions:
        try:
            settings.options_for(name)
        except CannotRun as error:
            raise CannotRun(f"functions.{name}: {error}") from None
    return settings


def _checked(
    table: Mapping[str, Any], keys: Mapping[str, str], within: str
) -> dict[str, Any]:
    """The table, in which one text has become a list where a list is wanted."""
    checked = {}
    for key, value in table.items():
        if key not in keys:
            is_misplaced = within and key in TOP_KEYS
            advice = (
                "Move it above the first [functions] table."
                if is_misplaced
                else nearest(key, keys)
            )
            raise CannotRun(f"There is no key {within}{key}. {advice}")
        if keys[key] == TEXTS:
            value = [value] if isinstance(value, str) else value
            fits = isinstance(value, list) and all(
                isinstance(item, str) for item in value
            )
        else:
            fits = type(value) in TYPES[keys[key]]
        if not fits:
            raise CannotRun(f"{within}{key} must be {keys[key]}.")
        checked[key] = value
    return checked


def settings_text(
    settings: Settings,
    file: Path,
    to_fill_in: Iterable[tuple[str, str, Mapping[str, Any]]],
) -> str:
    """A first compare.toml.

    Each function `to_fill_in` has a reason, and keys to offer.
    """

    def relative(path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), file.parent.resolve())).as_posix()

    options, usual = settings.options, Options()
    top: dict[str, Any] = {
        "format": FORMAT,
        "octave": relative(settings.octave),
        "python": relative(settings.python),
        "examples": list(map(relative, settings.examples)),
        "skip": list(settings.skip),
    }
    if options.path:
        top["path"] = list(map(relative, options.path))
    for key in OPTIONS:
        if (value := getattr(options, key)) != getattr(usual, key) and value != []:
            top[key] = value
    lines = [
        "# Run it with `thetalab compare` and this file's name. Paths are "
        "relative to it.",
        *_assignments(top),
    ]
    for name, own in settings.functions.items():
        lines += ["", _header(name), *_assignments(own)]
    for name, reason, keys in to_fill_in:
        lines += ["", f"# {name} is unchecked. {' '.join(reason.split())}"]
        if keys:
            lines.append("# Complete these lines, or add it to skip.")
            lines += [f"# {line}" for line in (_header(name), *_assignments(keys))]
    return "\n".join(lines) + "\n"


def _header(name: str) -> str:
    return f"[functions.{name if name.isidentifier() else json.dumps(name)}]"


def _assignments(table: Mapping[str, Any]) -> list[str]:
    """TOML writes these values as JSON does."""
    return [
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in table.items()
    ]
