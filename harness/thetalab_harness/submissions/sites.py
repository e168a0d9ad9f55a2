"""The places in a student's code that report their values while it runs.

octave_probes.py and python_probes.py put them in by the same rules, and keep the lines.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

RANDOM = re.compile(
    r"rand.*|.*rnd|rvs|default_rng|(standard_)?normal|uniform|binomial|gauss"
    r"|normalvariate|choices?"
)
SOLVERS = re.compile(
    r"\w*roots|fmin\w*|fzero|fsolve|minimize\w*|brentq|bisect|root_scalar|argmax"
)
# What a log posterior or its gradient holds, and what no safe function to try does.
COIN_LIKE = re.compile(r"1\.?0?\s*-\s*\w|\w\s*-\s*1\b|log")
UNSAFE = {"for", "while", "until", "input", "plot", "plt"}
MOST_VARIABLES = 16  # to report after one block


Role = Literal["", "f", "f1"]
ROLES: tuple[Role, ...] = ("f", "f1")  # of the ascent's first parameters


class Site(NamedTuple):
    kind: Literal["value", "loop", "function"]
    name: str = ""  # as the student wrote it, such as theta(k)
    statement: int = 0  # the sites of one statement share this
    text: str = ""  # of that statement
    loop: int = 0  # the site of the traced loop that has just ended, if any
    role: Role = ""


@dataclass
class Program:
    # The names that each of the student's functions mentions.
    mentions: Mapping[str, Iterable[str]]
    sites: list[Site] = field(default_factory=lambda: [Site("value")])
    to_try: dict[str, int] = field(
        default_factory=dict
    )  # functions that may be f or f1

    def add(self, site: Site) -> int:
        self.sites.append(site._replace(statement=site.statement or len(self.sites)))
        return len(self.sites) - 1

    def reach(self, names: Iterable[str]) -> list[str]:
        reached = list(dict.fromkeys(names))
        for name in reached:
            reached += [n for n in self.mentions.get(name, ()) if n not in reached]
        return reached

    def draws(self, names: Iterable[str]) -> bool:
        return any(map(RANDOM.fullmatch, self.reach(names)))

    def solves(self, names: Iterable[str]) -> bool:
        return any(map(SOLVERS.fullmatch, self.reach(names)))

    def is_traced(self, names: Iterable[str], text: str, nested: bool) -> bool:
        """Whether a loop's passes may be experiments, and not single tosses."""
        names = list(names)
        elaborate = (
            nested
            or "/" in text
            or "mean" in names
            or any(n in self.mentions for n in names)
        )
        return self.solves(names) or (self.draws(names) and elaborate)

    def consider(self, name: str, text: str) -> None:
        """Note a function, if it could be f or f1 and is harmless to call."""
        names = self.reach([name])
        harmless = not (UNSAFE & set(names) or self.draws(names) or self.solves(names))
        if harmless and COIN_LIKE.search(text):
            self.to_try[name] = self.add(Site("value", name, text=text))


def is_ascent_name(name: str) -> bool:
    return re.sub(r"[ _-]", "", name.lower()) == "mygradientascent"
