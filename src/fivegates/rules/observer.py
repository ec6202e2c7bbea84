"""Follows a party through a run for the lab: what it meets and uses, and its life and gold."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal

from fivegates.kernel.game import Game
from fivegates.kernel.observer import FULL, PlaceStats, RunObserver, SceneProbes, Thing
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.rules.actor import Actor, actors, companions, gold_of
from fivegates.rules.effects.records import Skill, Source
from fivegates.rules.effects.rulebook import has_effects, rulebook
from fivegates.rules.fighters import Enemy
from fivegates.rules.items import CATEGORIES, Item

_SHELVES = (*CATEGORIES, "items", "gear")
"""The tables of what a party can hold. Other records of items are monsters' or a scene's own."""


class Catalogue:
    """The items, skills and relics that a party might have."""

    def __init__(self, game: Game) -> None:
        self.things = dict(_things(game)) if game.rulebook else {}
        self.paths = {path: path for path in self.things}
        """By what an actor or a scene may call each: its path or its id. Items come first."""
        for kind in ("item", "relic", "skill"):
            for path, thing in sorted(self.things.items(), key=lambda it: it[0].count(".")):
                if thing.kind == kind:
                    self.paths.setdefault(thing.id, path)


def _things(game: Game) -> Iterator[tuple[str, Thing]]:
    book = game.rulebook
    listed: dict[bool, set[str]] = {True: set(), False: set()}
    for each in book.all_of(Source):
        listed[isinstance(each, Enemy)].update(each.skills)
    for path, record in book.records.items():
        if not isinstance(record, Item | Skill) or book.path_of(record) != path:
            continue
        *_, table, key = f".{path}".split(".")
        kind: Literal["item", "skill", "relic"] = "item"
        if table == "relics":
            kind = "relic"
        elif table == "spells" or getattr(record, "spell", False):
            kind = "skill"
        elif isinstance(record, Skill):
            if key.isdecimal() or key in listed[True] - listed[False]:
                continue
            kind = "skill"
        elif table not in _SHELVES:
            continue
        worn = table in ("weapons", "armors", "gear") or _is_gear(record)
        yield path, Thing(kind, key, str(record.name), not (record.do or record.on or worn))


def _is_gear(record: Item | Skill) -> bool:
    return isinstance(record, Item) and bool(record.damage or record.defence)


_catalogue = lru_cache(16)(Catalogue)


class PartyObserver(RunObserver):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        catalogue = _catalogue(run.game)
        self.things, self._paths = catalogue.things, catalogue.paths
        self.endings = getattr(run.game.content, "endings", ())
        self._root = run.stack[0]
        self._scene: Scene | None = None
        self._shown: list[tuple[Scene, SceneProbes]] = []
        self._party: list[Actor] = []
        self._holdings: list[Any] = []
        self._gold = self._earned = 0
        self._lowest = FULL
        run.uses = []
        self.look()

    def look(self) -> None:
        run = self.run
        if run.stack[-1] is not self._scene:
            self._scene = run.stack[-1]
            self._shown = [(it, run.game.scene_types[type(it)].shows) for it in run.stack]
            self._party = self._members()
        scene, shows = self._shown[-1]
        if shows.offers:
            self.offered.update(filter(None, map(self._paths.get, shows.offers(scene, run))))
        if self._party:
            self._look_at_holdings()
            self._look_at_figures()

    def quests(self) -> Mapping[str, str]:
        stages = self.run.game.scene_types[type(self._root)].shows.quests
        if stages is None:
            return {}
        return {**dict.fromkeys(self.run.game.content.quests, ""), **stages(self._root, self.run)}

    def _members(self) -> list[Actor]:
        run, everyone = self.run, actors(self.run)
        if run.outcome:
            return self._party
        for scene, shows in self._shown:
            if shows.party:
                return [everyone[key] for key in shows.party(scene, run)]
        leader = next(iter(everyone.values()), None)
        return [leader, *companions(run, leader)] if leader else []

    def _look_at_holdings(self) -> None:
        run, used = self.run, self.used
        if run.uses:
            ours = {it.id for it in self._party}
            for user, path in run.uses:
                if user in ours and path in self.things:
                    used[path] = used.get(path, 0) + 1
                    self.taken.add(path)
            run.uses.clear()
        holdings = [(it.items, it.gear, it.relics, it.abilities, it.learned) for it in self._party]
        if holdings == self._holdings:
            return
        self._holdings = [tuple(part.copy() for part in each) for each in holdings]
        for each in self._party:
            worn = [*filter(None, map(self._paths.get, each.gear.values()))]
            held = [*worn, *each.items, *each.abilities, *(f"relics.{it}" for it in each.relics)]
            if run.game.rulebook and has_effects(run, each):
                held += (skill.path for skill in rulebook(run).profile(each).skills)
            self.taken.update(filter(None, map(self._paths.get, held)))
            for path in worn:
                used.setdefault(path, 1)

    def _look_at_figures(self) -> None:
        run, leader = self.run, self._party[0]
        life = FULL * leader.hp // leader.max_hp
        gold = sum(gold_of(run, it) for it in self._party if not it.purse)
        # What a step cost, it cost where it began.
        if stay := self.stays.get(self.place):
            stay.lowest, stay.least_gold = min(stay.lowest, life), min(stay.least_gold, gold)
        self._earned += max(gold - self._gold, 0)
        self._gold, self._lowest = gold, min(self._lowest, life)
        if run.outcome is None:
            self.place = self._place()
            if self.place not in self.stays:
                self.stays[self.place] = PlaceStats(life, self._lowest, self._earned, life, gold)

    def _place(self) -> str:
        for scene, shows in self._shown:
            if shows.place and (name := shows.place(scene, self.run)):
                return name
        return f"({self.run.scene_type.name})"
