"""Compare one pair, whose reference is a source file or is in a recording."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..compare.options import Options
from ..compare.run import AnswerKeeper, compare
from ..compare.verdict import Comparison
from ..errors import CannotRun
from ..recording.archive import is_recording
from ..recording.replay import Recording
from ..verify.run import Progress
from .discovery import PythonFunction, possible_partners
from .settings import nearest


def compare_pair(
    reference: str,
    candidate: str | Callable[..., Any],
    texts: Sequence[str],
    options: Options,
    progress: Progress = lambda *_: None,
    generate: Callable[..., Any] | None = None,
    adapt: Callable[..., Any] | None = None,
    recorder: AnswerKeeper | None = None,
) -> Comparison:
    """The reference is FILE, FILE.py:NAME, RECORDING.npz or RECORDING.npz:NAME."""
    if not is_recording(reference):
        return compare(
            reference, candidate, texts, options, progress, generate, adapt, recorder
        )
    if generate:
        raise CannotRun("A recording has its own cases, so it cannot take inputs=.")
    named = re.fullmatch(r"(.+\.npz):(.*)", reference, re.IGNORECASE | re.DOTALL)
    recording = Recording(Path(named[1] if named else reference))
    name = named[2] if named else _name_for(candidate, recording)
    if "stem" not in recording.entries.get(name, {}):
        recorded = [
            each for each, entry in recording.entries.items() if "stem" in entry
        ]
        raise CannotRun(
            f"{recording.file} has no answers of {name}. {nearest(name, recorded)}"
        )
    comparison = recording.replay(name, candidate, texts, options, adapt)
    comparison.notes += recording.notes
    return comparison


def _name_for(candidate: str | Callable[..., Any], recording: Recording) -> str:
    """The recorded function that the candidate stands for."""
    if len(recording.entries) == 1:
        return next(iter(recording.entries))
    if callable(candidate):
        own = getattr(candidate, "__name__", "")
    else:
        own = (
            Path(candidate).stem
            if candidate.lower().endswith(".py")
            else candidate.rpartition(":")[2]
        )
    partners = possible_partners(
        recording.entries, [PythonFunction(own, Path(), 0)] if own else []
    )
    names = [name for name, found in partners.items() if found]
    if len(names) != 1:
        raise CannotRun(
            f"{recording.file} has several functions. Name the one that "
            f"{own or 'the port'} "
            f"stands for, as in {recording.file}:{(names or list(partners))[0]}"
        )
    return names[0]
