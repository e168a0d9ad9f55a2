"""The harness behind the `thetalab` command, and `assert_agree` for pytest."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .compare.assertion import assert_agree

__all__ = ["assert_agree"]


def __getattr__(name: str) -> Any:
    """Imported on demand, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(name)
    from .compare.assertion import assert_agree

    return assert_agree
