"""The last scene of every run: it takes no commands and shows how things ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import field

from fivegates.kernel.events import Value
from fivegates.kernel.scene import Scene, SceneType, require
from fivegates.kernel.view import Card, Figure, View

if TYPE_CHECKING:
    from fivegates.kernel.run import Run


class Ending(Scene):
    result: Literal["won", "lost"]
    values: dict[str, Value] = field(default_factory=dict)
    """For the ending's text. The lab reads `cause` and `place` of a loss, and `ending` of any.
    A `picture` among them is shown in place of the card's, and the looks in `cast` join it."""
    card: str = ""
    """Names the theme's card and the text `ending.<card>.title` and `.text`; else the result."""

    def check(self, run: Run) -> None:
        picture = self.values.get("picture")
        require(not picture or picture in run.game.theme.cards, "the ending has no such picture")


def _view(scene: Ending, run: Run) -> View:
    card = scene.card or scene.result
    values = {"score": run.score, **scene.values}
    return View(
        scene="ending",
        title=run.text(f"ending.{card}.title", **values),
        stage=Card(str(scene.values.get("picture") or card)),
        figures=tuple(Figure(it, it, "", "ally") for it in str(values.get("cast", "")).split()),
        text=tuple(filter(None, run.text(f"ending.{card}.text", **values).splitlines())),
    )


ENDING = SceneType(state=Ending, view=_view)
