from fivegates.kernel.run import Run
from fivegates.kernel.view import Card, Choice, Menu, View
from fivegates.scenes.dialogue.scene import Dialogue


def view(scene: Dialogue, run: Run) -> View:
    page = scene.page(run)
    choices = (Choice(key, it.label, detail=it.detail) for key, it in page.choices.items())
    return View(
        scene="dialogue",
        title=page.title,
        stage=Card(page.card),
        text=tuple(line.strip() for line in page.text.splitlines() if line.strip()),
        menu=Menu(page.prompt, tuple(choices)),
    )


def observe(scene: Dialogue, run: Run) -> bytes:
    """The node's place in its script, and how many choices it has."""
    index = list(scene.script(run).nodes).index(scene.node)
    return bytes((min(index, 255), len(scene.page(run).choices)))
