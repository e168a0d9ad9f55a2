"""The fix for each mistake, as a change to the port's source that can be tried."""

import ast
import copy
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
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
KEYWORDS = (
    ("reshape order", {"reshape", "ravel", "flatten", "unravel_index"}, "order", "F"),
    ("n for n - 1", {"std", "var", "nanstd", "nanvar"}, "ddof", 1),
    ("cov by rows", {"cov", "corrcoef"}, "rowvar", False),
    ("matrix norm", {"norm"}, "ord", 2),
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
MODULES = {"np", "numpy", "math", "sp", "scipy", "linalg", "la"}


class Rewrite(NamedTuple):
    mistake: str
    file: Path  # within the port's folder
    span: tuple[int, ...]  # its first line and column, then its last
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
        case ast.Subscript(slice=ast.Slice(upper=ast.expr() as upper) as part):
            longer = ast.Slice(part.lower, _parsed(f"{text(upper)} + 1"), part.step)
            yield "end of a range", f"{text(node.value)}[{ast.unparse(longer)}]"
        case ast.Subscript(slice=ast.Name() as index, ctx=ast.Load()):
            yield "index base", f"{text(node.value)}[{index.id} - 1]"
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


def _call_fixes(node: ast.Call) -> Iterator[tuple[str, str]]:
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    whole, words = ast.unparse(node), [ast.unparse(each) for each in node.args]
    keywords = [ast.unparse(each) for each in node.keywords]
    if (
        isinstance(node.func, ast.Attribute)
        and ast.unparse(node.func.value).rpartition(".")[2] not in MODULES
    ):
        words.insert(0, ast.unparse(node.func.value))  # a method

    for mistake, names, keyword, value in KEYWORDS:
        if name in names and keyword not in (each.arg for each in node.keywords):
            more = copy.copy(node)
            more.keywords = [*node.keywords, ast.keyword(keyword, ast.Constant(value))]
            yield mistake, ast.unparse(more)
    for mistake, table in COUNTERPARTS.items():
        if name in table:
            yield mistake, f"{NP}.{table[name]}({', '.join(words + keywords)})"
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


def find_rewrites(
    texts: Mapping[Path, str], entry: Path, start: str | int
) -> list[Rewrite]:
    """In the code that is reached from a function's name or line, or from the top."""
    trees = {}
    for file, text in texts.items():
        with suppress(SyntaxError, ValueError):
            trees[file] = ast.parse(text)
    kinds = (ast.FunctionDef, ast.ClassDef, ast.Lambda)
    defined = [
        (f, n)
        for f, tree in trees.items()
        for n in ast.walk(tree)
        if isinstance(n, kinds)
    ]
    reached: list[tuple[Path, ast.AST]] = [
        (file, node)
        for file, node in defined
        if start == getattr(node, "name", None)
        or (
            file == entry
            and start
            == min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
        )
    ]
    if not start and entry in trees:
        reached.append((entry, trees[entry]))
    found: dict[Rewrite, None] = {}
    for file, root in reached:
        nodes = list(ast.walk(root))
        names = {
            getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes
        }
        reached += [
            (f, n)
            for f, n in defined
            if getattr(n, "name", "") in names and (f, n) not in reached
        ]
        for node in nodes:
            for mistake, new in _fixes(node):
                shown = ast.unparse(_parsed(new)).replace(NP, "np")
                found[Rewrite(mistake, file, _span(node), ast.unparse(node), shown)] = (
                    None
                )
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
                if new := dict(_fixes(node)).get(rewrite.mistake):
                    node = _parsed(new)
            return node

    edits = {}
    for file in {rewrite.file for rewrite in rewrites}:
        text = ast.unparse(Rewriter().visit(ast.parse(texts[file])))
        edits[file] = text.replace(NP, "__import__('numpy')")
    return edits
