"""The names that an expression may use, and where each has a meaning."""

from __future__ import annotations

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from fivegates.kernel.errors import suggestion
from fivegates.rules.actor import Actor, gold_of, standing
from fivegates.rules.effects.expressions import BadExpression, Term

if TYPE_CHECKING:
    from fivegates.rules.effects.triggers import StepContext

FIGURES = ("attack", "defence", "dodge")


def _stat(name: str) -> Callable[[StepContext, Actor], int]:
    return lambda context, actor: actor.stats.get(name, 0)


def _figure(name: str) -> Callable[[StepContext, Actor], int]:
    return lambda context, actor: context.stat_of(actor, name)


OF_A_FIGHTER: dict[str, Callable[[StepContext, Actor], int]] = {
    "level": lambda context, actor: actor.level,
    "life": lambda context, actor: actor.hp,
    "max_life": lambda context, actor: actor.max_hp,
    "gold": lambda context, actor: gold_of(context.run, actor),
    "strength": lambda context, actor: (
        actor.stats.get("strength", 0) + actor.stats.get("damage", 0)
    ),
    **{name: _stat(name) for name in ("mana", "max_mana", "dexterity", "agility")},
    **{name: _figure(name) for name in FIGURES},
    "allies": lambda context, actor: sum(
        it is not actor for it in standing(context.fight.allies(context.run, actor))
    ),
    "foes": lambda context, actor: len(standing(context.fight.opponents(context.run, actor))),
}
_FIGHTERS: dict[str, Callable[[StepContext], Actor]] = {
    "self": attrgetter("owner"),
    "other": lambda context: context.other or context.owner,
    "target": attrgetter("target"),
}


class Vocabulary(NamedTuple):
    """The ids that a game's content defines."""

    statuses: Collection[str]
    elements: Collection[str]
    tags: Collection[str]
    enemies: Collection[str]


class Scope(NamedTuple):
    """What is at hand where a step or an expression stands."""

    vocabulary: Vocabulary
    place: str
    """A trigger, `do`, `if`, `changes`, `script` or `reward`."""
    status: bool = False
    blow: bool = False
    other: bool = False
    beyond: Callable[[str], Term] | None = None
    """Gives their meaning to the names that are not about fighters, in a story."""

    def term(self, name: str) -> Term:
        match name.split("."):
            case ["other", *_] if not self.other:
                raise BadExpression(f"`{name}` has no meaning: {self.lacks('other fighter')}")
            case ["blow", *_] if not self.blow:
                raise BadExpression(f"`{name}` has no meaning: {self.lacks('blow')}")
            case ["status", *_] if not self.status:
                raise BadExpression(f"`{name}` has a meaning only in a status")
            case [role, figure] if role in _FIGHTERS and figure in OF_A_FIGHTER:
                if figure in FIGURES and self.place == "changes":
                    raise BadExpression(f"`{name}` is itself made of changes, so none can read it")
                who, read = _FIGHTERS[role], OF_A_FIGHTER[figure]
                return Term(lambda it: read(it, who(it)), int)
            case [role, "has", word] if role in _FIGHTERS:
                who, status = _FIGHTERS[role], known_id(word, self.vocabulary.statuses, "status")
                return Term(lambda it: any(each.id == status for each in who(it).statuses), bool)
            case [role, "stacks", word] if role in _FIGHTERS:
                who, status = _FIGHTERS[role], known_id(word, self.vocabulary.statuses, "status")
                return Term(lambda it: who(it).status_amount(status), int)
            case [role, "tag", word] if role in _FIGHTERS:
                who, tag = _FIGHTERS[role], known_id(word, self.vocabulary.tags, "tag")
                return Term(lambda it: tag in it.profile(who(it)).tags, bool)
            case ["self", "rank"]:
                return Term(lambda it: it.owner.learned.get(it.effect.id, 1), int)
            case ["blow", "amount"]:
                return Term(lambda it: it.blow.amount if it.blow else 0, int)
            case ["blow", "element", word]:
                element = known_id(word, self.vocabulary.elements, "element")
                return Term(lambda it: bool(it.blow) and it.blow.element == element, bool)
            case ["status", "amount" | "turns"]:
                return Term(attrgetter(name), int)
            case ["gained", word] if self.place == "status_gained":
                gained = known_id(word, self.vocabulary.statuses, "status")
                return Term(lambda it: it.gained == gained, bool)
            case [first, *_] if self.beyond and first not in _FIGHTERS:
                return self.beyond(name)
        raise BadExpression(f"unknown name `{name}`. {suggestion(name, self._names())}")

    def lacks(self, what: str) -> str:
        if self.place == "do" and what == "blow":
            return "there is no blow before the first `strike` or `attack`"
        return f"there is no {what} under `{self.place}`"

    def _names(self) -> list[str]:
        roles = ["self", "target", *["other"] * self.other]
        names = [f"{role}.{figure}" for role in roles for figure in OF_A_FIGHTER]
        return names + ["blow.amount"] * self.blow + ["status.amount", "status.turns"] * self.status


def known_id(word: str, ids: Collection[str], what: str) -> str:
    """An id may hold `-`, which a name cannot: it is written `_` there."""
    if word in ids:
        return word
    spelled = {key.replace("-", "_"): key for key in ids}
    if word not in spelled:
        raise BadExpression(f"there is no {what} {word!r}. {suggestion(word, spelled)}")
    return spelled[word]
