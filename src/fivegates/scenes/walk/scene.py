"""Walking a road a frame at a time. Beating a last boss wins it, and losing a duel loses it."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct, field

from fivegates.kernel.content import LARGEST, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Opener, Outcome, Scene, require
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import Actor, actors, add_gold, enlist
from fivegates.rules.effects.rulebook import rulebook
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.duel.scene import Duel, Duelled, Kit
from fivegates.scenes.outcomes import lost, won
from fivegates.scenes.walk.content import Levels, LiveRoute, Route

COMMANDS = ("wait", *WAYS)

_STEPS = tuple(WAYS.values())


class Foe(Struct, forbid_unknown_fields=True):
    """An enemy on the map. It becomes an actor only for its duel."""

    id: str
    kind: str
    at: Spot


class Walk(Scene):
    hero: str
    kit: Kit
    levels: bool = False
    """Whether enemies give experience."""
    opening: str = ""
    """The content path of a dialogue to begin with."""
    threat: Positive = 100
    """Percent of the content's life and damage that enemies have."""
    prize: bool = False
    at: Spot = (0, 0)
    """In the road's `Layout`, as are the foes."""
    facing: str = ""
    blocked: bool = False
    """Whether the last step tried was stopped, so that a held key says so only once."""
    foes: list[Foe] = field(default_factory=list)
    fighting: str = ""

    def road(self, run: Run) -> Route:
        return run.rules(self.table, Route)

    def room(self, road: Route) -> int:
        return self.at[0] // road.layout.width

    def present(self, road: Route) -> list[Foe]:
        """The enemies in the hero's room. The others wait where they were left."""
        width = road.layout.width
        return [foe for foe in self.foes if foe.at[0] // width == self.at[0] // width]

    def enter(self, run: Run) -> Next:
        road = self.road(run)
        self.at = road.layout.starts[0]
        lairs = enumerate(road.layout.lairs.items(), 1)
        self.foes = [Foe(f"{kind}-{number}", kind, spot) for number, (spot, kind) in lairs]
        if self.opening:
            return Dialogue(table=self.opening)
        self._arrive(run, road)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return COMMANDS

    def apply(self, run: Run, command: str) -> Next:
        if command not in COMMANDS:
            raise run.unknown(command)
        road = self.road(run)
        run.count("frames")
        if command != "wait":
            self._step(run, road, command)
        # Looking before the enemies move, too, is what stops two from swapping cells.
        if duel := self._meet(run, road):
            return duel
        self._roam(run, road)
        return self._meet(run, road)

    def resume(self, run: Run, outcome: Outcome) -> Next:
        road = self.road(run)
        if not isinstance(outcome, Duelled):
            self._arrive(run, road)
            return None
        beaten, self.fighting, self.kit = actors(run).pop(self.fighting), "", outcome.kit
        if outcome.result == "lost":
            return lost(outcome.cause, road.rooms[self.room(road)].name)
        self.foes = [foe for foe in self.foes if foe.id != beaten.id]
        if beaten.felled_by:
            self._reward(run, road, beaten.kind)
        return won(self.prize) if road.enemies[beaten.kind].last_boss else self._meet(run, road)

    def lesson(self, road: Route, kind: str) -> int:
        """The experience that beating such an enemy gives."""
        return road.enemies[kind].experience if self.levels and isinstance(road, LiveRoute) else 0

    def _reward(self, run: Run, road: Route, kind: str) -> None:
        hero, enemy = actors(run)[self.hero], road.enemies[kind]
        run.score += enemy.score
        run.count("enemies_beaten")
        if experience := self.lesson(road, kind):
            _learn(run, hero, experience, run.rules(self.table, LiveRoute).levels)
        self.prize |= enemy.prize
        if add_gold(run, hero, enemy.gold):
            run.tell("gained", "walk.gold", hero.id, amount=enemy.gold, name=enemy.name)

    def check(self, run: Run) -> None:
        road, hero = self.road(run), actors(run)[self.hero]
        spots = {self.at, *(foe.at for foe in self.foes)}
        kinds = {foe.id: foe.kind for foe in self.foes}
        require(
            all(road.layout.grid.is_open(*it) for it in spots), "someone stands where nobody can"
        )
        require(self.facing in ("", *WAYS), f"nobody can face {self.facing!r}")
        require(len({self.hero, *kinds}) > len(self.foes), "two figures share an id")
        bosses = [road.enemies[kind].last_boss for kind in kinds.values()]
        require(any(bosses), "no last boss is left")
        require(min(hero.stats.values(), default=0) >= 0, "a figure of the hero's is below 0")
        require(not self.levels or isinstance(road, LiveRoute), "this road has no levels")
        if isinstance(duel := run.scene, Duel):
            pair = [duel.hero, *duel.foes]
            require(pair == [self.hero, self.fighting], "the wrong two are duelling")
            require(duel.foe(run).kind == kinds[self.fighting], "the enemy is of another kind")
        else:
            require(hero.hp and not self.fighting, "a duel is missing")

    def _step(self, run: Run, road: Route, way: str) -> None:
        (x, y), (dx, dy), room = self.at, WAYS[way], self.room(road)
        already_told = self.blocked and self.facing == way
        self.facing, self.blocked = way, not road.layout.grid.is_open(x + dx, y + dy)
        if self.blocked:
            if not already_told:
                run.tell("said", f"walk.blocked_{way}", self.hero)
            return
        self.at = (x + dx, y + dy)
        run.tell("moved", "", self.hero, at=road.layout.within_room(self.at))
        if self.room(road) != room:
            self._arrive(run, road)

    def _arrive(self, run: Run, road: Route) -> None:
        room = road.rooms[self.room(road)]
        run.tell("said", "walk.entered", self.hero, room=room.name, about=room.about)

    def _roam(self, run: Run, road: Route) -> None:
        layout = road.layout
        for foe in self.present(road):
            if road.enemies[foe.kind].roams:
                (x, y), (dx, dy) = foe.at, run.dice.pick(_STEPS)
                if (
                    layout.grid.is_open(x + dx, y + dy)
                    and 0 <= x % layout.width + dx < layout.width
                ):
                    foe.at = (x + dx, y + dy)
                    run.tell("moved", "", foe.id, at=layout.within_room(foe.at))

    def _meet(self, run: Run, road: Route) -> Duel | None:
        return next((self.duel(run, road, foe) for foe in self.foes if foe.at == self.at), None)

    def encounters(self, run: Run) -> dict[str, Opener]:
        road = self.road(run)
        foes = (Foe(f"{kind}-1", kind, self.at) for kind in road.enemies)
        return {foe.kind: partial(Walk.duel, road=road, foe=foe) for foe in foes}

    def duel(self, run: Run, road: Route, foe: Foe) -> Duel:
        enemy, room = road.enemies[foe.kind], road.rooms[self.room(road)]
        self.fighting = enlist(run, enemy.rival(run, foe.id, foe.kind, self.threat)).id
        run.count("duels")
        run.tell("noticed", "walk.met", foe.id, name=enemy.name)
        record, table = map(rulebook(run).path_of, (enemy, road.multipliers))
        return Duel(self.hero, [foe.id], room.name, room.card, record, self.kit, table=table)


def _learn(run: Run, hero: Actor, experience: int, levels: Levels) -> None:
    run.tell("gained", "walk.experience", hero.id, amount=experience, name=hero.name)
    held, before = hero.stats.get("experience", 0) + experience, hero.level
    while held >= (cost := levels.experience * hero.level):
        held -= cost
        hero.level += 1
    hero.stats["experience"] = held
    if risen := hero.level - before:
        grown = min(risen * levels.hp, LARGEST - hero.max_hp)
        hero.max_hp += grown
        hero.hp += grown
        hero.stats["damage"] += risen * levels.damage
        run.count("levels", risen)
        run.tell(
            "gained", "walk.levelled", hero.id,
            name=hero.name, level=hero.level, hp=hero.max_hp, damage=hero.stats["damage"],
        )  # fmt: skip
