"""Holds the prover, and the real game, against the plain search."""

from copy import deepcopy
from random import Random

from tale.plain_search import DEFEAT, WAYS, Runaway, Search, TooLarge

from fivegates import catalog
from fivegates.kernel.errors import BadFile
from fivegates.kernel.save import Changes, Pack
from fivegates.tale.proof.verdict import Proof


class Disagreement(AssertionError):
    """Its first argument is its kind."""


def demand(holds, kind, *details):
    if not holds:
        raise Disagreement(kind, *details)


def loaded(tale):
    return catalog.load_changed("tale", Changes((Pack("test", deepcopy(tale)),)))


class Shadow:
    """A real run, with the states of the plain search that it may be in."""

    def __init__(self, search, game, seed):
        self.search, self.run = search, game.start(seed)
        self._narrow(it.key() for it in search.first)

    def step(self, command):
        fought = self.is_fighting()
        wins = self.run.stats.get("fights won", 0)
        self.run.step(command)
        if fought:
            if self.run.stack[1:2] and self.run.stack[1] is self._fight:
                return
            command = "win" if self.run.stats.get("fights won", 0) > wins else "lose"
        moves = self.search.moves
        self._narrow(it for key in self.keys for it in moves[key].get(command, ()))

    def is_fighting(self):
        return "win" in self.search.moves[self.keys[0]]

    def _narrow(self, keys):
        self._fight = next(iter(self.run.stack[1:]), None)
        self.keys = [it for it in dict.fromkeys(keys) if self._matches(it)]
        demand(self.keys, "the game left the model", self.run.seed, self.run.history)

    def _matches(self, key):
        run, state = self.run, self.search.states[key]
        if run.outcome or state.ending:
            title = run.view().title if run.outcome else None
            return state.ending == (title if title in {None, *self.search.endings} else DEFEAT)
        scene = run.stack[0]
        leader, rules = scene.leader(run), self.search.rules
        kept = {
            (where, name.partition(" ")[0], int(name.partition(" ")[2] or 1) - 1): it
            for where, things in scene.things.items()
            for name, it in things.items()
        }
        homes = {it.key: it.home for things in rules.things.values() for it in things}
        waits_on = scene.frames and f"{scene.frames[-1].block}.{scene.frames[-1].taken - 1}"
        return (
            (scene.map, scene.at) == (state.map, state.at)
            and state.facing in (None, scene.facing)
            and rules.tale.get("vars", {}) | scene.vars == state.vars
            and (scene.quests, set(scene.spent)) == (state.quests, state.spent)
            and (leader.stats["gold"], set(scene.party[1:])) == (state.gold, state.party)
            and all(leader.items.count(it) == state.items.get(it, 0) for it in rules.tale["items"])
            and {key for key, it in kept.items() if it.done} == state.done
            and {key: it.at for key, it in kept.items() if it.at not in (None, homes[key])}
            == state.moved
            and scene.checkpoint
            == (state.checkpoint and (state.checkpoint[0], *state.checkpoint[1]))
            and (waits_on or None) == (rules.waits_on(state)[0] if state.frames else None)
        )


def stroll(search, game, seed, steps=60):
    """The model is worth no more than its likeness to the game."""
    shadow, dice = Shadow(search, game, seed), Random(seed)
    for _ in range(steps):
        if shadow.run.outcome:
            break
        offered = shadow.run.commands()
        if shadow.is_fighting():
            shadow.step(offered[0])
            continue
        known = search.moves[shadow.keys[0]]
        offered = [it for it in offered if it in WAYS or it.startswith(("answer", "buy "))]
        demand(set(offered) <= set(known), "the game offers more", seed, shadow.run.history)
        if not known:
            break
        shadow.step(dice.choice(list(known)))


def replayed(search, game, walk, what):
    demand(walk and walk.arrived, f"no walk to {what}")
    shadow = Shadow(search, game, walk.run.seed)
    for command in walk.run.history:
        shadow.step(command)
    demand(shadow.run.digest() == walk.run.digest(), f"the walk to {what} does not replay")
    return shadow.keys


def judge(tale, search, game=None):
    game = game or loaded(tale)
    stroll(search, game, 0)
    proof = Proof(game)
    demand(
        proof.verdict == search.verdict, f"{proof.verdict}, but is {search.verdict}", proof.doubts
    )
    demand(set(proof.endings) == search.endings, "other endings", proof.endings, search.endings)
    for kind, names in proof.unreached.items():
        wrong = {it if "." in it else f"{kind}.{it}" for it in names} & search.rules.reached
        demand(not wrong, f"{kind} called unreached", wrong)
    for ending in proof.endings:
        keys = replayed(search, game, proof.walk_to_ending(ending)[0], "an ending")
        demand(keys == [ending], "a walk to another ending", ending)
    for trap in proof.traps:
        keys = replayed(search, game, trap.walk, "a trap")
        demand(search.stuck.issuperset(keys), "a trap that is none", trap.walk.run.history)


def fault_in(tale, search=None):
    """What went wrong, a crash included; None for a tale that is too large or does not load."""
    try:
        game = loaded(tale)
        search = search or Search(tale)
    except (BadFile, TooLarge, Runaway, LookupError):
        return None
    try:
        judge(tale, search, game)
    except Disagreement as error:
        return error.args
    except Exception as error:
        return type(error).__name__, str(error)
    return None


def shrunk(tale):
    """A tale with the same kind of fault, from which no part can be taken."""
    kind, size = fault_in(tale)[0], None
    tale = deepcopy(tale)

    def trim(part):
        for key in list(part) if isinstance(part, dict) else range(len(part))[::-1]:
            if key in ("at", "by"):
                continue
            whole = part.copy()
            del part[key]
            if (fault_in(tale) or [None])[0] != kind:
                part.clear()
                part.update(whole) if isinstance(part, dict) else part.extend(whole)
                if isinstance(part[key], dict | list):
                    trim(part[key])

    while size != (size := len(repr(tale))):
        trim(tale)
    return tale
