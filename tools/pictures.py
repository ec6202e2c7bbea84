"""Remakes the manual's pictures from real play by the skilled bots.

Usage: python tools/pictures.py [FOLDER]    (docs/pictures by default)
"""

import sys
from pathlib import Path

import pygame
from PIL import Image

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.front.window.camera import Camera, open_after
from fivegates.installed import GAMES
from fivegates.kernel.view import Lineup, Map

SEED = 1
SEARCHED_STEPS = 6000
FRAME_MS = 80
FILM = (("party", 34), ("caves", 30), ("cat", 30))


def foes(view):
    return sum(figure.side == "foe" for figure in view.figures)


def liveliness(run):
    """Higher for a better picture: company, things close by, and a blow being struck."""
    view = run.view()
    struck = any(event.kind == "struck" for event in run.events)
    if isinstance(view.stage, Lineup):
        meters = [meter for figure in view.figures for meter in figure.meters[:1]]
        hale = all(2 * meter.value > meter.most for meter in meters)
        toughest = max((meter.most for meter in meters), default=0)
        return (
            100 * bool(foes(view)) + len(view.figures) + 3 * hale + struck + 1 - 1 / (2 + toughest)
        )
    if not isinstance(view.stage, Map):
        return -1
    hero = next(figure for figure in view.figures if figure.id == view.stage.focus)
    near = sum(
        max(abs(figure.x - hero.x), abs(figure.y - hero.y)) <= 4 * view.stage.unit
        for figure in view.figures
    )
    return 2 * min(foes(view), 20) + near + 2 * struck


def speech(run):
    view = run.view()
    return bool(view.speaker and view.speaker.look) and len(view.figures) > 8


def at_its_best(game, judge=liveliness, early=0):
    """A camera on the step of a bot's run that `judge` likes most, or `early` steps before it."""
    run, bot, marks = game.start(SEED), game.bot("skilled", SEED), []
    while run.outcome is None and run.steps < SEARCHED_STEPS:
        marks.append(judge(run))
        run.step(bot.choose(run))
    controller, bot = Controller(GAMES, MemoryStore()), game.bot("skilled", SEED)
    open_after(controller, game.start(SEED), bot, max(0, marks.index(max(marks)) - early))
    return Camera(controller), bot


def picture(surface):
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def reduced(image, colours=255):
    return image.quantize(colours, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def mid_blow(game):
    """A camera on a game's best step, a moment after it was played."""
    camera, bot = at_its_best(game, early=1)
    controller = camera.presenter.controller
    camera.shoot()
    camera.presenter.painter.timeline.now += 3  # A boss's entrance is over.
    controller.line(bot.choose(controller.run))
    clock = controller.screen().view.clock
    # On a map both sides strike at once, and the hero would still be a white flash.
    on_map = isinstance(controller.screen().view.stage, Map)
    for _ in range(7 if clock and clock.live else 28 if on_map else 21):
        camera.shoot(1 / 60)
    return camera


def film(name, count):
    """Frames of a bot playing, through the same input that a player's commands take."""
    game = fivegates.load(name)
    camera, bot = at_its_best(game, early={"cat": 70, "caves": 4}.get(name, 0))
    controller, frames = camera.presenter.controller, []
    for index in range(count):
        clock = controller.screen().view.clock
        ticks = round(clock.rate * FRAME_MS / 1000) if clock and clock.live else 1
        for _ in range(ticks):
            rested = index % 4 == 1 and not camera.presenter.painter.timeline.busy
            if (clock.live if clock else rested) and not controller.run.outcome:
                controller.line(bot.choose(controller.run))
            surface = camera.shoot(FRAME_MS / 1000 / ticks)
        frames.append(picture(surface))
    # One palette for the whole clip lets the file keep only what changes between frames.
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(frames[::4])))
    for index, frame in enumerate(frames[::4]):
        sheet.paste(frame, (0, index * frame.height))
    palette = reduced(sheet, 160)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    launcher = Controller(GAMES, MemoryStore())
    launcher.open_launcher()
    launcher.point(fivegates.game_ids().index("dragon"))
    cameras = {"launcher": Camera(launcher)}
    cameras |= {name: mid_blow(fivegates.load(name)) for name in fivegates.game_ids()}
    cameras["party-world"], _ = at_its_best(
        fivegates.load("party"), lambda run: run.view().scene == "overworld" and run.steps > 40
    )
    cameras["ferry"], _ = at_its_best(fivegates.load("ferry"), speech)
    for name, camera in cameras.items():
        image = picture(pygame.transform.scale_by(camera.shoot(), 2))
        reduced(image).save(folder / f"{name}.png", optimize=True)
    first, *rest = (frame for name, count in FILM for frame in film(name, count))
    first.save(folder / "play.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
    for path in sorted(folder.iterdir()):
        print(f"{path}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "docs/pictures"))
