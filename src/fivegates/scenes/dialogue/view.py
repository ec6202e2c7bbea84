from fivegates.kernel.run import Run
from fivegates.kernel.view import Card, Choice, Counter, Menu, Meter, Part, View
from fivegates.rules.actor import actors
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.observing import as_bytes


def view(scene: Dialogue, run: Run) -> View:
    page = scene.page(run)
    choices = []
    for word, reply in page.choices.items():
        why, stakes = (it.get(f"{scene.node}.{word}", "") for it in (scene.barred, scene.stakes))
        detail = why or f"{reply.detail} {stakes}".strip()
        choices.append(Choice(word, reply.label, detail=detail, enabled=not why))
    default = next((index for index, choice in enumerate(choices) if choice.enabled), 0)
    hud: tuple[Part, ...] = ()
    if scene.purse:
        hero = actors(run)[scene.purse]
        gold = Counter(run.text("dialogue.gold"), hero.stats.get("gold", 0), "gold")
        hud = Meter(run.text("dialogue.life"), hero.hp, hero.max_hp), gold
    return View(
        scene="dialogue",
        title=page.title,
        stage=Card(page.card),
        text=(
            *filter(None, map(str.strip, page.text.splitlines())),
            *scene.asides.get(scene.node, ()),
        ),
        hud=hud,
        menu=Menu(page.prompt or page.title, tuple(choices), default),
    )


def observe(scene: Dialogue, run: Run) -> bytes:
    """The node's place in its script, and how many choices it has."""
    index = list(scene.script(run).nodes).index(scene.node)
    return as_bytes((index, len(scene.page(run).choices)))
