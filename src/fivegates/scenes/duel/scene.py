"""Two fighters choose at once, and both blows land together.

Each needs the stat `damage`, and the hero `heal` too. The scene's table is its `Multipliers`.
"""

from collections.abc import Hashable, Sequence
from typing import Literal

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.abilities import standing
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, heal, strike
from fivegates.scenes.duel.content import BLOWS, FOE_MOVES, MOVES, Move, Multipliers, habits

CONTINUE = "continue"

_TYPED: dict[str, Move] = {**{move: move for move in MOVES}, "force attack": "force"}
_LANDING = {"attack": "duel.hit", "defend": "duel.guarded"}


class Duel(Scene):
    hero: str
    foe: str
    place: str
    card: str
    page: Literal["choosing", "result", "enemy_dead", "player_dead"] = "choosing"
    moves: tuple[Move, Move] = ("attack", "attack")
    """The hero's and the foe's, in the latest turn."""

    def fighters(self, run: Run) -> tuple[Actor, Actor]:
        return actors(run)[self.hero], actors(run)[self.foe]

    def multipliers(self, run: Run) -> Multipliers:
        return run.rules(self.table, Multipliers)

    def enter(self, run: Run) -> Next:
        for each in self.fighters(run):
            fire(run, "start", each)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return MOVES if self.page == "choosing" else (CONTINUE,)

    def apply(self, run: Run, command: str) -> Next:
        if self.page == "choosing":
            if command not in _TYPED:
                raise run.unknown(command)
            self._turn(run, _TYPED[command])
            return None
        if command != CONTINUE:
            raise run.refusal("duel.waiting")
        hero, foe = self.fighters(run)
        if self.page != "result":
            return Outcome("won" if hero.hp else "lost", {"left": hero.hp})
        self.page = self._after_result(run)
        for each in (foe, hero):
            if not each.hp:
                run.tell("defeated", "duel.fell", each.id, name=each.name)
        return None

    def key(self, run: Run) -> Hashable:
        hero, foe = self.fighters(run)
        return self.page, hero.hp, foe.hp, self.pairing(run)

    def pairing(self, run: Run) -> Hashable:
        """All that decides the duel, apart from how far it has come."""
        hero, foe = self.fighters(run)
        return (
            self.table, hero.stats["heal"], *habits(foe),
            *((each.max_hp, each.stats["damage"], standing(each)) for each in (hero, foe)),
        )  # fmt: skip

    def check(self, run: Run) -> None:
        hero, foe = self.fighters(run)
        self.multipliers(run)
        require(run.scene is self, "a duel opens no other scene")
        require(hero is not foe, "a duel takes two")
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(self.page in ("result", self._after_result(run)), "the duel is on the wrong page")
        numbers = (hero.stats["damage"], hero.stats["heal"], foe.stats["damage"], *habits(foe))
        require(min(numbers) >= 0 and sum(habits(foe)), "the duellists cannot fight")

    def _after_result(self, run: Run) -> Literal["choosing", "enemy_dead", "player_dead"]:
        hero, foe = self.fighters(run)
        if not hero.hp:
            return "player_dead"
        return "choosing" if foe.hp else "enemy_dead"

    def _turn(self, run: Run, move: Move) -> None:
        hero, foe = self.fighters(run)
        answer = FOE_MOVES[run.dice.weighted(habits(foe))]
        self.page, self.moves = "result", (move, answer)
        run.count("turns")
        run.tell("said", f"duel.chose_{move}", hero.id, name=hero.name)
        run.tell("said", f"duel.chose_{answer}", foe.id, name=foe.name)
        if move == "heal":
            run.count("healed", heal(run, hero, hero.stats["heal"], "duel.healed"))
        # The foe strikes even if it has just fallen: the blows land together.
        run.count("damage_dealt", self._blow(run, hero, foe, move, answer))
        run.count("damage_taken", self._blow(run, foe, hero, answer, move))
        fire(run, "turn_end", hero)
        fire(run, "turn_end", foe)

    def _blow(self, run: Run, attacker: Actor, target: Actor, move: Move, against: Move) -> int:
        if move not in BLOWS:
            return 0
        amount = self.multipliers(run).dealt(attacker.stats["damage"], move, against)
        return strike(run, attacker, target, amount, _LANDING.get(against, "duel.exposed"))
