from collections.abc import Iterator

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Control, Figure, Menu, View
from fivegates.rules.actor import Actor
from fivegates.rules.effects.wording import badges
from fivegates.rules.gear import SLOTS, attack_with, defence_with, spare_gear, wearing, without
from fivegates.rules.items import carried, items_of
from fivegates.rules.potions import drinkable
from fivegates.scenes.belongings.scene import TURNS, Belongings
from fivegates.scenes.belongings.wording import about_hero, beyond, detail, meters, row

SEEN = 8


def view(scene: Belongings, run: Run) -> View:
    hero, text = scene.hero(run), run.text
    turns = [Control(way, way, text(f"hero.{way}")) for way in reversed(TURNS)]
    choices = (*_things(run, hero), Choice("leave", text("belongings.leave")))
    # The cursor starts past what is worn, so that a stray Enter disarms nobody.
    harmless = [it.enabled and not it.command.startswith("unequip") for it in choices]
    life, *others = meters(run, hero)
    return View(
        scene="belongings",
        title=about_hero(run, hero, "belongings.title"),
        figures=(Figure(hero.id, hero.look, hero.name, "ally"),),
        hud=(replace(life, badges=badges(run, hero)), *others),
        text=(f"{about_hero(run, hero, 'hero.sheet')} {scene.remarks.get(hero.id, '')}".strip(),),
        menu=Menu(
            text("belongings.ask", name=hero.name),
            choices,
            harmless.index(True),
            headings=tuple(text("belongings.headings").split("|")),
            back="leave",
        ),
        controls=tuple(turns) if len(scene.heroes) > 1 else (),
        words={
            "hero N": text("hero.word"),
            "equip ITEM [primary|secondary]": text("belongings.equip_word"),
            "unequip ITEM": text("belongings.unequip_word"),
            "drink POTION": text("belongings.drink_word"),
        },
    )


def _things(run: Run, hero: Actor) -> Iterator[Choice]:
    items, gear = items_of(run), hero.gear
    rows = [
        ("unequip", gear[slot], slot, without(gear, gear[slot]), True)
        for slot in SLOTS
        if slot in gear
    ]
    for key, item in spare_gear(items, hero).items():
        rows.append(("equip", key, "carried", wearing(items, gear, key), item.level <= hero.level))
    for key, potion in carried(hero, items.potions).items():
        rows.append(("drink", key, "carried", gear, drinkable(run, hero, potion)))
    rows += (("cast", key, "known", gear, False) for key in carried(hero, items.spells))
    for verb, key, place, after, enabled in rows:
        item = items.by_id[key]
        where = run.text(f"belongings.{place}", count=hero.items.count(key))
        columns = row(run, hero, item, after, in_use=True)
        more = beyond(columns, detail(run, hero, item, after if verb == "equip" else gear))
        yield Choice(
            f"{verb} {key}",
            item.name,
            (where, *columns),
            f"{run.text(f'belongings.{verb}')} {more}".strip(),
            item.look,
            enabled=enabled,
            worn=place in SLOTS,
        )


def seen(run: Run, actor: Actor) -> list[int]:
    """A fighter as `SEEN` bytes: level, life and mana out of 255, then figures in eighths."""
    items, stat = items_of(run), actor.stats.get
    numbers = (
        actor.level,
        -(-255 * actor.hp // actor.max_hp),
        255 * stat("mana", 0) // max(stat("max_mana", 0), 1),
        actor.max_hp // 8,
        attack_with(items, actor, actor.gear) // 8,
        defence_with(items, actor, actor.gear) // 8,
        (stat("agility", 0) + stat("rating", 0)) // 8,
        stat("gold", 0) // 8,
    )
    return [min(number, 255) for number in numbers]


def observe(scene: Belongings, run: Run) -> bytes:
    return bytes(seen(run, scene.hero(run)))
