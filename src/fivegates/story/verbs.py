"""The verbs that every story has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Fault, Name, Record
from fivegates.kernel.events import Kind
from fivegates.rules.actor import actors, add_gold
from fivegates.rules.effects.records import Number
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.triggers import chain_of, perform
from fivegates.rules.levels import restore
from fivegates.story import party
from fivegates.story.step import (
    DONE,
    FAILED,
    FIGURES,
    GOLD,
    LONGEST_SPEECH,
    WAIT,
    Acted,
    Part,
    Script,
    Speech,
    Step,
    Test,
)

if TYPE_CHECKING:
    from fivegates.story.runner import Telling

MOST_CHOICES = 12
MOST_HELD = 999
LARGEST_PARTY = 4


class Say(Step, frozen=True, kw_only=True):
    """Shows speech, and waits."""

    waits: ClassVar = True
    kinds: ClassVar = {"say": "words", "who": "speaker"}
    say: Speech
    """It may hold `{leader}`, `{gold}` and variables, and plurals such as `{eggs|egg|eggs}`."""
    who: str = ""
    """A thing, a person, a member, `leader`, or a name with a capital. By default nobody."""


class Tell(Step, frozen=True, kw_only=True):
    """Puts a line in the log, and does not wait."""

    kinds: ClassVar = {"tell": "words"}
    tell: Annotated[str, Meta(min_length=1)]

    def act(self, telling: Telling) -> Acted:
        telling.tell("said", "told", words=telling.words(self.tell))
        return None


class Answer(Record, frozen=True, kw_only=True):
    label: Annotated[str, Meta(min_length=1, max_length=60)]
    """Its line in the menu."""
    do: Script = ()
    """The steps that picking it takes."""
    condition: Test = field(default=True, name="if")
    """Unless this holds, it is hidden or barred."""
    barred: Annotated[str, Meta(max_length=LONGEST_SPEECH)] = ""
    """With this reason it is shown, dimmed, where it would be hidden."""
    once: bool = False
    """Whether it is gone once it has been picked."""
    again: bool = False
    """Whether the question comes again after it."""


class Ask(Step, frozen=True, kw_only=True):
    """Shows speech with choices, and waits. With no choice that can be picked, it is passed."""

    waits: ClassVar = True
    kinds: ClassVar = {"ask": "words", "who": "speaker"}
    ask: Speech
    """As for `say`."""
    who: str = ""
    """As for `say`."""
    choices: Annotated[tuple[Answer, ...], Meta(min_length=1, max_length=MOST_CHOICES)]
    """Each is played as `answer N`, counted from 1 whether hidden or not."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        for index, choice in enumerate(self.choices):
            yield Part(f"choices.{index}.label", "words", choice.label)
            yield Part(f"choices.{index}.barred", "words", choice.barred)
            yield Part(f"choices.{index}.do", "steps", choice.do)
            if choice.condition is not True:
                yield Part(f"choices.{index}.if", "test", choice.condition)

    def faults(self) -> Iterator[Fault]:
        free = (not (it.again or it.once) and it.condition is True for it in self.choices)
        if any(it.again for it in self.choices) and not any(free):
            yield Fault("choices", "needs one with no `again`, `if` or `once`, as the way out")
        for index, choice in enumerate(self.choices):
            if choice.barred and choice.condition is True:
                yield Fault(f"choices.{index}.barred", "is never shown: the choice has no `if`")

    def shown(self, telling: Telling) -> Iterator[tuple[str, Answer, bool]]:
        """Each choice's command, and whether it can be picked."""
        for index, choice in enumerate(self.choices):
            if f"{telling.line.path}.choices.{index}" not in telling.scene.spent:
                is_open = telling.holds(f"choices.{index}.if")
                if is_open or choice.barred:
                    yield f"answer {index + 1}", choice, is_open

    def act(self, telling: Telling) -> Acted:
        return WAIT if self.answers(telling) else None

    def answers(self, telling: Telling) -> list[str]:
        return [command for command, _, is_open in self.shown(telling) if is_open]

    def answer(self, telling: Telling, command: str) -> Acted:
        index = int(command.split()[1]) - 1
        if self.choices[index].once:
            telling.scene.spend(f"{telling.line.path}.choices.{index}")
        telling.scene.frames[-1].again = self.choices[index].again
        telling.enter(f"choices.{index}.do")
        return None


class Card(Step, frozen=True, kw_only=True):
    """Shows a picture with a title and text, and waits."""

    waits: ClassVar = True
    kinds: ClassVar = {"card": "card", "title": "words", "text": "words"}
    card: Name
    title: Name
    """The heading over the picture."""
    text: str = ""
    """A paragraph a line."""


class Do(Step, frozen=True, kw_only=True):
    """Takes several steps under one `if` or `chance`."""

    kinds: ClassVar = {"do": "steps", "else": "steps"}
    do: Script
    """The steps."""
    otherwise: Script = field(default=(), name="else")
    """Those taken in their place."""

    def act(self, telling: Telling) -> Acted:
        telling.enter("do")
        return None

    def passed_over(self, telling: Telling) -> None:
        telling.enter("else")


class Stop(Step, frozen=True, kw_only=True):
    """Ends this script. One that ran it goes on."""

    stop: Literal[True]

    def act(self, telling: Telling) -> Acted:
        telling.scene.leave_script(telling.book)
        return None


class Go(Step, frozen=True, kw_only=True):
    """Goes on with another script in place of this one."""

    kinds: ClassVar = {"go": "script"}
    go: Name

    def act(self, telling: Telling) -> Acted:
        telling.scene.leave_script(telling.book)
        telling.enter("go")
        return None


class Run(Step, frozen=True, kw_only=True):
    """Runs another script, and comes back."""

    kinds: ClassVar = {"run": "script"}
    run: Name

    def act(self, telling: Telling) -> Acted:
        telling.enter("run")
        return None


class Set(Step, frozen=True, kw_only=True):
    """Gives variables new values, all worked out from the old ones."""

    set: Annotated[dict[str, bool | int | str], Meta(min_length=1)]
    """By variable. Text is an expression."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        yield from (Part(f"set.{name}", "var", name) for name in self.set)

    def act(self, telling: Telling) -> Acted:
        values = {name: telling.number(f"set.{name}") for name in self.set}
        for name, value in values.items():
            telling.scene.assign(telling.story, name, value)
        return None

    def writes(self) -> Iterable[str]:
        return self.set


class Give(Step, frozen=True, kw_only=True):
    """Gives the leader an item or a relic. Gear is put on if its place is free."""

    kinds: ClassVar = {"give": "item", "count": "number"}
    give: Name
    count: Number = 1
    """How many. The party holds at most 999 of an item, and one of a relic or a spell."""

    def act(self, telling: Telling) -> Acted:
        leader, key, story = telling.owner, self.give, telling.story
        before = party.held(telling.members, key)
        for _ in range(min(telling.number("count"), MOST_HELD - before)):
            if key in story.items.by_id:
                party.take_item(story, leader, key)
            elif key not in leader.relics:
                leader.relics.append(key)
        if count := party.held(telling.members, key) - before:
            telling.run.count(f"given {key}", count)
            telling.tell("gained", "given" if count == 1 else "given_many", count, item=key)
        return None

    def writes(self) -> Iterable[str]:
        return (f"has.{self.give}",)


class Take(Step, frozen=True, kw_only=True):
    """Takes an item from the party, if it has one."""

    kinds: ClassVar = {"take": "item", "count": "number"}
    take: Name
    count: Number = 1
    """How many, at most."""

    def act(self, telling: Telling) -> Acted:
        wanted = min(telling.number("count"), MOST_HELD)
        if count := sum(party.give_up(telling.members, self.take) for _ in range(wanted)):
            telling.tell("said", "taken" if count == 1 else "taken_many", count, item=self.take)
        return None

    def writes(self) -> Iterable[str]:
        return (f"has.{self.take}",)


class Gold(Step, frozen=True, kw_only=True):
    """Adds to the party's gold. A loss takes no more than there is."""

    kinds: ClassVar = {"gold": "number"}
    gold: Number

    def act(self, telling: Telling) -> Acted:
        tell_gold(telling, add_gold(telling.run, telling.owner, telling.number("gold")))
        return None

    def writes(self) -> Iterable[str]:
        return (GOLD,)


def tell_gold(telling: Telling, change: int) -> None:
    if change:
        kind: Kind = "gained" if change > 0 else "said"
        telling.tell(kind, "gold" if change > 0 else "paid", abs(change))


class Experience(Step, frozen=True, kw_only=True):
    """Gives each member of the party this much experience."""

    kinds: ClassVar = {"experience": "number"}
    experience: Number

    def act(self, telling: Telling) -> Acted:
        party.teach(
            telling.run, telling.story, telling.members, max(telling.number("experience"), 0)
        )
        return None

    def writes(self) -> Iterable[str]:
        return (FIGURES,)


class Rest(Step, frozen=True, kw_only=True):
    """Restores everyone's life and mana."""

    rest: Literal[True]

    def act(self, telling: Telling) -> Acted:
        for each in telling.members:
            restore(each)
        telling.tell("healed", "rested")
        return None

    def writes(self) -> Iterable[str]:
        return (FIGURES,)


class Quest(Step, frozen=True, kw_only=True):
    """Begins a quest, or moves it to a stage."""

    kinds: ClassVar = {"quest": "quest", "stage": "stage"}
    quest: Name
    stage: str = ""
    """Left out, the quest begins at its first stage, unless it has begun."""

    def act(self, telling: Telling) -> Acted:
        quests, quest = telling.scene.quests, telling.story.quests[self.quest]
        before = quests.get(self.quest)
        stage = quests[self.quest] = self.stage or before or quest.all_stages[0]
        if stage != before:
            telling.run.stats[f"quest {self.quest} {stage}"] = 1
            line = stage if stage in (DONE, FAILED) else "moved" if before else "begun"
            telling.tell("gained" if stage == DONE else "said", f"quest_{line}", quest=quest.name)
        return None

    def writes(self) -> Iterable[str]:
        return (f"quest.{self.quest}",)


class Join(Step, frozen=True, kw_only=True):
    """A companion joins, unless the party is full. One who comes back has kept their things."""

    kinds: ClassVar = {"join": "companion"}
    join: Name

    def act(self, telling: Telling) -> Acted:
        run, story, members = telling.run, telling.story, telling.scene.party
        if self.join not in members and len(members) < story.largest_party:
            members.append(self.join)
            joined = actors(run).get(self.join) or party.recruit(
                run, story, self.join, telling.owner.level
            )
            party.follow(run, story, joined, telling.owner)
            telling.tell(
                "gained", "joined", companion=joined.name, about=story.member(joined.id).about
            )
        return None

    def writes(self) -> Iterable[str]:
        return (f"party.{self.join}",)


class Leave(Step, frozen=True, kw_only=True):
    """A companion leaves, with their gear and potions."""

    kinds: ClassVar = {"leave": "companion"}
    leave: Name

    def act(self, telling: Telling) -> Acted:
        if self.leave in telling.scene.party:
            telling.scene.party.remove(self.leave)
            member = telling.story.companions[self.leave]
            if member.lends:
                lent, leader = rulebook(telling.run).path_of(member.lends), telling.owner
                leader.abilities = [it for it in leader.abilities if it != lent]
            telling.tell("said", "left", companion=member.name)
        return None

    def writes(self) -> Iterable[str]:
        return (f"party.{self.leave}",)


class EffectStep(Step, frozen=True, kw_only=True):
    """Stands for a step that a skill could take. It acts on the leader, and never kills."""

    def act(self, telling: Telling) -> Acted:
        assert telling.line.effect_step
        with chain_of(telling.run):
            perform(telling, telling.line.effect_step)
        return None

    def writes(self) -> Iterable[str]:
        return (FIGURES,)


STOCK: tuple[type[Step], ...] = (
    Say, Tell, Ask, Card, Do, Stop, Go, Run, Set, Give, Take, Gold, Experience, Rest, Quest, Join,
    Leave,
)  # fmt: skip
