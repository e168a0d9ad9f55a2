"""Make Python code report its values, by adding statements to its syntax tree."""

import ast
from collections.abc import Iterator, Sequence

from .sites import MOST_VARIABLES, ROLES, Program, Site

LOOPS = (ast.For, ast.While)


def names_of(node: ast.AST) -> list[str]:
    found = [getattr(n, "id", "") or getattr(n, "attr", "") for n in ast.walk(node)]
    return [name for name in found if name] + ["for"] * any(
        isinstance(n, LOOPS) for n in ast.walk(node)
    )


def mentions(tree: ast.AST) -> dict[str, list[str]]:
    """What each function or class names, lambdas too."""
    found = {}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                found[name] = names_of(node)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                found[name] = names_of(node.value)
    return found


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement stores in. To append is to store in the last element."""
    match node:
        case ast.Assign(targets=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _targets(part)
        case ast.AugAssign(target=part) | ast.AnnAssign(target=part, value=ast.expr()):
            yield part
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=part, attr="append"))):
            yield ast.Subscript(part, ast.Constant(-1))
        case ast.Name() | ast.Attribute() | ast.Subscript():
            yield node


def _statements(node: ast.stmt) -> Iterator[ast.stmt]:
    """Itself and those inside it, but not inside a function."""
    yield node
    if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        for inner in ast.iter_child_nodes(node):
            for each in (
                [inner]
                if isinstance(inner, ast.stmt)
                else getattr(inner, "body", [])
                if isinstance(inner, ast.ExceptHandler)
                else []
            ):
                yield from _statements(each)


class Prober:
    def __init__(self, program: Program, ascent: str, traced: bool) -> None:
        """If not `traced`, it only keeps count of the work."""
        self.program, self.ascent, self.traced = program, ascent, traced
        self.result = 0  # the site of what the function under way returns

    def probed(self, tree: ast.Module) -> ast.Module:
        tree.body = self._body(tree.body, self.traced)
        return ast.fix_missing_locations(tree)

    def _code(self, text: str, beside: ast.stmt) -> list[ast.stmt]:
        statements = ast.parse(text).body
        for node in (n for statement in statements for n in ast.walk(statement)):
            ast.copy_location(node, beside)
        return statements

    def _notes(
        self, targets: Sequence[str], site: Site, beside: ast.stmt
    ) -> list[ast.stmt]:
        statement = self.program.add(site)
        calls = [f"_lab.note({statement})"]
        for target in targets:
            number = self.program.add(site._replace(name=target, statement=statement))
            calls.append(f"_lab.note({number}, lambda: {target})")
        return self._code(f"if not _lab.muted: {'; '.join(calls)}", beside)

    def _body(self, body: Sequence[ast.stmt], traced: bool) -> list[ast.stmt]:
        return [new for node in body for new in self._statement(node, traced)]

    def _statement(self, node: ast.stmt, traced: bool) -> list[ast.stmt]:
        text = ast.unparse(node)
        site = Site("value", text=text)
        match node:
            case ast.FunctionDef():
                return self._function(node, text)
            case ast.ClassDef():
                node.body = self._body(node.body, False)
            case ast.For() | ast.While() | ast.If() | ast.With() | ast.Try():
                return self._compound(node, text, traced)
            case ast.Return(value=ast.expr() as value) | ast.Expr(value=value) if (
                traced
                and not any(_targets(node))
                and not isinstance(value, ast.Constant | ast.Yield)
            ) or (self.traced and isinstance(node, ast.Return)):
                number = (
                    self.result
                    if isinstance(node, ast.Return)
                    else self.program.add(
                        site._replace(name=text if isinstance(value, ast.Name) else "")
                    )
                )
                call = ast.parse(f"_lab.seen({number})", mode="eval").body
                for part in ast.walk(call):
                    ast.copy_location(part, node)
                assert isinstance(call, ast.Call) and value
                call.args.append(value)
                node.value = call
            case _ if traced and (targets := [ast.unparse(t) for t in _targets(node)]):
                return [node, *self._notes(targets, site, node)]
        return [node]

    def _function(self, node: ast.FunctionDef, text: str) -> list[ast.stmt]:
        self.program.consider(node.name, text)
        outer, self.result = self.result, self.program.add(Site("value", node.name))
        generator = any(
            isinstance(n, (ast.Yield, ast.YieldFrom)) for n in ast.walk(node)
        )
        node.body = self._body(node.body, self.traced and not generator)
        self.result = outer
        if not self.traced or generator:
            return [node]
        site, entry = self.program.add(Site("function", node.name)), []
        names = [
            each.arg
            for each in node.args.args + node.args.kwonlyargs
            if each.arg != "self"
        ]
        for k, name in enumerate(names):
            role = ROLES[k] if node.name == self.ascent and k < len(ROLES) else ""
            entry += self._notes([name], Site("value", role=role), node)
        declared = [s for s in node.body if isinstance(s, (ast.Global, ast.Nonlocal))]
        rest = [s for s in node.body if s not in declared]
        node.body = (
            declared
            + self._code(f"_lab.enter({site})", node)
            + self._scope(site, entry + rest, node)
        )
        if (number := self.program.to_try.get(node.name)) is None:
            return [node]
        return [node, *self._code(f"_lab.try_later({number}, {node.name})", node)]

    def _scope(
        self, site: int, body: list[ast.stmt], beside: ast.stmt
    ) -> list[ast.stmt]:
        [scope] = self._code(f"try: pass\nfinally: _lab.leave({site})", beside)
        assert isinstance(scope, ast.Try)
        scope.body = body or scope.body
        return [scope]

    def _compound(
        self,
        node: ast.For | ast.While | ast.If | ast.With | ast.Try,
        text: str,
        traced: bool,
    ) -> list[ast.stmt]:
        names, inner, site = names_of(node), list(_statements(node)), 0
        assigned, new = _assigned(node, inner), list[ast.stmt]([node])
        if not isinstance(node, LOOPS):
            inside = traced and (
                self.program.draws(names)
                or "__name__" in names
                or not isinstance(node, ast.If)
            )
            node.body = self._body(node.body, inside)
        elif traced and self.program.is_traced(
            names, text, any(isinstance(s, LOOPS) for s in inner[1:])
        ):
            site, inside = self.program.add(Site("loop")), True
            cuts = self.program.draws(names) and self.program.solves(names)
            start = self._code(f"if _lab.next_pass({site}, {cuts}): break", node)
            if isinstance(node, ast.For):
                start += self._notes(
                    [ast.unparse(t) for t in _targets(node.target)],
                    Site("value", text="for"),
                    node,
                )
            node.body = start + self._body(node.body, True)
            new = self._scope(site, new, node)
        else:
            node.body, inside = (
                self._code("_lab.spend(1)", node) + self._body(node.body, False),
                False,
            )
        for part in ("orelse", "finalbody"):
            if getattr(node, part, None):
                setattr(
                    node, part, self._body(getattr(node, part), inside and not site)
                )
        if traced:
            new += self._notes(assigned, Site("value", text=text, loop=site), node)
        return new


def _assigned(node: ast.stmt, inner: Sequence[ast.stmt]) -> list[str]:
    """What a loop fills is reported whole, and one fixed element of it as such."""
    counters = {n for s in inner if isinstance(s, ast.For) for n in names_of(s.target)}
    found = []
    for target in (target for statement in inner for target in _targets(statement)):
        if isinstance(node, LOOPS) and isinstance(target, ast.Subscript):
            found.append(ast.unparse(target.value))
            if counters & set(names_of(target.slice)):
                continue
        found.append(ast.unparse(target))
    return list(dict.fromkeys(found))[:MOST_VARIABLES]
