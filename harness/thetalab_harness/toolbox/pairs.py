"""Decide which Python function stands for each Octave function of a toolbox."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..bridge.languages import near
from ..errors import CannotRun
from .discovery import PythonFunction, possible_partners, python_functions_in
from .settings import Settings, nearest


@dataclass(frozen=True)
class Unpaired:
    """Why a function has no partner, and what its entry in compare.toml might say."""

    reason: str
    to_fill_in: Mapping[str, Any] = field(default_factory=dict)


def pair_by_name(
    names: Collection[str],
    functions: Sequence[PythonFunction],
    chosen: Mapping[str, PythonFunction],
    settings: Settings,
) -> dict[str, PythonFunction | Unpaired]:
    """A partner for each name. Those that the user has `chosen` are not questioned."""
    possible = possible_partners(names, functions)
    open_names = [
        name for name in names if name not in chosen and name not in settings.skip
    ]
    claims = Counter(
        possible[name][0] for name in open_names if len(possible[name]) == 1
    )
    pairs: dict[str, PythonFunction | Unpaired] = {}
    for name, partners in possible.items():
        if name in chosen:
            pairs[name] = chosen[name]
        elif not partners:
            reason = f"No function in {near(settings.python)} is named like it."
            pairs[name] = Unpaired(reason, {"partner": "module.py:function"})
        elif len(partners) == 1 and claims[partners[0]] <= 1:
            pairs[name] = partners[0]
        else:
            reason = (
                f"It has {len(partners)} possible partners: "
                f"{', '.join(p.label for p in partners)}."
            )
            if len(partners) == 1:
                rivals = " and ".join(
                    other for other in open_names if possible[other] == partners
                )
                reason = f"{partners[0].label} is a possible partner of both {rivals}."
            pairs[name] = Unpaired(
                reason, {"partner": partner_text(partners[0], settings)}
            )
    return pairs


def partner_text(function: PythonFunction, settings: Settings) -> str:
    """As compare.toml and a recording name it: FILE:NAME, from the Python folder."""
    folder = settings.python if settings.python.is_dir() else settings.python.parent
    file = function.file.resolve().relative_to(folder.resolve(), walk_up=True)
    return f"{file.as_posix()}:{function.name}"


def find_partner(
    text: str, functions: Sequence[PythonFunction], settings: Settings
) -> PythonFunction:
    """The function that compare.toml names, as NAME, MODULE.NAME or FILE:NAME."""
    where, name = re.fullmatch(
        r"(?s)(?:(.*)[:.])?(.*)", text.replace("\\", "/")
    ).groups("")  # type: ignore[union-attr]
    if where.endswith(".py"):
        bases = [settings.file.parent] if settings.file else []
        bases += [settings.python, settings.python.parent]
        files = [base / where for base in bases if (base / where).is_file()]
        if not files:
            raise CannotRun(f"There is no file {where}.")
        functions = python_functions_in(files[:1])
    elif where:
        module = re.split(r"[./]", where)[-1]
        functions = [
            f for f in functions if module in (f.file.stem, *f.file.parent.parts)
        ]
    found = [each for each in functions if each.name == name]
    found = [each for each in found if not each.is_alias] or found
    if not found:
        known = (each.name for each in functions)
        raise CannotRun(f"There is no Python function {text}. {nearest(name, known)}")
    if len(found) > 1:
        choices = " or ".join(partner_text(each, settings) for each in found)
        raise CannotRun(f"Several functions are called {name}. Write {choices}.")
    return found[0]
