"""Two scripts: the variables that they share, and the numbers that they print."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..bridge.calls import Reply
from ..bridge.syntax import assignments, octave_statements
from ..bridge.values import Opaque
from ..engine.pairing import Leaf, is_opaque, leaves, output_of, swapped
from ..engine.sides import ROLES
from ..engine.trials import Contest, Tolerance, Trial, find_mismatch
from ..verify.printed import printed_numbers
from .printed import PRINTED, numbers_in, pair_printed
from .targets import Target

CLOCKS = r"\b(toc|cputime|clock|etime|now|time|perf_counter)\b"
# Names that may stand in a value that is typed in, and not computed.
SPELLING = {
    "np",
    "numpy",
    "math",
    "array",
    "asarray",
    "float",
    "int",
    "dtype",
    "dict",
    "struct",
}
SPELLING |= {"true", "false", "True", "False", "None", "pi", "inf", "Inf", "nan", "NaN"}
SET_UP = {"zeros", "ones", "eye", "linspace", "arange", "range", "list", "sqrt"}


@dataclass
class ScriptText:
    """What the text of one script tells about its variables."""

    last_lines: dict[str, int] = field(default_factory=dict)  # that set each one
    formulas: dict[str, list[str]] = field(default_factory=dict)  # that they are set to
    loops: dict[str, int] = field(
        default_factory=dict
    )  # the last line of a loop over each
    echoed: set[str] = field(default_factory=set)  # shown for want of a semicolon

    def is_counter(self, name: str) -> bool:
        """True if a loop is the last to set it."""
        return self.loops.get(name, 0) > self.last_lines.get(name, 0)

    def is_typed_in(self, name: str, or_set_up: bool) -> bool:
        """True if it is only given literal values, or also arithmetic on those."""
        allowed = SPELLING | SET_UP if or_set_up else SPELLING
        for formula in self.formulas.get(name, ["unknown"]):
            formula = re.sub(r"\"[^\"]*\"|(?<![\w)\]])'[^']*'|\w+(?==)", "0", formula)
            formula = re.sub(
                r"(?<![\w.])[\d.]+(e[-+]?\d+)?[ij]?", "0", formula, flags=re.I
            )
            if not allowed.issuperset(re.findall(r"[^\W\d]\w*", formula)):
                return False
            if not or_set_up and re.search(r"[*/\\^@%]|[\w)\]]([-+]| [-+] )", formula):
                return False
        return True


def read_script(target: Target) -> ScriptText:
    """Find the assignments and the loops of a script."""
    text, found = target.source.edits[target.entry], ScriptText()
    if target.language == "octave":
        statements = {s.tokens[-1].end: s.tokens for s in octave_statements(text)}
        for tokens in statements.values():
            if tokens[0].text in ("for", "parfor") and len(tokens) > 2:
                counter = tokens[2] if tokens[1].text == "(" else tokens[1]
                found.loops[counter.text] = counter.line
        for each in assignments(text, "octave"):
            statement = text[statements[each.end][0].start : each.end]
            found.last_lines[each.name] = each.line
            found.formulas.setdefault(each.name, []).append(
                re.sub(r"^[\w.]+ *=", "", statement)
            )
            if each.echoed:
                found.echoed.add(each.name)
        return found

    with suppress(SyntaxError, ValueError):
        for node in sorted(
            ast.walk(ast.parse(text)), key=lambda n: getattr(n, "lineno", 0)
        ):
            for part in getattr(node, "targets", None) or [
                getattr(node, "target", None)
            ]:
                if not (
                    part
                    and isinstance(
                        node, (ast.For, ast.Assign, ast.AugAssign, ast.AnnAssign)
                    )
                ):
                    continue
                is_plain = isinstance(part, (ast.Name, ast.Tuple)) and not isinstance(
                    node, ast.AugAssign
                )
                for name in _names_set(part):
                    if isinstance(node, ast.For):
                        found.loops[name] = node.lineno
                    elif node.value:
                        found.last_lines[name] = node.lineno
                        formula = ast.unparse(node.value if is_plain else node)
                        found.formulas.setdefault(name, []).append(formula)
    return found


def _names_set(target: ast.AST) -> list[str]:
    match target:
        case ast.Name(id=name):
            return [name]
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return [name for part in parts for name in _names_set(part)]
    return _names_set(target.value) if hasattr(target, "value") else []


class ScriptPair:
    """Lays the results of two scripts side by side, and says what it leaves out."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets, self.texts = targets, list(map(read_script, targets))
        self.left_out: dict[str, str] = {}  # paths, with the reason
        self.unshared: list[list[str]] = [[], []]  # the variables of one script only

    def __call__(self, reference: Reply, candidate: Reply) -> Iterator[Leaf]:
        [ours], [theirs] = reference.outputs, candidate.outputs
        for name in sorted(ours.keys() & theirs.keys(), key=self._order):
            if any(text.is_counter(name) for text in self.texts):
                # It ends at n in Octave, and at n - 1 in Python.
                self.left_out[name] = "it is the counter of a loop"
                continue
            if self.targets[0].language == "octave":
                found = leaves(name, ours[name], theirs[name])
            else:
                found = swapped(leaves(name, theirs[name], ours[name]))
            for leaf in found:
                if opaque := next(filter(is_opaque, leaf[1:]), None):
                    self.left_out[leaf.path] = f"it is a {opaque.kind}"
                elif leaf.path not in self.left_out:
                    yield leaf

        numbers = [numbers_in(reply.printed) for reply in (reference, candidate)]
        if len(numbers[0]) != len(
            numbers[1]
        ):  # what a missing semicolon shows is no result
            pairs = zip(self.texts, (reference, candidate), strict=True)
            quiet = [numbers_in(_without_echoes(r.printed, t.echoed)) for t, r in pairs]
            numbers = quiet if len(quiet[0]) == len(quiet[1]) else numbers
        yield from (
            leaf for leaf in pair_printed(*numbers) if leaf.path not in self.left_out
        )

    def _order(self, name: str) -> tuple[int, str]:
        """The first variable to go wrong says most."""
        return self.texts[0].last_lines.get(name, 10**9), name

    def prepare(self, contest: Contest, first: Trial) -> None:
        """Learn from a first run which variables are unshared or are timings."""
        if first.problems:
            return
        variables = [reply.outputs[0] for reply in first.replies.values()]
        for k, (own, text) in enumerate(zip(variables, self.texts, strict=True)):
            self.unshared[k] = [
                name
                for name, value in own.items()
                if name not in variables[1 - k] and name != "ans" and name[0] != "_"
                if not isinstance(value, Opaque) and not text.is_counter(name)
                if name in text.last_lines or self.targets[k].language == "octave"
            ]
        if not first.mismatches:
            return
        [again] = contest.run([first.case])
        # A candidate that varies by itself is wrong, unless both read a coarse clock.
        roles = ROLES if re.search(CLOCKS, self.targets[0].code) else ROLES[:1]
        for path in (
            each.path for each in first.mismatches if each.path in again.leaves
        ):
            for role in roles:
                runs = (getattr(trial.leaves[path], role) for trial in (first, again))
                if find_mismatch(Leaf(path, *runs), Tolerance(0, 0)):
                    self.left_out[path] = "it differs from run to run"

    def compares_only_constants(self, trial: Trial) -> bool:
        """True if all that was compared is typed into both scripts."""
        # If each script has results of its own, then a grid or a 2 * pi is set-up too.
        has_other_results = all(
            not all(text.is_typed_in(name, or_set_up=True) for name in names)
            for text, names in zip(self.texts, self.unshared, strict=True)
        )
        typed = [{abs(n.value) for n in printed_numbers(t.code)} for t in self.targets]

        def is_constant(leaf: Leaf) -> bool:
            if leaf.path.startswith(PRINTED):
                return all(abs(float(leaf.reference)) in numbers for numbers in typed)
            return all(
                t.is_typed_in(output_of(leaf.path), has_other_results)
                for t in self.texts
            )

        return all(map(is_constant, trial.leaves.values()))

    def notes(self) -> list[str]:
        """What was not compared."""
        notes = [
            f"Not compared, as only {target.label} has them: {', '.join(names)}."
            for target, names in zip(self.targets, self.unshared, strict=True)
            if names
        ]
        return notes + [
            f"Left out: {path}, as {why}." for path, why in self.left_out.items()
        ]


def _without_echoes(text: str, echoed: set[str]) -> str:
    return re.sub(
        rf"(?m)^({'|'.join(['ans', *echoed])}) =( .*\n|\n\n(.+\n)+\n)", "", text
    )
