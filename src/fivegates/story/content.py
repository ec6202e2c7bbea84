"""What any story holds: variables, scripts, quests, people, and the party's members."""

from __future__ import annotations

import keyword
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Record, Signed, Word, dangling
from fivegates.kernel.game import Game
from fivegates.rules.effects.expressions import Term
from fivegates.rules.effects.records import Source
from fivegates.rules.items import Item, Items
from fivegates.rules.levels import Hero, HeroClass, Levels
from fivegates.story.compiled import CompiledStory
from fivegates.story.step import DONE, FAILED, LEADER, Part, Script, Speech, Step

RESERVED = (
    "self", "target", "other", "blow", "status", "gained", "has", "quest", "party", "map", "on",
    "facing", "true", "false", "min", "max", "abs", LEADER,
)  # fmt: skip


class Member(Hero, frozen=True, kw_only=True):
    """A hero to start as, or a companion."""

    name: Name
    items: tuple[str, ...] = ()
    """Gear among them is put on."""
    techniques: tuple[Id, ...] = ()
    """On a journey, the skills that the step `techniques` may offer a hero."""
    needs: str = ""
    """On a journey, the deed after which the start screen offers a hero."""
    lends: Source | None = None
    """What a companion gives the leader, who faces all but party battles alone."""


class Person(Record, frozen=True):
    name: Name
    look: str = ""
    portrait: str = ""
    """The look shown beside their speech, if it is not their own."""


class Quest(Record, frozen=True):
    name: Name
    stages: Annotated[dict[Id, Speech], Meta(min_length=1)]
    """What the journal says at each stage. `done` and `failed` close it, and need no text."""
    score: Count = 100
    """The points for having it done at the end."""

    @property
    def all_stages(self) -> list[str]:
        return list(dict.fromkeys([*self.stages, DONE, FAILED]))


class Story(Record, frozen=True, kw_only=True, dict=True):
    """A game's content extends it with where its scripts are run from, and with more verbs."""

    verbs: ClassVar[tuple[type[Step], ...]]
    largest_party: ClassVar = 4
    if TYPE_CHECKING:

        @property
        def items(self) -> Items: ...

        @property
        def relics(self) -> Mapping[str, Item]: ...

    classes: dict[Id, HeroClass]
    """Figures by level, under the id that a hero's or a companion's `kind` names."""
    levels: Levels
    """The experience that each level costs, and the highest level."""
    heroes: Annotated[dict[Id, Member], Meta(min_length=1)]
    """Those who can lead the party."""
    companions: dict[Id, Member] = field(default_factory=dict)
    """Those who can `join`, at the leader's level."""
    vars: dict[Word, bool | Signed] = field(default_factory=dict)
    """What the story remembers, with the values at the start: true or false, or whole numbers."""
    scripts: dict[Id, Script] = field(default_factory=dict)
    """Lists of steps, by the id that `script`, `go` and `run` name."""
    quests: dict[Id, Quest] = field(default_factory=dict)
    """What the journal can hold."""
    people: dict[Id, Person] = field(default_factory=dict)
    """Speakers, by the id that `who` names. A member of the party needs no entry."""

    def member(self, key: str) -> Member:
        return self.heroes.get(key) or self.companions[key]

    def carried(self, key: str) -> Item:
        """An item or a relic."""
        return self.items.by_id.get(key) or self.relics[key]

    def book(self, game: Game) -> CompiledStory:
        if "_book" not in (kept := self.__dict__):
            kept["_book"] = CompiledStory(self, game)
        book: CompiledStory = kept["_book"]
        return book

    def parts(self) -> Iterator[Part]:
        """All in it that is compiled or looked up, by content path."""
        for key, steps in self.scripts.items():
            yield Part(f"scripts.{key}", "steps", steps)
        for key, quest in self.quests.items():
            for stage, words in quest.stages.items():
                yield Part(f"quests.{key}.stages.{stage}", "words", words)
        for key, person in self.people.items():
            if person.portrait:
                yield Part(f"people.{key}.portrait", "look", person.portrait)

    def ids(self, game: Game) -> dict[str, Collection[str]]:
        """By the kind of a `Part`, what it may name."""
        return {
            "script": self.scripts,
            "quest": self.quests,
            "item": {**self.items.by_id, **self.relics},
            "companion": self.companions,
            "member": {**self.heroes, **self.companions},
            "speaker": dict.fromkeys([LEADER, *self.people, *self.heroes, *self.companions]),
            "look": game.theme.looks,
            "card": game.theme.cards,
        }

    def term(self, name: str, ids: dict[str, Any]) -> tuple[Term, list[str]] | None:
        """The meaning of a name that only this kind of story has, and the facts that it reads."""
        return None

    def part_faults(self, part: Part, step: Step | None) -> Iterator[Fault] | None:
        """For a kind of `Part` that only this kind of story has."""
        return None

    def faults(self) -> Iterator[Fault]:
        for name in self.vars:
            if name in RESERVED or keyword.iskeyword(name):
                yield Fault(f"vars.{name}", "has a meaning of its own in expressions. Rename it")
        for group in ("heroes", "companions"):
            for key, member in getattr(self, group).items():
                yield from dangling(f"{group}.{key}.kind", member.kind, self.classes, "class")
                for index, item in enumerate(member.items):
                    path = f"{group}.{key}.items.{index}"
                    yield from dangling(path, item, self.items.by_id, "item")
        for key, hero in self.heroes.items():
            if hero.lends:
                yield Fault(f"heroes.{key}.lends", "is never read: only a companion lends")
            if key in self.companions:
                yield Fault(f"companions.{key}", "a hero has this id too")

    def faults_in(self, game: Game) -> Iterator[Fault]:
        return iter(self.book(game).faults)

    def sounds(self, game: Game) -> list[Part]:
        """The effects and tunes that it names, which only the art can vouch for."""
        return self.book(game).sounds
