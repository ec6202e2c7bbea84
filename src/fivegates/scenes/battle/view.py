from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    Choice,
    Control,
    Counter,
    Figure,
    Lineup,
    Menu,
    Question,
    Sign,
    View,
)
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import forecast, skills, wording
from fivegates.rules.effects.names import FIGURES
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.gear import HANDS, spare_gear, wearing
from fivegates.rules.items import carried, items_of
from fivegates.rules.potions import drinkable
from fivegates.scenes.battle import briefing, casting, striking
from fivegates.scenes.battle.scene import SIDE, Battle
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.belongings.view import SEEN, seen
from fivegates.scenes.belongings.wording import change, detail, meters
from fivegates.scenes.observing import as_bytes

SHAPE = (2 * SIDE, SEEN + 4)
TACTICAL_SHAPE = (3 * SIDE, SHAPE[1])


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
        questions=_questions(scene, run, hero),
    )


def _questions(scene: Battle, run: Run, hero: Actor) -> dict[str, Question]:
    """A blow or a spell that is typed with no target asks for one, if there are several."""
    targets = scene.targets(run)
    if len(targets) == 1:
        return {}

    def whom(command: str) -> Question:
        choices = (
            Choice(f"{command} {index + 1}", foe.name, (f"{foe.hp}/{foe.max_hp}",), look=foe.look)
            for index, foe in targets.items()
        )
        return Question(run.text("battle.whom"), tuple(choices))

    questions = {"attack": whom("attack")}
    for key, spell in casting.castable(run, hero).items():
        if skills.aim_of(run, spell) == "foe":
            questions[f"cast {key}"] = questions[f"cast {spell.name.lower()}"] = whom(f"cast {key}")
    return questions


def _aiming_at(scene: Battle, run: Run, actor: Actor) -> tuple[str, ...]:
    """The commands that turn the aim to a foe who stands."""
    order = list(scene.targets(run))
    ids = [scene.facing[index] for index in order]
    if actor.id not in ids:
        return ()
    return ("next",) * ((ids.index(actor.id) - order.index(scene.aim)) % len(order))


def _figure(scene: Battle, run: Run, actor: Actor) -> Figure:
    text = run.text
    values: dict[str, int | str] = {it: stat_of(run, actor, it) for it in FIGURES}
    announced = scene.is_announced(run)
    notes = [text("battle.figures", **values)] if actor.hp else [_absence(scene, run, actor)]
    about = [text("battle.about", name=actor.name, level=actor.level, **values)]
    if actor.id in scene.remarks:
        about.append(scene.remarks[actor.id])
    signs = [
        Sign("items/sword", str(values["attack"])),
        Sign("items/shield", str(values["defence"])),
    ]
    if actor.hp and announced:
        notes, signs = briefing.notes(scene, run, actor), [*briefing.signs(scene, run, actor)]
    if actor.hp and actor.id not in scene.commanded and scene.damage_percent != 100:
        about.append(text("battle.might", percent=scene.damage_percent))
    if actor.hp and actor.intent:
        about.append(briefing.habit(run, actor))
    elif actor.hp and actor.id not in scene.commanded:
        hero = scene.hero(run)
        harm = scene.harm(run, actor, hero)
        about.append(text("battle.threat", name=hero.name, harm=harm))
        if not announced:
            # Its attack alone would mislead, since `damage_percent` scales what gets past armour.
            notes = [text("battle.foe_figures", harm=harm, **values)]
            signs[0] = Sign("items/sword", str(harm), harmful=True)
    elements = rulebook(run).tables.elements
    lying = [it for it in actor.statuses if it.element in elements and scene.rules(run).combos]
    if lying and actor.hp:
        names = ", ".join(dict.fromkeys(elements[it.element].name for it in lying))
        notes.append(text("battle.note_under", elements=names))
    if actor.hp and actor.intent:
        notes += briefing.outlook(run, actor)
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
        about=" ".join(filter(None, about)),
        badges=wording.badges(run, actor),
        active=actor is scene.hero(run),
        click=_aiming_at(scene, run, actor),
        signs=tuple(signs) if actor.hp else (),
    )


def _absence(scene: Battle, run: Run, actor: Actor) -> str:
    """Why it is out of the fight. Nobody felled one that left by a step of its own."""
    raised_first = scene.spent.count(actor.id) > 1 and actor.id not in scene.summoned
    if actor.id not in scene.spent or (actor.felled_by and not raised_first):
        return run.text("battle.down")
    last = skills.announced(run, actor)
    burst = last and any(it.verb.name == "burst" for it in last.steps)
    return run.text("battle.burst" if burst else "battle.fled")


def _actions(scene: Battle, run: Run, hero: Actor) -> Iterator[Choice]:
    items, text, targets = items_of(run), run.text, scene.targets(run)
    target, number = targets[scene.aim], scene.aim + 1

    def blow(name: str, bolt: Effect | None) -> tuple[str, int, str]:
        """Its label, its damage and its forecast."""
        if bolt and (bolt.on or bolt.changes):
            reached = forecast.futures(run, [forecast.using(hero, bolt, target)])
            harm = max(forecast.taken(each.run, target) for each in reached)
        else:
            harm = casting.harm(scene, run, hero, target, bolt)
            harm = forecast.worst(
                run, hero, target, harm, element=casting.element(bolt) if bolt else ""
            )
        line = "battle.finishes" if harm >= target.hp else "battle.forecast"
        chance = max(100 - stat_of(run, target, "dodge"), 0)
        odds = text(line, foe=target.name, harm=harm, chance=chance)
        if combo := striking.combo(scene, run, target, casting.element(bolt)):
            name = text("battle.with_combo", name=name, combo=combo.name)
        return name, harm, " ".join((odds, *briefing.consequences(scene, run, target, bolt)))

    label, harm, odds = blow(text("battle.attack", foe=target.name), None)
    held = [items.weapons[hero.gear[hand]].look for hand in HANDS if hand in hero.gear]
    look = held[0] if held else ""
    yield Choice(
        f"attack {number}", label, (text("battle.harm", harm=harm),), odds, look, target.id
    )
    for key, skill in skills.known(run, hero, in_battle=True).items():
        if not casting.is_bolt(run, skill):
            yield from _skill_choices(scene, run, key, skill)
            continue
        label, harm, odds = blow(skill.name, skill)
        yield Choice(
            f"cast {key} {number}",
            label,
            (text("battle.spell_harm", harm=harm, cost=skill.mana_cost),),
            f"{odds} {wording.describe_rest(run, skill, hero)}".strip(),
            skill.record.look,
            target.id,
            not skills.obstacle(run, hero, skill),
        )
    yield from briefing.choices(scene, run, target)
    if len(targets) > 1:
        yield Choice("next", text("battle.aim"), detail=text("battle.aim_detail"), figure=target.id)
    for key, potion in carried(hero, items.potions).items():
        more = detail(run, hero, potion, hero.gear)
        shift = change(run, hero, potion, hero.gear)
        yield Choice(
            f"drink {key}",
            potion.name,
            (text("battle.left", count=hero.items.count(key)),),
            f"{text('battle.change', change=shift)} {more}" if shift else more,
            potion.look,
            enabled=drinkable(run, hero, potion),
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


def _skill_choices(scene: Battle, run: Run, key: str, skill: Effect) -> Iterator[Choice]:
    """One for the foe aimed at, or one for each ally that it can be used on."""
    hero = scene.hero(run)
    choices = skills.choices(run, hero, skill)
    why = skills.why_not(run, hero, skill)
    if choices and choices[0] and at_foes(skills.aim_of(run, skill)):
        choices = [scene.targets(run)[scene.aim]]
    for aimed in choices or [None]:
        named = aimed and len(choices) > 1
        outlook = why or wording.forecast_text(run, hero, skill, aimed)
        foe = aimed or scene.targets(run)[scene.aim]
        if "interrupt" in skill.verbs and (move := skills.announced(run, foe)):
            outlook += f" {run.text('battle.unstoppable', move=move.name)}" * move.record.steady
        yield Choice(
            casting.command(scene, key, aimed),
            run.text("battle.on", skill=skill.name, name=aimed.name)
            if aimed and named
            else skill.name,
            (wording.price(run, skill) or wording.summary(run, skill, hero),),
            f"{outlook} {wording.about(run, skill.record, hero)}".strip(),
            skill.record.look,
            aimed.id if aimed else "",
            not why,
        )


def observe(scene: Battle, run: Run) -> bytes:
    """A row for each of four heroes and four foes: the fighter, whether it is their turn, and
    their attack, defence (both in eighths) and dodge under spells."""
    rows = b""
    for side in (scene.heroes, scene.foes):
        numbers: list[int] = []
        for each in map(actors(run).__getitem__, side[:SIDE]):
            numbers += (
                *seen(run, each),
                each is scene.hero(run),
                stat_of(run, each, "attack") // 8,
            )
            numbers += (stat_of(run, each, "defence") // 8, stat_of(run, each, "dodge"))
        rows += as_bytes(numbers, SIDE * SHAPE[1])
    return rows


def observe_tactics(scene: Battle, run: Run) -> bytes:
    """`observe`, and then a row for the move of each of four foes."""
    rows = b""
    for foe in map(actors(run).__getitem__, scene.foes[:SIDE]):
        numbers = [foe.hp, *briefing.seen(scene, run, foe)]
        rows += as_bytes(numbers, SHAPE[1])
    return observe(scene, run) + rows.ljust(SIDE * SHAPE[1], b"\0")
