"""Every way that a script can go, by the real interpreter: each answer, roll and fight's end."""

from collections.abc import Container, Hashable, Iterator, Sequence
from functools import partial
from itertools import count, product
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct

from fivegates.kernel.odds import branches
from fivegates.kernel.run import Run
from fivegates.kernel.search import cheapest_first, reachable
from fivegates.kernel.view import Spot
from fivegates.rules.items import items_of
from fivegates.story.compiled import CompiledStep
from fivegates.story.step import GOLD
from fivegates.tale import verbs
from fivegates.tale.proof import facts
from fivegates.tale.proof.ceilings import Ceilings
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.run_to_fork import ENDLESS, LOST, WON, run_to_fork
from fivegates.tale.proof.side_effects import SideEffects
from fivegates.tale.shop import TaleShop

MOST_FORKS = 20_000
"""In one run of a script: its answers, rolls and fights, under each state of what matters."""
_PRICES = {WON: 20, LOST: 500}
_LUCK = 50


class Unfollowable(Exception):
    """Says why."""


class Result(NamedTuple):
    values: tuple[Any, ...]
    map: str
    at: Spot
    ending: str
    """Empty if the player is free to walk again."""
    blurred: frozenset[str] = frozenset()
    """The counts that have come down from their ceilings, and so may be higher than in `values`."""
    choices: tuple[str, ...] = ()
    """What leads to it at each fork."""
    taken: tuple[str, ...] = ()
    """The paths of the steps on the way."""
    price: int = 0
    """How unwelcome that way is to someone who plans: fights and luck cost most."""
    lucky: bool = False
    """Whether it passes a fight or a roll."""
    sure: bool = True
    """False for what may or may not be possible, such as loot making the party rich."""


class _Fork(Struct, eq=False):
    """Where a script can go several ways, or with no run where it ends."""

    result: Result
    run: Run | None
    is_paused: bool
    """Whether no step waits, and the frames are to be played on."""
    legs: "list[_Leg] | None" = None


class _Leg(NamedTuple):
    to: _Fork
    choice: str = ""
    taken: Sequence[str] = ()
    rolled: bool = False
    sure: bool = True


class Outcomes:
    """Keeps the forks that it has met, since a shop's are the same from many a purse."""

    def __init__(
        self,
        watched: Sequence[str],
        ceilings: Ceilings,
        drift: SideEffects,
        heeded: Container[CompiledStep],
        unwon: str = "",
    ) -> None:
        """`unwon` is the path of a fight that is taken only as lost."""
        self._unwon = unwon
        self._places = {fact: place for place, fact in enumerate(watched)}
        self._ceilings, self._drift, self._heeded = ceilings, drift, heeded
        self._tops = {fact: top for fact, top in ceilings.tops.items() if fact in self._places}
        self._forks: dict[Hashable, _Fork] = {}
        self.taken: set[str] = set()
        """Every step and choice on any way so far."""
        self._last_play = 0
        self.plays = 0
        """How often the interpreter has been run."""

    def values(self, run: Run) -> tuple[Any, ...]:
        """Cuts any count in the run that is over its ceiling."""
        values: list[Any] = [facts.value_of(run, fact) for fact in self._places]
        for fact, top in self._tops.items():
            if values[place := self._places[fact]] > top:
                values[place] = top
                facts.put(run, fact, top)
        return tuple(values)

    def of(self, run: Run, begun: bool) -> list[Result]:
        """`begun` says that a step waits; otherwise the run's frames are yet to be played."""
        scene, order = scene_of(run), count()
        first = _Fork(Result(self.values(run), scene.map, scene.at, ""), run, not begun)
        self._last_play = self.plays + MOST_FORKS
        start: Any = (False, 0, next(order), first, None, None)
        offers = cheapest_first(
            [start],
            lambda offer: (
                (offer[0] or not it.sure, offer[1] + _price(it), next(order), it.to, it, offer)
                for it in self._legs(offer[3])
            ),
            itemgetter(3),
        )
        best: dict[_Fork, Any] = {}
        before: dict[_Fork, list[_Fork]] = {}
        for offer in offers:
            best[fork := offer[3]] = offer
            for leg in self._legs(fork):
                before.setdefault(leg.to, []).append(fork)
            self._demand(len(best) <= MOST_FORKS)
        ends = [it for it in best if not it.run]
        free = reachable(ends, lambda it: before.get(it, ()))
        locked = [it for it in best if it not in free]
        results = [_traced(best[it]) for it in ends]
        for fork in [it for it in locked if not it.is_paused][:1] or locked[-1:]:
            looped = [path for leg in self._legs(fork) for path in leg.taken]
            result = _traced(best[fork])
            results.append(result._replace(ending=ENDLESS, taken=(*result.taken, *looped)))
        return results

    def _demand(self, is_within: bool) -> None:
        if not is_within:
            raise Unfollowable(f"it can go more than the limit of {MOST_FORKS:,} ways")

    def _fork(self, run: Run, vague: Container[str], ending: str, is_paused: bool) -> _Fork:
        scene, values = scene_of(run), self.values(run)
        below = (it for it, top in self._tops.items() if values[self._places[it]] < top)
        blurred = frozenset(it for it in below if it in vague and not ending)
        result = Result(values, scene.map, scene.at, ending, blurred)
        frames = [] if ending else [(it.block, it.taken, it.thing) for it in scene.frames]
        key = (result, is_paused, *frames, scene.facing, _page(run)) if frames else result
        if key not in self._forks:
            self._forks[key] = _Fork(result, run if frames else None, is_paused)
        return self._forks[key]

    def _legs(self, fork: _Fork) -> list[_Leg]:
        if fork.legs is None:
            fork.legs = list(self._onward(fork, fork.run)) if fork.run else []
        return fork.legs

    def _onward(self, fork: _Fork, run: Run) -> Iterator[_Leg]:
        """A count that is known only to be at least so much is played at that much, as long as it
        stays above all that it is compared with. Otherwise each value is tried by itself."""
        had = {it: fork.result.values[self._places[it]] for it in self._tops}
        vague = fork.result.blurred | {it for it, top in self._tops.items() if had[it] == top}
        line = None if fork.is_paused else scene_of(run).waiting(run).line
        fee = {GOLD: line.step.inn} if line and isinstance(line.step, verbs.Inn) else {}
        ceilings, too_low = self._ceilings, set[str]()
        for choice in self._choices(run, line):
            stretch = partial(run_to_fork, choice=choice, heeded=self._heeded)
            for chance, after, (ending, taken, is_paused) in branches(run, stretch):
                self.plays += 1
                self._demand(self.plays <= self._last_play)
                if chance == 0:
                    continue
                if choice.startswith(("buy", "sell")):
                    least: dict[str, Any] = {it: facts.value_of(after, it) for it in vague}
                else:
                    least = {
                        it: had[it] - fee.get(it, 0) - ceilings.cost(it, taken) for it in vague
                    }
                if low := {it for it in vague if least[it] <= ceilings.tested[it]}:
                    too_low |= low
                    continue
                self.taken.update(taken)
                still = {it for it in vague if not ceilings.is_reset(it, taken)}
                yield _Leg(self._fork(after, still, ending, is_paused), choice, taken, chance < 1)
        for fact, change in self._drift.during(line) if line else ():
            if change > 0 and fact in self._places and fact not in self._tops:
                raise Unfollowable(f"loot or a sale may add any amount to `{fact}`")
            if change and fact in self._places:
                value = fork.result.values[self._places[fact]] + change
                if fact in vague and value <= ceilings.tested[fact]:
                    too_low.add(fact)
                elif value >= 0:
                    yield self._supposing(fork, {fact: value}, vague)
        if not too_low <= fork.result.blurred:
            raise Unfollowable(f"it spends `{min(too_low)}` again and again without waiting")
        split = sorted(too_low)
        for values in (
            product(*(range(had[it], self._tops[it] + 1) for it in split)) if split else ()
        ):
            yield self._supposing(fork, dict(zip(split, values, strict=True)), vague - too_low)

    def _supposing(self, fork: _Fork, values: dict[str, int], vague: Container[str]) -> _Leg:
        assert fork.run
        self.plays += 1
        self._demand(self.plays <= self._last_play)
        run = fork.run.game.thaw(fork.run.snapshot())
        for fact, value in values.items():
            facts.put(run, fact, value)
        return _Leg(self._fork(run, vague, "", fork.is_paused), sure=False)

    def _choices(self, run: Run, line: CompiledStep | None) -> Sequence[str]:
        shop = run.scene
        if line is None:
            return [""]
        if line.path == self._unwon:
            return (LOST,)
        if not isinstance(shop, TaleShop):
            return (WON, LOST) if isinstance(line.step, verbs.Fight) else scene_of(run).answers(run)
        items = items_of(run).by_id
        wanted = [key for key in items if f"has.{key}" in self._places]
        by_price = {items[key].price: key for key in shop.affordable(run) if GOLD in self._places}
        bought = [key for key in shop.affordable(run) if key in wanted or key in by_price.values()]
        sold = [key for key in shop.sellable(run) if key in wanted]
        is_another_s = any(facts.value_of(run, f"has.{it}") and it not in sold for it in wanted)
        turns = ["next"] * (is_another_s and shop.buys and len(shop.heroes) > 1)
        return ["leave", *(f"buy {it}" for it in bought), *(f"sell {it}" for it in sold), *turns]


def _price(leg: _Leg) -> int:
    return _PRICES.get(leg.choice, 1) + _LUCK * leg.rolled


def _traced(offer: Any) -> Result:
    doubtful, price, _, fork, *_ = offer
    legs: list[_Leg] = []
    while offer[4]:
        legs.append(offer[4])
        offer = offer[5]
    legs.reverse()
    result: Result = fork.result
    return result._replace(
        choices=tuple(it.choice for it in legs if it.choice),
        taken=tuple(path for it in legs for path in it.taken),
        price=price,
        lucky=any(it.rolled or it.choice in _PRICES for it in legs),
        sure=not doubtful,
    )


def _page(run: Run) -> Hashable:
    return run.scene.shown if isinstance(run.scene, TaleShop) else None
