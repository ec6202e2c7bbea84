"""Writes every kind of screen that the skilled bots meet, singly and on sheets, to judge by eye.

Usage: python tools/screens.py [GAME ...]    (all by default; into build/screens)
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import pygame
from contact_sheet import GAP, flow, framed, labelled
from pictures import SEED, liveliness

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.front.screen import Line, offered, place
from fivegates.front.window.camera import Camera
from fivegates.installed import GAMES
from fivegates.kernel.game import Game
from fivegates.kernel.view import Lineup, Map, View

FOLDER = Path("build/screens")
MOST_STEPS = 12_000
MOST_RUNS = 5
ON_A_SHEET = 9


def kind(view: View) -> str:
    """The same for views that are laid out alike."""
    stage, parts = view.stage, [view.scene]
    if isinstance(stage, Lineup):
        parts.append(stage.card)
    elif isinstance(stage, Map):
        parts.append(stage.id)
    elif stage:
        parts.append("card")
    if view.menu and not isinstance(stage, Lineup):
        parts += ["offer" if offered(view.menu) else "menu", str(len(view.menu.headings))]
    return re.sub(r"\W+", "_", " ".join(parts)).lower()


def _lines(run) -> list[str]:
    return [line for it in run.events for line in run.text.tell(it).splitlines()]


def note_best(game: Game, seed: int, best: dict) -> bool:
    """Keeps a run's best moment of each kind. Gives whether the run was won."""
    run, bot = game.start(seed), game.bot("skilled", seed)
    told: list[str] = []
    here = place(run.view())
    while True:
        view = run.view()
        if place(view) != here:
            here, told = place(view), _lines(run)
        mark = liveliness(run) + len(view.menu.choices if view.menu else ()) / 100
        if kind(view) not in best or mark > best[kind(view)][0]:
            best[kind(view)] = mark, run.copy(), told[-8:]
        if run.outcome or run.steps > MOST_STEPS:
            break
        for _ in range(view.clock.stretch if view.clock and view.clock.live else 1):
            if not run.outcome:
                run.step(bot.choose(run))
                told += _lines(run)
    return run.outcome == "won"


def screens(game: Game) -> Iterator[tuple[str, pygame.Surface]]:
    controller = Controller(GAMES, MemoryStore())
    controller.open_title(game, {}, None)
    yield "title", Camera(controller).shoot()
    best: dict = {}
    # A lost run misses the last screens.
    for seed in range(SEED, SEED + MOST_RUNS):
        if note_best(game, seed, best):
            break
    for name, (_, moment, log) in best.items():
        controller = Controller(GAMES, MemoryStore())
        controller.open_run(moment)
        controller.desk.log.extendleft(Line(line, fresh=False) for line in reversed(log))
        yield name, Camera(controller).shoot()


def main(names: list[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    launcher = Controller(GAMES, MemoryStore())
    launcher.open_launcher()
    pygame.image.save(Camera(launcher).shoot(), FOLDER / "launcher.png")
    for name in names:
        parts = []
        for screen, surface in screens(fivegates.load(name)):
            pygame.image.save(surface, FOLDER / f"{name}-{screen}.png")
            parts.append(labelled(screen, surface))
        for first in range(0, len(parts), ON_A_SHEET):
            sheet = flow(parts[first : first + ON_A_SHEET], GAP, 3 * (640 + GAP))
            path = FOLDER / f"{name}.{first // ON_A_SHEET + 1}.png"
            pygame.image.save(framed(sheet, "night"), path)
            print(path)


if __name__ == "__main__":
    main(sys.argv[1:] or list(fivegates.game_ids()))
