"""A crowded frame of the cat against a bare pygame-ce loop, and the cost of an idle menu."""

import os
import threading
import time

from ratios import report, turn_about

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.home.store import MemoryStore
from fivegates.front.window import host
from fivegates.installed import GAMES

MONSTERS = 60
FRAMES = 30
CROWDED = {"cat.lives": 99, "monsters.wave": MONSTERS, "monsters.every": 1}
SETTLE, IDLE = 13, 5


def crowded_frame():
    import pygame

    controller = Controller(GAMES, MemoryStore())
    run = fivegates.load("cat", tweaks=CROWDED).start(1)
    controller.open_run(run)
    window = host.Window(controller)
    for _ in range(FRAMES):
        window.turn(1 / 60)
    view = run.view()
    assert sum(figure.side == "foe" for figure in view.figures) == MONSTERS

    canvas, tile = pygame.Surface((640, 360), depth=32), pygame.Surface((16, 16), depth=32)
    sprite = pygame.Surface((16, 16), pygame.SRCALPHA)
    pygame.draw.circle(sprite, "red", (8, 8), 7)
    rows, unit = view.stage.rows, view.stage.unit
    tiles = [(x * 16, y * 16) for y, row in enumerate(rows) for x in range(len(row))]
    spots = [(figure.x * 16 // unit, figure.y * 16 // unit) for figure in view.figures]
    place = window.place()

    def bare():
        for _ in range(FRAMES):
            pygame.event.pump()
            for spot in tiles:
                canvas.blit(tile, spot)
            for spot in spots:
                canvas.blit(sprite, spot)
            surface = window.device.get_surface()
            if place.size == canvas.get_size():
                surface.blit(canvas, place)
            else:
                pygame.transform.scale(canvas, place.size, surface.subsurface(place))
            window.device.flip()

    def ours():
        for _ in range(FRAMES):
            window.turn(1 / 60)

    peer, taken = turn_about(bare, ours)
    assert run.outcome is None
    window.close()
    report(
        f"a frame with {MONSTERS} monsters at {place.w}x{place.h}, rules and recording included",
        f"{taken / peer:.2f}x a bare loop ({taken / FRAMES * 1000:.2f} ms)",
        "3x at most",
        taken <= 3 * peer,
    )


def idle_menu():
    controller, marks = Controller(GAMES, MemoryStore()), []
    controller.open_launcher()

    def watch():
        for seconds in (2, IDLE, SETTLE - IDLE - 2, IDLE):
            time.sleep(seconds)
            marks.append(time.process_time())
        controller.stop()

    threading.Thread(target=watch, daemon=True).start()
    host.run(controller)
    lively, resting = (marks[1] - marks[0]) / IDLE, (marks[3] - marks[2]) / IDLE
    figure = f"{resting:.1%} of a core ({lively:.1%} while its sparks still drift)"
    report("an idle launcher", figure, "under 2%", resting < 0.02)


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    crowded_frame()
    idle_menu()
