"""The harness behind the `thetalab` command, and its two helpers for pytest."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .toolbox.assertion import assert_agree
    from .toolbox.pytest_tests import toolbox_tests

__all__ = ["assert_agree", "toolbox_tests"]


def __getattr__(name: str) -> Any:
    """Imported on demand, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(name)
    from .toolbox import assertion, pytest_tests

    return getattr(assertion if name == "assert_agree" else pytest_tests, name)
