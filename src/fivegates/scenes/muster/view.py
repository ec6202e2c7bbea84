from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Figure, Menu, View
from fivegates.rules.actor import Actor, actors
from fivegates.scenes.muster.scene import Muster
from fivegates.scenes.observing import as_bytes

OFFERED = 9
_COLUMNS = ("max_mana", "strength", "dexterity", "agility", "gold")


def view(scene: Muster, run: Run) -> View:
    text = run.text
    if not scene.size:
        roll = {key: _summary(run, actors(run)[key], kind) for key, kind in scene.offered.items()}
        heroes = (actors(run)[key] for key in scene.offered)
        sizes = (Choice(size, text("muster.size", count=int(size))) for size in scene.sizes)
        return View(
            scene="muster",
            title=text("muster.title"),
            figures=tuple(
                Figure(it.id, it.look, it.name, "ally", about=roll[it.id]) for it in heroes
            ),
            text=(text("muster.welcome"), *roll.values()),
            menu=Menu(text("muster.how_many"), tuple(sizes), len(scene.sizes) - 1),
        )
    choices = []
    for key, kind in scene.offered.items():
        hero, free = actors(run)[key], key not in scene.taken
        numbers = (hero.max_hp, *(hero.stats.get(stat, 0) for stat in _COLUMNS))
        columns = (kind if free else text("muster.taken"), *map(str, numbers))
        remark = scene.remarks.get(key, "")
        choices.append(Choice(f"take {key}", hero.name, columns, remark, hero.look, enabled=free))
    return View(
        scene="muster",
        title=text("muster.title"),
        menu=Menu(
            text("muster.which", number=len(scene.taken) + 1, size=scene.size),
            (*choices, Choice("back", text("muster.back"))),
            [choice.enabled for choice in choices].index(True),
            tuple(text("muster.headings").split("|")),
            "back",
        ),
    )


def _summary(run: Run, hero: Actor, kind: str) -> str:
    figures = {stat: hero.stats.get(stat, 0) for stat in _COLUMNS}
    return run.text("muster.roll", name=hero.name, kind=kind, life=hero.max_hp, **figures)


def observe(scene: Muster, run: Run) -> bytes:
    """The size of the team, then for each hero whether they are still free."""
    free = [key not in scene.taken for key in scene.offered][:OFFERED]
    return as_bytes((scene.size, *free), 1 + OFFERED)
