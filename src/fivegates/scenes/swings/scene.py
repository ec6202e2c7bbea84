"""A hero and a line of foes swing in turn until a side falls. To effects, each swing is a turn.

The scene's table holds the `monsters` that can be summoned.
"""

from collections.abc import Hashable, Sequence

from msgspec import field
from msgspec.structs import replace

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.rules import blows
from fivegates.rules.actor import Actor, actors, enlist, standing
from fivegates.rules.effects import skills, turns
from fivegates.rules.effects.forecast import effects_state_key
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.fighters import scaled
from fivegates.scenes.lone_fight import LoneFight, harm
from fivegates.scenes.outcomes import Fought
from fivegates.scenes.swings.content import MOST_FOES, WEAPON, Guard, Weapon, armed

FOES = ("monster", *(f"monster{number + 1}" for number in range(1, MOST_FOES)))
"""The ids that foes take."""


def muster(run: Run, guard: Actor, count: int) -> list[str]:
    """Enlists that many of a guard, and gives their ids."""
    return [enlist(run, replace(guard.twin(), id=key)).id for key in FOES[:count]]


def dismiss(run: Run) -> None:
    for key in FOES:
        actors(run).pop(key, None)


def honed(attack: int, power: int) -> int:
    """`power` is in hundredths of a percent."""
    return max((max(attack, 1) * power + 5000) // 10_000, 1)


class Swings(LoneFight):
    per_second: Positive
    heros_turn: bool = True
    due: list[str] = field(default_factory=list)
    """Who has yet to swing in a turn of several swings."""
    closing: bool = False
    """Whether those swings are the ones that reach gives, before the sides have met."""
    wound_up: dict[str, Count] = field(default_factory=dict)
    """Each fighter's swings since its last heavy one."""
    patience: Count = 0
    """The foes give up after this many more swings; 0 if they never do."""
    stakes: bool = False
    """Whether the view says how hard the next blow at the hero can be."""
    style: str = ""
    """The content path of the `Weapon` that a hero who holds none fights with."""
    power: int = 10_000
    """What the hero's attack is `honed` by."""
    armour: int = 0
    """Added to the hero's defence."""
    threat: Positive = 100
    """Scales whoever is summoned."""

    def weapon_path(self, actor: Actor) -> str:
        return actor.gear.get(WEAPON, self.style)

    def weapon(self, run: Run, actor: Actor) -> Weapon:
        return run.rules(self.weapon_path(actor), Weapon)

    def heavy_in(self, run: Run, actor: Actor) -> int:
        """Which of its coming swings is the heavy one: 1 for the next, and 0 if none is."""
        windup = self.weapon(run, actor).windup
        return windup and windup - self.wound_up.get(actor.id, 0) % windup

    def turn(self, run: Run, heros: bool) -> list[str]:
        """Who swings in a side's turn, once for each swing."""
        hero, *foes = self.fighters(run)
        side = standing([hero] if heros else foes)
        return [it.id for it in side for _ in range(self.weapon(run, it).flurry or 1)]

    def swinger(self, run: Run) -> Actor:
        return actors(run)[(self.due or self.turn(run, self.heros_turn))[0]]

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        own = super().base_figure(run, actor, figure)
        if actor.id != self.hero or figure == "dodge":
            return own
        return honed(own, self.power) if figure == "attack" else own + self.armour

    def summon(self, run: Run, summoner: Actor, kind: str) -> Actor | None:
        """One with no weapon of its own is given its summoner's."""
        record = rulebook(run).records.get(f"{self.table}.monsters.{kind}".lstrip("."))
        free = [key for key in FOES[1:] if key not in self.foes or not actors(run)[key].hp]
        if not (summoner.id in self.foes and free and isinstance(record, Guard)):
            return None
        called = armed(run, kind, record, getattr(record, "weapon", self.weapon(run, summoner)))
        called.id, called.hp = free[0], scaled(called.hp, self.threat)
        called.max_hp = called.hp
        called.stats = {stat: scaled(it, self.threat) for stat, it in called.stats.items()}
        self.foes = [*(key for key in self.foes if key != called.id), called.id]
        self.wound_up.pop(called.id, 0)
        skills.announce(run, enlist(run, called))
        return called

    def push(self, run: Run, pusher: Actor, target: Actor, tiles: int) -> bool:
        """A foe goes back along its line, past those who stand."""
        line = [it.id for it in standing(self.fighters(run)[1:])]
        if target.id not in line:
            return False
        was = line.index(target.id)
        line.insert(max(was + tiles, 0), line.pop(was))
        places = iter(line)
        self.foes = [next(places) if key in line else key for key in self.foes]
        return line.index(target.id) != was

    def interrupt(self, run: Run, target: Actor) -> bool:
        """A heavy blow that is next must be wound up again."""
        wound_up = target.id in self.wound_up and self.heavy_in(run, target) == 1
        return wound_up and self.wound_up.pop(target.id) > 0

    def enter(self, run: Run) -> Next:
        hero, foe, *_ = fighters = self.fighters(run)
        turns.begin_fight(run, fighters)
        if ended := self._ending(run, fighters):
            return ended
        if lead := self.weapon(run, hero).reach - self.weapon(run, foe).reach:
            self.heros_turn, first = lead > 0, hero if lead > 0 else foe
            self.due, self.closing = self.turn(run, self.heros_turn) * abs(lead), True
            run.count(f"reach {first.kind}")
            run.tell("said", "swings.reach", first.id, amount=abs(lead), name=first.name)
        else:
            self.heros_turn = run.dice.chance(1, 2)
            run.tell("said", "swings.toss", name=(hero if self.heros_turn else foe).name)
        for each in fighters[1:]:
            skills.announce(run, each)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return ("wait",)

    def apply(self, run: Run, command: str) -> Next:
        if command != "wait":
            raise run.refusal("swings.busy")
        stood = standing(self.fighters(run))
        swinger, *waiting = self.due or self.turn(run, self.heros_turn)
        attacker = actors(run)[swinger]
        self.act(run, attacker)
        turns.end_turn(run, attacker)
        self.due = [key for key in waiting if actors(run)[key].hp]
        if not self.due:
            self.heros_turn, self.closing = not self.heros_turn, False
        if swinger != self.hero:
            skills.announce(run, attacker)
            if self.due and self.weapon(run, attacker).flurry > 1:
                run.count(f"flurry {attacker.kind}")
            elif self.due and len(stood) > 2:
                run.count(f"pack {attacker.kind}")
        tired, self.patience = self.patience == 1, max(self.patience - 1, 0)
        return self._ending(run, stood, tired)

    def act(self, run: Run, attacker: Actor) -> None:
        """A foe's skill takes the place of its swing. The hero's comes before, since nobody
        chooses it: otherwise a feeble spell would be a curse. It comes once in a turn of several
        swings, and not in those of reach, or the longest weapon would always be the best."""
        if turns.loses_turn(run, attacker) or skills.play_intent(run, attacker):
            return
        last = attacker.id == self.hero and not (self.due or self.turn(run, True))[1:]
        known = skills.known(run, attacker).values() if last and not self.closing else ()
        if chosen := next(skills.wanted_uses(run, attacker, known), None):
            skills.use(run, attacker, *chosen)
        if attacker.hp and (targets := standing(self.opponents(run, attacker))):
            self._swing(run, attacker, *targets)

    def _swing(self, run: Run, attacker: Actor, target: Actor, *behind: Actor) -> None:
        weapon = self.weapon(run, attacker)
        heavy = weapon.windup and self.heavy_in(run, attacker) == 1
        percent = weapon.heavy if heavy else 100
        run.count("swings")
        if weapon.windup:
            self.wound_up[attacker.id] = (self.wound_up.get(attacker.id, 0) + 1) % weapon.windup
        if heavy:
            run.count(f"heavy {attacker.kind}")
        if run.dice.chance(weapon.chance) and not blows.dodges(run, target):
            _hit(run, attacker, target, percent, "swings.heavy" if heavy else "swings.hit")
            for other in behind:
                if weapon.cleave and attacker.hp:
                    run.count(f"cleave {attacker.kind}")
                    _hit(run, attacker, other, percent * weapon.cleave // 100, "swings.cleave")
        else:
            run.tell(
                "missed", "swings.miss", attacker.id, target.id,
                name=attacker.name, foe=target.name, left=target.hp,
            )  # fmt: skip
            if (answer := self.weapon(run, target).riposte) and not turns.is_held(run, target):
                run.count(f"riposte {target.kind}")
                _hit(run, target, attacker, answer, "swings.riposte")
        if weapon.windup and self.heavy_in(run, attacker) == 1 and attacker.hp and target.hp:
            run.tell("said", "swings.winds_up", attacker.id, name=attacker.name)

    def _ending(self, run: Run, stood: list[Actor], tired: bool = False) -> Fought | None:
        """Tells who has fallen, and ends the fight if a side has, or if the foes are tired."""
        hero, *foes = self.fighters(run)
        for each in stood if hero.hp else [hero]:
            if not each.hp and each.felled_by:
                run.tell("defeated", "swings.fell", each.id, name=each.name)
        if hero.hp and (left := standing(foes)):
            if not tired:
                return None
            run.tell("said", "swings.gave_up", name=left[0].name)
        self.conclude(run)
        return Fought("won" if hero.hp else "lost", {"left": hero.hp}, cause=hero.felled_by)

    def key(self, run: Run) -> Hashable:
        heroes, foes = self.sides(run)
        everyone = heroes + foes
        figures = (
            (
                it.id, it.hp, self.weapon_path(it), self.wound_up.get(it.id, 0),
                it.stats.get("damage"), it.stats.get("defence"),
            )
            for it in everyone
        )  # fmt: skip
        turn = self.heros_turn, self.closing, self.patience, *self.due
        return *turn, effects_state_key(run, everyone), *figures

    def check(self, run: Run) -> None:
        super().check(run)
        heros, foes = self.turn(run, True), self.turn(run, False)
        require(heros and foes, "the fight is already over")
        require(set(self.foes) <= set(FOES), "a foe has the id of someone else")
        require(set(self.due) <= set(heros if self.heros_turn else foes), "a swing is out of turn")
        for each in self.fighters(run):
            self.weapon(run, each)


def _hit(run: Run, attacker: Actor, target: Actor, percent: int, line: str) -> None:
    if stat_of(run, target, "defence"):
        run.count(f"armour {target.kind}")
    force = stat_of(run, attacker, "attack") * percent // 100
    blows.strike(run, attacker, target, harm(run, force, target), line)
