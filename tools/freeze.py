"""Freezes what this version stores, as files that every later version must open.

The files are written by the real controller, into `tests/release/frozen/VERSION`.
"""

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from msgspec import to_builtins

import fivegates
from fivegates.front.controller import Controller
from fivegates.front.controller.session import Session
from fivegates.front.home import scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.settings import Settings
from fivegates.installed import GAMES

ROOT = Path(__file__).resolve().parents[1]
SEED = "frozen"
RECORDED_STEPS = 300
STEPS_INTO_A_SCENE = 3
SETTINGS = Settings(
    name="Zoë", pace=0.5, speed=80, odds=True, colour_blind=True, ascii=True, reduced_motion=True,
    full_screen=True, music=10, sounds=20, keys={"crawl": {"north": ("ü", "up")}},
)  # fmt: skip


def facts(run):
    return {
        "game": run.game.id,
        "seed": run.seed,
        "options": run.options,
        "steps": run.steps,
        "score": run.score,
        "stats": run.stats,
        "scene": run.view().scene,
        "life": {figure.id: [it.value for it in figure.meters] for figure in run.view().figures},
    }


def freeze_game(folder, desk, game, name):
    """A recording, a save in each kind of scene that a whole run meets, and its score."""
    run, bot, met, kept = game.start(SEED), game.bot("skilled", SEED), {}, {}
    while run.outcome is None:
        scene = run.view().scene
        met[scene] = met.get(scene, 0) + 1
        if met[scene] in (1, STEPS_INTO_A_SCENE):
            run.save(folder / "saves" / f"{name}-{scene}.json")
            kept[f"saves/{name}-{scene}.json"] = json.loads(json.dumps(facts(run)))
        run.step(bot.choose(run))
        if run.steps == RECORDED_STEPS or (run.outcome and run.steps < RECORDED_STEPS):
            run.save_recording(folder / "recordings" / f"{name}.json")
            kept[f"recordings/{name}.json"] = {"steps": run.steps, "digest": run.digest()}
    Session(desk, run).sign(SETTINGS.name)
    return kept


def main(folder):
    if folder.exists():
        sys.exit(f"{folder} exists, and what is frozen never changes. Raise the version first.")
    for part in ("saves", "recordings"):
        (folder / part).mkdir(parents=True)
    shutil.copytree(ROOT / "examples" / "lost-bell", folder / "pack")
    store = FolderStore(folder)
    SettingsFile(store).write(SETTINGS)
    desk = Controller(GAMES, store).desk
    games = {name: fivegates.load(name) for name in fivegates.game_ids()}
    games["packed"] = fivegates.load(folder / "pack", tweaks={"rest.life": 50})
    held = {"settings.toml": to_builtins(SETTINGS)}
    for name, game in games.items():
        held |= freeze_game(folder, desk, game, name)
        if best := scores.board(store, name).scores:
            held[f"scores/{name}.json"] = to_builtins(best)
    (folder / ".lock").unlink(missing_ok=True)
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in held.items())
    (folder / "holds.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(ROOT / "tests" / "release" / "frozen" / version("fivegates"))
