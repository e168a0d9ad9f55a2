"""Read Octave's account of an error."""

import re

from .calls import Frame


def locate_error(message: str, stack: str, file: str) -> tuple[str, list[Frame], bool]:
    """The message, the places innermost first, and whether it is a parse error.

    `stack` holds path:line pairs. `file` is a pattern for the paths of interest, with
    a group for the part to keep.
    """
    # A parse error names its place in the message, and not in the stack.
    near = re.findall(rf"near line (\d+).*? file .*?{file}", message)
    called = re.findall(rf"{file}:(\d{{1,9}})", stack)
    frames = [Frame(name, int(line)) for line, name in near]
    frames += [Frame(name, int(line)) for name, line in called]
    if near:
        # The cause follows the place in Octave 7, and comes before it in Octave 10.
        cause = re.sub(r"(parse error )?near line \d+.*", "", message.split(">>>")[0])
        message = " ".join(["parse error:", *cause.split()])
    return message, frames, bool(near)
