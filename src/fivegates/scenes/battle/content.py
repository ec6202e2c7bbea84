from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Percent, Record


class BattleRules(Record, frozen=True):
    dodge_cap: Percent
    """Nobody dodges more often than this."""
    hero_life: Count
    """What a standing hero regains each round."""
    hero_mana: Count
    monster_life: Count
    rounds: Annotated[int, Meta(ge=1, le=10_000)]
    """A battle still undecided after this many is a draw."""
