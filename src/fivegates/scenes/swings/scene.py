"""A hero and one or more foes swing in turn until a side falls.

Each fighter needs the stats `damage` and `chance`, and may have any of `KNACKS`.
"""

from collections.abc import Hashable, Sequence

from msgspec import field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.abilities import standing
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, strike

KNACKS = ("reach", "cleave", "riposte", "flurry", "windup", "heavy", "armour")
"""The castle's `Weapon` and `Fighter` say what each does."""
WOUND_UP = "wound_up"
MOST_FLURRY = 4
MOST_REACH = 4


def heavy_in(actor: Actor) -> int:
    """Which of its coming swings is the heavy one: 1 for the next, and 0 if none is."""
    windup = actor.stats.get("windup", 0)
    return windup and windup - actor.stats.get(WOUND_UP, 0) % windup


def force(attacker: Actor, target: Actor, percent: int = 100) -> int:
    """A blow's damage after armour, before abilities."""
    return max(attacker.stats["damage"] * percent // 100 - target.stats.get("armour", 0), 1)


def weight(attacker: Actor) -> int:
    """The percent of its damage that its next swing carries."""
    return attacker.stats.get("heavy", 100) if heavy_in(attacker) == 1 else 100


class Swings(Scene):
    hero: str
    foe: str
    place: str
    card: str
    per_second: Positive
    heros_turn: bool = True
    others: list[str] = field(default_factory=list)
    """More foes, who stand behind the first."""
    due: list[str] = field(default_factory=list)
    """Who has yet to swing in a turn of several swings."""
    patience: Count = 0
    """The foes give up after this many more swings; 0 if they never do."""
    stakes: bool = False
    """Whether the view says how hard the next blow at the hero can be."""

    def fighters(self, run: Run) -> list[Actor]:
        """The hero, and then the foes."""
        everyone = actors(run)
        return [everyone[key] for key in (self.hero, self.foe, *self.others)]

    def turn(self, run: Run, heros: bool) -> list[str]:
        """Who swings in a side's turn, once for each swing."""
        hero, *foes = self.fighters(run)
        side = [hero] if heros else foes
        return [it.id for it in side if it.hp for _ in range(it.stats.get("flurry") or 1)]

    def swinger(self, run: Run) -> Actor:
        return actors(run)[(self.due or self.turn(run, self.heros_turn))[0]]

    def enter(self, run: Run) -> Next:
        hero, foe, *_ = fighters = self.fighters(run)
        for each in fighters:
            each.stats.pop(WOUND_UP, 0)
            fire(run, "start", each)
        if lead := hero.stats.get("reach", 0) - foe.stats.get("reach", 0):
            self.heros_turn, first = lead > 0, hero if lead > 0 else foe
            self.due = self.turn(run, self.heros_turn) * abs(lead)
            run.count(f"reach {first.kind}")
            run.tell("said", "swings.reach", first.id, amount=abs(lead), name=first.name)
        else:
            self.heros_turn = run.dice.chance(1, 2)
            run.tell("said", "swings.toss", name=(hero if self.heros_turn else foe).name)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return ("wait",)

    def apply(self, run: Run, command: str) -> Next:
        if command != "wait":
            raise run.refusal("swings.busy")
        hero, *foes = self.fighters(run)
        foes = [each for each in foes if each.hp]
        swinger, *waiting = self.due or self.turn(run, self.heros_turn)
        attacker = actors(run)[swinger]
        _swing(run, attacker, foes if attacker is hero else [hero])
        fire(run, "turn_end", attacker)
        self.due = [key for key in waiting if actors(run)[key].hp]
        if not self.due:
            self.heros_turn = not self.heros_turn
        elif attacker is not hero and attacker.stats.get("flurry", 0) > 1:
            run.count(f"flurry {attacker.kind}")
        elif attacker is not hero and len(foes) > 1:
            run.count(f"pack {attacker.kind}")
        for each in foes if hero.hp else [hero]:
            if not each.hp:
                run.tell("defeated", "swings.fell", each.id, name=each.name)
        if hero.hp and any(each.hp for each in foes):
            if self.patience != 1:
                self.patience = max(self.patience - 1, 0)
                return None
            run.tell("said", "swings.gave_up", name=foes[0].name)
        return Outcome("won" if hero.hp else "lost", {"left": hero.hp})

    def key(self, run: Run) -> Hashable:
        return self.heros_turn, self.patience, *self.due, *map(_footing, self.fighters(run))

    def check(self, run: Run) -> None:
        hero, *foes = fighters = self.fighters(run)
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(len({each.id for each in fighters}) == len(fighters), "someone fights twice")
        require(hero.hp and any(each.hp for each in foes), "the fight is already over")
        for stats in (each.stats for each in fighters):
            require(all(stats.get(it, 0) >= 0 for it in KNACKS), "a knack is below 0")
            require(stats.get("flurry", 0) <= MOST_FLURRY, "a flurry is too long")
            require(stats.get("reach", 0) <= MOST_REACH, "a reach is too long")
        require(set(self.due) <= set(self.turn(run, self.heros_turn)), "a swing is out of turn")
        self.key(run)


def _swing(run: Run, attacker: Actor, targets: list[Actor]) -> None:
    target, stats, percent = targets[0], attacker.stats, weight(attacker)
    heavy = heavy_in(attacker) == 1
    run.count("swings")
    if stats.get("windup"):
        stats[WOUND_UP] = (stats.get(WOUND_UP, 0) + 1) % stats["windup"]
    if heavy:
        run.count(f"heavy {attacker.kind}")
    if run.dice.chance(stats["chance"]):
        _land(run, attacker, target, percent, "swings.heavy" if heavy else "swings.hit")
        for other in targets[1:]:
            if stats.get("cleave") and attacker.hp:
                run.count(f"cleave {attacker.kind}")
                _land(run, attacker, other, percent * stats["cleave"] // 100, "swings.cleave")
    else:
        run.tell(
            "missed", "swings.miss", attacker.id, target.id,
            name=attacker.name, foe=target.name, left=target.hp,
        )  # fmt: skip
        if answer := target.stats.get("riposte"):
            run.count(f"riposte {target.kind}")
            _land(run, target, attacker, answer, "swings.riposte")
    if heavy_in(attacker) == 1 and attacker.hp and target.hp:
        run.tell("said", "swings.winds_up", attacker.id, name=attacker.name)


def _land(run: Run, attacker: Actor, target: Actor, percent: int, line: str) -> None:
    if target.stats.get("armour"):
        run.count(f"armour {target.kind}")
    strike(run, attacker, target, force(attacker, target, percent), line)


def _footing(actor: Actor) -> Hashable:
    stats = actor.stats
    # Gold counts only where an ability turns on it: a theft may then change the fight.
    gold = stats.get("gold") if any(each.gold for each in actor.abilities) else None
    knacks = map(stats.get, (*KNACKS, WOUND_UP))
    return actor.hp, stats["damage"], stats["chance"], gold, standing(actor), *knacks
