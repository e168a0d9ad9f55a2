"""The fix for each mistake, as a change to the port's source that can be tried."""

import ast
import copy
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

NP = "harness_numpy"  # however the port imports it

ALONG_AN_AXIS = {
    "sum",
    "mean",
    "prod",
    "max",
    "min",
    "amax",
    "amin",
    "median",
    "std",
    "var",
}
ALONG_AN_AXIS |= {"cumsum", "cumprod", "any", "all", "argmax", "argmin", "sort", "diff"}
PERCENTILES = {"percentile", "quantile", "nanpercentile", "nanquantile"}
KEYWORDS = (
    ("reshape order", {"reshape", "ravel", "flatten", "unravel_index"}, "order", "F"),
    ("n for n - 1", {"std", "var", "nanstd", "nanvar"}, "ddof", 1),
    ("cov by rows", {"cov", "corrcoef"}, "rowvar", False),
    ("matrix norm", {"norm"}, "ord", 2),
    ("percentile method", PERCENTILES, "method", "hazen"),
    ("unstable sort", {"argsort"}, "kind", "stable"),
    ("total for column sums", ALONG_AN_AXIS, "axis", 0),
)
EXTREMES = {f"{a}{end}": f"nan{end}" for end in ("max", "min") for a in ("", "a")}
EXTREMES |= {"argmax": "nanargmax", "argmin": "nanargmin"}
COMPLEX = ("sqrt", "log", "log2", "log10", "arccos", "arcsin", "power")
COUNTERPARTS = {
    "NaN in max": EXTREMES | {"maximum": "fmax", "minimum": "fmin"},
    "rem as %": {"mod": "fmod", "remainder": "fmod"},
    "complex as NaN": {name: f"emath.{name}" for name in COMPLEX},
}
NEW_ARRAYS = {
    "array",
    "asarray",
    "copy",
    "arange",
    "full",
    "zeros_like",
    "ones_like",
    "empty_like",
    "full_like",
}
OTHER_STRICTNESS = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}
MODULES = {"signal", "np", "numpy", "math", "sp", "scipy", "linalg", "la"}


class Rewrite(NamedTuple):
    mistake: str
    file: Path  # within the port's folder
    span: tuple[int, ...]  # its first line and column, then its last
    number: int  # among the fixes for this expression
    old: str
    new: str


def _fixes(node: ast.AST) -> Iterator[tuple[str, str]]:
    def text(part: ast.AST) -> str:
        return f"({ast.unparse(part)})"

    match node:
        case ast.Call():
            yield from _call_fixes(node)
        case ast.Attribute(attr="T", ctx=ast.Load()):
            yield "no conjugate", f"{text(node.value)}.conj().T"
        case ast.Compare(left=left, ops=ops, comparators=others):
            for k, sign in enumerate(ops):
                if other := OTHER_STRICTNESS.get(type(sign)):
                    changed = ast.Compare(
                        left, [*ops[:k], other(), *ops[k + 1 :]], others
                    )
                    yield "> for >=", ast.unparse(changed)
        case ast.Subscript(value=ast.Call() as call) if ast.unparse(node).endswith(
            "[::-1]"
        ):
            name, words = _name_and_arguments(call)
            if name == "argsort" and words:
                yield "unstable sort", f"{NP}.argsort(-({words[0]}), kind='stable')"
        case ast.Subscript(slice=ast.Slice(upper=ast.expr() as upper) as part):
            longer = ast.Slice(part.lower, _parsed(f"{text(upper)} + 1"), part.step)
            yield "end of a range", f"{text(node.value)}[{ast.unparse(longer)}]"
        case ast.Subscript(slice=ast.Name() as index, ctx=ast.Load()):
            yield "index base", f"{text(node.value)}[{index.id} - 1]"
        case ast.BinOp(left=left, op=ast.FloorDiv(), right=right):
            yield "integer division", _halves_away(f"{text(left)} / {text(right)}")
        case ast.BinOp(left=left, op=op, right=right):
            a, b = text(left), text(right)
            constant = isinstance(left, ast.Constant) or isinstance(right, ast.Constant)
            if isinstance(op, ast.Mod):
                yield "rem as %", f"{NP}.fmod({a}, {b})"
            elif isinstance(op, ast.Pow):
                yield "* for @", f"{NP}.linalg.matrix_power({a}, {b})"
                yield "complex as NaN", f"{NP}.emath.power({a}, {b})"
            elif isinstance(op, ast.MatMult):
                yield "no conjugate", f"{a}.conj() @ {b}"
            elif not constant:
                if isinstance(op, ast.Mult):
                    yield "* for @", f"{a} @ {b}"
                flat = ast.BinOp(
                    _parsed(f"{a}.squeeze()"), op, _parsed(f"{b}.squeeze()")
                )
                yield "column minus 1-D", ast.unparse(flat)


def _halves_away(value: str) -> str:
    return f"{NP}.trunc(({value}) + {NP}.copysign(0.5, {value}))"


def _name_and_arguments(node: ast.Call) -> tuple[str, list[str]]:
    """For a method, the object is the first argument."""
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    words = [ast.unparse(each) for each in node.args]
    if (
        isinstance(node.func, ast.Attribute)
        and ast.unparse(node.func.value).rpartition(".")[2] not in MODULES
    ):
        words.insert(0, ast.unparse(node.func.value))
    return name, words


def _call_fixes(node: ast.Call) -> Iterator[tuple[str, str]]:
    name, words = _name_and_arguments(node)
    whole, keywords = ast.unparse(node), [ast.unparse(each) for each in node.keywords]
    if any(isinstance(each, ast.Starred) for each in node.args):
        return

    for mistake, names, keyword, value in KEYWORDS:
        if name in names and keyword not in (each.arg for each in node.keywords):
            more = copy.copy(node)
            more.keywords = [*node.keywords, ast.keyword(keyword, ast.Constant(value))]
            yield mistake, ast.unparse(more)
    for mistake, table in COUNTERPARTS.items():
        if name in table:
            yield mistake, f"{NP}.{table[name]}({', '.join(words + keywords)})"
    if name in ("round", "around", "rint") and len(words) == 1 and not keywords:
        rounded = _halves_away(words[0])
        is_builtin = isinstance(node.func, ast.Name)  # which gives an int
        yield "halves round to even", f"int({rounded})" if is_builtin else rounded
    if name in ("convolve", "fftconvolve") and len(words) >= 2 and "'same'" in whole:
        a, b = words[:2]
        yield "centre of conv", f"{NP}.convolve({a}, {b})[len({b}) // 2:][:len({a})]"
    if name == "interp" and len(words) == 3 and not keywords:
        fixed = f"{NP}.interp({', '.join(words)}, left={NP}.nan, right={NP}.nan)"
        yield "interp1 outside its table", fixed
    if name == "histogram" and len(words + keywords) == 2:
        edges = [*words, *(ast.unparse(each.value) for each in node.keywords)][1]
        beyond = f"{NP}.nextafter(({edges})[-1], {NP}.inf)"
        bins = f"{NP}.histogram({words[0]}, {NP}.append({edges}, {beyond}))"
        yield "last bin of histc", bins
        yield "last bin of histc", f"({bins}[0][:-1], {edges})"
    if name == "eig":
        yield "eigenvector order or sign", f"{NP}.linalg.eigh({', '.join(words)})"
    if name == "cholesky":
        yield "lower chol", f"{whole}.conj().T"
    if name == "transpose":
        yield "no conjugate", f"{whole}.conj()"
    if name in ("dot", "inner", "outer") and len(words) == 2:
        words[name == "outer"] = f"{NP}.conj({words[name == 'outer']})"
        yield "no conjugate", f"{NP}.{name}({', '.join(words)})"
    if name in NEW_ARRAYS:
        yield "integer array", f"{whole}.astype(float)"
    if name in ("range", "arange") and 1 <= len(words) <= 3:
        step = words[2] if len(words) == 3 else "1"
        further = (
            ("-1" if step[0] == "-" else "1")
            if name == "range"
            else f"({step}) * 1e-09"
        )
        words[len(words) > 1] = f"({words[len(words) > 1]}) + {further}"
        yield (
            "end of a range",
            f"{ast.unparse(node.func)}({', '.join(words + keywords)})",
        )


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _span(node: Any) -> tuple[int, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def find_rewrites(code: Iterable[tuple[Path, ast.AST]]) -> list[Rewrite]:
    """Every fix that could be tried in these pieces of code, each with its file."""
    found: dict[Rewrite, None] = {}
    for file, root in code:
        for node in ast.walk(root):
            for number, (mistake, new) in enumerate(_fixes(node)):
                old, shown = (
                    ast.unparse(node),
                    ast.unparse(_parsed(new)).replace(NP, "np"),
                )
                found[Rewrite(mistake, file, _span(node), number, old, shown)] = None
    return list(found)


def rewritten(
    texts: Mapping[Path, str], rewrites: Collection[Rewrite]
) -> dict[Path, str]:
    """The files that change."""

    class Rewriter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            own = [
                r
                for r in rewrites
                if r.file == file
                and isinstance(node, ast.expr)
                and r.span == _span(node)
            ]
            node = self.generic_visit(node)
            for rewrite in own:
                # An earlier fix may have changed the expression, and so the numbers.
                fixes = dict(enumerate(_fixes(node)))
                same = {
                    k: new
                    for k, (name, new) in fixes.items()
                    if name == rewrite.mistake
                }
                if same:
                    node = _parsed(
                        same.get(rewrite.number) or next(iter(same.values()))
                    )
            return node

    edits = {}
    for file in {rewrite.file for rewrite in rewrites}:
        text = ast.unparse(Rewriter().visit(ast.parse(texts[file])))
        edits[file] = text.replace(NP, "__import__('numpy')")
    return edits
