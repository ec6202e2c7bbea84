"""What swings and duels have in common: one hero fights, and any companions wait outside."""

from fivegates.kernel.run import Run
from fivegates.kernel.scene import require
from fivegates.rules import blows
from fivegates.rules.actor import Actor, actors, companions
from fivegates.rules.effects import statuses, turns
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.triggers import stat_of


class LoneFight(Fight):
    hero: str
    foes: list[str]
    """The first stands in front."""
    place: str
    card: str

    def fighters(self, run: Run) -> list[Actor]:
        """The hero, and then the foes."""
        everyone = actors(run)
        return [everyone[key] for key in (self.hero, *self.foes)]

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        hero, *foes = self.fighters(run)
        return [hero, *companions(run, hero)], foes

    def opponents(self, run: Run, actor: Actor) -> list[Actor]:
        """No foe can get at the companions."""
        hero, *foes = self.fighters(run)
        return [hero] if actor.id in self.foes else foes

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        return blows.land(run, attacker, target, harm(run, force, target), means)

    def withdraw(self, run: Run, actor: Actor) -> bool:
        if leaves := actor.id in self.foes:
            actor.hp, actor.felled_by = 0, ""
        return leaves

    def conclude(self, run: Run) -> Actor:
        """Ends the fight for the hero, who is returned."""
        hero = actors(run)[self.hero]
        turns.end_fight(run, [hero])
        for each in companions(run, hero):
            statuses.clear(run, each, "fight")
        return hero

    def check(self, run: Run) -> None:
        fighters = self.fighters(run)
        require(run.scene is self, "a fight opens no other scene")
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(len({it.id for it in fighters}) == len(fighters) > 1, "a fight takes two")
        require(all(n >= 0 for it in fighters for n in it.stats.values()), "a figure is below 0")


def harm(run: Run, force: int, target: Actor) -> int:
    """What the target's defence leaves of a blow: at least 1."""
    return max(force - stat_of(run, target, "defence"), 1)
