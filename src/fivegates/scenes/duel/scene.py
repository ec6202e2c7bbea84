"""Two fighters choose at once, and both blows land together. The table is its `Multipliers`."""

from collections.abc import Hashable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fivegates.kernel.content import Count
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.rules import blows
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import aiming, forecast, skills, turns
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.skills import Cast
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.duel.content import (
    BEATEN_BY,
    FOE_MOVES,
    MOVES,
    Act,
    Move,
    Multipliers,
    Opponent,
    Tell,
)
from fivegates.scenes.lone_fight import LoneFight, harm
from fivegates.scenes.outcomes import Fought

CONTINUE = "continue"


_TYPED: dict[str, Act] = {**{move: move for move in MOVES}, "force attack": "force"}
_LANDING = {"attack": "duel.hit", "defend": "duel.guarded"}


class Kit(Struct, frozen=True, forbid_unknown_fields=True):
    """What a hero brings to a duel, besides their own figures."""

    heal: Count
    """The life that Heal restores."""
    heals: Count | None = None
    """How often it still can; None for no limit."""
    edge: Count = 0
    """Added to their attack."""


class Duelled(Fought, frozen=True, kw_only=True):
    kit: Kit
    """As the duel has left it."""


class Duel(LoneFight):
    record: str
    """The content path of the foe's `Opponent`."""
    kit: Kit
    page: Literal["choosing", "result", "enemy_dead", "player_dead"] = "choosing"
    moves: tuple[Act, Act] = ("attack", "attack")
    """The hero's and the foe's, in the latest turn."""
    tell: str = ""
    """The latest that the foe has shown. Its move is drawn only once the hero has chosen."""
    repeats: Count = 0
    """How often running the hero has made the latest move, before a foe that learns."""
    readied: Move | None = None
    """The foe's answer to that move, which it shows in place of a tell."""
    skill_share: Count = 100
    """While the hero's skill is played, the percent of each blow that gets past the foe's move."""

    def foe(self, run: Run) -> Actor:
        return actors(run)[self.foes[0]]

    def multipliers(self, run: Run) -> Multipliers:
        return run.rules(self.table, Multipliers)

    def opponent(self, run: Run) -> Opponent:
        return run.rules(self.record, Opponent)

    def bound_to(self, run: Run) -> Act | None:
        """What the foe will do, if a status or something that it has announced leaves no doubt."""
        foe = self.foe(run)
        if turns.is_held(run, foe):
            return "idle"
        skill = skills.announced(run, foe)
        return "cast" if skill and skills.is_ready(run, foe, skill) else self.readied

    def shown(self, run: Run) -> Tell | None:
        """The tell of this turn."""
        free = not self.bound_to(run) if self.page == "choosing" else self.moves[1] in FOE_MOVES
        return (
            self.opponent(run).tells[self.tell] if self.tell and free and not self.readied else None
        )

    def knows(self, run: Run, tell: str) -> bool:
        """A tell is learned, for every foe of the kind, by seeing what follows it once."""
        is_read = f"read {self.foe(run).kind} {tell}" in run.stats
        return is_read or self.opponent(run).tells[tell].known

    def expected(self, run: Run) -> dict[Act, int]:
        """The weight of each thing that the foe may do, as far as the player knows."""
        if bound := self.bound_to(run):
            return {bound: 1}
        known = not self.tell or self.knows(run, self.tell)
        weights = (self.shown(run) or self.opponent(run).habits).weights if known else [1, 1, 1]
        return {move: weight for move, weight in zip(FOE_MOVES, weights, strict=True) if weight}

    def damage(self, run: Run, actor: Actor) -> int:
        """Of its blow, before a tell's power and the multipliers."""
        return harm(run, stat_of(run, actor, "attack"), self.opponents(run, actor)[0])

    def foe_damage(self, run: Run) -> int:
        tell = self.shown(run)
        return self.damage(run, self.foe(run)) * (tell.power if tell else 100) // 100

    def casts(self, run: Run) -> dict[str, Cast]:
        """Each way to aim each of the hero's skills, ready or not, by its command."""
        hero, found = actors(run)[self.hero], {}
        for skill in skills.known(run, hero).values():
            for aimed in (choices := skills.choices(run, hero, skill) or [None]):
                found[aiming.command(skill, aimed if len(choices) > 1 else None)] = skill, aimed
        return found

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        own = super().base_figure(run, actor, figure)
        return max(own, 1) + self.kit.edge if (actor.id, figure) == (self.hero, "attack") else own

    def interrupt(self, run: Run, target: Actor) -> bool:
        """A tell of more than usual power is an announcement too."""
        tell = self.shown(run) if self.page == "choosing" and target.id in self.foes else None
        if stopped := bool(tell and tell.power > 100):
            self.moves = (self.moves[0], "idle")
        return stopped

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        share = self.skill_share if attacker.id == self.hero else 100
        return super().land(run, attacker, target, force * share // 100, means)

    def enter(self, run: Run) -> Next:
        turns.begin_fight(run, self.fighters(run))
        if self.opponent(run).tells:
            run.count(f"met {self.foe(run).kind}")
        self._turn_page(run)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        hero = actors(run)[self.hero]
        if self.page != "choosing" or turns.is_held(run, hero):
            return (CONTINUE,)
        ready = (key for key, it in self.casts(run).items() if skills.is_ready(run, hero, it[0]))
        return (*(FOE_MOVES if self.kit.heals == 0 else MOVES), *ready)

    def apply(self, run: Run, command: str) -> Next:
        if self.page == "choosing":
            self._turn(run, *self._meant(run, command))
            if not self.multipliers(run).brisk:
                return None
            self._turn_page(run)
        elif command != CONTINUE:
            raise run.refusal("duel.waiting")
        elif self.page == "result":
            self._turn_page(run)
            return None
        if self.page == "choosing":
            return None
        hero = self.conclude(run)
        result = "won" if hero.hp else "lost"
        return Duelled(result, {"left": hero.hp}, cause=hero.felled_by, kit=self.kit)

    def _meant(self, run: Run, command: str) -> tuple[Act, Cast | None]:
        hero, (verb, _, typed) = actors(run)[self.hero], command.partition(" ")
        if turns.is_held(run, hero):
            if command != CONTINUE:
                raise run.refusal("duel.held", name=hero.name)
            return "idle", None
        if verb == "cast":
            return "cast", aiming.meant(run, hero, typed)
        if command not in _TYPED:
            raise run.unknown(command)
        if command == "heal" and self.kit.heals == 0:
            raise run.refusal("duel.no_heals")
        return _TYPED[command], None

    def _turn_page(self, run: Run) -> None:
        hero, foe = self.fighters(run)
        self.page = self._due(run)
        for each in (foe, hero):
            if not each.hp and each.felled_by:
                run.tell("defeated", "duel.fell", each.id, name=each.name)
        if self.page != "choosing":
            return
        skills.announce(run, foe)
        opponent = self.opponent(run)
        in_a_chain = self.tell and opponent.tells[self.tell].then
        has_learned = 0 < opponent.learns <= self.repeats and not in_a_chain
        self.readied = BEATEN_BY.get(self.moves[0]) if has_learned else None
        if not opponent.tells or self.bound_to(run):
            return
        if in_a_chain:
            self.tell = opponent.tells[self.tell].then
        else:
            tells = opponent.showing(wounded=foe.hp * 2 <= foe.max_hp)
            self.tell = list(tells)[run.dice.weighted([it.weight for it in tells.values()])]
        if opponent.tells[self.tell].power > 100:
            run.tell("noticed", "duel.big", foe.id, name=foe.name)

    def _due(self, run: Run) -> Literal["choosing", "enemy_dead", "player_dead"]:
        hero, foe = self.fighters(run)
        return "player_dead" if not hero.hp else "choosing" if foe.hp else "enemy_dead"

    def _turn(self, run: Run, move: Act, cast: Cast | None) -> None:
        odds = self.shown(run) or self.opponent(run).habits
        answer = self.bound_to(run) or FOE_MOVES[run.dice.weighted(odds.weights)]
        run.count("turns")
        if self.opponent(run).learns:
            self.repeats = self.repeats + 1 if move == self.moves[0] else 1
        for each, act in zip(self.fighters(run), (move, answer), strict=True):
            if act in MOVES:
                run.tell("said", f"duel.chose_{act}", each.id, name=each.name)
        self.exchange(run, move, answer, cast)
        if self.shown(run):
            run.count(f"read {self.foe(run).kind} {self.tell}")

    def exchange(self, run: Run, move: Act, answer: Act, cast: Cast | None = None) -> None:
        """The hero's part comes first, but a stun in it holds only from the next turn."""
        hero, foe = self.fighters(run)
        self.moves, theirs = (move, answer), self.foe_damage(run)
        for each in (hero, foe):
            turns.loses_turn(run, each)
        if cast:
            shares = self.multipliers(run).skills
            self.skill_share = shares.get(answer, 100) if answer in MOVES else 100
            skills.use(run, hero, *cast)
            self.skill_share = 100
        elif move == "heal":
            self.kit = replace(self.kit, heals=self.kit.heals and self.kit.heals - 1)
            run.count("healed", blows.heal(run, hero, self.kit.heal, "duel.healed"))
        run.count("damage_dealt", self._blow(run, hero, foe, self.damage(run, hero), move, answer))
        if foe.intent and foe.intent.stopped:
            self.moves = (move, "idle")
        self.page, answer = "result", self.moves[1]
        if answer == "cast" and foe.hp:
            skills.play_intent(run, foe)
        # The foe strikes even if it has just fallen: the blows land together.
        run.count("damage_taken", self._blow(run, foe, hero, theirs, answer, move))
        turns.end_turn(run, hero)
        turns.end_turn(run, foe)

    def trial(self, move: Act, answer: Act, cast: Cast | None = None) -> forecast.Act:
        """An exchange, for a forecast to play on a copy of the run."""

        def act(twin: Run) -> None:
            aimed = cast and (cast[0], cast[1] and forecast.find(twin, cast[1]))
            self.copy_in(twin).exchange(twin, move, answer, aimed)

        return act

    def _blow(self, run: Run, by: Actor, target: Actor, damage: int, move: Act, met: Act) -> int:
        rules = self.multipliers(run)
        if not rules.lands(move, met):
            return 0
        if blows.dodges(run, target):
            run.tell("missed", "duel.dodged", by.id, target.id, foe=target.name)
            return 0
        line = f"duel.{move}_on_{met}" if rules.clashes else _LANDING.get(met, "duel.exposed")
        line = line if line in run.text.templates else "duel.hit"
        return blows.strike(run, by, target, rules.dealt(damage, move, met), line)

    def key(self, run: Run) -> Hashable | None:
        if self.opponent(run).tells or self.opponent(run).learns:
            # Solving it would give away tells that the player has yet to learn.
            return None
        hero, foe = self.fighters(run)
        return self.page, hero.hp, foe.hp, self.pairing(run)

    def pairing(self, run: Run) -> Hashable:
        """All that decides the duel, apart from life."""
        both = self.fighters(run)
        figures = ((it.max_hp, it.stats.get("damage")) for it in both)
        return self.record, self.kit, *figures, forecast.effects_state_key(run, both)

    def check(self, run: Run) -> None:
        super().check(run)
        self.multipliers(run)
        tells = self.opponent(run).tells
        require(len(self.foes) == 1, "a duel takes two")
        require(self.tell in ("", *tells), f"the foe has no tell {self.tell!r}")
        require(self.page in ("result", self._due(run)), "the duel is on the wrong page")
