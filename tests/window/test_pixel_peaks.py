"""Signs over fighters, notes on focus, and the band that marks a great moment."""

import msgspec
from front.driving import playing
from msgspec.structs import replace
from pygame.mask import from_threshold
from window.test_pixel_choices import words_drawn

import fivegates
from fivegates.front.pixel import lettering
from fivegates.front.pixel.audio import Audio
from fivegates.front.pixel.painter import Painter
from fivegates.front.window.camera import Camera
from fivegates.kernel.events import Event
from fivegates.kernel.view import Badge, Lineup

CAMPAIGN = fivegates.load("campaign")


def headings(monkeypatch):
    drawn, heading = [], lettering.heading

    def noting(canvas, text, *rest):
        drawn.append(text)
        heading(canvas, text, *rest)

    monkeypatch.setattr(lettering, "heading", noting)
    return drawn


def battle(practice):
    run, bot = CAMPAIGN.start(1, practice=practice), CAMPAIGN.bot()
    while run.view().scene != "battle":
        run.step(bot.choose(run))
    return run


def test_an_intent_is_a_sign_with_its_number_and_its_words_come_on_focus(monkeypatch):
    run = battle("fields.dragon")
    while not any(sign.harmful for it in run.view().figures for sign in it.signs):
        run.step("brace")
    foes = [it for it in run.view().figures if it.side == "foe"]
    assert all(it.signs for it in foes)
    blows = [(sign, it) for it in foes for sign in it.signs if sign.harmful]
    assert blows and all(sign.text.split()[0] in it.notes[0] for sign, it in blows)
    for focus in foes:
        words, _ = words_drawn(playing(run.copy(), pace=0), monkeypatch)
        assert [it for it in foes if f"{it.name}: {it.notes[0][:12]}" in words] == [focus]
        run.step("next")


def test_a_boss_is_announced_once_and_a_level_too(monkeypatch):
    drawn, painter = headings(monkeypatch), Painter(audible=False)
    screen = playing(battle("fields.dragon")).screen()

    def shown(events=(), seconds=0.5):
        painter.paint(screen, events, 0)
        drawn.clear()
        painter.paint(screen, (), seconds)
        return drawn[1:]

    assert shown() == ["Dragon"]
    assert shown(seconds=3) == shown() == []
    values = {"name": "Hild", "level": 2, "gains": "much"}
    assert shown([Event("gained", "hero.levelled", values=values)]) == ["Hild reaches level 2!"]
    screen = replace(screen, view=replace(screen.view, stage=Lineup("title")))
    assert shown() == ["Dragon"]


def test_no_two_of_the_campaigns_named_monsters_share_a_sprite():
    names = {}

    def gather(part):
        if isinstance(part, dict):
            if {"name", "look"} <= part.keys() and part.keys() & {"hp", "life", "hits"}:
                sprite = CAMPAIGN.theme.looks[part["look"]].sprite.removesuffix("_big")
                names.setdefault(sprite, set()).add(part["name"])
            for each in part.values():
                gather(each)

    content = msgspec.to_builtins(CAMPAIGN.content, enc_hook=str)
    for gate in ("keeps", "fields", "roads", "deeps", "vaults"):
        gather(content[gate])
    assert len(names) > 35
    assert [each for each in names.values() if len(each) > 1] == []


def test_the_dragon_holds_the_sun_in_its_jaws_and_breathes_it():
    def glare(game):
        run = game.start(1, practice="roads.dragon")
        while run.view().scene != "duel" or run.view().figures[1].holds != "sun":
            run.step("continue" if "continue" in run.commands() else "defend")
        camera = Camera(controller := playing(run))
        camera.shoot()
        camera.shoot(3)
        controller.line("attack")
        pictures = (camera.shoot(0.1) for _ in range(15))
        return max(from_threshold(it, "#fdf08a", (1, 1, 1)).count() for it in pictures)

    weak = {"roads.dragon.duel.foe.damage": 1}
    plain = weak | {"theme.looks.road_dragon.blows.sun": "blow"}
    assert glare(fivegates.load("campaign", tweaks=weak)) > 2 * glare(
        fivegates.load("campaign", tweaks=plain)
    )


def test_the_gathering_sun_is_heard_once_at_each_of_its_turns():
    game = fivegates.load("campaign", tweaks={"roads.dragon.duel.foe.damage": 1})
    run, audio, heard = game.start(1, practice="roads.dragon"), Audio(), []
    screen = playing(run.copy()).screen()
    while "noon" not in heard:
        run.step("continue" if "continue" in run.commands() else "defend")
        heard += audio.changes(screen := replace(screen, view=run.view()))
        assert audio.changes(screen) == []
    assert heard == ["gather", "glow", "noon"]


def test_a_status_is_heard_as_it_comes_and_not_as_it_runs_down():
    screen, audio = playing(battle("fields.dragon")).screen(), Audio()

    def heard(*badges):
        figures = (replace(screen.view.figures[0], badges=badges),)
        return audio.changes(replace(screen, view=replace(screen.view, figures=figures)))

    assert heard(Badge("bleed", "Bleed", "bleed", 3)) == ["drip"]
    assert heard(Badge("bleed", "Bleed", "bleed", 2), Badge("stun", "Stun", "stun")) == ["daze"]
