"""Inside the worker: import the Python twin, sparing it one broken module."""

import ast
import sys
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any


def load(names: dict[str, Any]) -> None:
    """Run __init__.py a statement at a time. `imports()` fails as the whole would."""
    sys.modules.pop("thetalab", None)
    spec = find_spec("thetalab")
    assert spec and spec.origin
    module = sys.modules["thetalab"] = module_from_spec(spec)
    failures: list[BaseException] = []
    for statement in ast.parse(Path(spec.origin).read_bytes(), spec.origin).body:
        try:
            exec(
                compile(ast.Module([statement], []), spec.origin, "exec"), vars(module)
            )
        except BaseException as error:
            failures.append(error)
            for alias in getattr(statement, "names", []):
                setattr(module, alias.asname or alias.name, _raising(error))

    def imports() -> float:
        for failure in failures:
            raise failure
        exec("from thetalab import *", {})
        return 1.0

    names.update(vars(module), imports=imports)


def _raising(error: BaseException) -> Any:
    origin = error.__traceback__

    def broken(*_: Any, **__: Any) -> None:
        raise error.with_traceback(origin)

    return broken
