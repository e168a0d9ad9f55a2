"""Make the files of a model solution's variants."""

from collections.abc import Sequence
from dataclasses import replace

from ..bridge.syntax import assignments
from .exercises import Exercise, Variant
from .source_files import Content, File


def variant_file(exercise: Exercise, variants: Sequence[Variant]) -> File | None:
    """The solution with these changes, or None if one of them does not fit its text."""
    file = next(
        (each.solution for each in variants if each.solution), exercise.solution
    )
    assert file
    language, text = file.content.language, file.content.text
    for variant in variants:
        for old, new in variant.replace:
            if old not in text:
                return None
            text = text.replace(old, new)
        for name, expression in variant.set.items():
            try:
                end = next(a.end for a in assignments(text, language) if a.name == name)
            except StopIteration, SyntaxError:
                return None
            text = f"{text[:end]}; {name} = {expression}{text[end:]}"
    if text == file.content.text:
        return file
    return replace(file, edited=Content(language, text))
