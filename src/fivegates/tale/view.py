import math
from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    WAYS,
    Card,
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Slot,
    Slots,
    Speaker,
    Spot,
    View,
    scenery_key,
)
from fivegates.rules.actor import gold_of
from fivegates.rules.effects import wording
from fivegates.rules.space.grid import beside, mark_at
from fivegates.story import verbs as story
from fivegates.story.party import held
from fivegates.story.runner import Telling
from fivegates.story.step import DONE, FAILED
from fivegates.tale import verbs, walking
from fivegates.tale.layout import FLOOR, ahead, way_between
from fivegates.tale.looks import is_pictured, is_seen, look_of, name_of, speaker
from fivegates.tale.scene import Tale

_REACH = 4
SHAPE = (4 + (2 * _REACH + 1) ** 2,)


def view(scene: Tale, run: Run) -> View:
    drawn, text = scene.layout(run).drawn, run.text
    tune = (drawn.music or None) if scene.tune is None else scene.tune
    if scene.page == "journal":
        return View("tale", text("tale.journal"), menu=_journal(scene, run), tune=tune)
    words: tuple[str, ...] = ()
    menu, who = _travel(scene, run) if scene.page == "travel" else None, None
    if scene.frames:
        telling = scene.waiting(run)
        if isinstance(step := telling.line.step, story.Card):
            lines = _paragraphs(telling.words(step.text))
            title = telling.words(step.title)
            return View("tale", title, Card(step.card), text=lines, menu=_onward(run), tune=tune)
        words, menu, who = _speech(telling)
    return View(
        "tale",
        drawn.name,
        _map(scene, run),
        tuple(_figures(scene, run)),
        _hud(scene, run),
        words,
        menu,
        controls=() if menu else tuple(_controls(scene, run)),
        words={} if menu else {text("tale.go_word"): text("tale.go_does")},
        speaker=who,
        tune=tune,
    )


def _paragraphs(words: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in words.splitlines() if line.strip())


def _onward(run: Run) -> Menu:
    return Menu("", (Choice("next", run.text("story.next")),))


def _speech(telling: Telling) -> tuple[tuple[str, ...], Menu, Speaker]:
    step, text = telling.line.step, telling.run.text
    if isinstance(step, story.Say):
        said, menu = telling.words(step.say), _onward(telling.run)
    elif isinstance(step, story.Ask):
        choices = tuple(
            Choice(
                command, telling.words(it.label), enabled=is_open,
                detail="" if is_open else telling.words(it.barred),
            )
            for command, it, is_open in step.shown(telling)
        )  # fmt: skip
        first = next(at for at, it in enumerate(choices) if it.enabled)
        said, menu = telling.words(step.ask), Menu("", choices, first)
    else:
        assert isinstance(step, verbs.Inn)
        can_pay = len(step.answers(telling)) > 1
        why = "" if can_pay else text("tale.inn_dear", gold=gold_of(telling.run, telling.owner))
        stay = Choice("answer 1", text("tale.inn_yes"), detail=why, enabled=can_pay)
        said = text("tale.inn" if step.inn else "tale.inn_free", price=step.inn)
        menu = Menu("", (stay, Choice("answer 2", text("tale.inn_no"))), int(not can_pay))
    return _paragraphs(said), menu, speaker(telling, step.who)


def _controls(scene: Tale, run: Run) -> Iterator[Control]:
    yield from (Control(way, way, run.text("tale.walk")) for way in WAYS)
    for name in ("travel", "journal", "pack", *["wait"] * scene.has_walkers(run)):
        yield Control(name, name, run.text(f"tale.{name}").lower())


def _map(scene: Tale, run: Run) -> Map:
    layout = scene.layout(run)
    pictured = {it.picture for it in layout.things.values() if it.picture}
    shown = [
        it
        for it in scene.present(run, (it for it in layout.things.values() if it.picture))
        if is_pictured(scene, it) and not it.thing.hidden
    ]
    return Map(
        scene.map,
        layout.rows,
        {mark: tile.look for mark, tile in layout.legend.items()},
        layout.solid,
        scene.party[0],
        click="" if scene.frames else "go {x} {y}",
        scenery=scenery_key(f"{layout.path}.tiles", layout.drawn.tiles),
        hidden=tuple(sorted(pictured - {it.picture for it in shown})),
        camera=scene.camera or scene.at,
        dark=scene.dark,
        floor=layout.legend[FLOOR].look,
        pictured=tuple(f"thing {it.id}" for it in shown),
    )


def _figures(scene: Tale, run: Run) -> Iterator[Figure]:
    legend = scene.layout(run).legend
    for placed in (it for it in scene.present(run) if is_seen(run.game, it)):
        thing, state = placed.thing, scene.state_of(placed)
        if thing.mark not in legend or thing.look or state.look:
            yield Figure(
                f"thing {placed.id}", look_of(scene, run, placed), name_of(scene, run, placed),
                "thing", *scene.spot_of(placed), facing=state.facing or thing.facing or "south",
                about=thing.about,
            )  # fmt: skip
    spots, facing = [scene.at, *(scene.trail or _just_behind(scene, run))], scene.facing
    for index, each in enumerate(scene.members(run)):
        spot, before = (spots[min(at, len(spots) - 1)] for at in (index, max(index - 1, 0)))
        if not index or spot != before:
            facing = way_between(spot, before) if index else facing
            yield Figure(each.id, each.look, each.name, "ally", *spot, facing=facing)


def _just_behind(scene: Tale, run: Run) -> list[Spot]:
    """Where a companion is shown until the leader has taken a step, if there is room."""
    front = ahead(scene.at, scene.facing)
    around = sorted(beside(scene.at), key=lambda it: -math.dist(it, front))
    return [it for it in around if it != front and walking.is_free(scene, run, it)][:1]


def _carried(scene: Tale, run: Run) -> Iterator[tuple[str, str, str]]:
    """The name, look and description of each thing for the story, and each relic."""
    tale, members = scene.tale(run), scene.members(run)
    goods = (key for each in members for key in each.items if key in tale.items.goods)
    for key in dict.fromkeys([*goods, *members[0].relics]):
        item, count = tale.carried(key), held(members, key)
        name = item.name if count == 1 else run.text("tale.many", item=item.name, count=count)
        yield name, item.look, item.about or (wording.about(run, item) if item.has_effects else "")


def _hud(scene: Tale, run: Run) -> tuple[Part, ...]:
    members = scene.members(run)
    lives = (Meter(it.name, it.hp, it.max_hp, badges=wording.badges(run, it)) for it in members)
    gold = Counter(run.text("tale.gold"), gold_of(run, members[0]), "gold")
    slots = tuple(Slot(name, look) for name, look, _ in _carried(scene, run))
    return (*lives, gold, *([Slots(run.text("tale.carried"), slots)] if slots else []))


def _travel(scene: Tale, run: Run) -> Menu:
    choices = [
        Choice(
            f"go {it.id}", name_of(scene, run, it), look=look_of(scene, run, it),
            figure=f"thing {it.id}",
        )
        for it in scene.destinations(run)
    ]  # fmt: skip
    back = Choice("back", run.text("tale.back"))
    return Menu(run.text("tale.where"), (*choices, back), back="back")


def _journal(scene: Tale, run: Run) -> Menu:
    telling, quests, choices = scene.telling(run), scene.tale(run).quests, []
    for key, stage in sorted(scene.quests.items(), key=lambda it: it[1] in (DONE, FAILED)):
        state = run.text(f"tale.{stage if stage in (DONE, FAILED) else 'open'}")
        told = telling.words(quests[key].stages.get(stage, ""))
        choices.append(Choice("back", quests[key].name, (state,), told, "scroll"))
    for name, look, about in _carried(scene, run):
        choices.append(Choice("back", name, (run.text("tale.carried"),), about, look))
    leave = Choice("back", run.text("tale.back" if choices else "tale.empty"))
    return Menu("", (*choices, leave), back="back")


def backstage(scene: Tale, run: Run) -> list[tuple[str, str]]:
    """For the designer: where the party is, the scripts under way, and all that they can read."""
    tale = scene.tale(run)
    rows = [("--at", f"{scene.map}:{scene.at[0]},{scene.at[1]}")]
    rows += ((it.block, run.text("tale.step", number=it.taken)) for it in reversed(scene.frames))
    rows += ((name, str(value).lower()) for name, value in (tale.vars | scene.vars).items())
    rows += ((f"quest.{key}", stage) for key, stage in scene.quests.items())
    counts = {key: held(scene.members(run), key) for key in (*tale.all_items, *tale.relics)}
    return rows + [(f"has.{key}", str(count)) for key, count in counts.items() if count]


def observe(scene: Tale, run: Run) -> bytes:
    """The map's number, whether a script waits, life and gold; then the tiles around the party.

    A tile is 0 if open, 1 if solid, 2 with a thing to walk onto, and 3 with a solid thing.
    """
    layout, leader, (x, y) = scene.layout(run), scene.leader(run), scene.at
    things = {
        scene.spot_of(it): 2 + it.thing.solid for it in scene.present(run) if is_seen(run.game, it)
    }
    around = range(-_REACH, _REACH + 1)
    spots = [(x + dx, y + dy) for dy in around for dx in around]
    tiles = (things.get(it, (mark_at(layout.rows, it) or "#") in layout.solid) for it in spots)
    place = list(scene.tale(run).maps).index(scene.map)
    figures = (place, bool(scene.frames), 255 * leader.hp // leader.max_hp, gold_of(run, leader))
    return bytes((*(min(it, 255) for it in figures), *tiles))
