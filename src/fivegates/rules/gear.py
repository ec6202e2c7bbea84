"""What a hero holds and wears: one two-handed weapon or two one-handed ones, and one armour."""

from fivegates.kernel.run import Run
from fivegates.kernel.scene import require
from fivegates.rules.actor import Actor, actors
from fivegates.rules.items import Item, Items, carried, demand_level, items_of, named

HANDS = ("primary", "secondary")
ARMOR = "armor"
SLOTS = (*HANDS, ARMOR)

Gear = dict[str, str]
"""Item ids by slot. Slots other than `SLOTS` belong to other scenes."""


def worn(gear: Gear) -> list[str]:
    return [gear[slot] for slot in SLOTS if slot in gear]


def owned(hero: Actor) -> list[str]:
    """What is carried, and then what is worn."""
    return hero.items + worn(hero.gear)


def attack_with(items: Items, actor: Actor, gear: Gear) -> int:
    """A blow's damage before defence. Heroes have `strength` where monsters have `damage`."""
    own = actor.stats.get("strength", 0) + actor.stats.get("damage", 0)
    for hand in HANDS:
        if hand in gear:
            own += items.weapons[gear[hand]].damage
    return own


def defence_with(items: Items, actor: Actor, gear: Gear) -> int:
    own = actor.stats.get("defence", 0)
    return own + items.armors[gear[ARMOR]].defence if ARMOR in gear else own


def benefit(items: Items, hero: Actor, gear: Gear) -> int:
    """How much attack and defence a change to this gear would add."""
    after = attack_with(items, hero, gear) + defence_with(items, hero, gear)
    return after - attack_with(items, hero, hero.gear) - defence_with(items, hero, hero.gear)


def wearing(items: Items, gear: Gear, key: str, hand: str = "") -> Gear:
    """The gear with an item put on. Unless told, a weapon takes the free or the weaker hand."""
    if key in items.armors:
        return {**gear, ARMOR: key}
    held = {slot: items.weapons[gear[slot]] for slot in HANDS if slot in gear}
    if items.weapons[key].hands == 2 or any(weapon.hands == 2 for weapon in held.values()):
        rest = {slot: other for slot, other in gear.items() if slot not in HANDS}
        return {**rest, (hand if items.weapons[key].hands == 1 else "") or HANDS[0]: key}
    hand = hand or min(HANDS, key=lambda slot: held[slot].damage if slot in held else -1)
    return {**gear, hand: key}


def wearing_bought(items: Items, hero: Actor, key: str) -> Gear:
    """The gear with a new item on, and the best spare weapon in a hand that this leaves free."""
    if key not in items.weapons and key not in items.armors:
        return hero.gear
    gear = wearing(items, hero.gear, key)
    if key in items.weapons and items.weapons[key].hands == 1 and not gear.keys() >= {*HANDS}:
        spares = {
            spare: weapon.damage
            for spare, weapon in carried(hero, items.weapons).items()
            if weapon.hands == 1 and weapon.level <= hero.level
        }
        if spares:
            return wearing(items, gear, max(spares, key=spares.__getitem__))
    return gear


def displaced(before: Gear, after: Gear) -> list[str]:
    return [before[slot] for slot in SLOTS if slot in before and before[slot] != after.get(slot)]


def refit(hero: Actor, gear: Gear) -> None:
    """Changes to this gear, all of which the hero owns. What comes off is carried."""
    hero.items += worn(hero.gear)
    for key in worn(gear):
        hero.items.remove(key)
    hero.gained = tuple(key for key in hero.gained if key not in worn(hero.gear))
    hero.gear = gear
    hero.gain(*worn(gear))


def without(gear: Gear, key: str) -> Gear:
    last = [slot for slot in SLOTS if gear.get(slot) == key][-1]
    return {slot: other for slot, other in gear.items() if slot != last}


def spare_gear(items: Items, hero: Actor) -> dict[str, Item]:
    return {**carried(hero, items.weapons), **carried(hero, items.armors)}


def equip(run: Run, hero: Actor, typed: str) -> None:
    """`typed` names an item, and may end with the hand for it."""
    items = items_of(run)
    start, _, hand = typed.rpartition(" ")
    typed, hand = (start, hand) if hand in HANDS else (typed, "")
    key = named(run, typed, spare_gear(items, hero), "item.no_gear")
    demand_level(run, hero, items.by_id[key])
    refit(hero, wearing(items, hero.gear, key, hand))
    tell_gear(run, hero, "item.equipped", key)


def unequip(run: Run, hero: Actor, typed: str) -> None:
    key = named(run, typed, worn(hero.gear), "item.not_worn")
    refit(hero, without(hero.gear, key))
    tell_gear(run, hero, "item.unequipped", key)


def tell_gear(run: Run, hero: Actor, line: str, key: str) -> None:
    items = items_of(run)
    run.tell(
        "said", line, hero.id, name=hero.name, item=items.by_id[key].name,
        attack=attack_with(items, hero, hero.gear), defence=defence_with(items, hero, hero.gear),
    )  # fmt: skip


def check_fighters(run: Run, ids: list[str]) -> None:
    """For a scene's `check`: these are distinct actors with possible statistics and gear."""
    items = items_of(run)
    require(ids and len(set(ids)) == len(ids), "a side is empty, or holds someone twice")
    for each in map(actors(run).__getitem__, ids):
        stats, gear = each.stats, each.gear
        require(min(stats.values(), default=0) >= 0, f"{each.id!r} has a statistic below 0")
        require(stats.get("mana", 0) <= stats.get("max_mana", 0), f"{each.id!r} has too much mana")
        hands = sum(items.weapons[gear[hand]].hands for hand in HANDS if hand in gear)
        require(hands <= len(HANDS), f"{each.id!r} holds more than two hands can")
        require(ARMOR not in gear or gear[ARMOR] in items.armors, f"{each.id!r} wears no armour")
