"""Expressions in words: `self.life * 2 <= self.max_life` is told as being at 50% life or less."""

import ast
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from fivegates.kernel.text import Text
from fivegates.rules.effects.tables import Effects

_COMPARED: dict[type, str] = {
    ast.Eq: "equal",
    ast.NotEq: "unequal",
    ast.Lt: "less",
    ast.LtE: "at_most",
    ast.Gt: "more",
    ast.GtE: "at_least",
}
_WORKED: dict[type, str] = {
    ast.Add: "plus",
    ast.Sub: "minus",
    ast.Mult: "times",
    ast.FloorDiv: "divided",
    ast.Mod: "remainder",
}


@lru_cache(maxsize=1024)
def parsed(written: str) -> ast.expr:
    """Of an expression that has been compiled, and so is known to be sound."""
    return ast.parse(written, mode="eval").body


def listed(text: Text, parts: Iterable[str], joiner: str = "and") -> str:
    """As in `Bleed, Burn and Chill`."""
    *first, last = parts
    return text(f"phrase.{joiner}", first=", ".join(first), last=last) if first else last


class Phrases(NamedTuple):
    text: Text
    tables: Effects
    roles: Mapping[str, str]
    """For `self`, `other` and `target`, the key of the lines that say who that is."""

    def proviso(self, node: ast.expr, step: str) -> str:
        """A step that is taken only while a condition holds."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self.text("effect.unless", condition=self.condition(node.operand), step=step)
        return self.text("effect.if", condition=self.condition(node), step=step)

    def condition(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(op=op, values=values):
                return self._joined(values, "and" if isinstance(op, ast.And) else "or")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                if (held := _parts(operand))[1:2] == ["has"]:
                    return self._about("lacks", held[0], what=self._status(held[2]))
                return self.text("phrase.not", condition=self._inner(operand))
            case ast.Compare(left=left, ops=ops, comparators=rights):
                sides = zip([left, *rights], ops, rights, strict=False)
                return listed(
                    self.text, (self._compared(a, _COMPARED[type(op)], b) for a, op, b in sides)
                )
        match _parts(node):
            case [role, "has", word] if role in self.roles:
                return self._about("has", role, what=self._status(word))
            case [role, "tag", word] if role in self.roles:
                return self._about("tag", role, what=word.replace("_", " "))
            case ["gained", word]:
                return self.text("phrase.gained", what=self._status(word))
            case ["blow", "element", word]:
                return self.text("phrase.element", what=_named(self.tables.elements, word))
        return self.amount(node)

    def amount(self, node: ast.expr) -> str:
        text = self.text
        if share := _share(node):
            return text("phrase.share", percent=share[1], what=self._name(share[0]))
        match node:
            case ast.BinOp(left=left, op=op, right=right):
                sums = isinstance(op, ast.Add | ast.Sub)
                first = self.amount(left) if sums else self._inner(left)
                return text(f"phrase.{_WORKED[type(op)]}", first=first, last=self._inner(right))
            case ast.UnaryOp(op=op, operand=operand):
                return "-" * isinstance(op, ast.USub) + self._inner(operand)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                first = self.proviso(test, self.amount(body))
                return text("effect.otherwise", first=first, last=self.amount(otherwise))
            case ast.Call(func=ast.Name(id=word), args=args):
                return text(f"phrase.{word}", what=listed(text, map(self._inner, args)))
        return self._name(_parts(node)) if _parts(node) else ast.unparse(node)

    def _inner(self, node: ast.expr) -> str:
        """A part of a longer expression, in brackets where it has parts of its own."""
        whole = isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp) and not _share(node)
        return f"({self.condition(node)})" if whole else self.condition(node)

    def _joined(self, nodes: list[ast.expr], joiner: str) -> str:
        # That a fighter must still stand goes without saying.
        told = [it for it in nodes if joiner == "or" or ast.unparse(it) != "self.life > 0"] or nodes
        names = [_parts(it) for it in told]
        words = (self._status(it[-1]) for it in names)
        if all(it[1:2] == ["has"] and it[0] == names[0][0] for it in names):
            return self._about("has", names[0][0], what=listed(self.text, words, joiner))
        if all(it[:1] == ["gained"] for it in names):
            return self.text("phrase.gained", what=listed(self.text, words, joiner))
        return listed(self.text, map(self._inner, told), joiner)

    def _compared(self, left: ast.expr, how: str, right: ast.expr) -> str:
        (name, times), (whole, by) = _multiple(left), _multiple(right)
        if name[1:] == ["life"] and whole == [name[0], "max_life"] and times > 0:
            return self._about(f"life_{how}", name[0], percent=by * 100 // times)
        if ast.unparse(left) == "blow.amount" and how == "more" and _number(right) == 0:
            return self.text("phrase.hurts")
        return self.text(f"phrase.{how}", first=self.amount(left), last=self.amount(right))

    def _about(self, line: str, role: str, **values: str | int) -> str:
        return self.text(f"phrase.{line}", who=self.text(f"who.{self.roles[role]}"), **values)

    def _name(self, parts: list[str]) -> str:
        role, *rest = parts
        if role not in self.roles:
            line = f"name.{'_'.join(parts)}"
            return self.text(line) if line in self.text.templates else parts[-1].replace("_", " ")
        what = self._status(rest[1]) if rest[1:] else self.text(f"name.{rest[0]}")
        return self.text(f"whose.{self.roles[role]}", what=what)

    def _status(self, word: str) -> str:
        return _named(self.tables.statuses, word)


def _named(table: Mapping[str, object], word: str) -> str:
    """An id's `-` is written `_` in an expression."""
    record = table.get(word) or next(table[it] for it in table if it.replace("-", "_") == word)
    return str(getattr(record, "name", word))


def _parts(node: ast.expr) -> list[str]:
    """Of a dotted name; none for anything else."""
    return ast.unparse(node).split(".") if isinstance(node, ast.Attribute | ast.Name) else []


def _number(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int) else None


def _multiple(node: ast.expr) -> tuple[list[str], int]:
    """The name and the factor of `name` or `name * 3`."""
    match node:
        case ast.BinOp(left=left, op=ast.Mult(), right=ast.Constant(value=int(factor))):
            return _parts(left), factor
    return _parts(node), 1


def _share(node: ast.expr) -> tuple[list[str], int] | None:
    """The name and the percent of `name // 4` or `(name * 30 + 99) // 100`, however it rounds."""
    match node:
        case ast.BinOp(left=top, op=ast.FloorDiv(), right=ast.Constant(value=int(divisor))):
            match top:
                case ast.BinOp(left=left, op=ast.Add(), right=ast.Constant(value=int(spare))):
                    top = left if spare < divisor else top
            name, factor = _multiple(top)
            if name and 0 < divisor <= factor * 100:
                return name, (factor * 200 + divisor) // (2 * divisor)
    return None
