"""What the probes in a student's Python call: the twin of the lab_*.m files."""

import inspect
import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import permutations
from typing import Any

import numpy as np

# A stream of the student's own may wrap or close sys.stdout, but not this one.
OUT = open(1, "wb", closefd=False)  # noqa: SIM115


class Enough(BaseException):
    """This run has done its share of the work."""


def event(text: str) -> None:
    if sys.stdout is not Reports.stdout:
        with suppress(Exception):
            sys.stdout.flush()
    OUT.write(f"\x1d{text}\x1c".encode(errors="replace"))


class Unclosed(io.BufferedIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return OUT.write(data)


def new_stdout() -> Any:
    Reports.stdout = io.TextIOWrapper(
        Unclosed(), "utf-8", "replace", write_through=True
    )
    return Reports.stdout


class Reports:
    stdout: Any = None

    def __init__(self, plan: dict[str, Any], kind: str, work: float) -> None:
        self.plan, self.kind, self.left, self.muted = plan, kind, work, 0
        self.passes, self.ended, self.shown = (
            Counter[int](),
            Counter[int](),
            Counter[int](),
        )
        self.solved = False
        self.later: dict[int, Any] = {}

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise Enough

    def next_pass(self, site: int, may_cut: bool) -> bool:
        """Whether to leave the loop, as it has shown enough experiments."""
        self.spend(1)
        if not self.muted:
            self.passes[site] += 1
            if self.passes[site] <= self.plan["most_passes"][self.ended[site] > 0]:
                event(f"b{site}")
            else:
                self.muted = site
        if cut := self.muted == site and may_cut and self.plan["cuts"]:
            event("x")
        return cut

    def enter(self, site: int) -> None:
        self.spend(2)
        if not self.muted:
            self.passes[site] += 1
            if self.passes[site] <= self.plan["most_calls"]:
                event(f"c{site}")
            else:
                self.muted = site

    def leave(self, site: int) -> None:
        if self.muted in (0, site):
            self.muted = 0
            if site in self.plan["loops"]:
                self.ended[site] += 1
                self.passes[site] = 0
            # An error passes through here on its way out, and leaves its scopes open.
            if not sys.exc_info()[0] or isinstance(sys.exc_info()[1], SystemExit):
                event(f"e{site}")

    def seen(self, site: int, value: Any) -> Any:
        if not self.muted:
            self._report(site, value)
        return value

    def note(self, site: int, value: Callable[[], Any] | None = None) -> None:
        with suppress(Exception):
            self._report(site, value() if value else None)

    def _report(self, site: int, value: Any, field: str = "-") -> None:
        if isinstance(value, (float, int, np.integer, np.bool_)) and field == "-":
            return event(f"v{site} {float(value)!r}")
        if field == "-":
            event(f"v{site}")
            if isinstance(value, dict) or hasattr(value, "_asdict"):
                fields = value if isinstance(value, dict) else value._asdict()
                for name in [key for key in fields if str(key).isidentifier()][:16]:
                    self._report(site, fields[name], name)
                return None
            if (
                callable(value)
                and not hasattr(value, "__array__")
                and not isinstance(value, type)
            ):
                return self.try_now(site, value)
        with suppress(Exception):
            self._array(
                site, np.nan if value is None and field != "-" else value, field
            )
        return None

    def _array(self, site: int, value: Any, field: str) -> None:
        if value is None or isinstance(value, str):
            return
        if isinstance(value, tuple) and any(map(np.ndim, value)):
            value = [np.nan if np.ndim(item) else item for item in value]
        array = np.asarray(value)
        if array.dtype.kind not in "biuf":
            array = array.astype(complex)
            array = np.where(abs(array.imag) > 1e-6, np.nan, array.real)
        numbers, width = (
            array.astype(float).ravel(),
            min(array.shape) if array.ndim > 1 else 1,
        )
        ones = numbers.sum() if ((numbers == 0) | (numbers == 1)).all() else -1
        self.shown[site] += numbers.size > 8
        if numbers.size <= 8 or (self.kind == "complete" and self.shown[site] <= 8):
            room = 2000
        else:
            room = 30 * (
                self.kind not in ("complete", "short") and self.shown[site] == 1
            )
        shown = "".join(f" {x!r}" for x in numbers[:room].tolist())
        event(f"a{site} {field} {numbers.size} {width} {ones:.0f}{shown}")
        self.left -= numbers.size / 200

    def try_later(self, site: int, function: Any) -> None:
        self.later[site] = function

    def try_now(self, site: int, function: Any) -> None:
        """Report a function's values. Further parameters get stand-ins."""
        self.shown[site] += 1
        self.later.setdefault(site, function)
        if self.kind != "complete" and self.solved and site in self.plan["passed"]:
            self.left = -1  # the ascent begins, so a short run has shown its experiment
        module = getattr(function, "__module__", None) or ""
        if (
            self.kind != "complete"
            or self.shown[site] > 2
            or module.startswith(("scipy", "matplotlib", "lab_"))
        ):
            return
        saved, self.muted, self.left = (self.muted, self.left), -1, 1e4
        with suppress(Exception, Enough, SystemExit), np.errstate(all="ignore"):
            given = inspect.signature(function).parameters.values()
            names = [
                p.name
                for p in given
                if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD
            ][1:]
            for others in self._orders_for(names):
                with redirect_stdout(io.StringIO()):
                    y = [
                        float(np.real(function(x, *others)))
                        for x in self.plan["points"]
                    ]
                event(
                    f"p{site} "
                    + ",".join(" ".join(map(str, x)) for x in (names, others, y))
                )
        self.muted, self.left = saved

    def _orders_for(self, names: list[str]) -> Iterator[tuple[float, ...]]:
        roles = list(zip(self.plan["roles"], self.plan["stand_ins"], strict=False))
        told = [
            next((x for role, x in roles if re.match(role, n, re.I)), None)
            for n in names
        ]
        for order in dict.fromkeys(permutations(self.plan["stand_ins"], len(names))):
            if all(x in (None, given) for x, given in zip(told, order, strict=True)):
                yield order

    def roots(self, roots: Any, coefficients: Any) -> Any:
        """A root at 0 or 1 is made exact, or rounding would decide a verdict."""
        self.solved = True
        self.spend(30)
        r = roots(coefficients)
        r[abs(r) < 1e-13], r[abs(r - 1) < 1e-13] = 0, 1
        if not self.muted:
            event(
                "r" + "".join(f" {float(np.real(c))!r}" for c in np.ravel(coefficients))
            )
        return r
