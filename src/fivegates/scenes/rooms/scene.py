"""Going from room to room of a castle. The first visit to each is a fight for its treasure."""

from collections.abc import Sequence

from msgspec import field

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.actor import Actor, actors, enlist
from fivegates.rules.ways import WAYS
from fivegates.scenes.rooms.content import Castle, Fighter, Weapon
from fivegates.scenes.swings.scene import KNACKS, Swings

FOE = "monster"


def fighting_stats(weapon: Weapon, armour: int) -> dict[str, int]:
    knacks = {it: armour if it == "armour" else getattr(weapon, it) for it in KNACKS}
    held = {knack: amount for knack, amount in knacks.items() if amount}
    return {"damage": weapon.damage, "chance": weapon.chance, **held}


def armed(actor_id: str, kind: str, fighter: Fighter, weapon: Weapon) -> Actor:
    return Actor(
        actor_id,
        fighter.name,
        fighter.look,
        fighter.hits,
        fighter.hits,
        kind,
        stats=fighting_stats(weapon, fighter.armour),
        gear={"weapon": weapon.name},
        abilities=list(fighter.abilities),
    )


def muster(run: Run, kind: str, fighter: Fighter, weapon: Weapon) -> list[str]:
    """Enlists a room's monsters, and gives their ids: `FOE` first."""
    ids = [FOE, *(f"{FOE}{number + 1}" for number in range(1, fighter.count))]
    return [enlist(run, armed(key, kind, fighter, weapon)).id for key in ids]


def dismiss(run: Run) -> None:
    for key in [key for key in actors(run) if key.rstrip("234") == FOE]:
        del actors(run)[key]


class Rooms(Scene):
    hero: str
    room: str = ""
    cleared: list[str] = field(default_factory=list)

    def castle(self, run: Run) -> Castle:
        return run.rules(self.table, Castle)

    def enter(self, run: Run) -> Next:
        return self._go(run, self.castle(run).entrance)

    def commands(self, run: Run) -> Sequence[str]:
        return ("wander", *self.castle(run).exits(self.room))

    def apply(self, run: Run, command: str) -> Next:
        exits = self.castle(run).exits(self.room)
        if command == "wander":
            command = run.dice.pick(list(exits))
        elif command not in WAYS:
            raise run.unknown(command)
        elif command not in exits:
            raise run.refusal("rooms.blocked", way=run.text(f"way.{command}"))
        run.count("moves")
        return self._go(run, exits[command])

    def resume(self, run: Run, outcome: Outcome) -> Next:
        castle, hero, foe = self.castle(run), actors(run)[self.hero], actors(run)[FOE]
        dismiss(run)
        if outcome.result == "lost":
            return Outcome("lost", {"cause": foe.name, "place": castle.rooms[self.room].name})
        found = run.dice.between(castle.treasure.least, castle.treasure.most)
        hero.stats["gold"] = hero.stats.get("gold", 0) + found
        run.score += found
        run.count("rooms")
        self.cleared.append(self.room)
        rooms_left = len(castle.rooms) - len(self.cleared)
        run.tell("gained", "rooms.treasure", hero.id, amount=found, foe=foe.name)
        run.tell("said", "rooms.tally", gold=hero.stats["gold"], hits=hero.hp, rooms=rooms_left)
        return None if rooms_left else Outcome("won")

    def check(self, run: Run) -> None:
        rooms, hero = self.castle(run).rooms, actors(run)[self.hero]
        require({self.room, *self.cleared} <= set(rooms), "it names a room that the castle lacks")
        require(len(set(self.cleared)) == len(self.cleared) < len(rooms), "its rooms do not add up")
        fighting = run.scene is not self
        require(fighting == (self.room not in self.cleared), "the room's fight is out of order")
        require(fighting == (FOE in actors(run)), "the room's monster is out of place")
        require(hero.hp and {"damage", "chance"} <= set(hero.stats), "the hero cannot fight")

    def _go(self, run: Run, room_id: str) -> Next:
        castle, hero = self.castle(run), actors(run)[self.hero]
        self.room, room = room_id, castle.rooms[room_id]
        line = "rooms.returned" if room_id in self.cleared else "rooms.entered"
        run.tell(
            "moved", line, hero.id,
            room=room.name, about=room.about, gold=hero.stats.get("gold", 0), hits=hero.hp,
        )  # fmt: skip
        if room_id in self.cleared:
            return None
        kind = run.dice.pick(list(castle.monsters))
        weapon = run.dice.pick(list(castle.monster_weapons.values()))
        others = muster(run, kind, castle.monsters[kind], weapon)[1:]
        foe = actors(run)[FOE]
        run.tell(
            "noticed", "rooms.monster", foe.id,
            name=foe.name, hits=foe.hp,
            weapon=weapon.name, damage=weapon.damage, chance=weapon.chance,
        )  # fmt: skip
        return Swings(
            hero.id, foe.id, room.name, room.card, castle.swings_per_second, others=others
        )
