"""A game's effects, compiled once, and what all of a fighter's sources come to together."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import Struct

from fivegates.kernel.content import Fault, Record, dangling
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.scene import require
from fivegates.rules.actor import Actor
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.effects.names import Scope, Vocabulary
from fivegates.rules.effects.records import NamesElements, Rewarding, Source, Status, Usable
from fivegates.rules.effects.steps import LATE, LATE_STAGES, Compiler, Step, flattened, names_in
from fivegates.rules.fighters import Enemy, Fighter
from fivegates.rules.items import Item, Items

if TYPE_CHECKING:
    from fivegates.rules.effects.tables import Effects

RecordT = TypeVar("RecordT", bound=Record)

_WITH_A_BLOW = ("before_dealt", "before_taken", "dealt", "taken", "kill", "fall")
_WITH_ANOTHER = (*_WITH_A_BLOW, "skill_used", "status_gained", "do")
_MOST_PROFILES = 256


class Effect(Struct, eq=False, dict=True):
    """A `Source` or a reward, ready to run."""

    path: str
    record: Any
    on: dict[str, list[Step]]
    changes: dict[str, Expression]
    do: list[Step]
    then: list[Step]
    """What a move in a party battle does once all of the round's blows have landed."""
    condition: Expression | None

    @cached_property
    def id(self) -> str:
        *_, table, last = f".{self.path}".split(".")
        if last == "lends":
            return table
        is_listed = last.isdecimal() and table in ("moves", "desperate", "spoils")
        return self.name.lower().replace(" ", "_") if is_listed else last

    @cached_property
    def name(self) -> str:
        return str(self.record.name)

    @property
    def mana_cost(self) -> int:
        return int(self.record.cost.get("mana", 0))

    def name_for(self, owner: Actor) -> str:
        """The name to show: the owner's, where the record's `name` is a number in a list."""
        return owner.name if isinstance(self.record.name, int) else self.name

    def element_of(self, step: Step) -> str:
        return str(step.values.get("element") or getattr(self.record, "element", ""))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The names of the verbs in its `do` steps, and in the lists that those call."""
        return frozenset(step.verb.name for step in flattened(self.do))

    @cached_property
    def steps(self) -> list[Step]:
        hooked = [step for steps in self.on.values() for step in steps]
        return list(flattened([*self.do, *self.then, *hooked]))

    @cached_property
    def reads(self) -> frozenset[str]:
        """The attributes, such as `gold`, that it reads or costs."""
        names = names_in(self.steps) | set(getattr(self.record, "cost", ()))
        for expression in filter(None, (self.condition, *self.changes.values())):
            names |= expression.names
        return frozenset(name.rpartition(".")[2] for name in names)


class Hook(NamedTuple):
    step: Step
    effect: Effect
    status: int
    """Its place among the fighter's statuses; -1 for any other source."""


class Profile(Struct, eq=False):
    """All that acts for a fighter, in the order in which it acts."""

    hooks: dict[str, list[Hook]]
    changes: dict[str, list[tuple[Expression, Effect, int]]]
    skills: list[Effect]
    tags: frozenset[str]
    resists: dict[str, int]
    enemy: Effect | None
    """Its own record, if it chooses for itself."""
    reads: frozenset[str]
    """The attributes, such as `gold`, that its effects read, or those that they can cause."""
    spreads: bool = False
    """Whether a trigger of those effects can involve anyone but its owner and the other party."""
    shapes_dealt: bool = False
    """Whether it has a `before_dealt` trigger."""
    shapes_taken: bool = False
    deals_plainly: bool = True
    """Whether its `before_dealt` triggers only work out damage, and roll no dice."""
    takes_plainly: bool = True


NO_EFFECTS = Profile({}, {}, [], frozenset(), {}, None, frozenset())


class Rulebook:
    def __init__(self, tables: Effects, game: Game) -> None:
        self.tables, self._game = tables, game
        self._as_gained = tables.effect_order == "gained"
        self.records: dict[str, Record] = {}
        self._paths: dict[int, str] = {}
        self._index(tables, "")
        self._index(game.content, "")
        self._items_are_written = "items" in self.records
        self.gear: dict[str, str] = {
            path: path
            for path, it in self.records.items()
            if isinstance(it, Item) and it.has_effects and not it.do
        }
        """What may stand in `Actor.gear` and has effects: its content path, by its id."""
        if isinstance(items := getattr(game.content, "items", None), Items):
            if not all(id(it) in self._paths for it in items.by_id.values()):
                self._index(items, "items")
            self.gear |= {id: self.path_of(it) for id, it in items.by_id.items() if it.has_effects}
        sources = [it for it in self.records.values() if isinstance(it, Source)]
        self._enemies = {
            path.rpartition(".")[2]: it
            for path, it in self.records.items()
            if isinstance(it, Enemy)
        }
        self.vocabulary = Vocabulary(
            tables.statuses,
            tables.elements,
            {tag for it in sources for tag in it.tags},
            self._enemies,
        )
        self._effects: dict[str, Effect] = {}
        self.changed = {figure for it in sources for figure in it.changes}
        """The stats that any source in the game changes."""
        self.answered = {trigger for it in sources for trigger in it.on}
        """The triggers that any source in the game has steps for."""
        self._profiles: dict[object, dict[object, Profile]] = {}
        self._latest: dict[str, tuple[object, dict[object, Profile]]] = {}
        """By kind of fighter, what the last one held, and the profiles for that."""
        self._kinds: dict[type, list[Any]] = {}
        self.aims: dict[Effect, str] = {}
        """Kept for `skills.aim_of`."""

    def _index(self, node: object, path: str) -> None:
        children: Any = ()
        if isinstance(node, Record):
            self.records[path] = node
            self._paths.setdefault(id(node), path)
            names = zip(node.__struct_encode_fields__, node.__struct_fields__, strict=True)
            children = ((key, getattr(node, name)) for key, name in names)
        elif isinstance(node, dict | tuple):
            children = node.items() if isinstance(node, dict) else enumerate(node)
        for key, child in children:
            if child and not isinstance(child, str | int):
                self._index(child, f"{path}.{key}" if path else str(key))

    def path_of(self, record: Record) -> str:
        return self._paths[id(record)]

    def all_of(self, kind: type[RecordT]) -> Iterator[RecordT]:
        if kind not in self._kinds:
            self._kinds[kind] = [it for it in self.records.values() if isinstance(it, kind)]
        return iter(self._kinds[kind])

    def enemy_name(self, key: str) -> str:
        name = self._enemies[key].name
        return name if isinstance(name, str) else key

    def of(self, record: Source | Rewarding) -> Effect:
        path = self._paths[id(record)]
        return self._effects.get(path) or self.effect(path)

    def status(self, key: str) -> Effect:
        return self.effect(f"statuses.{key}")

    def effect(self, path: str) -> Effect:
        if path not in self._effects:
            self._effects[path] = self._compiled(path, [])
        return self._effects[path]

    def faults(self) -> list[Fault]:
        faults: list[Fault] = []
        for path, record in self.records.items():
            if isinstance(record, Usable | Status) or (
                isinstance(record, Source) and record.has_effects
            ):
                self._effects[path] = self._compiled(path, faults)
                faults += self._reference_faults(path, record)
            if isinstance(record, Rewarding) and record.reward:
                self._effects[path] = self._compiled(path, faults)
            if isinstance(record, NamesElements):
                for key, element in record.elements().items():
                    faults += dangling(f"{path}.{key}", element, self.tables.elements, "element")
        anywhere = Scope(self.vocabulary, "steps", status=True, blow=True, other=True)
        for key, steps in self.tables.steps.items():
            if not any(it.path.startswith(f"steps.{key}.") for it in self.all_steps()):
                Compiler(self.tables.steps, faults).steps(steps, f"steps.{key}", anywhere)
        # A table of items that a game works out repeats the faults of what it was made from.
        written = [
            it for it in faults if self._items_are_written or not it.path.startswith("items.")
        ]
        return list(dict.fromkeys(written or faults))

    def all_steps(self) -> Iterator[Step]:
        return (step for effect in self._effects.values() for step in effect.steps)

    def _reference_faults(self, path: str, record: Source) -> Iterator[Fault]:
        tables = self.tables
        for index, key in enumerate(record.skills):
            yield from dangling(f"{path}.skills.{index}", key, tables.skills, "skill")
        for key in record.resists:
            known = [*tables.elements, *tables.statuses]
            yield from dangling(f"{path}.resists.{key}", key, known, "element or status")
        if isinstance(record, Usable) and record.element:
            yield from dangling(f"{path}.element", record.element, tables.elements, "element")
        if isinstance(record, Status) and record.line:
            yield from dangling(f"{path}.line", record.line, self._game.text.templates, "text")
        for trigger in record.on if getattr(record, "do", ()) else ():
            if trigger not in _WITH_A_BLOW:
                why = "can never fire: these triggers hold only while its steps are taken"
                yield Fault(f"{path}.on.{trigger}", why)
        if path.startswith("skills.") and not self.effect(path).record.do:
            yield Fault(f"{path}.do", "is missing, so the skill would do nothing")

    def _compiled(self, path: str, faults: list[Fault]) -> Effect:
        record: Any = self.records[path]

        def scope(place: str) -> Scope:
            status = isinstance(record, Status)
            return Scope(
                self.vocabulary, place, status, place in _WITH_A_BLOW, place in _WITH_ANOTHER
            )

        def steps(written: Any, key: str, place: str) -> list[Step]:
            return Compiler(self.tables.steps, faults).steps(written, f"{path}.{key}", scope(place))

        def expression(written: object, kind: type, key: str, place: str) -> Expression | None:
            return Compiler({}, faults).expression(written, kind, f"{path}.{key}", scope(place))

        if isinstance(record, Rewarding):
            return Effect(path, record, {}, {}, steps(record.reward, "reward", "reward"), [], None)
        changes = {
            figure: expression(written, int, f"changes.{figure}", "changes")
            for figure, written in record.changes.items()
        }
        written = getattr(record, "condition", True)
        condition = None if written is True else expression(written, bool, "if", "if")
        if condition and condition.constant is False:
            faults.append(Fault(f"{path}.if", "is always false, so this can never be used"))
        return Effect(
            path,
            record,
            {trigger: steps(it, f"on.{trigger}", trigger) for trigger, it in record.on.items()},
            {figure: it for figure, it in changes.items() if it},
            steps(getattr(record, "do", ()), "do", "do"),
            steps(getattr(record, "then", ()), "then", "do"),
            condition,
        )

    def profile(self, actor: Actor, using: Effect | None = None) -> Profile:
        # This runs many times for each blow. Comparing is quicker than making and hashing a key.
        held = actor.abilities, actor.gear, actor.relics, actor.gained, [*actor.learned]
        latest = self._latest.get(actor.kind)
        if latest is None or latest[0] != held:
            latest = self._latest[actor.kind] = (*map(copy, held),), self._profiles_for(actor)
        profiles = latest[1]
        key = (using, *[each.id for each in actor.statuses]) if actor.statuses else using
        if (found := profiles.get(key)) is None:
            if len(profiles) == _MOST_PROFILES:
                profiles.clear()
            found = profiles[key] = self._profile(actor, using)
        return found

    def _profiles_for(self, actor: Actor) -> dict[object, Profile]:
        """Those of all who hold the same, by their statuses and the skill that they are using."""
        if len(self._profiles) == _MOST_PROFILES:
            self._profiles.clear()
        held = actor.abilities, actor.gear.values(), actor.relics, actor.learned
        return self._profiles.setdefault((*map(tuple, held), self._as_gained and actor.gained), {})

    def _sources(self, actor: Actor, using: Effect | None) -> list[tuple[Effect, int]]:
        """By kind and then by id, so that the order of picking things up never matters."""
        own = sorted(
            actor.abilities, key=lambda it: (not isinstance(self.records[it], Fighter), it)
        )
        gear = sorted(self.gear[key] for key in actor.gear.values() if key in self.gear)
        relics = sorted(f"relics.{key}" for key in actor.relics)
        statuses = sorted((each.id, index) for index, each in enumerate(actor.statuses))
        sources = [
            *((self.effect(path), -1) for path in (*own, *gear, *relics)),
            *([(using, -1)] if using else []),
            *((self.status(key), index) for key, index in statuses),
        ]
        if self._as_gained:
            places = {"charge": -2, **{key: at for at, key in enumerate(actor.gained)}}
            sources.sort(key=lambda it: len(places) if it[0] is using else places.get(it[0].id, -1))
        return sources

    def _profile(self, actor: Actor, using: Effect | None) -> Profile:
        sources = self._sources(actor, using)
        records: list[Source] = [effect.record for effect, _ in sources]
        known = (*(key for it in records for key in it.skills), *actor.learned)
        skills = dict.fromkeys(f"skills.{key}" for key in known)
        reached = self._reached([*(effect for effect, _ in sources), *map(self.effect, skills)])
        hooked = flattened([step for it in reached for steps in it.on.values() for step in steps])
        profile = Profile(
            {}, {}, [self.effect(path) for path in skills],
            frozenset(tag for it in records for tag in it.tags), {},
            next((effect for effect, _ in sources if isinstance(effect.record, Enemy)), None),
            frozenset[str]().union(*(it.reads for it in reached)),
            any(it.to not in ("", "self", "other") or it.verb.name == "summon" for it in hooked),
        )  # fmt: skip
        for effect, status in sources:
            for trigger, steps in effect.on.items():
                for step in steps:
                    hooks = profile.hooks.setdefault(
                        trigger + LATE * (step.stage in LATE_STAGES), []
                    )
                    hooks.append(Hook(step, effect, status))
            for figure, change in effect.changes.items():
                profile.changes.setdefault(figure, []).append((change, effect, status))
            for key, percent in effect.record.resists.items():
                profile.resists[key] = min(profile.resists.get(key, 0) + percent, 100)
        for trigger, hooks in profile.hooks.items():
            if trigger.endswith(LATE) or not self._as_gained:
                hooks.sort(key=lambda hook: hook.step.stage)
            if trigger.startswith("before_dealt"):
                profile.shapes_dealt = True
                profile.deals_plainly &= all(it.step.is_arithmetic for it in hooks)
            elif trigger.startswith("before_taken"):
                profile.shapes_taken = True
                profile.takes_plainly &= all(it.step.is_arithmetic for it in hooks)
        return profile

    def _reached(self, effects: list[Effect]) -> list[Effect]:
        """These, and all the skills, moves and statuses that they can bring into play."""
        for effect in effects:
            record, steps = effect.record, effect.steps
            further = [self.effect(f"skills.{key}") for key in record.skills]
            further += [self.status(it.value) for it in steps if it.verb.name == "inflict"]
            if isinstance(record, Enemy):
                further += map(self.of, (*record.moves, *record.desperate))
            effects += [it for it in dict.fromkeys(further) if it not in effects]
        return effects

    def check(self, actor: Actor) -> None:
        """For a save: all that the actor names is in the content."""
        paths = [*actor.abilities, *(f"relics.{key}" for key in actor.relics)]
        paths += (f"skills.{key}" for key in actor.learned)
        for path in paths:
            require(isinstance(self.records.get(path), Source), f"there is nothing at {path!r}")
        for each in actor.statuses:
            require(each.id in self.tables.statuses, f"there is no status {each.id!r}")
        if intent := actor.intent:
            enemy = self.profile(actor).enemy
            require(enemy, f"{actor.id!r} announces a move, and has none")
            assert enemy
            cycle = enemy.record.desperate if intent.desperate else enemy.record.moves
            named = not intent.skill or isinstance(self.records.get(intent.skill), Usable)
            require(named and -1 <= intent.step < len(cycle), "a monster has no such move")


def rulebook(run: Run) -> Rulebook:
    book: Rulebook = run.game.rulebook
    return book


def has_effects(run: Run, actor: Actor) -> bool:
    """Whether the actor has any effects: a quick test that lets most skip the interpreter."""
    if actor.abilities or actor.statuses or actor.relics or actor.cooldowns or actor.learned:
        return True
    book = run.game.rulebook
    return bool(book and book.gear) and not book.gear.keys().isdisjoint(actor.gear.values())
