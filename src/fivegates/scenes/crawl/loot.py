"""Potions and equipment: stocking a cave with them, and picking up, using and swapping them."""

from fivegates.kernel.errors import Refused
from fivegates.rules.effects import skills
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.items import items_of
from fivegates.rules.potions import drink, drinkable, heals
from fivegates.scenes.crawl.content import Hand
from fivegates.scenes.crawl.hero import improve
from fivegates.scenes.crawl.state import Piece, Visit
from fivegates.scenes.crawl.wording import gains, gear_name


def stock(here: Visit) -> None:
    scene, cave, loot, dice = here.scene, here.cave, here.rules.loot, here.run.dice
    free = cave.floor - cave.floor.only((cave.entrance, *cave.exits))
    weights = [here.rules.potions[key].weight for key in here.hero_class.potions]
    scene.potions, scene.gear = {}, {}
    for index in range(min(loot.potions + loot.gear, len(free))):
        tile = free.pick(dice)
        free -= free.only((tile,))
        if index < loot.potions:
            scene.potions[tile] = here.hero_class.potions[dice.weighted(weights)]
        else:
            scene.gear[tile] = _forge(here)


def _forge(here: Visit) -> Piece:
    dice, loot = here.run.dice, here.rules.loot
    kind = dice.pick(here.hero_class.gear)
    share = here.rules.gear[kind].main
    points = loot.points + loot.points_per_level * here.hero.level
    main = (points * dice.between(share.least, share.most) + 50) // 100
    return Piece(kind, main, dice.pick(here.hero_class.secondaries), points - main)


def has_room(here: Visit) -> bool:
    return len(here.carried()) < here.rules.loot.carried


def pick_up(here: Visit) -> None:
    scene, run = here.scene, here.run
    name = here.rules.potions[scene.potions[scene.tile]].name
    if has_room(here):
        here.hero.items.append(scene.potions.pop(scene.tile))
        run.tell("gained", "crawl.picked", scene.hero, potion=name)
    else:
        run.tell("said", "crawl.full", potion=name, most=here.rules.loot.carried)


def _carried(here: Visit) -> list[str]:
    carried = here.carried()
    if not carried:
        raise here.run.refusal("crawl.no_potions")
    return carried


def move_cursor(here: Visit, by: int) -> None:
    carried = _carried(here)
    here.scene.cursor = (here.scene.cursor + by) % len(carried)
    here.run.tell(
        "said", "crawl.chosen", potion=here.rules.potions[carried[here.scene.cursor]].name
    )


def _take_out(here: Visit) -> str:
    items, scene = here.hero.items, here.scene
    places = [index for index, item in enumerate(items) if item in here.rules.potions]
    key = items.pop(places[scene.cursor])
    scene.cursor = max(min(scene.cursor, len(places) - 2), 0)
    return key


def remedy(here: Visit) -> str | None:
    """The potion that a guest would drink: the cheapest that restores life."""
    if not here.scene.guest:
        return None
    run, hero, potions = here.run, here.hero, items_of(here.run).potions
    cures = [key for key in potions if key in hero.items and heals(run, potions[key])]
    for key in sorted(cures, key=lambda key: potions[key].price):
        if drinkable(run, hero, potions[key]):
            return key
    return None


def restores(here: Visit, key: str) -> tuple[int, ...]:
    """The life and the mana that a potion plainly gives, for bots and learners."""
    if key not in here.restores:
        steps = rulebook(here.run).of(here.rules.potions[key]).do
        here.restores[key] = tuple(
            max(sum(it.value.constant or 0 for it in steps if it.verb.name == verb), 0)
            for verb in ("heal", "mana")
        )
    return here.restores[key]


def use(here: Visit) -> None:
    run, hero = here.run, here.hero
    if not here.scene.guest:
        potion = rulebook(run).of(here.rules.potions[_carried(here)[here.scene.cursor]])
        if why := skills.obstacle(run, hero, potion):
            raise Refused(why)
        _take_out(here)
        skills.use(run, hero, potion, line="crawl.drunk")
    elif key := remedy(here):
        drink(run, hero, key)
    else:
        raise run.refusal("crawl.no_remedy")
    run.count("potions")


def drop(here: Visit) -> None:
    _carried(here)
    here.run.tell("said", "crawl.dropped", potion=here.rules.potions[_take_out(here)].name)


def hand_underfoot(here: Visit) -> Hand | None:
    piece = here.scene.gear.get(here.scene.tile)
    return here.rules.gear[piece.kind].hand if piece else None


def take(here: Visit, hand: Hand) -> None:
    scene, hero = here.scene, here.hero
    if hand_underfoot(here) != hand:
        raise here.run.refusal(f"crawl.no_{hand}")
    new = scene.gear.pop(scene.tile)
    improve(here, **gains(here, new))
    if hand in scene.held:
        scene.gear[scene.tile] = scene.held[hand]
    scene.held[hand], hero.gear[hand] = new, rulebook(here.run).path_of(here.rules.gear[new.kind])
    here.run.count("gear")
    here.run.tell("gained", "crawl.took", hero.id, gear=gear_name(here, new))
