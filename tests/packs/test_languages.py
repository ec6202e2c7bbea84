"""Translations change what a player reads, and nothing else."""

import re
from pathlib import Path

import polib
import pytest
from click.testing import CliRunner
from front.driving import labels_of, launched, pick, playing, saves_in, unopened
from packs.making import faults_of, write_pack
from packs.sound_making import HEAD
from playing import cli

import fivegates
from fivegates.authoring import translate
from fivegates.cli import fivegates as command
from fivegates.front import describe, web
from fivegates.front.home.store import MemoryStore
from fivegates.front.language import choice
from fivegates.front.language.wording import Wording
from fivegates.kernel.text import PLACEHOLDER, Text
from fivegates.packs import catalogs
from fivegates.packs.resolve import shell

CYRILLIC = {
    code: code + (0x410 - 65 if code < 97 else 0x430 - 97)
    for code in (*range(65, 91), *range(97, 123))
}
CONTENT = """
about.title = "Well of Ash"
monsters.troll.name = "Eel"
text.front.seed = "Dealt by {seed}."
"""


def invoke(*words):
    return CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False).output


def pack(folder, content=CONTENT, game="castle", **locales):
    files = {f"locale/{code}.po": text for code, text in locales.items()}
    head = HEAD.replace("castle", game)
    return write_pack(folder, {"pack.toml": head, "a.toml": content, **files})


def entry(original, translated, key=""):
    return f'msgctxt "{key}"\n' * bool(key) + f'msgid "{original}"\nmsgstr "{translated}"\n\n'


def header(rule):
    return entry("", f"Plural-Forms: {rule}\\n")


def wholly_translated(folder, game):
    """Into Cyrillic letters, so that any Latin word has been missed."""
    invoke("translate", pack(folder, "", game), "ru")
    file = polib.pofile(str(folder / "locale/ru.po"))
    for each in file:
        parts = enumerate(PLACEHOLDER.split(each.msgid))
        shapes = ("{}", "{{{}", "{}}}")
        each.msgstr = "".join(
            shapes[at % 3].format(it if at % 3 == 1 else (it or "").translate(CYRILLIC))
            for at, it in parts
        )
    file.save()
    return fivegates.load(folder)


def to_translate(file, lines):
    entries = (polib.POEntry(msgctxt=key or None, msgid=english) for key, english in sorted(lines))
    return "\n".join([f"add these to {file}, and fill them in:", *map(str, entries)])


def speaking(code, run, store=None):
    controller = unopened(store, pace=0)
    controller.desk.set_language(code, ())
    controller.open_run(run)
    return controller


@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_every_word_in_play_can_be_translated_and_no_digest_changes(tmp_path, game_id):
    game = wholly_translated(tmp_path, game_id)
    run, plain, bot = game.start(1), fivegates.load(game_id).start(1), game.bot()
    text, told = speaking("ru", run).desk.text, set()
    for _ in range(300):
        view = text.view(run)
        told |= {view.title, *view.text, *map(text.tell, run.events), *view.words.values()}
        told |= {describe.hud_line(view, text), *describe.figures(view, text, in_full=True)}
        told |= {*(it.label for it in view.controls), *(it.title for it in view.questions.values())}
        told.update(describe.menu_lines(view.menu, text) if view.menu else ())
        if run.outcome:
            break
        run.step(played := bot.choose(run))
        plain.step(played)
    assert run.digest() == plain.digest()
    missed = set(re.findall("[A-Za-z]{2,}", " ".join(told)))
    assert missed <= {str(run.options.get("name"))}


def test_translating_again_keeps_all_work(tmp_path):
    invoke("translate", pack(tmp_path), "FR")
    file = polib.pofile(str(tmp_path / "locale/fr.po"))
    assert file.find("Settings").msgstr == "Réglages"
    for original, translated in (
        ("Eel", "Anguille"),
        ("Well of Ash", "Puits"),
        ("Dealt by {seed}.", "Par {seed}."),
    ):
        file.find(original).msgstr = translated
    file.find("Eel").tcomment = "a fish"
    file.save()
    pack(tmp_path, CONTENT.replace("Well of", "Pit of").replace("Dealt", "Cast"))
    assert "1 marked fuzzy" in invoke("translate", tmp_path, "fr")
    file = polib.pofile(str(tmp_path / "locale/fr.po"))
    assert (file.find("Eel").msgstr, file.find("Eel").tcomment) == ("Anguille", "a fish")
    assert [(it.msgid, it.msgstr) for it in file.fuzzy_entries()] == [
        ("Cast by {seed}.", "Par {seed}.")
    ]
    assert "Puits" in [it.msgstr for it in file.obsolete_entries()]
    text = speaking("fr", fivegates.load(tmp_path).start(1)).desk.text
    assert (text.phrase("Eel"), text("front.seed", seed=1)) == ("Anguille", "Cast by 1.")
    pack(tmp_path)
    invoke("translate", tmp_path, "fr")
    assert polib.pofile(str(tmp_path / "locale/fr.po")).find("Well of Ash").msgstr == "Puits"
    before = (tmp_path / "locale/fr.po").read_bytes()
    invoke("translate", tmp_path, "fr")
    assert (tmp_path / "locale/fr.po").read_bytes() == before


@pytest.mark.parametrize(
    ("code", "forms"),
    [("en", "babbb"), ("fr", "aabbb"), ("ru", "cabca"), ("pl", "cabcc"), ("ja", "aaaaa")],
)
def test_plurals_follow_the_language(code, forms):
    po = header(translate.plural_forms(code)) + entry("{n|x|y}", "{n|a|b|c}", "k")
    text = Wording(Text({"k": "{n|x|y}"}), [catalogs.catalog(po.encode())])
    assert "".join(text("k", n=n) for n in (0, 1, 2, 5, 21)) == forms


def test_a_sentence_that_the_rules_made_is_translated_with_its_values():
    line = "{name} lacks {n} {n|coin|coins}."
    po = header(translate.plural_forms("fr")) + entry("Eel", "Anguille")
    po += entry(line, "Il manque {n} {n|sou|sous} à {name}.", "k")
    text = Wording(Text({"k": line}), [catalogs.catalog(po.encode())])
    assert text.phrase("Eel lacks 0 coins.") == "Il manque 0 sou à Anguille."


def test_what_a_player_typed_stays_as_it_is(tmp_path):
    game = fivegates.load(pack(tmp_path, fr=entry("Eel", "Anguille") + entry("Sword", "Épée")))
    controller = speaking("fr", game.start("Sword", name="Eel"))
    assert "Eel" in str(controller.screen().view)
    assert "Anguille" not in str(controller.screen())
    assert "Sword" in controller.desk.say("seed", seed="Sword")


@pytest.mark.parametrize(
    ("asked", "setting", "system", "spoken"),
    [
        ("", "", ["C.UTF-8"], "en"),
        ("", "", ["fi", "fr_CA.UTF-8", "en"], "fr"),
        ("", "", ["en-GB", "fr"], "en"),
        ("", "", ["pt"], "pt_br"),
        ("", "en", ["fr"], "en"),
        ("fr", "en", ["pt"], "fr"),
        ("fi", "fr", [], "fr"),
    ],
)
def test_the_flag_outranks_the_setting_and_that_the_system(
    tmp_path, asked, setting, system, spoken
):
    store = MemoryStore()
    store.write("settings.toml", f'language = "{setting}"'.encode())
    controller = unopened(store)
    controller.desk.set_language(asked, system)
    controller.open_title(fivegates.load(pack(tmp_path, **{"pt-BR": ""})))
    assert controller.desk.language == spoken
    assert ("en, fr, pt_br" in controller.screen().notice) == (asked == "fi")


def test_the_setting_changes_the_language_at_once_and_lasts(tmp_path):
    store, run = MemoryStore(), wholly_translated(tmp_path, "castle").start(1)
    controller, title, digest = playing(run, store), run.view().title, run.digest()
    controller.line("menu")
    pick(controller, "Settings", "Language", "Langue")
    assert controller.screen().view.title == title.translate(CYRILLIC)
    assert run.digest() == digest
    controller.close()
    later = launched(store)
    assert "Settings" in labels_of(later)
    later.open_save(saves_in(store)[0])
    assert later.screen().view.title == title.translate(CYRILLIC)


def test_plain_mode_speaks_the_systems_language_and_takes_its_directions(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert choice.system_languages() == ["fr_FR"]
    assert "Jouer" in cli("play", "castle", "--ui", "plain").stdout
    assert "Jouer" not in cli("play", "castle", "--ui", "plain", "--lang", "en").stdout
    run = fivegates.load("caves").start(1)
    controller = speaking("fr", run)
    way = next(it for it in ("north", "south", "east", "west") if it in run.commands())
    controller.line(controller.desk.text(f"way.{way}"))
    assert run.history == [way]


def test_the_sum_of_stacked_packs_keeps_both_translations(tmp_path):
    lower = pack(tmp_path / "a", fr=entry("Eel", "Congre") + entry("Sword", "Épée"))
    upper = pack(tmp_path / "b", "", fr=entry("Eel", "Anguille"))
    invoke("new", tmp_path / "sum", "--from", lower, "--pack", upper)
    for game in (fivegates.load(lower, [upper]), fivegates.load(tmp_path / "sum")):
        text = speaking("fr", game.start(1)).desk.text
        assert text.shown(("Eel", "Sword")) == ("Anguille", "Épée")


FAULTY = {
    "fr.po:3: this line does not belong": 'msgid "a"\nmsgstr "b"\nwhat',
    "fr.po:2: this line does not belong": 'msgid "a"\nmsgstr "b " c"',
    "fr.po:4: the original has no placeholder {nom}": entry("a", "b") + entry("{name}", "{nom}"),
    "fr.po:1: the header's Plural-Forms": header("nplurals=2; plural=open(n);"),
    "fr.po:1: the header's Plural": header("nplurals=2; plural=n/0;"),
    "write a plural in the line itself": 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"',
    "fr.po:1: this line": __file__,
    "size limit of 4 MiB": "#" * 5_000_000,
}


@pytest.mark.parametrize("told", FAULTY)
def test_a_faulty_translation_is_named_and_left_alone(tmp_path, told):
    (fault,) = faults_of(pack(tmp_path, fr=FAULTY[told]))
    assert told in fault
    with pytest.raises(fivegates.BadFile):
        invoke("translate", tmp_path, "fr")
    assert (tmp_path / "locale/fr.po").read_text(encoding="utf-8") == FAULTY[told]


def test_a_file_needs_a_languages_name_unless_the_pack_is_of_the_first_format(tmp_path):
    assert "a language's code" in faults_of(pack(tmp_path / "a", french=""))[0]
    assert fivegates.load(write_pack(tmp_path / "b", {"locale/french.po": "what"}, version=1))


def test_keys_are_named_in_the_language_too():
    controller = speaking("fr", fivegates.load("caves").start(1))
    controller.line("menu")
    assert {"Flèches", "Entrée", "Échap"} <= {hint.keys for hint in controller.screen().hints}


def test_the_engines_menus_are_wholly_french():
    french = catalogs.catalog(catalogs.engine_files()["fr"].read_bytes()).lines
    lines = shell()[0].templates.items()
    missing = [it for it in lines if catalogs.is_engines(it[0]) and it not in french]
    assert missing == [], to_translate("packs/base/locale/fr.po", missing)
    assert [it for it in french if it not in lines] == [], "remove these from it"


def test_the_pages_lines_are_spelt_as_in_its_files():
    files = Path(web.__file__).with_name("page").iterdir()
    source = "".join(it.read_text(encoding="utf-8") for it in files)
    lines = (it for key, it in shell()[0].templates.items() if key.startswith("front.page."))
    assert [it for it in lines if not re.search(f'[">]{re.escape(it)} ?["<]', source)] == []


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_missing_line_of_a_menu_is_named_with_its_file(code):
    controller = speaking(code, fivegates.load("castle").start(0))
    with pytest.raises(LookupError) as raised:
        controller.desk.say("do.nothing")
    told = str(controller.abandon(raised.value))
    assert "no line of text 'front.do.nothing'" in told and "packs/base/front.toml" in told
    assert "unexpected" not in told
