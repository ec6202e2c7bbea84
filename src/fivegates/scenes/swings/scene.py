"""Two fighters swing in turn until one falls. Each needs the stats `damage` and `chance`."""

from collections.abc import Hashable, Sequence

from fivegates.kernel.content import Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.abilities import standing
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, strike


class Swings(Scene):
    hero: str
    foe: str
    place: str
    card: str
    per_second: Positive
    heros_turn: bool = True

    def fighters(self, run: Run) -> tuple[Actor, Actor]:
        return actors(run)[self.hero], actors(run)[self.foe]

    def enter(self, run: Run) -> Next:
        hero, foe = self.fighters(run)
        fire(run, "start", hero)
        fire(run, "start", foe)
        self.heros_turn = run.dice.chance(1, 2)
        run.tell("said", "swings.toss", name=(hero if self.heros_turn else foe).name)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return ("wait",)

    def apply(self, run: Run, command: str) -> Next:
        if command != "wait":
            raise run.refusal("swings.busy")
        hero, foe = self.fighters(run)
        attacker, target = (hero, foe) if self.heros_turn else (foe, hero)
        self.heros_turn = not self.heros_turn
        run.count("swings")
        if run.dice.chance(attacker.stats["chance"]):
            strike(run, attacker, target, attacker.stats["damage"], "swings.hit")
        else:
            run.tell(
                "missed", "swings.miss", attacker.id, target.id,
                name=attacker.name, foe=target.name, left=target.hp,
            )  # fmt: skip
        fire(run, "turn_end", attacker)
        if hero.hp and foe.hp:
            return None
        fallen = foe if hero.hp else hero
        run.tell("defeated", "swings.fell", fallen.id, name=fallen.name)
        return Outcome("won" if hero.hp else "lost", {"left": hero.hp})

    def key(self, run: Run) -> Hashable:
        return self.heros_turn, *(
            (each.hp, each.stats["damage"], each.stats["chance"], standing(each))
            for each in self.fighters(run)
        )

    def check(self, run: Run) -> None:
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(all(each.hp for each in self.fighters(run)), "the fight is already over")
        self.key(run)
