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
from fivegates.authoring.new import start_pack
from fivegates.front.controller import Controller
from fivegates.front.controller.session import Session
from fivegates.front.home import book, scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.settings_file import SettingsFile
from fivegates.front.settings import Settings
from fivegates.front.web.store import BrowserStore
from fivegates.installed import GAMES

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from web.local_storage import Storage  # noqa: E402

SEED = "frozen"
RECORDED_STEPS = 300
STEPS_INTO_A_SCENE = 3
STEPS_TO_AN_AUTOSAVE = 20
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


def winning_seed(game):
    """One that the bot wins, if any of a few, since a lost run misses the later scenes."""
    for seed in (SEED, *(f"{SEED}-{n}" for n in range(5))):
        run, bot = game.start(seed), game.bot("skilled", seed)
        while run.outcome is None:
            run.step(bot.choose(run))
        if run.outcome == "won":
            return seed
    return SEED


def freeze_game(folder, desk, game, name):
    """A recording, a save in each kind of scene that a whole run meets, and its score."""
    seed = winning_seed(game)
    run, bot, met, kept = game.start(seed), game.bot("skilled", seed), {}, {}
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


def freeze_browser(path):
    """A browser's storage in mid-campaign: an autosave, its recording in pieces, and the book."""
    storage, game = Storage(), fivegates.load("campaign")
    store = BrowserStore(storage, "all")
    run, bot = game.start(SEED), game.bot("skilled", SEED)
    session = Session(Controller(GAMES, store).desk, run)
    while run.steps < RECORDED_STEPS:
        session.recorder.step(bot.choose(run))
        if run.steps % STEPS_TO_AN_AUTOSAVE == 0:
            session.save()
    path.write_text(json.dumps(storage.items, indent=0), encoding="utf-8")
    return {**facts(run), "book": sorted(book.read(store, game.id).marks)}


def main(folder):
    if folder.exists():
        sys.exit(f"{folder} exists, and what is frozen never changes. Raise the version first.")
    for part in ("saves", "recordings"):
        (folder / part).mkdir(parents=True)
    shutil.copytree(ROOT / "examples" / "lost-bell", folder / "pack")
    start_pack(folder / "tale", fivegates.load("tale"))
    shutil.rmtree(folder / "tale" / "schemas")
    store = FolderStore(folder)
    SettingsFile(store).write(SETTINGS)
    desk = Controller(GAMES, store).desk
    games = {name: fivegates.load(name) for name in fivegates.game_ids()}
    games["packed"] = fivegates.load(folder / "pack", tweaks={"rest.life": 50})
    games["told"] = fivegates.load(folder / "tale")
    held = {"settings.toml": to_builtins(SETTINGS)}
    held["browser.json"] = freeze_browser(folder / "browser.json")
    for name, game in games.items():
        held |= freeze_game(folder, desk, game, name)
        if best := scores.board(store, name).scores:
            held[f"scores/{name}.json"] = to_builtins(best)
    (folder / ".lock").unlink(missing_ok=True)
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in held.items())
    (folder / "holds.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(ROOT / "tests" / "release" / "frozen" / version("fivegates"))
