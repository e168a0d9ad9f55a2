"""Read course.toml, format 2: the exercises of a course, and their model solutions."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from ..bridge.languages import read_source
from ..compare.options import Options
from ..engine.trials import Tolerance
from ..errors import CannotRun
from ..inputs.constants import Constants
from ..inputs.declared import Declared
from ..inputs.grammar import Input, parse_input
from ..submissions.exercises import Course, Exercise, Part, Variant
from ..submissions.files import files_beside
from ..submissions.source_files import File, plain_name
from ..toolbox.settings import nearest
from .starters import without_solutions

FORMAT, MOST_BYTES = 2, 1_000_000
TEXT, NUMBER, FLAG = "a text", "a number", "true or false"
TEXTS, TABLE, TABLES = "a list of texts", "a table of texts", "a list of tables"
LISTS = "a list of texts, or a list of such lists"

TOP_KEYS = {"format": NUMBER, "title": TEXT, "exercise": TABLES}
HAND_KEYS = {"name": TEXT, "points": NUMBER}
RULE_KEYS = {
    "rtol": NUMBER,
    "atol": NUMBER,
    "allow": TEXTS,
    "forbid": TEXTS,
    "require": TEXTS,
}
CODE_KEYS = RULE_KEYS | {
    "name": TEXT,
    "solution": TEXT,
    "translation": TEXT,
    "files": TEXTS,
    "mistakes": TABLES,
    "accepted": TABLES,
}
FUNCTION_KEYS = CODE_KEYS | {"inputs": LISTS, "points": NUMBER, "part_name": TEXT}
SCRIPT_KEYS = CODE_KEYS | {
    "part": TABLES,
    "free": TEXTS,
    "other_names": TABLE,
    "may_omit": TEXTS,
}
PART_KEYS = (
    RULE_KEYS
    | HAND_KEYS
    | dict.fromkeys(
        ("given", "result", "within", "arguments", "up_to_a_constant"), TEXTS
    )
    | {"title": TEXT, "random": FLAG, "optional": FLAG, "average_of": TEXT}
    | {"mistakes": TABLES}
)
VARIANT_KEYS = {"solution": TEXT, "replace": LISTS, "set": TABLE}
MISTAKE_KEYS = VARIANT_KEYS | {"hint": TEXT, "name": TEXT, "error": TEXT}
ACCEPTED_KEYS = VARIANT_KEYS | {"note": TEXT}

type Table = dict[str, Any]


def read_table(path: Path) -> Table:
    """The content of a course file of any format that we know."""
    if path.stat().st_size > MOST_BYTES:
        raise CannotRun(f"{path} is larger than the limit of 1 MB.")
    try:
        table = tomllib.loads(read_source(path))
    except (ValueError, RecursionError) as error:  # tomllib lets both through
        raise CannotRun(f"{path} is not valid TOML: {error}") from None
    version = table.setdefault("format", 1)
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise CannotRun(
            f"{path} has format {version!r}, and this thetalab reads formats 1 and "
            f"{FORMAT}. A higher one needs a newer thetalab."
        )
    return table


def read_course(path: Path) -> Course:
    """Read and check a file of format 2."""
    table = read_table(path)
    with _within(f"In {path}"):
        table = _checked(table, TOP_KEYS, ["exercise"])
        exercises = []
        for number, each in enumerate(table["exercise"], 1):
            with _within(f"exercise {_label(each, number)}"):
                exercises.append(_exercise(each, path.parent))
        _refuse_repeats([each.name for each in exercises], "exercises")
    functions = [e.name for e in exercises if e.solution and not e.is_script]
    return Course(
        table.get("title", ""), [replace(e, functions=functions) for e in exercises]
    )


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Let an error say where in the file it is."""
    try:
        yield
    except CannotRun as error:
        text = str(error)
        mark = ", " if re.match(r"[a-z_]+( \S+)?[,:] ", text) else ": "
        raise CannotRun(f"{place}{mark}{text}") from None


def _label(table: Table, number: int) -> str:
    return str(table.get("name") or number)[:60]


def _checked(table: Table, keys: Mapping[str, str], needed: Sequence[str]) -> Table:
    """The table, in which one text has become a list where a list is wanted."""

    def are(items: Any, kind: type) -> bool:
        return isinstance(items, list) and all(type(item) is kind for item in items)

    checked = {}
    for key, value in table.items():
        if key not in keys:
            raise CannotRun(f"There is no key {key} here. {nearest(key, keys)}")
        if keys[key] in (TEXTS, LISTS) and isinstance(value, str):
            value = [value]
        if keys[key] == LISTS and are(value, str):
            value = [value]
        fits = {
            TEXT: isinstance(value, str) and bool(value.strip()),
            NUMBER: type(value) in (int, float),
            FLAG: isinstance(value, bool),
            TEXTS: are(value, str),
            TABLE: isinstance(value, dict) and are(list(value.values()), str),
            TABLES: are(value, dict),
            LISTS: are(value, list) and all(are(each, str) for each in value),
        }
        if not fits[keys[key]]:
            raise CannotRun(f"The key {key} must be {keys[key]}.")
        checked[key] = value
    for key in needed:
        if checked.get(key, []) == []:
            raise CannotRun(f"The key {key} is missing.")
    return checked


def _refuse_repeats(names: Sequence[str], what: str) -> None:
    seen = set[str]()
    for name in names:
        if plain_name(name) in seen:
            raise CannotRun(f"Two {what} have the name {name}.")
        seen.add(plain_name(name))


def _exercise(table: Table, folder: Path) -> Exercise:
    is_script = "part" in table
    if not (is_script or table.keys() & (FUNCTION_KEYS.keys() - HAND_KEYS.keys())):
        table = _checked(table, FUNCTION_KEYS, ["name", "points"])
        return Exercise(table["name"], [_part(table, table["name"])])
    if is_script and "points" in table:
        raise CannotRun("The key points belongs to each [[exercise.part]] of a script.")
    keys, needed = (SCRIPT_KEYS, ["part"]) if is_script else (FUNCTION_KEYS, ["points"])
    table = _checked(table, keys, ["name", "solution", *needed])
    name = table["name"]
    if (
        not re.fullmatch(
            r"[A-Za-z][\w-]{0,60}" if is_script else r"[A-Za-z]\w{0,60}", name, re.ASCII
        )
        or plain_name(name) == "selfcheck"
    ):
        raise CannotRun(
            "The key name must be one word that can name a file and a function, and "
            "not selfcheck."
        )

    solution = _code(table, "solution", folder)
    translation = (
        _code(table, "translation", folder) if "translation" in table else None
    )
    starters = {}
    for key, file in (("translation", translation), ("solution", solution)):
        with _within(key):
            if file and without_solutions(file.content, ()) is not None:
                starters[file.content.language] = file
    mistakes = _variants(table, "mistakes", folder)
    if is_script:
        parts: list[Part] = []
        for number, each in enumerate(table["part"], 1):
            with _within(f"part {_label(each, number)}"):
                own = _checked(each, PART_KEYS, ["name", "result", "points"])
                rules = {key: table[key] for key in RULE_KEYS if key in table}
                parts.append(_script_part(rules | own, parts))
                mistakes += _variants(own, "mistakes", folder, own["name"])
        _refuse_repeats([part.name for part in parts], "parts")
    else:
        parts = [replace(_part(table, table.get("part_name") or name), title=name)]

    with _within("other_names"):
        other_names = {k: _pattern(v) for k, v in table.get("other_names", {}).items()}
    exercise = Exercise(
        name,
        parts,
        solution,
        translation,
        files_beside(solution.path),
        [_file(each, "files", folder) for each in table.get("files", [])],
        [_inputs(each, "inputs") for each in table.get("inputs", [[]]) or [[]]],
        mistakes,
        _variants(table, "accepted", folder),
        _inputs(table.get("free", []), "free"),
        other_names,
        table.get("may_omit", []),
    )
    _check_references(exercise, table)
    for language, file in starters.items():
        exercise.starters[language] = without_solutions(file.content, parts) or ""
    return exercise


def _check_references(exercise: Exercise, table: Table) -> None:
    assert exercise.solution
    for name in exercise.may_omit:
        if name not in exercise.results:
            raise CannotRun(
                f"The key may_omit names {name}, which is no part's result."
            )
    for number, part in enumerate(exercise.parts):
        later = {name for each in exercise.parts[number:] for name in each.result}
        if names := later & set(part.given_names):
            raise CannotRun(
                f"part {part.name}: The key given names {min(names)}, which only this "
                "part or a later one computes. Give the result another name, or move "
                "the part."
            )
        with _within(f"part {part.name}"):
            _check_sizes(exercise.inputs_to_set(part))
    parameters = exercise.solution.content.parameters.get(exercise.name)
    if not exercise.is_script and parameters and "inputs" not in table:
        raise CannotRun(
            "The key inputs is missing. It needs an INPUT for each of: "
            f"{', '.join(parameters)}."
        )


def _part(table: Table, name: str) -> Part:
    if not 0 <= table["points"] <= 1e6:
        raise CannotRun(
            f"The key points must be a number from 0 up, not {table['points']}."
        )
    for key in ("rtol", "atol", "allow"):
        with _within(key):
            Options(**{key: table[key]} if key in table else {})  # it checks them
    return Part(
        name,
        table["points"],
        table.get("title", name),
        Tolerance(table.get("rtol", 1e-6), table.get("atol", 0)),
        table.get("allow", []),
        table.get("forbid", []),
        table.get("require", []),
    )


def _script_part(table: Table, earlier: Sequence[Part]) -> Part:
    for name in table["result"]:
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
            raise CannotRun(
                f"The key result must hold names of variables, not {name!r}."
            )
        if table["result"].count(name) > 1 or any(name in p.result for p in earlier):
            raise CannotRun(f"The key result names {name}, which is a result already.")
    inputs = {
        key: _inputs(table.get(key, []), key)
        for key in ("given", "within", "arguments")
    }
    named = {
        "within": [each.name for each in inputs["within"]],
        "up_to_a_constant": table.get("up_to_a_constant", []),
    }
    for key, names in named.items():
        if unknown := set(names) - set(table["result"]):
            raise CannotRun(
                f"The key {key} names {min(unknown)}, which is not in result."
            )
    is_random = table.get("random", False)
    for key in ("within", "average_of"):
        if key in table and not is_random:
            raise CannotRun(f"The key {key} needs random = true.")
    if is_random and "arguments" in table:
        raise CannotRun("The key arguments cannot go with random = true.")
    return replace(
        _part(table, table["name"]),
        given=inputs["given"],
        within=inputs["within"],
        arguments=inputs["arguments"],
        result=table["result"],
        random=is_random,
        up_to_a_constant=named["up_to_a_constant"],
        average_of=table.get("average_of", ""),
        optional=table.get("optional", False),
    )


def _inputs(texts: Sequence[str], key: str) -> list[Input]:
    with _within(key):
        inputs = list(map(parse_input, texts))
        names = [each.name for each in inputs]
        for each in inputs:
            if names.count(each.name) > 1:
                each.refuse(f"There is already an INPUT named {each.name}.")
        _check_sizes(inputs)
    return inputs


def _check_sizes(inputs: Sequence[Input]) -> None:
    if not any(each.constant for each in inputs):  # those need Octave
        Declared(inputs, {}, Constants())


def _variants(table: Table, key: str, folder: Path, part: str = "") -> list[Variant]:
    variants = []
    for number, each in enumerate(table.get(key, []), 1):
        place = f"{key} {number}"
        with _within(place):
            keys, needed = (
                (MISTAKE_KEYS, ["hint"]) if key == "mistakes" else (ACCEPTED_KEYS, [])
            )
            each = _checked(each, keys, needed)
            if not each.keys() & {*VARIANT_KEYS, "error"}:
                raise CannotRun("The key solution is missing, or else replace or set.")
            if any(len(pair) != 2 or not pair[0] for pair in each.get("replace", [])):
                raise CannotRun("The key replace must hold an old text and a new one.")
            solution = _code(each, "solution", folder) if "solution" in each else None
            message = each.get("hint") or each.get("note", "")
            variants.append(
                Variant(
                    f"part {part}, {place}" if part else place,
                    message,
                    each.get("name")
                    or (
                        solution.name.stem
                        if solution
                        else message[:40].replace(",", "")
                    ),
                    part,
                    solution,
                    list(map(tuple, each.get("replace", []))),
                    each.get("set", {}),
                    _pattern(each.get("error", "")),
                )
            )
    return variants


def _pattern(text: str) -> str:
    try:
        re.compile(f"(?:{text})")
    except (re.error, OverflowError, RecursionError) as error:
        raise CannotRun(f"{text!r} is not a regular expression: {error}.") from None
    return text


def _file(text: str, key: str, folder: Path) -> File:
    path = folder / text.replace("\\", "/")
    if not path.is_file():
        raise CannotRun(f"The key {key} names {text!r}, and there is no file {path}.")
    return File(path, PurePosixPath(path.name))


def _code(table: Table, key: str, folder: Path) -> File:
    file = _file(table[key], key, folder)
    if file.name.suffix.lower() not in (".m", ".py"):
        raise CannotRun(f"The key {key} must name a .m file or a .py file.")
    if flaw := file.content.flaw:
        raise CannotRun(f"The key {key} names {file.path}. {flaw}")
    return file
