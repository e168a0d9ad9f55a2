"""Inside the worker: import the port's function from the working directory."""

import inspect
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from typing import Any


def load(stem: str, module_name: str, name: str) -> Any:
    if module_name != stem:  # it is part of a package
        module = import_module(module_name)
    else:
        # By its path, as a module of the harness's may have taken its name.
        spec = spec_from_file_location(stem, Path.cwd() / f"{stem}.py")
        assert spec and spec.loader
        module = module_from_spec(spec)
        sys.modules.setdefault(stem, module)
        try:
            spec.loader.exec_module(module)
        except SystemExit:  # a demonstration below the function may end so
            if name not in vars(module):
                raise
    try:
        return attrgetter(name)(module)
    except AttributeError:
        functions = inspect.getmembers(module, inspect.isfunction)
        own = [key for key, f in functions if f.__module__ == module.__name__]
        choice = (
            f" Name one as {stem}.py:{own[0]}; it has {', '.join(own)}" if own else ""
        )
        raise LookupError(
            f"there is no function {name} in {stem}.py.{choice}"
        ) from None
