"""Numbers and conditions written in Python's syntax, compiled to closures.

The text is parsed and never run: each allowed kind of node has its own few lines here, and a
name is whatever the caller says that it is. So a pack can reach nothing but what it is handed.
"""

import ast
import operator
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from fivegates.kernel.content import LARGEST

LONGEST = 240
MOST_PARTS = 120
WIDEST = 10**15
"""Products stop here, so that no number grows past what is quick to work with."""

Reader = Callable[[Any], int]


class BadExpression(Exception):
    """Its text says what is wrong, for a designer."""


class Term(NamedTuple):
    read: Reader
    kind: type
    """`int` or `bool`."""


Names = Callable[[str], Term]
"""Gives a dotted name its meaning, or raises `BadExpression`."""


class Expression(NamedTuple):
    read: Reader
    text: str
    names: frozenset[str]

    @property
    def constant(self) -> int | None:
        return None if self.names else self.read(None)


_KINDS = {int: "a number", bool: "true or false"}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda left, right: max(min(left * right, WIDEST), -WIDEST),
    ast.FloorDiv: lambda left, right: left // right if right else 0,
    ast.Mod: lambda left, right: left % right if right else 0,
}
_COMPARISONS: dict[type, Callable[[int, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ALLOWED = "whole numbers, names, + - * // %, comparisons, and, or, not, if-else, min, max and abs"


def compiled(written: object, kind: type, names: Names) -> Expression:
    """`written` is a value from content: a number, true or false, or text to parse."""
    if not isinstance(written, str | int):
        raise BadExpression(f"must be {_KINDS[kind]}, or an expression in quotes")
    text = " ".join(str(written).split())
    compiler = _Compiler(names)
    return Expression(compiler.typed(_parsed(text), kind), text, frozenset(compiler.used))


def _parsed(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise BadExpression(f"is too long: the limit is {LONGEST} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadExpression(f"{text!r} is no expression. It may hold {_ALLOWED}") from None
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > MOST_PARTS:
        raise BadExpression(f"has too many parts: the limit is {MOST_PARTS}")
    return tree


class _Compiler:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.used: set[str] = set()

    def typed(self, node: ast.expr, kind: type) -> Reader:
        term = self.term(node)
        if term.kind is not kind:
            hint = "compare it, as in `x > 0`" if kind is bool else "write `1 if x else 0`"
            raise BadExpression(
                f"`{ast.unparse(node)}` is {_KINDS[term.kind]} where {_KINDS[kind]} is due: {hint}"
            )
        return term.read

    def term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int(value)):
                if value > LARGEST:
                    raise BadExpression(f"a number is out of range: the limit is {LARGEST}")
                return Term(lambda _: value, type(value))
            case ast.Name(id="true" | "false" as word):
                return Term(lambda _: word == "true", bool)
            case ast.Name() | ast.Attribute():
                self.used.add(name := _dotted(node))
                return self.names(name)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                holds = self.typed(operand, bool)
                return Term(lambda it: not holds(it), bool)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                number, sign = self.typed(operand, int), -1 if isinstance(op, ast.USub) else 1
                return Term(lambda it: sign * number(it), int)
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                work = _ARITHMETIC[type(op)]
                left, right = self.typed(node.left, int), self.typed(node.right, int)
                return Term(lambda it: work(left(it), right(it)), int)
            case ast.BinOp(op=ast.Div()):
                raise BadExpression("`/` is not allowed: `//` divides, rounding down")
            case ast.BoolOp(op=op, values=values):
                join = all if isinstance(op, ast.And) else any
                parts = [self.typed(each, bool) for each in values]
                return Term(lambda it: join(part(it) for part in parts), bool)
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                return self._comparison(node)
            case ast.IfExp():
                test, (then, kind) = self.typed(node.test, bool), self.term(node.body)
                otherwise = self.typed(node.orelse, kind)
                return Term(lambda it: then(it) if test(it) else otherwise(it), kind)
            case ast.Call(func=ast.Name(id="abs"), args=[only], keywords=[]):
                signed = self.typed(only, int)
                return Term(lambda it: abs(signed(it)), int)
            case ast.Call(func=ast.Name(id="min" | "max" as word), args=[_, _, *_], keywords=[]):
                pick = min if word == "min" else max
                numbers = [self.typed(each, int) for each in node.args]
                return Term(lambda it: pick([number(it) for number in numbers]), int)
        raise _not_allowed(node)

    def _comparison(self, node: ast.Compare) -> Term:
        equality = all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops)
        left, kind = self.term(node.left) if equality else Term(self.typed(node.left, int), int)
        sides = [left, *(self.typed(each, kind) for each in node.comparators)]
        tests = [
            (_COMPARISONS[type(op)], sides[at], sides[at + 1]) for at, op in enumerate(node.ops)
        ]
        if len(tests) == 1:
            test: Callable[[int, int], bool] = _COMPARISONS[type(node.ops[0])]
            right = sides[1]
            return Term(lambda it: test(left(it), right(it)), bool)
        return Term(lambda it: all(holds(a(it), b(it)) for holds, a, b in tests), bool)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    if isinstance(node, ast.Name):
        return node.id
    raise _not_allowed(node)


def _not_allowed(node: ast.expr) -> BadExpression:
    return BadExpression(f"`{ast.unparse(node)[:60]}` is not allowed. Use only {_ALLOWED}")
