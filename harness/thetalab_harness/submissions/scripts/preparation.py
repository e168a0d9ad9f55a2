"""Stage a script with its spots in place."""

import ast
import marshal
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from ...bridge.values import Value, literal
from ..files import Submission
from ..running.staging import MAIN, Staged, stage
from ..source_files import File
from .octave_spots import OctaveSpots
from .python_spots import PythonSpots
from .runs import Script
from .spots import Spot, SpotList

PLAIN = "grader_plain"  # the folder of the Octave code without its spots


def stage_script(
    submission: Submission, constants: Callable[[], Mapping[str, Value]]
) -> Staged:
    """The script with all that runs after it. `constants` gives those of the model."""
    staged = stage(submission, _sequels(submission))
    staged.texts[staged.scripts[0]] += _call_of_main(submission, constants)
    return staged


def prepare(
    submission: Submission, constants: Callable[[], Mapping[str, Value]]
) -> tuple[Staged, list[Spot]]:
    """The staged script, and its spots."""
    staged = stage_script(submission, constants)
    spots, main = SpotList(submission.exercise.functions), staged.scripts[0]
    for name in sorted(staged.texts, key=lambda name: name.startswith(MAIN)):
        text, stem = staged.texts[name], PurePosixPath(name).stem
        spots.file = staged.origins[name]
        if staged.language == "octave":
            staged.data[f"{PLAIN}/{name}"] = text.encode(errors="replace")
            editor = OctaveSpots(
                text, spots, submission.assigned, name in staged.scripts
            )
            first = _function_notes(editor, staged) if name == main else ""
            if not spots.is_other_exercise(stem):
                staged.texts[name] = editor.with_spots(first)
        elif spots.file.content.tree and not spots.is_other_exercise(stem):
            tree = PythonSpots(spots).with_spots(ast.parse(text))
            code = compile(tree, f"/student/{name}", "exec", dont_inherit=True)
            staged.data[f"{name}.probed"] = marshal.dumps(code)
    if staged.language == "octave":
        for number, cell in enumerate(submission.file.content.cells):
            staged.data[_cell_file(number)] = f"1;\n{cell}\n".encode(errors="replace")
    return staged, spots.spots


def _cell_file(number: int) -> str:
    return f"{PLAIN}/cell_{number}.m"


def without_broken_cells(script: Script) -> Submission | None:
    """An Octave notebook less the cells that cannot be read, if it has such cells."""
    file, errors = script.submission.file, script.first.errors
    cells = list(file.content.cells)
    if script.language != "octave" or not any(e.problem.kind == "load" for e in errors):
        return None
    for number, cell in enumerate(cells):
        request = f"grader_parse({literal([_cell_file(number)], 'octave')})"
        if script.program.ask(request).messages:
            commented = cell.strip().replace("\n", "\n% ")
            cells[number] = f"error('syntax error');  % in: {commented}"
    if cells == list(file.content.cells):
        return None
    content = replace(file.content, text="\n".join(cells) + "\n", cells=(*cells,))
    return replace(script.submission, file=replace(file, edited=content))


def _function_notes(editor: OctaveSpots, staged: Staged) -> str:
    """Octave's functions exist from the start, so their spots come first."""
    notes, main = [], editor.spots.file
    for place, file in staged.origins.items():
        name, content = PurePosixPath(place).stem, file.content
        if name in content.parameters and not editor.spots.is_other_exercise(name):
            editor.spots.file = file
            notes.append(
                editor.function_note(
                    name, content.parameters[name], content.mentions[name]
                )
            )
    editor.spots.file = main
    return " ".join(notes)


def _sequels(submission: Submission) -> list[File]:
    """Another script of theirs that computes results which this one does not."""
    main, exercise = submission.file, submission.exercise
    lacking = set(exercise.results) - submission.assigned
    if exercise.solution and main.path == exercise.solution.path:
        return []
    return [
        file
        for file in submission.helpers[:50]
        if lacking
        and file.name.suffix.lower() == main.name.suffix.lower()
        and file.name.parent == main.name.parent
        and file not in submission.used
        and not file.is_named(exercise.name)
        and not any(map(file.has_in_its_name, [*exercise.functions, "selfcheck"]))
        and file.content.mentions[""]
        and any(
            lacking >= set(p.result) and file.content.assigned >= set(p.result)
            for p in exercise.parts
        )
        and not Submission(exercise, file, ()).is_untouched
    ][:1]


def _call_of_main(
    submission: Submission, constants: Callable[[], Mapping[str, Value]]
) -> str:
    """A file that only defines functions is run by the longest one that none calls."""
    content = submission.file.content
    mentions, own = content.mentions, content.parameters
    outside = content.assigned - {
        *own,
        *(n for f in own for n in (*mentions[f], *own[f])),
    }
    if own.keys() & set(mentions[""]) or outside & set(submission.exercise.results):
        return ""
    called = {name for each in own for name in mentions[each] if name != each}
    uncalled = own.keys() - called - set(submission.exercise.functions)
    main = max(
        sorted(uncalled), key=lambda name: len(submission.reach([name])), default=""
    )
    if not main or len(submission.reach([main])) < len(set(mentions[""])):
        return ""
    values = constants() if own[main] else {}
    known = own[main] if values.keys() >= set(own[main]) else []
    arguments = ", ".join(literal(values[name], content.language) for name in known)
    return f"\n{main}({arguments});\n"
