"""`compare`, for pytest."""

import inspect
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from numpy.random import Generator

from ..bridge.session import Session
from ..compare.options import Options
from ..compare.report import lines_of
from ..errors import CannotRun
from .one_pair import compare_pair

type PathLike = str | os.PathLike[str]


def assert_agree(
    octave_file: PathLike,
    python: PathLike | Callable[..., Any],
    *declared: str,
    inputs: Callable[[Generator], Any] | None = None,
    adapt: Callable[..., Any] | None = None,
    like: str | None = None,
    allow: str | Collection[str] = (),
    rtol: float = 1e-9,
    cases: int | None = None,
    seed: int = 0,
    timeout: float = 10.0,
    atol: float = 0.0,
    path: PathLike | Collection[PathLike] = (),
    all_lines: bool = False,
) -> None:
    """Raise AssertionError, with the report of `thetalab compare`, unless they agree.

    The first file is the reference, or a recording of it. `python` is FILE, FILE:NAME
    or a callable. In place of the INPUTs, `inputs` maps a NumPy generator to the
    arguments. `adapt` maps the two results before they are compared: as a pair if it
    takes two arguments, and else each by itself. Bad usage raises ValueError.
    """
    __tracebackhide__ = True
    Session.keep_workers_until_exit()
    if callable(octave_file):
        raise ValueError(
            "The reference must be a file. Only the port may be a callable."
        )
    port = python if callable(python) else os.fspath(python)
    try:
        allowed = [allow] if isinstance(allow, str) else allow
        folders = [path] if isinstance(path, (str, os.PathLike)) else path
        options = Options(
            like=like,
            allow=allowed,
            rtol=rtol,
            atol=atol,
            cases=cases,
            seed=seed,
            timeout=timeout,
            path=tuple(map(Path, folders)),
            all_lines=all_lines,
        )
        comparison = compare_pair(
            os.fspath(octave_file),
            port,
            declared,
            options,
            generate=inputs,
            adapt=adapt and _on_both(adapt),
        )
    except CannotRun as error:
        raise ValueError(str(error)) from None
    if not comparison.passed:
        raise AssertionError("\n".join(lines_of(comparison)))


def _on_both(adapt: Callable[..., Any]) -> Callable[..., Any]:
    try:
        inspect.signature(adapt).bind("one result")
    except TypeError:
        return adapt
    except ValueError:  # a built-in function may not tell
        pass
    return lambda octave, python: (adapt(octave), adapt(python))
