"""Add spots to Python code, as statements in its syntax tree."""

import ast
from collections.abc import Collection, Iterator, Sequence

from ..source_files import python_names
from .spots import MOST_VARIABLES, Kind, SpotList, labels_in, variable_of

COMPOUND = (ast.For, ast.While, ast.If, ast.With, ast.Try, ast.Match)
LIBRARIES = {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly"}
PLOTTING = {"plt", "pyplot", "plot", "hist", "get_ipython", "subplots", "savefig"}

type Notes = list[tuple[int, str]]  # the number of each spot, and its target


class PythonSpots:
    """Edits one file."""

    def __init__(self, spots: SpotList) -> None:
        self.spots, self.plotting = spots, set(PLOTTING)

    def with_spots(self, tree: ast.Module) -> ast.Module:
        """The same tree, changed."""
        tree.body = self._body(tree.body, is_top=True)
        return ast.fix_missing_locations(tree)

    def _body(self, body: Sequence[ast.stmt], is_top: bool) -> list[ast.stmt]:
        return [new for node in body for new in self._statement(node, is_top)]

    def _statement(self, node: ast.stmt, is_top: bool) -> list[ast.stmt]:
        is_aside, notes = False, list[tuple[int, str]]()
        self.spots.is_aside = False
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return [node]
        if isinstance(node, ast.FunctionDef):
            notes = self._function(node)
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    self._function(method)
        elif isinstance(node, COMPOUND):
            notes = self._compound(node, is_top)
        else:
            is_aside, notes = self._simple(node)

        new = [node, *_code("\n".join(_note(*each) for each in notes), node)]
        if not (is_top or is_aside):
            return new
        failed = "\n".join(_note(*each, has_failed=True) for each in notes)
        handler = _code(f"_grader.failed(_grader_error, {is_aside})\n{failed}", node)
        caught = ast.ExceptHandler(ast.Name("Exception"), "_grader_error", handler)
        return [ast.copy_location(ast.Try(new, [caught]), node)]

    def _simple(self, node: ast.stmt) -> tuple[bool, Notes]:
        """Whether the statement is aside from the script's work, and its notes."""
        targets = [ast.unparse(target) for target in _targets(node)]
        value = getattr(node, "value", None)
        reads = python_names(
            value if isinstance(node, ast.Assign | ast.AnnAssign) and value else node
        )
        assigns = [target for target in targets if target.isidentifier()]
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", "") or "", *(a.name for a in node.names)]
            reads = [word for module in modules for word in module.split(".")]
            if LIBRARIES & set(reads):
                self.plotting.update(
                    a.asname or a.name.split(".")[0] for a in node.names
                )
        plots = any(
            name in self.plotting and name not in self.spots.file.content.assigned
            for name in reads
        )
        is_aside = self.spots.begin_statement(reads, assigns, plots)
        self._expressions(node)

        notes, line = [], node.lineno
        is_listing = isinstance(value, ast.List)
        for target in _targets(node):
            text = ast.unparse(target)
            is_element = isinstance(target, ast.Subscript) and not text.endswith("']")
            kind: Kind = "element" if is_element else "assignment"
            number = self.spots.add(
                kind, variable_of(text), line, reads, is_listing=is_listing
            )
            notes.append((number, text))
            if is_element and not self.spots.loops:
                whole = _whole(target)
                name = variable_of(whole)
                notes.append(
                    (self.spots.add("after block", name, line, [*reads, name]), whole)
                )
        if (whole := _changed_in_place(node)) and not (self.spots.loops or is_aside):
            name = variable_of(whole)
            notes.append((self.spots.add("after block", name, line, reads), whole))
        return is_aside, notes

    def _expressions(self, node: ast.stmt) -> None:
        """Add a spot for each value that is printed, returned or appended, and for each
        function that is passed."""
        for call in [each for each in ast.walk(node) if isinstance(each, ast.Call)]:
            name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
            if name in ("print", "display"):
                call.args = list(map(self._printed, call.args))
            elif (
                name == "append"
                and len(call.args) == 1
                and (whole := _changed_in_place(node))
            ):
                call.args = [self._seen(call.args[0], "element", variable_of(whole))]
            elif (
                name in self.spots.file.content.assigned
                or self.spots.is_other_exercise(name)
            ):
                call.args = [
                    self._seen(each)
                    if isinstance(each, ast.Lambda | ast.Call | ast.Attribute)
                    else each
                    for each in call.args
                ]
        match node:
            case ast.Expr(
                ast.Call(ast.Name("print" | "display") | ast.Attribute(attr="append"))
            ):
                pass
            case ast.Return(ast.expr() as value) | ast.Expr(value):
                if not (
                    self.spots.is_aside or isinstance(value, ast.Constant | ast.Yield)
                ):
                    node.value = self._seen(value)

    def _printed(self, node: ast.expr) -> ast.expr:
        """An argument of print, with a spot for each value in it."""
        match node:
            case ast.Constant(value=text):
                self.spots.last_text = str(text)
            case ast.JoinedStr(values=parts):
                node.values = list(map(self._printed, parts))
            case ast.FormattedValue(value=value):
                node.value = self._printed(value)
            case ast.BinOp(
                ast.Constant(str(text)), ast.Mod(), ast.Tuple(values) as right
            ):
                right.elts = self._formatted(text, values)
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), value):
                [node.right] = self._formatted(text, [value])
            case ast.BinOp(left, ast.Add(), right) if "'" in ast.unparse(node):
                node.left, node.right = self._printed(left), self._printed(right)
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), values):
                node.args = self._formatted(text, values)
            case ast.Call(
                ast.Name("round" | "str") | ast.Attribute(attr="round"), [value, *_]
            ) if ast.unparse(node).startswith(("round", "str", "np.")):
                node.args[0] = self._printed(value)
            case _:
                return self._seen(
                    node, label=self.spots.take_label() or getattr(node, "attr", "")
                )
        return node

    def _formatted(self, template: str, values: Sequence[ast.expr]) -> list[ast.expr]:
        labels, new = iter(labels_in(template)), []
        for value in values:
            self.spots.last_text = next(labels, "")
            new.append(self._printed(value))
        return new

    def _seen(
        self, node: ast.expr, kind: Kind = "expression", name: str = "", label: str = ""
    ) -> ast.expr:
        if isinstance(node, ast.Starred):
            return node
        reads, is_listing = python_names(node), isinstance(node, ast.List)
        number = self.spots.add(
            kind, name, node.lineno, reads, labels=(label,), is_listing=is_listing
        )
        method = ast.Attribute(ast.Name("_grader"), "seen")
        return ast.copy_location(ast.Call(method, [ast.Constant(number), node]), node)

    def _function(self, node: ast.FunctionDef) -> Notes:
        spots, reads = self.spots, _names_and_loops(node)
        if spots.is_other_exercise(node.name):
            return []
        outer = spots.loops, spots.in_branch
        spots.loops, spots.in_branch = (), False
        names = [each.arg for each in node.args.args if each.arg != "self"]
        notes = [_note(spots.add("parameter", n, node.lineno, ()), n) for n in names]
        declared: list[ast.stmt] = [
            each for each in node.body if isinstance(each, ast.Global | ast.Nonlocal)
        ]
        rest = self._body([each for each in node.body if each not in declared], False)
        node.body = declared + _code("\n".join(["_grader.step()", *notes]), node) + rest
        spots.loops, spots.in_branch = outer
        spots.is_aside = False
        return [(spots.add("function", node.name, node.lineno, reads), node.name)]

    def _compound(self, node: ast.stmt, is_top: bool) -> Notes:
        spots, reads, names = self.spots, python_names(node), _assigned(node)
        outer, loop, start = (spots.loops, spots.in_branch), 0, []
        is_main = isinstance(node, ast.If) and "__name__" in python_names(node.test)
        if isinstance(node, ast.For | ast.While):
            spots.loops += (loop := spots.new_loop(),)
            start.append("_grader.step()")
            if isinstance(node, ast.For):
                values = python_names(node.iter)
                own: Kind = "counter" if "range" in values else "loop variable"
                for name in map(ast.unparse, _targets(node.target)):
                    number = spots.add(own, name, node.lineno, values)
                    start.append(_note(number, name))
        if isinstance(node, ast.If | ast.Match | ast.While) and not is_main:
            spots.in_branch = True
        for owner in (
            node,
            *getattr(node, "handlers", ()),
            *getattr(node, "cases", ()),
        ):
            for part in ("body", "orelse", "finalbody"):
                if body := getattr(owner, part, None):
                    setattr(owner, part, self._body(body, is_top and is_main))
            spots.in_branch = True
        if start:
            node.body[:0] = _code("\n".join(start), node)  # type: ignore[attr-defined]
        spots.loops, spots.in_branch = outer
        spots.is_aside = False
        kind: Kind = "after loop" if loop else "after block"
        return [
            (
                spots.add(kind, variable_of(name), node.lineno, reads, ended_loop=loop),
                name,
            )
            for name in ([] if is_main else names)
        ]


def _note(number: int, target: str, has_failed: bool = False) -> str:
    value = "" if has_failed else f", {target}"
    return (
        f"if {number} in _grader.wanted:\n"
        f" try: {target} = _grader.note({number}{value})\n"
        " except Exception: pass"
    )


def _code(text: str, beside: ast.stmt) -> list[ast.stmt]:
    statements = ast.parse(text).body
    for statement in statements:
        for node in ast.walk(statement):
            ast.copy_location(node, beside)
    return statements


def _names_and_loops(node: ast.AST) -> Collection[str]:
    has_loop = any(isinstance(each, ast.While) for each in ast.walk(node))
    return python_names(node) + (["while"] if has_loop else [])


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement stores in, if it is harmless to read it again."""
    match node:
        case ast.Assign(targets=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _targets(part)
        case ast.AugAssign(target=part) | ast.AnnAssign(target=part, value=ast.expr()):
            yield from _targets(part)
        case ast.Name() | ast.Attribute() | ast.Subscript():
            if not any(isinstance(each, ast.Call) for each in ast.walk(node)):
                yield node


def _whole(target: ast.expr) -> str:
    """The array of an element."""
    is_element = isinstance(target, ast.Subscript) and not ast.unparse(target).endswith(
        "']"
    )
    return _whole(target.value) if is_element else ast.unparse(target)  # type: ignore[attr-defined]


def _changed_in_place(node: ast.stmt) -> str:
    """The list or array that a statement such as `x.append(1)` changes, if any."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(
                    owner, "append" | "extend" | "sort" | "reverse" | "insert" | "pop"
                )
            )
        ):
            return next((ast.unparse(each) for each in _targets(owner)), "")
    return ""


def _assigned(node: ast.stmt) -> list[str]:
    """The variables that a loop or block assigns, but not those of its functions."""
    found, waiting = [], list[ast.AST]([node])
    for each in waiting:
        if isinstance(each, ast.stmt):
            targets = _targets(each.target if isinstance(each, ast.For) else each)
            found += [*map(_whole, targets), _changed_in_place(each)]
        if isinstance(each, ast.NamedExpr):
            found.append(each.target.id)
        if not isinstance(each, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            waiting += ast.iter_child_nodes(each)
    return list(dict.fromkeys(filter(None, found)))[:MOST_VARIABLES]
