"""Potions and equipment: stocking a cave with them, and picking up, using and swapping them."""

from fivegates.rules.blows import heal
from fivegates.rules.items import drink, drinkable, items_of
from fivegates.scenes.crawl.content import Hand
from fivegates.scenes.crawl.hero import SLOTS, Gear, gear_of, held, potions_of, restore_mp
from fivegates.scenes.crawl.state import Here
from fivegates.scenes.crawl.wording import gear_name


def stock(here: Here) -> None:
    scene, cave, loot, dice = here.scene, here.cave, here.rules.loot, here.run.dice
    free = cave.floor - cave.floor.only((cave.entrance, *cave.exits))
    weights = [here.rules.potions[key].weight for key in here.calling.potions]
    scene.potions, scene.gear = {}, {}
    for index in range(min(loot.potions + loot.gear, len(free))):
        tile = free.pick(dice)
        free -= free.only((tile,))
        if index < loot.potions:
            scene.potions[tile] = here.calling.potions[dice.weighted(weights)]
        else:
            scene.gear[tile] = _forge(here).code


def _forge(here: Here) -> Gear:
    dice, loot = here.run.dice, here.rules.loot
    kind = dice.pick(here.calling.gear)
    share = here.rules.gear[kind].main
    points = loot.points + loot.points_per_level * here.hero.level
    main = (points * dice.between(share.least, share.most) + 50) // 100
    return Gear(kind, main, dice.pick(here.calling.secondaries), points - main)


def has_room(here: Here) -> bool:
    return len(potions_of(here.hero, here.rules)) < here.rules.loot.carried


def pick_up(here: Here) -> None:
    scene, run = here.scene, here.run
    name = here.rules.potions[scene.potions[scene.tile]].name
    if has_room(here):
        here.hero.items.append(scene.potions.pop(scene.tile))
        run.tell("gained", "crawl.picked", scene.hero, potion=name)
    else:
        run.tell("said", "crawl.full", potion=name, most=here.rules.loot.carried)


def _carried(here: Here) -> list[str]:
    carried = potions_of(here.hero, here.rules)
    if not carried:
        raise here.run.refusal("crawl.no_potions")
    return carried


def move_cursor(here: Here, by: int) -> None:
    carried = _carried(here)
    here.scene.cursor = (here.scene.cursor + by) % len(carried)
    here.run.tell(
        "said", "crawl.chosen", potion=here.rules.potions[carried[here.scene.cursor]].name
    )


def _take_out(here: Here) -> str:
    items, scene = here.hero.items, here.scene
    places = [index for index, item in enumerate(items) if item in here.rules.potions]
    key = items.pop(places[scene.cursor])
    scene.cursor = max(min(scene.cursor, len(places) - 2), 0)
    return key


def remedy(here: Here) -> str | None:
    """The potion that an outfitted hero would drink: the cheapest that restores life."""
    if not here.scene.outfit:
        return None
    potions = {key: it for key, it in items_of(here.run).potions.items() if key in here.hero.items}
    keys = [key for key, it in potions.items() if it.stat == "life" and drinkable(here.hero, it)]
    return min(keys, key=lambda key: potions[key].price, default=None)


def use(here: Here) -> None:
    run, hero = here.run, here.hero
    if here.scene.outfit:
        if not (key := remedy(here)):
            raise run.refusal("crawl.no_remedy")
        drink(run, hero, key)
        run.count("potions")
        return
    potion = here.rules.potions[_carried(here)[here.scene.cursor]]
    _take_out(here)
    run.count("potions")
    if potion.hp:
        heal(run, hero, potion.hp, "crawl.drank", potion=potion.name)
    if potion.mp:
        gained = restore_mp(hero, here.calling, potion.mp)
        run.tell("gained", "crawl.drank_mana", hero.id, amount=gained, potion=potion.name)


def drop(here: Here) -> None:
    _carried(here)
    here.run.tell("said", "crawl.dropped", potion=here.rules.potions[_take_out(here)].name)


def hand_underfoot(here: Here) -> Hand | None:
    code = here.scene.gear.get(here.scene.tile)
    return here.rules.gear[gear_of(code).kind].hand if code else None


def take(here: Here, hand: Hand) -> None:
    scene, hero = here.scene, here.hero
    if hand_underfoot(here) != hand:
        raise here.run.refusal(f"crawl.no_{hand}")
    old, new = held(hero, hand), gear_of(scene.gear.pop(scene.tile))
    hero.gear[SLOTS[hand]] = new.code
    if old:
        scene.gear[scene.tile] = old.code
    hero.max_hp = max(hero.max_hp + new.gives("hp") - (old.gives("hp") if old else 0), 1)
    hero.hp = min(hero.hp, hero.max_hp)
    restore_mp(hero, here.calling, 0)
    here.run.count("gear")
    here.run.tell("gained", "crawl.took", hero.id, gear=gear_name(here, new))
