"""`toolbox_tests`: a pytest test for each function of a toolbox."""

import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..bridge.session import Session
from ..errors import CannotRun
from .run import check_function, open_toolbox


def toolbox_tests(
    reference: str | os.PathLike[str], port: str | os.PathLike[str] | None = None
) -> Callable[[str], None]:
    """A test with a case for each function. Give it a name that starts with `test`.

    The arguments are those of `thetalab compare`: a compare.toml, two folders, or a
    recording and its port. A path is looked for beside the calling file, and then in
    the working directory. Bad usage raises ValueError.
    """
    import pytest

    beside = Path(sys._getframe(1).f_code.co_filename).parent

    def found(path: str | os.PathLike[str]) -> str:
        return str(
            (beside / path if (beside / path).exists() else Path(path)).absolute()
        )

    try:
        toolbox = open_toolbox(found(reference), None if port is None else found(port))
    except CannotRun as error:
        raise ValueError(str(error)) from None
    prepare = cache(toolbox.prepare)

    def test(function: str) -> None:
        __tracebackhide__ = True
        if function in toolbox.settings.skip:
            pytest.skip("It is in skip.")
        Session.keep_workers_until_exit()
        try:
            prepare()
            report = check_function(toolbox, function)
        except CannotRun as error:
            raise ValueError(str(error)) from None
        if not report.passed:
            raise AssertionError("\n".join(report.lines))

    return pytest.mark.parametrize("function", toolbox.names)(test)
