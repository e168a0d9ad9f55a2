"""A pyplot that draws nothing, and so takes no time to import or to run."""

import sys
from typing import Any

import numpy as np


class Nothing:
    """Whatever is asked of it, it gives another."""

    __path__: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *_: Any) -> None:
        pass

    def __iter__(self) -> Any:
        return iter([self])

    def subplots(self, nrows: int = 1, ncols: int = 1, **options: Any) -> Any:
        axes = np.empty((nrows, ncols), object)
        axes.fill(self)
        return self, axes.squeeze()[()] if options.get("squeeze", True) else axes


def draw_nothing() -> None:
    nothing: Any = Nothing()
    sys.modules.update(dict.fromkeys(("matplotlib", "matplotlib.pyplot"), nothing))
