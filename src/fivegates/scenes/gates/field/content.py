"""What a field is made of: monsters, the troops that they form, and the order of battle."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Count, Fault, Id, Percent, Positive, dangling
from fivegates.rules.effects.records import Rewarding
from fivegates.rules.fighters import Enemy
from fivegates.scenes.battle.content import BattleRules, Move, Share
from fivegates.scenes.gates.gate import Encounter

OFFERED = 2
PLAIN = BattleRules(dodge_cap=50, hero_life=0, hero_mana=0, monster_life=0, rounds=100)
BySize = Annotated[tuple[Annotated[int, Meta(ge=1, le=1000)], ...], Meta(min_length=1)]


class FieldEnemy(Enemy, frozen=True, kw_only=True):
    moves: tuple[Move, ...] = ()
    desperate: tuple[Move, ...] = ()
    life: Positive
    """Its full life, before the threat and `party_life` scale it."""
    damage: Positive
    """Its attack, before the threat scales it."""
    defence: Count = 0
    """Points taken off each blow or spell at it."""
    dodge: Percent = 0
    """Its percent chance to avoid a blow or a spell, up to the battle's `dodge_cap`."""


class Troop(Rewarding, frozen=True, kw_only=True):
    monsters: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=4)]
    """Ids from the field's `monsters`, a foe for each mention."""
    gold: Count = 0
    """What the leader gains for beating it."""
    life: Percent = 0
    """Beating it restores this percent of each hero's life."""
    magic: Percent = 0
    """Beating it restores this percent of each hero's full mana."""


class FieldRules(Encounter, frozen=True, kw_only=True):
    card: str
    monsters: dict[Id, FieldEnemy]
    """The foes that troops are made of, each with its moves."""
    troops: dict[Id, Troop]
    """Groups that are fought as one battle, by the id that `stages` and `dangers` name."""
    stages: Annotated[tuple[Annotated[tuple[Id, ...], Meta(min_length=1)], ...], Meta(min_length=1)]
    """For each battle, the troops that it may be. The first and last are drawn; between them,
    two are offered."""
    dangers: tuple[Id, ...] = ()
    """One of these troops is offered between battles."""
    danger_growth: Share = 0
    """The percent that the danger gains with each battle for which it is put off."""
    party_life: BySize = (100, 160, 210)
    """Monsters' life in percent, against one hero, two, and so on."""
    party_damage: BySize = (100, 130, 165)
    """Monsters' damage after defence in percent, against one hero, two, and so on."""
    battle: BattleRules = PLAIN
    """If left out, that of the first field that has one."""

    def faults(self) -> Iterator[Fault]:
        for key, troop in self.troops.items():
            for index, name in enumerate(troop.monsters):
                yield from dangling(
                    f"troops.{key}.monsters.{index}", name, self.monsters, "monster"
                )
        lists = {f"stages.{index}": stage for index, stage in enumerate(self.stages)}
        for path, names in (lists | {"dangers": self.dangers}).items():
            for index, name in enumerate(names):
                yield from dangling(f"{path}.{index}", name, self.troops, "troop")
        if self.dangers and len(self.stages) == 1:
            yield Fault("dangers", "are offered between battles, so `stages` needs at least two")
