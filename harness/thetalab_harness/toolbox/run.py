"""Check all the functions of a toolbox, on all cores."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..bridge.session import Session
from ..bridge.system import cores
from ..compare.verdict import Comparison
from ..errors import CannotRun
from ..recording.archive import is_recording
from ..recording.recorder import Recorder
from ..recording.replay import Recording
from ..verify.run import Progress
from .base import Toolbox
from .live import LiveToolbox
from .pairs import Unpaired
from .recorded import RecordedToolbox
from .rows import FunctionReport, of_comparison, trace_to_helpers, without_comparison
from .settings import Settings, read_settings

MOST_AT_ONCE = 8  # functions; with more, this process cannot keep up with their workers


@dataclass
class ToolboxReport:
    """The result for each function, and notes on the whole."""

    functions: list[FunctionReport]
    notes: list[str]
    seed: int
    is_replay: bool

    @property
    def passed(self) -> bool:
        """True if some function was checked, and all that are not skipped agree."""
        is_any_checked = not all(each.is_skipped for each in self.functions)
        return is_any_checked and all(each.passed for each in self.functions)


def is_toolbox(reference: str, candidate: str | None) -> bool:
    """Whether these two words of the command line name a toolbox, and not one pair."""
    if _is_settings(reference) or Path(reference).is_dir():
        return True
    if not (is_recording(reference) and reference.lower().endswith(".npz")):
        return False
    names_a_function = candidate is not None and ".py:" in candidate.lower()
    return not names_a_function and Recording(Path(reference)).is_toolbox


def _is_settings(where: str) -> bool:
    return where.lower().endswith(".toml")


def open_toolbox(
    reference: str,
    candidate: str | None,
    examples: Sequence[Path] = (),
    options: Mapping[str, Any] = {},
    recorder: Recorder | None = None,
) -> Toolbox:
    """Open two folders, a compare.toml, or a recording with its port."""
    if _is_settings(reference) and candidate:
        raise CannotRun(f"{reference} names both folders, so give nothing after it.")
    if file := next(filter(_is_settings, (reference, candidate or "")), None):
        if not (file == reference or is_recording(reference)):
            raise CannotRun(f"{file} names both folders, so give nothing before it.")
        settings = read_settings(Path(file))
    elif not candidate:
        raise CannotRun(f"Give the Python package too, after {reference}.")
    else:
        settings = Settings(Path(reference), Path(candidate))
    settings = settings.extended(examples, options)
    if is_recording(reference):
        return RecordedToolbox(Recording(Path(reference)), settings)
    return LiveToolbox(settings, recorder)


def check_function(
    toolbox: Toolbox, name: str, to_html: Callable[[Comparison], str] | None = None
) -> FunctionReport:
    """The report on one function of a toolbox that is prepared."""
    if name in toolbox.settings.skip:
        return without_comparison(name, "unchecked", "It is in skip.", is_skipped=True)
    checked = toolbox.check(name)
    if isinstance(checked, Unpaired):
        return without_comparison(
            name, "unchecked", checked.reason, to_fill_in=checked.to_fill_in
        )
    report = of_comparison(name, *checked)
    report.html = to_html(checked[0]) if to_html else ""
    return report


def check_toolbox(
    toolbox: Toolbox,
    progress: Progress = lambda *_: None,
    to_html: Callable[[Comparison], str] | None = None,
) -> ToolboxReport:
    """Check every function. Each worker serves one function after another."""
    with Session.keeping_workers():
        progress("running the examples", 0)
        toolbox.prepare()
        pool = ThreadPoolExecutor(min(cores(), MOST_AT_ONCE))
        try:
            futures = [
                pool.submit(check_function, toolbox, name, to_html)
                for name in toolbox.names
            ]
            for done, future in enumerate(as_completed(futures), 1):
                progress(future.result().name, done / len(futures))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    functions = [future.result() for future in futures]
    trace_to_helpers(functions)
    notes = list(toolbox.notes)
    if others := toolbox.without_originals():
        notes.append(
            f"These Python functions have no Octave partner: {', '.join(others)}."
        )
    is_replay = isinstance(toolbox, RecordedToolbox)
    return ToolboxReport(functions, notes, toolbox.settings.options.seed, is_replay)
