from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    View,
    scenery_key,
)
from fivegates.scenes.belongings.view import SEEN, seen
from fivegates.scenes.belongings.wording import about_hero
from fivegates.scenes.observing import as_bytes
from fivegates.scenes.overworld.scene import KINDS, MOVES, TEAM, Overworld

_REACH = 3
SHAPE = ((2 * _REACH + 1) ** 2 + 1 + 3 * SEEN,)


def view(scene: Overworld, run: Run) -> View:
    world, text, heroes = scene.realm(run).world, run.text, scene.heroes(run)
    # The start is drawn with the mark of any plain square like it, so that it is not told apart.
    plain = {(it.kind, it.look): mark for mark, it in world.squares.items() if not it.start}
    marks = {
        mark: plain.get((it.kind, it.look), mark) if it.start else mark
        for mark, it in world.squares.items()
    }
    squares = {marks[mark]: square for mark, square in world.squares.items()}
    sheets = [
        ", ".join(hero.name for hero in heroes),
        *(about_hero(run, hero, "overworld.sheet") for hero in heroes),
    ]
    return View(
        scene="overworld",
        title=world.name,
        stage=Map(
            "world",
            tuple("".join(map(marks.__getitem__, row)) for row in world.rows),
            {mark: square.look for mark, square in squares.items()},
            "".join(mark for mark, square in squares.items() if square.kind == "inaccessible"),
            TEAM,
            matrix=scene.matrix(run),
            scenery=scenery_key(f"{scene.table}.world.map", world.map),
        ),
        figures=(
            Figure(
                TEAM,
                heroes[0].look,
                text("overworld.team_name"),
                "ally",
                *scene.team.at,
                about="\n".join(sheets),
            ),
        ),
        hud=tuple(_hud(scene, run)),
        menu=_question(scene, run),
        controls=() if scene.asking else tuple(_controls(scene, run)),
        words={"spar N N": text("overworld.spar_word")} if scene.pairs() else {},
    )


def _hud(scene: Overworld, run: Run) -> Iterator[Part]:
    text, levels, heroes = run.text, scene.realm(run).levels, scene.heroes(run)
    for hero in heroes:
        gold = hero.stats.get("gold", 0)
        yield Counter(hero.name, text("overworld.standing", level=hero.level, gold=gold), hero.look)
        yield Meter(text("hero.life"), hero.hp, hero.max_hp)
    leader = max(heroes, key=lambda hero: hero.level)
    needed = levels.needed(leader)
    experience = min(leader.stats.get("experience", 0), needed)
    yield Meter(text("overworld.next_level"), experience, needed, "progress")
    reached = "overworld.reached" if leader.level >= scene.goal else "overworld.goal_level"
    yield Counter(text("overworld.goal"), text(reached, goal=scene.goal))


def _controls(scene: Overworld, run: Run) -> Iterator[Control]:
    yield from (Control(way, move, run.text("overworld.go")) for move, way in MOVES.items())
    offered = {
        "team": True,
        "market": scene.at_market(run),
        "spar": bool(scene.pairs()),
        "map": True,
        "retire": scene.level(run) >= scene.goal,
    }
    for name in filter(offered.get, offered):
        # One stray key must not end the run, so the key asks first.
        command = "retire?" if name == "retire" else name
        yield Control(name, command, run.text(f"overworld.{name}_key"))


def _question(scene: Overworld, run: Run) -> Menu | None:
    text, heroes = run.text, scene.heroes(run)
    if not scene.asking:
        return None
    choices = [Choice("retire", text("overworld.retire_now"))]
    if scene.asking == "spar":
        choices = [
            Choice(
                f"spar {first} {second}",
                text("overworld.pair", name=heroes[first - 1].name, foe=heroes[second - 1].name),
            )
            for first, second in scene.pairs()
        ]
    choices.append(Choice("back", text("overworld.not_now")))
    return Menu(text(f"overworld.ask_{scene.asking}"), tuple(choices), back="back")


def observe(scene: Overworld, run: Run) -> bytes:
    """The squares around the team (0, 1 and 2 as on `map`), the levels to go, then each hero."""
    world, (x, y) = scene.realm(run).world, scene.team.at
    around = range(-_REACH, _REACH + 1)
    numbers = [KINDS.index(world.kind_at((x + dx, y + dy))) for dy in around for dx in around]
    numbers.append(max(scene.goal - scene.level(run), 0))
    for hero in scene.heroes(run):
        numbers += seen(run, hero)
    return as_bytes(numbers, SHAPE[0])
