"""What a pair of moves would do, found by playing it on stand-ins, so that abilities count."""

from copy import copy

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.scenes.duel.content import Move
from fivegates.scenes.duel.scene import Duel

# With more chancy abilities than this, some are tried only together.
_MOST_CHANCES = 6


def stakes(scene: Duel, run: Run, move: Move, answer: Move) -> list[tuple[int, int]]:
    """The damage dealt and taken, for each way in which the abilities' chances can fall."""
    fighters = scene.fighters(run)
    chances = sum(0 < it.chance < 100 for each in fighters for it in each.abilities)
    ends = []
    for luck in range(1 << min(chances, _MOST_CHANCES)):
        fires = [bool(luck >> index % _MOST_CHANCES & 1) for index in range(chances)]
        hero, foe = (_stand_in(each, fires) for each in fighters)
        spare = copy(run)
        spare.events, spare.stats = [], {}
        scene.exchange(spare, hero, foe, move, answer)
        ends.append((_damage_to(foe, spare), _damage_to(hero, spare)))
    return ends


def _stand_in(actor: Actor, fires: list[bool]) -> Actor:
    """A copy that rolls no dice: each chancy ability takes its fate from `fires`."""
    sure = [
        replace(it, chance=100)
        for it in actor.abilities
        if it.chance == 100 or (it.chance and fires.pop())
    ]
    return replace(actor, stats=actor.stats.copy(), abilities=sure)


def _damage_to(actor: Actor, run: Run) -> int:
    return sum(it.amount for it in run.events if (it.kind, it.target) == ("struck", actor.id))
