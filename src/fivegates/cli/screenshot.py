from pathlib import Path

import click

from fivegates.cli.game_arguments import Chosen, starts_anywhere, takes_game
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.installed import GAMES
from fivegates.kernel import files
from fivegates.kernel.errors import BadUsage
from fivegates.packs.catalogs import ENGLISH, asked_code


@click.command()
@takes_game
@starts_anywhere
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.png",
    help="The picture to write.",
)
@click.option("--seed", help="Any integer or text. The same seed gives the same picture.")
@click.option("--steps", type=click.IntRange(min=0), default=0, help="By the skilled bot, first.")
@click.option("--scale", type=click.IntRange(1, 8), default=1, help="Times 640 by 360 pixels.")
@click.option("--lang", default=ENGLISH, metavar="CODE", help="Such as fr.")
def screenshot(
    chosen: Chosen, lang: str, out: Path, seed: str | None, steps: int, scale: int
) -> None:
    """Writes the window's picture of a game. It needs no display."""
    if out.suffix.lower() != ".png":
        raise BadUsage(
            f"Screenshots are PNG files, so --out must end in .png, unlike {out.name!r}."
        )
    from fivegates.front.window.camera import Camera, open_after

    run = chosen.game.start(seed, **chosen.options)
    run.taken_over = True  # So that its ending claims no place among the best runs.
    controller = Controller(GAMES, MemoryStore(), pace=0)
    controller.desk.set_language(asked_code(lang), ())
    open_after(controller, run, chosen.game.bot("skilled", run.seed), steps)
    files.write(out, Camera(controller).png(scale))
