"""Walking a road a frame at a time. Beating a last boss wins it, and losing a duel loses it."""

from collections.abc import Sequence

from msgspec import Struct, field

from fivegates.kernel.content import LARGEST, Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor, actors, enlist
from fivegates.rules.ways import WAYS
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.duel.scene import Duel
from fivegates.scenes.walk.content import Levels, Road

COMMANDS = ("wait", *WAYS)

_STEPS = tuple(WAYS.values())


class Foe(Struct, forbid_unknown_fields=True):
    """An enemy on the map. It becomes an actor only for its duel."""

    id: str
    kind: str
    at: Spot


class Walk(Scene):
    hero: str
    levels: bool = False
    """Whether enemies give experience."""
    opening: str = ""
    """The content path of a dialogue to begin with."""
    live: bool = True
    """Otherwise there is no clock, and enemies move only when the hero does."""
    menace: Positive = 100
    """Percent of the content's life and damage that enemies have."""
    armour: Count = 0
    """Taken off each enemy's damage, down to 1."""
    prize: bool = False
    at: Spot = (0, 0)
    """In the road's `Layout`, as are the foes."""
    facing: str = ""
    blocked: bool = False
    """Whether the last step tried was stopped, so that a held key says so only once."""
    foes: list[Foe] = field(default_factory=list)
    fighting: str = ""

    def road(self, run: Run) -> Road:
        return run.rules(self.table, Road)

    def room(self, road: Road) -> int:
        return self.at[0] // road.layout.width

    def present(self, road: Road) -> list[Foe]:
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
        if not self.fighting:
            self._arrive(run, road)
            return None
        beaten = actors(run).pop(self.fighting)
        enemy, self.fighting = road.enemies[beaten.kind], ""
        if outcome.result == "lost":
            return Outcome("lost", {"cause": enemy.name, "place": road.rooms[self.room(road)].name})
        self.foes = [foe for foe in self.foes if foe.id != beaten.id]
        run.score += enemy.score
        run.count("enemies_beaten")
        if self.levels and enemy.experience:
            _learn(run, actors(run)[self.hero], enemy.experience, road.levels)
        self.prize |= enemy.prize
        if enemy.gold:
            purse = actors(run)[self.hero].stats
            purse["gold"] = purse.get("gold", 0) + enemy.gold
            run.tell("gained", "walk.gold", self.hero, amount=enemy.gold, name=enemy.name)
        if enemy.last_boss:
            return Outcome("won", {"prize": 1} if self.prize else {})
        return self._meet(run, road)

    def check(self, run: Run) -> None:
        road, hero = self.road(run), actors(run)[self.hero]
        spots = {self.at, *(foe.at for foe in self.foes)}
        kinds = {foe.id: foe.kind for foe in self.foes}
        require(spots <= road.layout.open, "someone stands where nobody can")
        require(self.facing in ("", *WAYS), f"nobody can face {self.facing!r}")
        require(len({self.hero, *kinds}) > len(self.foes), "two figures share an id")
        bosses = [road.enemies[kind].last_boss for kind in kinds.values()]
        require(any(bosses), "no last boss is left")
        require(min(hero.stats["damage"], hero.stats["heal"]) >= 0, "the hero cannot fight")
        require(hero.stats.get("experience", 0) >= 0, "the hero's experience is below 0")
        if isinstance(duel := run.scene, Duel):
            require(
                (duel.hero, duel.foe) == (self.hero, self.fighting), "the wrong two are duelling"
            )
            require(actors(run)[duel.foe].kind == kinds[duel.foe], "the enemy is of another kind")
        else:
            require(hero.hp and not self.fighting, "a duel is missing")

    def _step(self, run: Run, road: Road, way: str) -> None:
        (x, y), (dx, dy), room = self.at, WAYS[way], self.room(road)
        already_told = self.blocked and self.facing == way
        self.facing, self.blocked = way, (x + dx, y + dy) not in road.layout.open
        if self.blocked:
            if not already_told:
                run.tell("said", f"walk.blocked_{way}", self.hero)
            return
        self.at = (x + dx, y + dy)
        run.tell("moved", "", self.hero, at=road.layout.within_room(self.at))
        if self.room(road) != room:
            self._arrive(run, road)

    def _arrive(self, run: Run, road: Road) -> None:
        room = road.rooms[self.room(road)]
        run.tell("said", "walk.entered", self.hero, room=room.name, about=room.about)

    def _roam(self, run: Run, road: Road) -> None:
        layout = road.layout
        for foe in self.present(road):
            if road.enemies[foe.kind].roams:
                (x, y), (dx, dy) = foe.at, run.dice.pick(_STEPS)
                if (x + dx, y + dy) in layout.open and 0 <= x % layout.width + dx < layout.width:
                    foe.at = (x + dx, y + dy)
                    run.tell("moved", "", foe.id, at=layout.within_room(foe.at))

    def _meet(self, run: Run, road: Road) -> Duel | None:
        for foe in self.foes:
            if foe.at == self.at:
                enemy, room = road.enemies[foe.kind], road.rooms[self.room(road)]
                rival = enemy.rival(foe.id, foe.kind, self.menace, self.armour)
                self.fighting = enlist(run, rival).id
                run.count("duels")
                run.tell("noticed", "walk.met", foe.id, name=enemy.name)
                table = f"{self.table}.multipliers".lstrip(".")
                script = f"{self.table}.enemies.{foe.kind}".lstrip(".") if enemy.tells else ""
                return Duel(self.hero, foe.id, room.name, room.card, script=script, table=table)
        return None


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
