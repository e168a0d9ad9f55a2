"""Plotting libraries that draw nothing, and so take no time to import or to run."""

import sys
from importlib.machinery import ModuleSpec
from typing import Any

import numpy as np

LIBRARIES = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly")
# What `from pylab import *` gives besides NumPy.
COMMANDS = """
    axhline axis axvline bar boxplot clf close errorbar figure gca grid hist imshow
    legend loglog plot plt savefig scatter semilogx semilogy show stem subplot subplots
    title tight_layout xlabel xlim xscale xticks ylabel ylim yscale
"""


class Nothing:
    """An object for which every attribute, item and call gives the object again."""

    __path__: tuple[str, ...] = ()
    __all__ = COMMANDS.split()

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

    def hist(self, x: Any, bins: Any = 10, *_: Any, **options: Any) -> Any:
        """A script may compute with the counts."""
        chosen = {key: options.get(key) for key in ("range", "density")}
        return *np.histogram(x, bins, **chosen), self


class Finder:
    """Gives a `Nothing` for each module of the plotting libraries."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in LIBRARIES
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Any:
        module = Nothing()
        if spec.name.endswith("pylab"):
            names = {"np": np, "numpy": np}
            for source in (np, np.random, np.linalg):
                names |= {name: getattr(source, name) for name in source.__all__}
            for name in ("bool", "max", "min", "abs", "pow", "round"):  # as pylab does
                del names[name]
            vars(module).update(names, __all__=[*COMMANDS.split(), *names])
        return module

    def exec_module(self, _: Any) -> None:
        pass


def draw_nothing() -> None:
    """Put the finder before Python's own."""
    sys.meta_path.insert(0, Finder())
