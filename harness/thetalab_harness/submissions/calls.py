"""Call a function of a staged program."""

from collections.abc import Sequence

from ..bridge.calls import NOT_RUN, Reply
from ..bridge.values import Value, literal
from .errors import read_error
from .files import Submission
from .running.messages import Message
from .running.runner import Program


def reply_of(message: Message) -> Reply:
    """The reply to one call."""
    if message.kind == "error":
        return Reply(problem=read_error(message.value))
    is_several = message.kind == "outputs" and isinstance(message.value, list)
    return Reply(message.value if is_several else [message.value])


def call_function(
    submission: Submission,
    program: Program,
    calls: Sequence[Sequence[Value]],
    outputs: int,
) -> list[Reply]:
    """A reply for each list of arguments. `outputs` are those to ask of Octave."""
    if not calls:
        return []
    file, staged = submission.file, program.staged
    name = submission.function or submission.exercise.name
    written = literal(list(calls), staged.language)
    if staged.language == "octave":
        # With no function of its own, the file's error is the best that we can tell.
        name = name if submission.function else staged.scripts[0].removesuffix(".m")
        request = f"grader_calls('{name}', {outputs}, {written})"
    else:
        is_alone = (
            file.has_in_its_name(submission.exercise.name) and not file.content.cells
        )
        request = (
            f"grader_calls({staged.scripts[0]!r}, {name!r}, {is_alone}, {written})"
        )
    answer = program.ask(request)
    replies = [
        *map(reply_of, answer.messages),
        Reply(problem=answer.problem or NOT_RUN),
    ]
    return (replies + [Reply(problem=NOT_RUN)] * len(calls))[: len(calls)]
