"""Two fighters choose at once, and both blows land together.

Each needs the stat `damage`, and the hero `heal` too; `heals` limits how often that can be used.
The scene's table is its `Multipliers`.
"""

from collections.abc import Hashable, Sequence
from typing import Literal

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.rules.abilities import standing
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, heal, strike
from fivegates.scenes.duel.content import (
    FOE_MOVES,
    MOVES,
    Move,
    Multipliers,
    Opponent,
    Tell,
    habits,
)

CONTINUE = "continue"
HEALS = "heals"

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
    script: str = ""
    """The content path of the foe's `Opponent`, if it has tells."""
    tell: str = ""
    """The one that it is showing. Its move is drawn only once the hero has chosen."""

    def fighters(self, run: Run) -> tuple[Actor, Actor]:
        return actors(run)[self.hero], actors(run)[self.foe]

    def multipliers(self, run: Run) -> Multipliers:
        return run.rules(self.table, Multipliers)

    def opponent(self, run: Run) -> Opponent:
        return run.rules(self.script, Opponent)

    def shown(self, run: Run) -> Tell | None:
        return self.opponent(run).tells[self.tell] if self.script else None

    def knows(self, run: Run, tell: str) -> bool:
        """A tell is learned, for every foe of the kind, by seeing what follows it once."""
        return self._reading(run, tell) in run.stats

    def expected(self, run: Run) -> list[int]:
        """The weights of `FOE_MOVES`, as far as the player knows them."""
        return self._weights(run) if not self.script or self.knows(run, self.tell) else [1, 1, 1]

    def foe_damage(self, run: Run) -> int:
        tell = self.shown(run)
        return actors(run)[self.foe].stats["damage"] * (tell.power if tell else 100) // 100

    def enter(self, run: Run) -> Next:
        for each in self.fighters(run):
            fire(run, "start", each)
        if self.script:
            run.count(f"met {self.fighters(run)[1].kind}")
            self._show_tell(run)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        if self.page != "choosing":
            return (CONTINUE,)
        return MOVES if actors(run)[self.hero].stats.get(HEALS, 1) else FOE_MOVES

    def apply(self, run: Run, command: str) -> Next:
        if self.page == "choosing":
            if command not in _TYPED:
                raise run.unknown(command)
            if _TYPED[command] not in self.commands(run):
                raise run.refusal("duel.no_heals")
            self._turn(run, _TYPED[command])
            return None
        if command != CONTINUE:
            raise run.refusal("duel.waiting")
        hero, foe = self.fighters(run)
        if self.page != "result":
            return Outcome("won" if hero.hp else "lost", {"left": hero.hp})
        self.page = self._after_result(run)
        if self.script and self.page == "choosing":
            self._show_tell(run)
        for each in (foe, hero):
            if not each.hp:
                run.tell("defeated", "duel.fell", each.id, name=each.name)
        return None

    def key(self, run: Run) -> Hashable | None:
        if self.script:
            # Solving it would give away tells that the player has yet to learn.
            return None
        hero, foe = self.fighters(run)
        return self.page, hero.hp, foe.hp, hero.stats.get(HEALS), self.pairing(run)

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
        self.shown(run)
        require(hero.stats.get(HEALS, 0) >= 0, "the hero has used more heals than there were")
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

    def _reading(self, run: Run, tell: str) -> str:
        return f"read {actors(run)[self.foe].kind} {tell}"

    def _weights(self, run: Run) -> list[int]:
        tell = self.shown(run)
        return tell.weights if tell else habits(actors(run)[self.foe])

    def _show_tell(self, run: Run) -> None:
        opponent, foe = self.opponent(run), actors(run)[self.foe]
        if self.tell and opponent.tells[self.tell].then:
            self.tell = opponent.tells[self.tell].then
        else:
            tells = opponent.showing(wounded=foe.hp * 2 <= foe.max_hp)
            self.tell = list(tells)[run.dice.weighted([it.weight for it in tells.values()])]
        if opponent.tells[self.tell].power > 100:
            run.tell("noticed", "duel.big", foe.id, name=foe.name)

    def _turn(self, run: Run, move: Move) -> None:
        hero, foe = self.fighters(run)
        answer = FOE_MOVES[run.dice.weighted(self._weights(run))]
        self.page, self.moves = "result", (move, answer)
        run.count("turns")
        run.tell("said", f"duel.chose_{move}", hero.id, name=hero.name)
        run.tell("said", f"duel.chose_{answer}", foe.id, name=foe.name)
        if self.script:
            run.count(self._reading(run, self.tell))
        self.exchange(run, hero, foe, move, answer)

    def exchange(self, run: Run, hero: Actor, foe: Actor, move: Move, answer: Move) -> None:
        """Plays two moves on these fighters, who are stand-ins when the stakes are worked out."""
        if move == "heal":
            if HEALS in hero.stats:
                hero.stats[HEALS] -= 1
            run.count("healed", heal(run, hero, hero.stats["heal"], "duel.healed"))
        # The foe strikes even if it has just fallen: the blows land together.
        run.count("damage_dealt", self._blow(run, hero, foe, move, answer))
        run.count("damage_taken", self._blow(run, foe, hero, answer, move))
        fire(run, "turn_end", hero)
        fire(run, "turn_end", foe)

    def _blow(self, run: Run, attacker: Actor, target: Actor, move: Move, against: Move) -> int:
        rules = self.multipliers(run)
        if not rules.lands(move, against):
            return 0
        damage = self.foe_damage(run) if attacker.id == self.foe else attacker.stats["damage"]
        line = _LANDING.get(against, "duel.exposed")
        if rules.clashes:
            line = f"duel.{move}_on_{against}"
            line = line if line in run.text.templates else "duel.hit"
        return strike(run, attacker, target, rules.dealt(damage, move, against), line)
