from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Control, Counter, Figure, Lineup, Menu, View
from fivegates.rules.abilities import CHARGE, WARD, worst
from fivegates.rules.actor import Actor, actors
from fivegates.rules.gear import HANDS, spare_gear, wearing
from fivegates.rules.items import Spell, carried, drinkable, items_of
from fivegates.scenes.battle import briefing, tactics
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.belongings.view import SEEN, seen
from fivegates.scenes.belongings.wording import change, detail, meters

_SIDE = 4
SHAPE = (2 * _SIDE, SEEN + 4)
TACTICAL_SHAPE = (3 * _SIDE, SHAPE[1])


def view(scene: Battle, run: Run) -> View:
    hero, text = scene.hero(run), run.text
    aiming = [Control(way, way, text(f"battle.{way}")) for way in reversed(TURNS)]
    return View(
        scene="battle",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=tuple(_figure(scene, run, actors(run)[key]) for key in scene.heroes + scene.foes),
        hud=(Counter(text("battle.round"), scene.round),),
        text=briefing.stakes(scene, run),
        menu=Menu(
            text("battle.ask", name=hero.name, round=scene.round),
            tuple(_actions(scene, run, hero)),
        ),
        controls=(*(aiming if len(scene.targets(run)) > 1 else ()), *briefing.controls(scene, run)),
        words={
            "attack N": text("battle.attack_word"),
            "cast SPELL N": text("battle.cast_word"),
            "drink POTION": text("belongings.drink_word"),
            "equip ITEM": text("belongings.equip_word"),
            **briefing.words(scene, run),
        },
    )


def _figure(scene: Battle, run: Run, actor: Actor) -> Figure:
    text = run.text
    values: dict[str, int | str] = {
        "attack": scene.attack(run, actor),
        "defence": scene.defence(run, actor),
        "dodge": scene.dodge(run, actor),
    }
    notes = [text("battle.figures", **values)] if actor.hp else [text("battle.down")]
    about = [text("battle.about", name=actor.name, level=actor.level, **values)]
    if actor.id in scene.remarks:
        about.append(scene.remarks[actor.id])
    if actor.hp and scene.intents:
        notes = briefing.notes(scene, run, actor)
    if actor.hp and actor.id in scene.intents:
        about.append(briefing.habit(scene, run, actor))
    elif actor.hp and actor.id not in scene.commanded:
        hero = scene.hero(run)
        harm = scene.harm(run, actor, hero)
        if scene.might != 100:
            about.append(text("battle.might", percent=scene.might))
        about.append(text("battle.threat", name=hero.name, harm=harm))
        if not scene.intents:
            # Its attack alone would mislead, since might scales what gets past armour.
            notes = [text("battle.foe_figures", harm=harm, **values)]
    held = (stat for stat in (WARD, CHARGE) if actor.hp and actor.stats.get(stat))
    marks = [text(f"battle.mark_{stat}", amount=actor.stats[stat]) for stat in held]
    for each in scene.hexes if actor.hp else ():
        if each.target == actor.id:
            spell = items_of(run).spells[each.spell]
            marks.append(text(f"battle.mark_{spell.element}", rounds=each.rounds))
            stat = text(f"stat.{spell.lowers}")
            about.append(text("battle.hex", stat=stat, by=spell.reduction, rounds=each.rounds))
    if marks:
        notes.append(" ".join(marks))
    if actor.hp and actor.id in scene.intents:
        notes += briefing.outlook(scene, run, actor)
    name = actor.name
    if len(scene.foes) > 1 and actor.id in scene.foes:
        name = text("battle.numbered", number=scene.foes.index(actor.id) + 1, name=name)
    return Figure(
        actor.id,
        actor.look,
        name,
        "ally" if actor.id in scene.heroes else "foe",
        pose="idle" if actor.hp else "fallen",
        meters=meters(run, actor),
        notes=tuple(notes),
        about=" ".join(about),
        active=actor is scene.hero(run),
    )


def _actions(scene: Battle, run: Run, hero: Actor) -> Iterator[Choice]:
    items, text, targets = items_of(run), run.text, scene.targets(run)
    target, number = targets[scene.aim], scene.aim + 1

    def dealt(spell: Spell | None) -> int:
        harm = tactics.harm(scene, run, hero, target, spell)
        return worst(hero, target, harm) if scene.intents else harm

    def forecast(harm: int, spell: Spell | None) -> str:
        line = "battle.finishes" if harm >= target.hp else "battle.forecast"
        odds = text(line, foe=target.name, harm=harm, chance=100 - scene.dodge(run, target))
        return " ".join((odds, *briefing.consequences(scene, run, target, spell)))

    def label(name: str, spell: Spell | None) -> str:
        combo = tactics.combo(scene, run, target, spell)
        return text("battle.with_combo", name=name, combo=combo.name) if combo else name

    harm = dealt(None)
    held = [items.weapons[hero.gear[hand]].look for hand in HANDS if hand in hero.gear]
    yield Choice(
        f"attack {number}",
        label(text("battle.attack", foe=target.name), None),
        (text("battle.harm", harm=harm),),
        forecast(harm, None),
        held[0] if held else "",
        target.id,
    )
    for key, spell in carried(hero, items.spells).items():
        harm = dealt(spell)
        yield Choice(
            f"cast {key} {number}",
            label(spell.name, spell),
            (text("battle.spell_harm", harm=harm, cost=spell.cost),),
            f"{forecast(harm, spell)} {detail(run, hero, spell, hero.gear)}",
            spell.look,
            target.id,
            spell.level <= hero.level and spell.cost <= hero.stats.get("mana", 0),
        )
    yield from briefing.choices(scene, run, target)
    if len(targets) > 1:
        yield Choice("next", text("battle.aim"), detail=text("battle.aim_detail"), figure=target.id)
    for key, potion in carried(hero, items.potions).items():
        yield Choice(
            f"drink {key}",
            potion.name,
            (text("battle.left", count=hero.items.count(key)),),
            f"{text('battle.change', change=change(run, hero, potion, hero.gear))} {potion.about}",
            potion.look,
            enabled=drinkable(hero, potion),
        )
    for key, item in spare_gear(items, hero).items():
        gear = wearing(items, hero.gear, key)
        shift = text("battle.change", change=change(run, hero, item, gear))
        yield Choice(
            f"equip {key}",
            item.name,
            (text("battle.equip"),),
            f"{shift} {detail(run, hero, item, gear)}",
            item.look,
            enabled=item.level <= hero.level,
        )


def observe(scene: Battle, run: Run) -> bytes:
    """A row for each of four heroes and four foes: the fighter, whether it is their turn, and
    their attack, defence (both in eighths) and dodge under spells."""
    rows = b""
    for side in (scene.heroes, scene.foes):
        numbers: list[int] = []
        for each in map(actors(run).__getitem__, side[:_SIDE]):
            numbers += (*seen(run, each), each is scene.hero(run), scene.attack(run, each) // 8)
            numbers += (scene.defence(run, each) // 8, scene.dodge(run, each))
        rows += bytes(min(number, 255) for number in numbers).ljust(_SIDE * SHAPE[1], b"\0")
    return rows


def observe_tactics(scene: Battle, run: Run) -> bytes:
    """`observe`, and then a row for the move of each of four foes."""
    rows = b""
    for foe in map(actors(run).__getitem__, scene.foes[:_SIDE]):
        numbers = [foe.hp, *briefing.seen(scene, run, foe)]
        rows += bytes(min(number, 255) for number in numbers).ljust(SHAPE[1], b"\0")
    return observe(scene, run) + rows.ljust(_SIDE * SHAPE[1], b"\0")
