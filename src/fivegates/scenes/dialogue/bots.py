from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.scenes.dialogue.scene import Dialogue


def leave(scene: Dialogue, run: Run, bot: Bot) -> str:
    """Ends the talk in as few choices as it can."""
    return scene.script(run).ways_out()[scene.node]
