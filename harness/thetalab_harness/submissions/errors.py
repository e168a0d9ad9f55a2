"""What to say of an error in a student's code. The machine's fault is never theirs."""

import re
from pathlib import Path

from ..bridge.calls import Problem
from ..bridge.failures import read_failure
from .files import Submission
from .running.limits import MISTAKES
from .running.staging import Staged
from .source_files import File, plain_name
from .verdict import Remark, wrong

NO_MODULE = re.compile(r"No module named '(\w+)")
BLOCKED = re.compile(r"import of (\w+) halted|'(\w+)' is not a package")
UNDEFINED = re.compile(r"'(\w+)' (?:undefined|is not defined)")


def read_error(description: object) -> Problem:
    """An error, as a driver has sent it."""
    return read_failure(str(description), r"[/\\]student", Path)


def source_of(problem: Problem, staged: Staged) -> tuple[File, int] | None:
    """The student's file and line at which an error arose."""
    for place in problem.places:
        if file := staged.origins.get(place.file.as_posix()):
            return file, place.line
    return None


def line_of(file: File, line: int) -> str:
    """The text of one line, or nothing if the file has no such line."""
    return "".join(file.content.text.split("\n")[max(line - 1, 0) : line]).strip()


def place_of(file: File, line: int, submission: Submission) -> str:
    """Such as "line 3 of tools.m, `y = x`". A notebook has no line numbers."""
    code = line_of(file, line)
    quoted = f"`{code[:100]}{'...' if len(code) > 100 else ''}`" if code else ""
    if file.content.cells:
        return quoted or "a cell"
    other = f" of {file.name.name}" if file != submission.file else ""
    return ", ".join(filter(None, [f"line {line}{other}", quoted]))


def lacking(problem: Problem, submission: Submission, staged: Staged) -> str:
    """The module or function that an error misses, if this machine may lack it."""
    exercise = submission.exercise
    theirs = {
        *map(plain_name, [*exercise.functions, *exercise.results, *exercise.roots])
    }
    if staged.language == "python":
        found = NO_MODULE.search(problem.message)
        is_theirs = found and plain_name(found[1]) in theirs
        return (
            found[1]
            if found and not (is_theirs or BLOCKED.search(problem.message))
            else ""
        )
    if not (found := UNDEFINED.search(problem.message)):
        return ""
    # Octave has one message for an unknown function and for a variable with no value.
    name, code = found[1], "\n".join(f.content.text for f in staged.origins.values())
    if plain_name(name) in theirs | set(map(plain_name, submission.assigned)):
        return ""
    is_called = re.search(
        rf"(?m)\b{name} *\(|@{name}\b|^\s*{name}\b(?! *[-+*/=])", code
    )
    return name if is_called else ""


def of_error(
    problem: Problem, doing: str, submission: Submission, staged: Staged, part: str = ""
) -> Remark:
    """The remark for an error, or for a limit that was exceeded."""
    if problem.ends_process:
        hint = " Does it loop or wait for ever?" if problem.kind == "timeout" else ""
        text = f"{doing} {problem.message}.{hint}"
        return Remark("fail", text, MISTAKES[problem.kind], part)
    if name := lacking(problem, submission, staged):
        text = f"It needs {name}, which this machine lacks and which was not handed in."
        return Remark("inconclusive", text, f"needs {name}", part)

    message = re.sub(
        r"grader_main\d*", submission.file.stem.replace("\\", ""), problem.message
    )
    if blocked := BLOCKED.search(message):
        message = f"it imports {blocked[1] or blocked[2]}, which holds the solution"
    where = code = quoted = ""
    if source := source_of(problem, staged):
        file, line = source
        where = f" at {place_of(file, line, submission)}"
        if not file.content.cells:  # the cause then follows the line's number
            where, comma, rest = where.partition(", `")
            quoted = f" The line is `{rest}." if comma else ""
        # Octave notices an open quote only on the line after it.
        before = line_of(file, line - 1) if problem.kind == "load" else ""
        code = f"{before}\n{line_of(file, line)}"
    known = (
        each
        for each in submission.exercise.mistakes
        if each.error and re.search(each.error, f"{message}\n{code}", re.DOTALL)
    )
    text = f"{doing} stops{where}: {message.rstrip('.')}.{quoted}"
    if "File too large" in message:  # the kernel's limit came before our watchdog
        return Remark("fail", f"{doing} flooded the output.", MISTAKES["flood"], part)
    kind = "exit or input" if problem.kind == "stop" else "error"
    return wrong(part, text, next(known, None), kind)
