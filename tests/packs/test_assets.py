"""A pack's files stay out of its saves, and are stored once beside them."""

import json
import shutil
import time

import numpy as np
import pygame
import pytest
from click.testing import CliRunner
from front.driving import playing, saves_in, unopened
from packs.making import faults_of, write_pack
from packs.sound_making import HEAD, PITCH, heavy_pack, recorded, tone
from packs.test_tiled_scenery import (
    BLUE,
    EVERYWHERE,
    GREEN,
    IMAGE,
    RED,
    SHEET,
    WORLD,
    count,
    image_of,
)
from packs.tiled_making import layer, picture, tileset, tmx

import fivegates
from fivegates.art import synth
from fivegates.art.library import CLEAR, Library
from fivegates.cli import fivegates as command
from fivegates.front.home.store import MemoryStore
from fivegates.front.pixel.audio import Audio
from fivegates.front.window.camera import Camera
from fivegates.front.window.host import Window
from fivegates.kernel.view import Map

THEME = """
music.mine = "a.ogg"
sounds.hit = "a.ogg"
tunes = { remove = ["*"], default = "mine" }
"""


def pack(folder, theme, game="castle", **files):
    named = {name.replace("_", "."): data for name, data in files.items()}
    head = HEAD.replace("castle", game)
    return write_pack(folder, {"pack.toml": head, "theme.toml": theme, **named})


def on_the_map(game):
    run, bot = game.start(1), game.bot()
    while not isinstance(run.view().stage, Map):
        run.step(bot.choose(run))
    return run


def heros_look():
    view = on_the_map(fivegates.load("party")).view()
    return next(it.look for it in view.figures if it.id == view.stage.focus)


def painted_pack(folder):
    text = tmx(tileset(IMAGE), layer(dict.fromkeys(EVERYWHERE, 2)))
    theme = f'{THEME}\nlooks.{heros_look()}.sprite = "h.png"'
    files = {"m_tmx": text, "t_png": SHEET, "h_png": picture((16, 16), (RED, 0, 0, 16, 16))}
    return pack(folder, theme, "party", a_toml=WORLD, a_ogg=recorded("ogg"), **files)


def shown(controller):
    """Whether the pack's map, hero and tune are there."""
    shot, ops = image_of(Camera(controller).shoot()), Audio().tune(controller.screen())
    return count(shot, BLUE) > 0, count(shot, RED) > 0, recorded("ogg") in ops[0]


@pytest.fixture
def store(tmp_path):
    """With a save of a pack that has been deleted since."""
    store = MemoryStore()
    playing(on_the_map(fivegates.load(painted_pack(tmp_path / "p"))), store).close()
    shutil.rmtree(tmp_path / "p")
    return store


def resumed(store):
    controller = unopened(store, pace=0)
    controller.open_save(saves_in(store)[0])
    return controller


def test_a_save_keeps_its_art_and_music_when_the_pack_is_gone(store):
    controller = resumed(store)
    assert (shown(controller), controller.screen().notice) == ((True, True, True), "")
    assert len(store.names("assets")) == 3


@pytest.mark.parametrize("spoil", [MemoryStore.delete, lambda it, name: it.write(name, b"junk")])
def test_a_save_whose_assets_are_gone_plays_with_stand_ins(store, spoil, tmp_path):
    for name in store.names("assets"):
        spoil(store, name)
    controller = resumed(store)
    assert "stand-ins" in controller.screen().notice
    assert shown(controller) == (False, False, False)
    ops = Audio().effects(controller.screen(), ["hit"])
    assert ops[0][2] == synth.render(synth.effects()["hit"])
    playing(fivegates.load(painted_pack(tmp_path / "again")).start(1), store)
    assert shown(resumed(store)) == (True, True, True)


def test_twenty_megabytes_are_stored_once_and_saves_stay_small(tmp_path):
    folder, store = heavy_pack(tmp_path), MemoryStore()
    assert sum(it.stat().st_size for it in folder.rglob("*.*")) > 20_000_000
    game = fivegates.load(folder)
    for seed in (1, 2):
        playing(game.start(seed), store).close()
    assert len(store.names("assets")) == 62
    others = [len(data) for name, data in store.files.items() if not name.startswith("assets/")]
    assert len(saves_in(store)) == 2
    assert max(others) < 100_000


def test_the_sum_of_a_pack_and_a_tweak_takes_the_assets_along(tmp_path):
    source, copy = painted_pack(tmp_path / "p"), tmp_path / "copy"
    typed = ["new", str(copy), "--from", str(source), "--tweak", "about.title=Mine"]
    CliRunner().invoke(command, typed, catch_exceptions=False)
    assert shown(playing(on_the_map(fivegates.load(copy)), pace=0)) == (True, True, True)


@pytest.mark.parametrize("kind", ["ogg", "mp3", "wav"])
@pytest.mark.parametrize("as_tune", [True, False])
def test_the_window_plays_a_file_at_its_pitch(tmp_path, monkeypatch, kind, as_tune):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(heard := tmp_path / "heard"))
    rest = 'music.mine = { step_ms = 100, voices = [{ notes = "." }] }\nsounds.select = "a.ogg"'
    theme = THEME if as_tune else f"{rest}\n{THEME.splitlines()[-1]}"
    controller = unopened(pace=0)
    # Whatever it holds, the file is called a.ogg.
    controller.open_title(fivegates.load(pack(tmp_path / "p", theme, a_ogg=recorded(kind))))
    window = Window(controller)
    try:
        rate, _, channels = pygame.mixer.get_init()
        for _ in range(2):
            window.turn(1)
        if not as_tune:
            controller.desk.sound("select")
            window.turn(1)
        until = heard.stat().st_size + rate * channels
        while heard.stat().st_size < until:
            time.sleep(0.05)
    finally:
        window.close()
    samples = np.frombuffer(heard.read_bytes(), np.int16)[::channels]
    loudest = np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
    assert loudest == pytest.approx(PITCH, abs=5)


FAULTY = {
    "Did you mean 'a.ogg'?": ('music.a = "b.ogg"', b""),
    "not an OGG, MP3 or WAV file": ('music.a = "a.ogg"', b"MThd" * 9),
    "damaged or empty": ('music.a = "a.ogg"', recorded("ogg")[:40]),
    "must be notes, or a pack's OGG": ('music.a = "a.flac"', b""),
    "size limit of 16 MiB": ('music.a = "a.ogg"', b"OggS" + bytes(16 * 1024 * 1024)),
    "lasts 61 s; the limit for an effect is 60 s": ('sounds.a = "a.ogg"', tone(61, 4000)),
    "is damaged": ('sprites.a.idle = ["a.frames"]', b""),
    "frames of one size": ('sprites.a.idle = ["a.png", "b.png"]', b""),
}


@pytest.mark.parametrize("told", FAULTY)
def test_a_faulty_file_is_named(tmp_path, told):
    theme, data = FAULTY[told]
    files = {"a_frames": b"junk" * 3, "a_png": picture((2, 2)), "b_png": picture((3, 3))}
    (fault,) = faults_of(pack(tmp_path, theme, a_ogg=data, **files))
    assert fault.startswith("theme.toml:1: ")
    assert told in fault


def test_too_many_pixels_are_refused(tmp_path):
    poses = (f'sprites.s{n}.idle = {{ sheet = "a.png", size = [64, 64] }}' for n in range(4))
    (fault,) = faults_of(pack(tmp_path, "\n".join(poses), a_png=picture((2048, 2048))))
    assert "limit of 16,000,000 pixels" in fault


COLOURS = (RED, GREEN, BLUE, (250, 250, 9))
STRIP = picture((32, 8), *((it, 8 * n, 0, 8 * n + 8, 8) for n, it in enumerate(COLOURS)))


def aseprite(*tags, as_list=False, image="s.png", left=4):
    """Four frames of 16 by 16, each trimmed to a square of one colour."""
    trimmed = {"x": left, "y": 8, "w": 8, "h": 8}
    frames = {
        f"s {n}.aseprite": {
            "frame": {"x": 8 * n, "y": 0, "w": 8, "h": 8},
            "spriteSourceSize": trimmed,
            "sourceSize": {"w": 16, "h": 16},
            "duration": 100,
        }
        for n in range(4)
    }
    named = [dict(zip(("name", "from", "to", "direction"), tag, strict=False)) for tag in tags]
    meta = {"image": image, "frameTags": named}
    return json.dumps({"frames": list(frames.values()) if as_list else frames, "meta": meta})


@pytest.mark.parametrize(("as_list", "image"), [(False, "s.png"), (True, "C:\\art\\s.png")])
def test_aseprites_tags_become_poses(tmp_path, as_list, image):
    tags = ("Walk Up", 1, 3, "pingpong"), ("attack", 0, 1, "reverse"), ("left", 2, 2)
    text = aseprite(*tags, as_list=as_list, image=image)
    game = fivegates.load(pack(tmp_path, 'sprites.a = "s.json"', s_json=text, s_png=STRIP))
    library = Library({}, game.theme.sprites, game.assets.get)
    poses = library.sprite("a")
    found = {
        name: [COLOURS.index(library.marks[it[8][4]]) for it in frames]
        for name, frames in poses.items()
    }
    assert found == {"walk_north": [1, 2, 3, 2], "attack": [1, 0], "walk_west": [2], "idle": [0]}
    first = poses["idle"][0]
    assert [row.count(CLEAR) for row in first] == [16] * 8 + [8] * 8
    assert first[8][3] == first[8][12] == CLEAR


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("{}", "not the JSON of an Aseprite"),
        (aseprite(("a", 2, 4)), "no frames 2 to 4 for the tag 'a'"),
        (aseprite(left=9), "does not fit s.png"),
        (aseprite(image="../s.png"), "outside the pack"),
    ],
    ids=range(4),
)
def test_a_faulty_aseprite_file_is_named(tmp_path, text, told):
    (fault,) = faults_of(pack(tmp_path, 'sprites.a = "s.json"', s_json=text, s_png=STRIP))
    assert told in fault


def test_a_figure_faces_the_way_that_it_last_went(tmp_path):
    ways = ("south", "east", "north", "west")
    text = aseprite(*((f"walk_{way}", n, n) for n, way in enumerate(ways)))
    theme, world = (
        f'looks.{heros_look()}.sprite = "s.json"',
        'world = { map = "*2\\n22", battle_chance = 0 }',
    )
    folder = pack(tmp_path, theme, "party", s_json=text, s_png=STRIP, a_toml=world)
    controller = playing(on_the_map(fivegates.load(folder)), pace=0)
    camera = Camera(controller)
    camera.shoot()
    for way, colour in zip(ways, COLOURS, strict=True):
        controller.line(way)
        shot = image_of(camera.shoot(1))
        assert max(COLOURS, key=lambda it: count(shot, it)) == colour
