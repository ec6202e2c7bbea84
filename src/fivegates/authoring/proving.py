"""What `fivegates prove` tells of a tale: the verdict, with files, lines and walks."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile, BadUsage
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.packs.faults import place_of
from fivegates.packs.pack import read_pack
from fivegates.packs.resolve import own_sources
from fivegates.packs.source import Source
from fivegates.rules.gear import attack_with, defence_with
from fivegates.rules.items import items_of
from fivegates.tale import verbs
from fivegates.tale.content import TaleRules
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.search import MOST_STATES
from fivegates.tale.proof.size_causes import size_causes
from fivegates.tale.proof.verdict import Proof, Trap
from fivegates.tale.proof.walks import Walk

FIGHTS = 10
_LONGEST_FIGHT = 5000
_LISTED = 12


class Odds(NamedTuple):
    """Of the skilled bot, with the party as the shortest way there leaves it."""

    path: str
    wins: int
    plays: int
    needed: bool | None
    """Of one that is never won, whether no winning ending is reached without winning it."""
    party: str


def is_tale(game: Game) -> bool:
    return isinstance(game.content, TaleRules) and bool(game.content.maps)


def demand_tale(game: Game) -> None:
    if not is_tale(game):
        raise BadUsage(
            f"Only a tale with maps can be proved, and this is a game of {game.id}. "
            "`fivegates check` has bots play any game."
        )


def compact(commands: Sequence[str]) -> str:
    runs = ((command, len(list(same))) for command, same in groupby(commands))
    return ", ".join(f"{it} ×{count}" if count > 1 else it for it, count in runs) or "(no command)"


class Findings:
    def __init__(
        self,
        game: Game,
        packs: Sequence[Path],
        most: int = MOST_STATES,
        plays: int = FIGHTS,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self.game, self._packs, self._plays = game, packs, plays
        self.proof = Proof(game, most, progress)
        self.verdict = self.proof.verdict

    @cached_property
    def _sources(self) -> list[Source]:
        own = own_sources(self.game.blueprint)
        return [*own, *(it for path in self._packs for it in read_pack(path).sources)]

    def place(self, path: str) -> tuple[str, int]:
        return place_of(Fault(path, ""), self._sources)

    def told(self, path: str, why: str) -> str:
        return "{}:{}: {}: {}".format(*self.place(path), path, why) if path else why

    @cached_property
    def endings(self) -> dict[str, tuple[Walk | None, bool]]:
        """The walk to each that can be reached, and whether it passes a fight or chance."""
        return {key: self.proof.walk_to_ending(key) for key in self.proof.endings}

    @cached_property
    def fights(self) -> list[Odds]:
        lines = self.proof.scripts.book.lines() if self._plays else ()
        paths = [it.path for it in lines if isinstance(it.step, verbs.Fight)]
        met = {path: self.proof.fight_begun(path) for path in paths}
        return [self._odds(path, run) for path, run in met.items() if run]

    def _odds(self, path: str, run: Run) -> Odds:
        wins = sum(_wins(run, seed) for seed in range(self._plays))
        return Odds(
            path, wins, self._plays, None if wins else self.proof.needs_win(path), _party(run)
        )

    def unwon(self) -> Iterator[tuple[str, str]]:
        """The search takes each fight as both won and lost, so these need saying."""
        for odds in (it for it in self.fights if not it.wins):
            stake = " The tale cannot be won without it." * bool(odds.needed)
            yield (
                odds.path,
                f"warning: the skilled bot wins 0 of {odds.plays}.{stake} By the shortest way "
                f"the party is {odds.party}. Weaken the foes, lower the step's `threat`, or give "
                "more before it",
            )

    def doubts(self) -> Iterator[tuple[str, str]]:
        yield from self.proof.doubts.items()
        if self.proof.graph.limit:
            yield from size_causes(self.proof.graph)

    def record(self, folder: Path) -> dict[str, str]:
        walks = {f"ending-{key}": walk for key, (walk, _) in self.endings.items()}
        walks |= {f"trap-{number}": it.walk for number, it in enumerate(self.proof.traps, 1)}
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadFile(f"Cannot write {folder}: {error.strerror}.") from None
        written = {name: str(folder / f"{name}.json") for name, it in walks.items() if it}
        for name, walk in walks.items():
            if walk:
                walk.run.save_recording(written[name])
        return written

    def as_dict(self) -> dict[str, Any]:
        walks = {key: walk for key, (walk, _) in self.endings.items()}
        return {
            "verdict": self.verdict,
            "stuck": [self._trap(it) for it in self.proof.traps],
            "endings": {
                key: it.run.history if it and it.arrived else None for key, it in walks.items()
            },
            "seeds": {
                key: it.run.seed for key, (it, lucky) in self.endings.items() if it and lucky
            },
            "unreached": self.proof.unreached,
            "doubts": [self.told(*it) for it in self.doubts()],
            "fights": [it._asdict() for it in self.fights],
            "states": len(self.proof.states),
        }

    def _trap(self, trap: Trap) -> dict[str, Any]:
        (file, line), walk = self.place(trap.path), trap.walk
        return {
            "commands": walk.run.history if walk else [],
            "why": self.told(trap.path, trap.why),
            "file": file,
            "line": line,
            "step": trap.path,
            "seed": walk.run.seed if walk and trap.lucky else None,
            "arrives": not walk or walk.arrived,
        }

    def headline(self) -> str:
        count, states = len(self.proof.traps), f"{len(self.proof.states):,}"
        return {
            "sound": f"sound: whatever a player does, the tale can be won ({states} states).",
            "stuck": f"stuck: {count} {'trap' if count == 1 else 'traps'} in {states} states.",
            "unknown": "unknown: no trap was found, but the search could not rule one out.",
        }[self.verdict]

    def caveat(self) -> str:
        is_due = self.verdict == "sound" and any(it.needed for it in self.fights)
        return "But that takes winning a fight which the skilled bot never wins." * is_due

    def faults(self) -> Iterator[str]:
        for trap in self.proof.traps:
            yield self.told(trap.path, trap.why)
            yield f"  {self.way(trap.walk, trap.lucky)}"
        yield from (self.told(*it) for it in self.doubts())

    def way(self, walk: Walk | None, lucky: bool) -> str:
        if not walk:
            return "It happens before the first command."
        seed = f" (with --seed {walk.run.seed})" * lucky
        if not walk.arrived:
            return "No bot had the luck that the way there needs."
        return f"Walk{seed}: {compact(walk.run.history)}"

    def lines(self) -> Iterator[str]:
        yield self.headline()
        yield from filter(None, [self.caveat()])
        yield from self.faults()
        yield from (self.told(*it) for it in self.unwon())
        for key, (walk, _) in self.endings.items():
            ending = self.proof.tale.endings[key]
            found = walk and walk.arrived
            way = f"{walk.run.steps} commands" if walk and found else "no bot got there"
            yield f"Ending {key} ({ending.outcome}): {way}."
        for odds in (it for it in self.fights if it.wins):
            yield self.told(odds.path, f"the skilled bot wins {odds.wins} of {odds.plays}")
        for kind, paths in self.never().items():
            for path in paths[:_LISTED]:
                yield self.told(path, f"no play reaches this {kind[:-1]}")
            if paths[_LISTED:]:
                yield f"… and {len(paths) - _LISTED} more {kind}; --json lists all."

    def never(self) -> dict[str, list[str]]:
        """By content path, without what lies inside another that is listed."""
        paths = {
            kind: [it if "." in it else f"{kind}.{it}" for it in names]
            for kind, names in self.proof.unreached.items()
        }
        listed = {it for each in paths.values() for it in each}

        def is_inside(path: str) -> bool:
            parts = path.split(".")
            return any(".".join(parts[:at]) in listed for at in range(2, len(parts)))

        return {kind: [it for it in each if not is_inside(it)] for kind, each in paths.items()}


def _party(run: Run) -> str:
    items, members = items_of(run), scene_of(run).members(run)
    return "; ".join(
        f"{it.name} at level {it.level} with {it.hp} life, attack {attack_with(items, it, it.gear)}"
        f" and defence {defence_with(items, it, it.gear)}"
        for it in members
    )


def _wins(begun: Run, seed: int) -> bool:
    run = begun.copy(seed)
    gate, bot = run.stack[1], run.game.bot("skilled", seed)
    before = run.stats.get("fights won", 0)
    for _ in range(_LONGEST_FIGHT):
        if run.outcome or not any(it is gate for it in run.stack):
            break
        run.step(bot.choose(run))
    return run.stats.get("fights won", 0) > before
