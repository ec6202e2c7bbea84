"""Going from room to room of a castle. The first visit to each is a fight for its treasure."""

from collections.abc import Sequence
from functools import partial

from msgspec import field

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Opener, Outcome, Scene, require
from fivegates.kernel.view import WAYS
from fivegates.rules.actor import actors, add_gold, gold_of
from fivegates.scenes.outcomes import fought, lost, won
from fivegates.scenes.rooms.content import Castle
from fivegates.scenes.swings.content import WEAPON, Weapon, armed
from fivegates.scenes.swings.scene import FOES, Swings, dismiss, muster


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
        castle, hero, foe = self.castle(run), actors(run)[self.hero], actors(run)[FOES[0]]
        dismiss(run)
        if outcome.result == "lost":
            return lost(fought(outcome).cause, castle.rooms[self.room].name)
        found = run.dice.between(castle.treasure.least, castle.treasure.most)
        add_gold(run, hero, found)
        run.score += found
        run.count("rooms")
        self.cleared.append(self.room)
        rooms_left = len(castle.rooms) - len(self.cleared)
        run.tell("gained", "rooms.treasure", hero.id, amount=found, foe=foe.name)
        run.tell("said", "rooms.tally", gold=gold_of(run, hero), hits=hero.hp, rooms=rooms_left)
        return None if rooms_left else won()

    def check(self, run: Run) -> None:
        rooms, hero = self.castle(run).rooms, actors(run)[self.hero]
        require({self.room, *self.cleared} <= set(rooms), "it names a room that the castle lacks")
        require(len(set(self.cleared)) == len(self.cleared) < len(rooms), "its rooms do not add up")
        fighting = run.scene is not self
        require(fighting == (self.room not in self.cleared), "the room's fight is out of order")
        require(fighting == (FOES[0] in actors(run)), "the room's monster is out of place")
        require(hero.hp and run.rules(hero.gear[WEAPON], Weapon), "the hero cannot fight")

    def _go(self, run: Run, room_id: str) -> Next:
        castle, hero = self.castle(run), actors(run)[self.hero]
        self.room, room = room_id, castle.rooms[room_id]
        line = "rooms.returned" if room_id in self.cleared else "rooms.entered"
        run.tell(
            "moved", line, hero.id,
            room=room.name, about=room.about, gold=gold_of(run, hero), hits=hero.hp,
        )  # fmt: skip
        return None if room_id in self.cleared else self.fight(run)

    def encounters(self, run: Run) -> dict[str, Opener]:
        return {key: partial(Rooms._meet, kind=key) for key in self.castle(run).monsters}

    def _meet(self, run: Run, kind: str) -> Swings:
        dismiss(run)
        return self.fight(run, kind)

    def fight(self, run: Run, kind: str = "") -> Swings:
        """Draws the room's monster and its weapon."""
        castle = self.castle(run)
        room, kind = castle.rooms[self.room], kind or run.dice.pick(list(castle.monsters))
        monster, weapon = castle.monsters[kind], run.dice.pick([*castle.monster_weapons.values()])
        foes = muster(run, armed(run, kind, monster, weapon), monster.count)
        run.tell(
            "noticed", "rooms.monster", foes[0],
            name=monster.name, hits=monster.hits,
            weapon=weapon.name, damage=weapon.damage, chance=weapon.chance,
        )  # fmt: skip
        pace = castle.swings_per_second
        return Swings(self.hero, foes, room.name, room.card, pace, table=self.table)
