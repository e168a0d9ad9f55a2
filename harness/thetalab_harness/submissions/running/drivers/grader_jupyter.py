"""What `get_ipython()` gives to the code of a notebook."""

from typing import Any

# These take long or need a screen, and they leave no variable.
SKIPPED = ("matplotlib", "config", "timeit", "pip", "conda")


class Shell:
    """Passes magics and shell lines on to IPython, which starts when first needed.

    A notebook is run thousands of times, so each such line runs only the first time.
    """

    def __init__(self) -> None:
        self.variables: dict[str, Any] = {}  # of the run under way
        self._results: dict[str, Any] = {}

    def __getattr__(self, method: str) -> Any:
        return lambda *arguments: self._call(method, *arguments)

    def _call(self, method: str, first: str, *rest: str) -> Any:
        magic = first if method.endswith("_magic") else ""
        if magic == "pylab":
            return exec("from pylab import *", self.variables)
        if magic in SKIPPED or first.split()[:2] == ["pip", "install"]:
            return None
        key = repr((method, first, rest))
        if key not in self._results or magic == "run":
            from IPython.core.interactiveshell import InteractiveShell

            self._results[key] = None
            shell = InteractiveShell.instance()
            shell.user_ns.update(self.variables)
            self._results[key] = getattr(shell, method)(first, *rest)
            if magic == "run":
                self.variables.update(shell.user_ns)
        return self._results[key]
