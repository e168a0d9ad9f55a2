"""The files that students fill in."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from ..bridge.languages import Language
from ..bridge.syntax import octave_functions, without_comments
from ..bridge.values import Value, literal
from ..errors import CannotRun
from ..inputs.declared import arguments_among
from ..submissions.exercises import Exercise, Part
from ..submissions.source_files import Content

MARKER = r"(?im)^([ \t]*)[#%]+[ \t]*{} SOLUTION\b.*\n?"
BEGIN, END = (re.compile(MARKER.format(word)) for word in ("BEGIN", "END"))
COMMENT: dict[Language, str] = {"octave": "%", "python": "#"}


def without_solutions(content: Content, parts: Sequence[Part]) -> str | None:
    """A solution less what stands between its markers, or None if it has no markers."""
    text, pieces, at = content.text, [], 0
    begins, ends = list(BEGIN.finditer(text)), list(END.finditer(text))
    places = [each.start() for pair in zip(begins, ends, strict=False) for each in pair]
    if len(begins) != len(ends) or places != sorted(places):
        raise CannotRun("Each line BEGIN SOLUTION needs its own END SOLUTION after it.")
    for begin, end in zip(begins, ends, strict=True):
        lines = _placeholders(content, begin.end(), end.start(), parts)
        pieces += [text[at : begin.start()], textwrap.indent(lines, begin[1])]
        at = end.end()
    return "".join([*pieces, text[at:]]) if begins else None


def _placeholders(content: Content, start: int, end: int, parts: Sequence[Part]) -> str:
    """What stands for the removed code, so that the starter still runs."""
    language, code = (
        content.language,
        without_comments(content.text[start:end], content.language),
    )
    nan = (
        "np.nan" if re.search(r"(?m)^import numpy as np", content.text[:start]) else ""
    )

    def is_assigned(name: str) -> bool:
        return bool(re.search(rf"\bdef {name}\b|\b{name}\b[^=\n;]*=(?!=)", code))

    lines = [
        _unfilled(name, part, language, nan)
        for part in parts
        for name in part.result
        if name in Content(language, textwrap.dedent(code)).assigned
    ]
    if language == "octave":
        owners = [f for f in octave_functions(content.text) if f.body <= start <= f.end]
        lines += [
            f"{n} = NaN;  % TODO" for f in owners for n in f.outputs if is_assigned(n)
        ]
    elif re.search(r"(?m)^\s*return\b", code) and not re.search(r"(?m)^\s*def ", code):
        lines.append(f"return {nan or 'float("nan")'}  # TODO")
    elif (
        re.match(r"\s*\n*[ \t]", code) and not lines and code.lstrip("\n")[:1] in " \t"
    ):
        names = sorted(Content(language, textwrap.dedent(code)).assigned)
        after = content.text[end:]
        used = [n for n in names if re.search(rf"\breturn\b.*\b{n}\b", after)]
        lines += [f"{name} = {nan or 'float("nan")'}  # TODO" for name in used]
        lines = lines or ["pass  # TODO"]
    gap = "\n\n\n" if any(line.startswith("def ") for line in lines) else "\n"
    return (gap.join(lines) or f"{COMMENT[language]} TODO") + gap[:2]


def _unfilled(name: str, part: Part, language: Language, nan: str) -> str:
    """A statement that gives a result no value yet."""
    arguments = ", ".join(each.name for each in arguments_among(part.arguments))
    if language == "octave":
        return f"{name} = {f'@({arguments}) ' if arguments else ''}NaN;  % TODO"
    start = f"def {name}({arguments}):\n    return" if arguments else f"{name} ="
    return f"{start} {nan or 'float("nan")'}  # TODO"


def function_starter(
    exercise: Exercise, language: Language, outputs: Sequence[str]
) -> str:
    """The signature of a function exercise."""
    assert exercise.solution
    name, inputs = exercise.name, arguments_among(exercise.inputs[0])
    arguments = ", ".join(each.name for each in inputs)
    if language == "python":
        results = ", ".join(['float("nan")'] * len(outputs))
        todo = f"TODO: {', '.join(outputs)}"
        return f"def {name}({arguments}):\n    return {results}  # {todo}\n"
    results = f"[{', '.join(outputs)}]" if len(outputs) > 1 else outputs[0]
    body = "".join(f"  {each} = NaN;  % TODO\n" for each in outputs)
    return f"function {results} = {name}({arguments})\n{body}end\n"


def script_starter(
    exercise: Exercise, language: Language, values: Mapping[str, Value]
) -> str:
    """The given and result variables of a script exercise."""
    comment, end = COMMENT[language], ";" if language == "octave" else ""
    blocks = [f"{comment} Fill in each TODO, and keep the names that are given here."]
    if names := ", ".join(str(each.name) for each in exercise.files):
        blocks[0] += f"\n{comment} The data are in {names}."
    if language == "python":
        blocks.append("import numpy as np")
    blocks.append(
        "\n".join(f"{n} = {literal(v, language)}{end}" for n, v in values.items())
    )
    for part in exercise.parts:
        lines = [_unfilled(name, part, language, "np.nan") for name in part.result]
        blocks.append("\n".join([f"{comment} {part.title}", *lines]))
    return "\n\n".join(filter(None, blocks)) + "\n"
