"""Picking doors and weapons in a keep. The fights are the castle's swings."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import asdict, replace

from fivegates.kernel.content import Count
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.kernel.search import reachable
from fivegates.rules.actor import Actor, actors, add_gold
from fivegates.rules.blows import heal
from fivegates.rules.effects import rewards
from fivegates.rules.effects.triggers import change, stat_of
from fivegates.rules.effects.wording import about
from fivegates.rules.fighters import scaled
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.gates.keep.content import MOST_HEIGHT, KeepRules, Loot
from fivegates.scenes.gates.keep.layout import Hall, Role, beside, lay_out
from fivegates.scenes.outcomes import fought, won
from fivegates.scenes.swings.content import armed
from fivegates.scenes.swings.scene import FOES, Swings, dismiss, honed, muster


class Keep(Gate):
    halls: list[Hall] = field(default_factory=list)
    at: Count = 0
    style: str = ""
    """The weapon for the next fight."""
    used: str = ""
    """The weapon of the last fight. Fighting with another spends a swap."""
    swaps: Count = 0
    alarms: Count = 0
    """Fights won since the boss's, that one included."""

    def rules(self, run: Run) -> KeepRules:
        return run.rules(self.table, KeepRules)

    def doors(self) -> list[int]:
        """The rooms still held that a cleared one opens onto. Walking there is free."""
        return sorted(
            {to for it in self.halls if it.cleared for to in it.doors if not self.halls[to].cleared}
        )

    def find(self, role: Role) -> int:
        return [hall.role for hall in self.halls].index(role)

    def styles(self, run: Run) -> list[str]:
        """Those that the next fight can be fought with."""
        return list(self.rules(run).styles) if self.swaps or not self.used else [self.used]

    def gathered(self, run: Run, boon: str) -> int:
        rules = self.rules(run)
        taken = (it for it in self.halls if it.cleared and it.role != "entrance")
        return sum(getattr(it.chamber(rules).loot, boon) for it in taken)

    def loot(self, run: Run, number: int) -> Loot:
        """What winning a room would bring now."""
        rules = self.rules(run)
        loot = self.halls[number].chamber(rules).loot
        return replace(loot, gold=loot.gold * rules.plunder // 100, sap=0) if self.alarms else loot

    def monster(self, run: Run, number: int) -> Actor:
        """A room's monster, as strong as it would be now."""
        hall, roused = self.halls[number], self._roused(run)
        record = hall.guard(self.rules(run))
        monster = armed(run, hall.monster, record, record.weapon)
        size = hall.size - (self.gathered(run, "sap") if hall.role == "boss" else 0)
        monster.hp = monster.max_hp = honed(self.scaled(run, record.hits), roused * size)
        monster.stats["damage"] = honed(self.scaled(run, record.weapon.damage), roused * 100)
        monster.stats["defence"] = self.scaled(run, record.armour)
        return monster

    def _roused(self, run: Run) -> int:
        return 100 + self.rules(run).alarm * self.alarms

    def _power(self, run: Run, style: str) -> int:
        return self.rules(run).styles[style].damage * (100 + self.gathered(run, "edge"))

    def damage(self, run: Run, style: str) -> int:
        """Of a style in the leader's hands."""
        own = honed(self.attack(run), self._power(run, style))
        return max(own + change(run, self.leader(run), "attack"), 0)

    def armour(self, run: Run) -> int:
        return stat_of(run, self.leader(run), "defence") + self.gathered(run, "armour")

    def fight(self, run: Run, number: int, style: str) -> Swings:
        """Enlists a room's monsters."""
        rules, hall = self.rules(run), self.halls[number]
        room = hall.chamber(rules)
        return Swings(
            self.party[0],
            muster(run, self.monster(run, number), hall.guard(rules).count),
            room.name,
            room.card,
            rules.swings_per_second,
            patience=rules.patience,
            stakes=True,
            style=f"{self.table}.styles.{style}",
            power=self._power(run, style),
            armour=self.gathered(run, "armour"),
            threat=scaled(self.full_threat(run), self._roused(run)),
            table=self.table,
        )

    def enter(self, run: Run) -> Next:
        rules = self.rules(run)
        self.halls = lay_out(rules, run.dice.stream(self.table))
        self.at, self.swaps = self.find("entrance"), rules.swaps
        self.style = next(iter(rules.styles))
        boss = self.halls[self.find("boss")].guard(rules)
        run.tell("noticed", "keep.begun", boss=boss.name, about=about(run, boss))
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return [
            *(f"open {number + 1}" for number in self.doors()),
            *(f"wield {style}" for style in self.styles(run) if style != self.style),
            *(["leave"] if self.alarms else []),
        ]

    def apply(self, run: Run, command: str) -> Next:
        verb, _, what = command.partition(" ")
        if verb == "wield" and what in self.rules(run).styles:
            return self._wield(run, what)
        if command == "leave":
            return self._leave(run)
        if verb != "open":
            raise run.unknown(command)
        doors = {str(number + 1): number for number in self.doors()}
        if what not in doors:
            raise run.refusal("keep.no_door", doors=", ".join(doors) or run.text("keep.none"))
        return self._open(run, doors[what])

    def _wield(self, run: Run, style: str) -> Next:
        weapon = self.rules(run).styles[style]
        if style == self.style:
            raise run.refusal("keep.in_hand", weapon=weapon.name)
        if style not in self.styles(run):
            raise run.refusal("keep.no_swaps")
        self.style = style
        run.tell("said", "keep.wielded", weapon=weapon.name, about=weapon.about)
        return None

    def _leave(self, run: Run) -> Next:
        if not self.alarms:
            raise run.refusal("keep.barred", room=self.rules(run).boss_room.name)
        run.tell("said", "keep.left")
        return won(prize=self.halls[self.find("danger")].cleared)

    def _open(self, run: Run, number: int) -> Swings:
        rules, hall = self.rules(run), self.halls[number]
        if self.used not in ("", self.style):
            self.swaps -= 1
            run.count("keep swaps")
        self.at, self.used = number, self.style
        run.count(f"met {hall.monster}")
        room = hall.chamber(rules)
        run.tell("noticed", "keep.opened", FOES[0], room=room.name, about=room.about)
        return self.fight(run, number, self.style)

    def resume(self, run: Run, outcome: Outcome) -> Next:
        rules, hall = self.rules(run), self.halls[self.at]
        dismiss(run)
        if outcome.result == "lost":
            return self.lost(run, fought(outcome).cause)
        self._take(run, self.loot(run, self.at))
        rewards.give(run, hall.chamber(rules), self.leader(run))
        hall.cleared = True
        if hall.role != "room":
            run.tell("said", f"keep.{hall.role}_beaten", name=hall.guard(rules).name)
        if self.alarms or hall.role == "boss":
            self.alarms += 1
        return None

    def _take(self, run: Run, loot: Loot) -> None:
        leader = self.leader(run)
        add_gold(run, leader, loot.gold)
        self.swaps += loot.swaps
        run.count("keep rooms")
        run.count("keep gold", loot.gold)
        for boon, amount in asdict(loot).items():
            if amount and boon == "life":
                heal(run, leader, leader.max_hp * amount // 100, "keep.got_life")
            elif amount:
                run.tell("gained", f"keep.got_{boon}", leader.id, amount=amount)

    def check(self, run: Run) -> None:
        super().check(run)
        rules, halls = self.rules(run), self.halls
        require(len(halls) == rules.width * MOST_HEIGHT > self.at, "the keep has the wrong size")
        for number, hall in enumerate(halls):
            near = beside(number, rules.width)
            joined = all(to in near and number in halls[to].doors for to in hall.doors)
            require(joined, "a door leads nowhere")
            if hall.role == "entrance":
                require(hall.cleared, "the entrance is held")
            else:
                hall.chamber(rules), hall.guard(rules)
        reached = reachable([self.find("entrance")], lambda number: halls[number].doors)
        require({self.find("boss"), self.find("danger")} <= {*reached}, "a room is walled up")
        require(bool(self.alarms) == halls[self.find("boss")].cleared, "the alarm is out of order")
        require(self.used in ("", *rules.styles), "the last weapon is unknown")
        require(self.style in self.styles(run), "the weapon cannot be in hand")
        fighting = run.scene is not self
        require(fighting != halls[self.at].cleared, "the room's fight is out of order")
        require(fighting == (FOES[0] in actors(run)), "the room's monster is out of place")
        require(self.leader(run).hp, "the leader has fallen")
