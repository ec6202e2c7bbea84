"""Every tale has its stock text in French, and its author translates only their own."""

import polib
from packs.test_languages import entry, invoke, pack, speaking, to_translate
from tale.tales import room

import fivegates
from fivegates.authoring import translate
from fivegates.front import describe
from fivegates.front.language.choice import catalogs_for
from fivegates.packs.catalogs import is_engines

TALE = room("@D", "p.", inn_door='mark = "D"', place='mark = "p", solid = false')


def test_the_base_is_wholly_french():
    game = fivegates.load("tale")
    engine, own = catalogs_for("fr", game.theme, game.assets.get)
    # The engine's menus have a file and a test of their own.
    wanted = {it for it in translate.originals(game) if not is_engines(it[0])} - engine.lines.keys()
    missing = wanted - own.lines.keys()
    assert not missing, to_translate("games/tale/locale/fr.po", missing)
    assert not own.lines.keys() - wanted, "remove these from games/tale/locale/fr.po"
    names = {original: it for (key, original), it in own.lines.items() if not key}
    twice = [it for (key, _), it in own.lines.items() if key and names.get(it, it) != it]
    assert twice == [], "these are English names too, and would be translated again"


def test_translate_puts_the_packs_lines_first_and_leaves_only_those_to_do(tmp_path):
    invoke("translate", pack(tmp_path, TALE, "tale"), "fr")
    file = polib.pofile(str(tmp_path / "locale/fr.po"))
    assert file.untranslated_entries() == file[:3]
    assert {it.msgid for it in file[:3]} == {"Room", "Won", "Inn door"}


def test_a_tale_is_played_in_french(tmp_path):
    run = fivegates.load(pack(tmp_path, TALE, "tale", fr=entry("Inn door", "Porte"))).start(0)
    desk = speaking("fr", run).desk
    view = desk.text.view(run)
    told = " ".join(describe.view_lines(view, desk.theme, desk.text))
    assert "Nord : mur." in told and "Porte" in told and "Or 0" in told
    assert {it.label for it in view.controls} == {"marcher", "aller", "carnet", "sac"}
