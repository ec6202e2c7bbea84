"""A halt: the party on the left, and the head of each troop on offer on the right."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Counter, Figure, Lineup, Menu, Meter, View
from fivegates.rules.actor import Actor
from fivegates.rules.effects import rewards, wording
from fivegates.scenes.belongings.view import SEEN, seen
from fivegates.scenes.belongings.wording import meters
from fivegates.scenes.gates.field.content import OFFERED
from fivegates.scenes.gates.field.scene import Field
from fivegates.scenes.observing import as_bytes

_HEROES = 3
SHAPE = (_HEROES + OFFERED + 1, SEEN)


def view(scene: Field, run: Run) -> View:
    rules, text = scene.rules(run), run.text
    figures = [
        Figure(each.id, each.look, each.name, "ally", meters=meters(run, each))
        for each in scene.members(run)
    ]
    choices = []
    for key in dict.fromkeys(scene.choices()):
        foes = scene.muster(run, key)
        figures.append(_troop(scene, run, key, foes))
        choices.append(_choice(scene, run, key, foes))
    return View(
        scene="field",
        title=rules.name,
        stage=Lineup(rules.card),
        figures=tuple(figures),
        hud=(
            Meter(text("field.won"), scene.stage, len(rules.stages), "progress"),
            Counter(text("field.purse"), scene.leader(run).stats.get("gold", 0)),
        ),
        menu=Menu(
            text("field.ask_last" if scene.before_last(run) else "field.ask"),
            (*choices, Choice("pack", text("field.pack"), detail=text("field.pack_detail"))),
        ),
    )


def _troop(scene: Field, run: Run, key: str, foes: list[Actor]) -> Figure:
    rules, text = scene.rules(run), run.text
    name = rules.troops[key].name
    return Figure(
        f"troop.{key}",
        foes[0].look,
        text("field.marked", troop=name) if scene.is_danger(key) else name,
        "foe",
        notes=(", ".join(text("field.foe", name=foe.name, life=foe.hp) for foe in foes),),
        about=_problems(scene, run, foes),
    )


def _problems(scene: Field, run: Run, foes: list[Actor]) -> str:
    kinds = (scene.rules(run).monsters[kind] for kind in dict.fromkeys(it.kind for it in foes))
    return " ".join(
        run.text("field.met", name=it.name, about=wording.about(run, it)) for it in kinds
    )


def _choice(scene: Field, run: Run, key: str, foes: list[Actor]) -> Choice:
    rules, text = scene.rules(run), run.text
    troop = rules.troops[key]
    amounts = {"gold": troop.gold, "life": troop.life, "magic": troop.magic}
    spoils = [text(f"field.spoil_{what}", amount=it) for what, it in amounts.items() if it]
    spoils += rewards.described(run, troop, scene.leader(run))
    label, detail = troop.name, [_problems(scene, run, foes)]
    if scene.is_danger(key):
        label = text("field.marked", troop=troop.name)
        spoils.insert(0, text("field.spoil_relic"))
        line = "field.danger_last" if scene.before_last(run) else "field.danger"
        detail.insert(0, text(line, percent=rules.danger_growth))
    columns = (", ".join(spoils),)
    return Choice(f"fight {key}", label, columns, " ".join(detail), figure=f"troop.{key}")


def observe(scene: Field, run: Run) -> bytes:
    """A row for each of three heroes; then, for each troop on offer, its size, life (in
    fours) and damage, its spoils, whether it is the danger, and the stage."""
    heroes = scene.members(run)[:_HEROES]
    rows = as_bytes((it for each in heroes for it in seen(run, each)), _HEROES * SEEN)
    for key in scene.choices():
        foes, troop = scene.muster(run, key), scene.rules(run).troops[key]
        numbers = (
            *(len(foes), sum(it.hp for it in foes) // 4, sum(it.stats["damage"] for it in foes)),
            *(troop.gold, troop.life, troop.magic, scene.is_danger(key), scene.stage),
        )
        rows += as_bytes(numbers)
    return rows.ljust(SHAPE[0] * SEEN, b"\0")
