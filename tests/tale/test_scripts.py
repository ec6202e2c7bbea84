from pathlib import Path

import pytest
import tomli
import tomlkit
from playing import finish, packed, refused, rig, told
from tale.tales import examples, played, room, tale, told_by

import fivegates
from fivegates.kernel.errors import BadFile
from fivegates.kit import check_game

ROOT = Path(__file__).parents[2]
STARTER = ROOT / "src/fivegates/games/tale/starter/content/village.toml"
VARS = "[vars]\nopen = false\neggs = 1\n"


def test_the_starter_passes_every_games_checks():
    check_game(packed("tale", STARTER.read_text(encoding="utf-8")), steps=400)


def test_the_manuals_examples_make_a_tale_that_is_won():
    run = finish(packed("tale", *examples(ROOT / "docs/tales.md")).start(0))
    assert (run.outcome, run.view().title) == ("won", "Clear water")


def test_the_base_alone_says_how_to_begin():
    with pytest.raises(fivegates.Error, match="new DIR --from tale"):
        fivegates.load("tale").start()
    assert "tale" not in fivegates.game_ids()


def test_speech_waits_with_its_speaker_and_variables():
    run = told_by(
        '{ say = "{leader} has {eggs} {eggs|egg|eggs}.", who = "elder" }, { gold = 5 }', VARS
    )
    view = run.view()
    assert (view.text, view.speaker.name, view.speaker.look) == (
        ("Robin has 1 egg.",),
        "Elder",
        "elder",
    )
    assert run.commands() == ["next"] and "more to read" in refused(run, "south")
    assert run.scene.at == (1, 1)
    run = run.game.restore(run.snapshot())
    run.step("next")
    assert told(run) == "You gain 5 gold." and run.view().speaker is None


def test_set_works_from_the_old_values():
    run = told_by('{ set = { open = "not open", eggs = "5 if open else eggs + 1" } }', VARS)
    assert run.scene.vars == {"open": True, "eggs": 2}
    assert played(run, "east").scene.vars == {"eggs": 5}


def test_stop_ends_one_script_and_go_does_not_come_back():
    scripts = """[scripts]
    inner = [{ gold = 1 }, { do = [{ stop = true }] }, { gold = 10 }]
    last = [{ gold = 100 }]"""
    run = told_by('{ run = "inner" }, { do = [{ go = "last" }] }, { gold = 1000 }', scripts)
    assert run.scene.leader(run).stats["gold"] == 101


def test_once_chance_and_else():
    run = told_by("{ gold = 1, once = true }")
    assert played(run, "east").scene.leader(run).stats["gold"] == 1
    run = told_by(
        "{ chance = 30, do = [{ set = { eggs = 7 } }], else = [{ set = { eggs = 8 } }] }", VARS
    )
    for roll, eggs in ((29, 7), (30, 8)):
        rig(run, roll)
        assert played(run, "east").scene.vars["eggs"] == eggs


def test_choices_are_hidden_barred_spent_and_asked_again():
    run = told_by(
        """{ ask = "Well?", choices = [
            { label = "Hidden", if = "open" },
            { label = "Dear", if = "self.gold > 0", barred = "You have {gold}.",
              do = [{ end = "won" }] },
            { label = "Beg", once = true, again = true, do = [{ gold = 1 }] },
            { label = "Bye" },
        ] }""",
        VARS,
    )
    shown = [(it.label, it.enabled) for it in run.view().menu.choices]
    assert shown == [("Dear", False), ("Beg", True), ("Bye", True)]
    assert refused(run, "answer 2") == "You have 0." and "Pick" in refused(run, "answer 1")
    assert played(run, "answer 3").commands() == ["answer 2", "answer 4"]
    assert played(run, "answer 2").outcome == "won"


def test_items_are_counted_and_worn_gear_can_be_taken():
    run = told_by(
        '{ give = "potion", count = 3 }, { take = "potion" }, { take = "knife" },'
        '{ set = { eggs = "has.potion * 10 + has.knife" } }',
        VARS,
    )
    assert run.scene.vars["eggs"] == 20 and run.scene.leader(run).gear == {}


def test_a_skills_step_acts_and_never_kills():
    run = told_by('{ damage = "eggs * 999" }, { inflict = "ward", amount = 2 }', VARS)
    hero = run.scene.leader(run)
    assert (hero.hp, hero.status_amount("ward")) == (1, 2) and "Elder takes 39" in told(run)


def test_quests_fill_the_journal_and_the_score():
    quest = '[quests.egg]\nname = "Egg"\nstages.asked = "Find {eggs}."\n'
    run = told_by(
        '{ if = "quest.egg.asked", quest = "egg", stage = "done" }, { quest = "egg" },'
        '{ if = "quest.egg.done", end = "won" }',
        VARS + quest,
    )
    first = played(run, "journal").view().menu.choices[0]
    assert (first.label, first.detail) == ("Egg", "Find 1.")
    assert played(run, "back", "east").score == 100


def test_a_companion_follows_and_comes_back_with_their_things():
    tam = '[companions.tam]\nname = "Tam"\nkind = "mage"\nlook = "witch"\nitems = ["potion"]\n'
    run = told_by('{ if = "party.tam", do = [{ leave = "tam" }], else = [{ join = "tam" }] }', tam)
    played(run, "south", "east")
    assert [(it.id, it.x, it.y) for it in run.view().figures[1:]] == [("hero", 2, 2), ("tam", 1, 2)]
    assert played(run, "north").scene.party == ["hero"]
    assert played(run, "north").scene.members(run)[1].items == ["potion"]


def test_nobody_joins_a_full_party():
    names = ("ann", "bo", "cy", "di")
    more = "".join(
        f'companions.{it} = {{ name = "A", kind = "mage", look = "witch" }}\n' for it in names
    )
    run = told_by(", ".join(f'{{ join = "{it}" }}' for it in names), more)
    assert run.scene.party == ["hero", "ann", "bo", "cy"]


def test_a_shop_sells_things_for_the_story_and_does_not_buy_them():
    rope = '[items.rope]\nname = "Rope"\nprice = 4\n'
    run = told_by('{ shop = ["rope", "sword"] }, { say = "Bye." }', rope, give="gold=5")
    assert "costs 40" in refused(run, "buy sword")
    run = run.game.restore(played(run, "buy rope").snapshot())
    assert "does not want" in refused(run, "sell rope")
    played(run, "sell knife", "leave")
    assert run.view().text == ("Bye.",) and run.scene.leader(run).stats["gold"] == 6


def test_a_thing_for_the_story_goes_to_the_leader_whoever_is_shopping():
    more = 'items.rope = { name = "Rope", price = 4 }\n'
    more += 'companions.tam = { name = "Tam", kind = "mage", look = "witch" }\n'
    run = told_by('{ join = "tam" }, { shop = ["rope", "potion"] }', more, give="gold=99")
    played(run, "next", "buy rope", "buy potion", "leave")
    hero, tam = run.scene.members(run)
    assert "rope" in hero.items and tam.items == ["potion"]


def test_an_inn_takes_its_price_and_restores():
    run = told_by("{ damage = 5 }, { inn = 4 }", give="gold=5")
    hero = played(run, "answer 1").scene.leader(run)
    assert (hero.hp, hero.stats["gold"]) == (40, 1)
    assert played(run, "east").commands() == ["answer 2"]


def test_a_won_fight_brings_its_spoils_and_its_steps():
    run = told_by('{ fight = ["rat", "rat"], won = [{ say = "Phew." }] }')
    run, bot = run.game.restore(run.snapshot()), run.game.bot()
    while run.view().scene == "battle":
        run.step(bot.choose(run))
    stats = run.scene.leader(run).stats
    assert (run.view().text, stats["gold"], stats["experience"]) == (("Phew.",), 4, 8)


@pytest.mark.parametrize(
    ("script", "outcome", "text", "life"),
    [
        ('{ fight = "ogre" }, { say = "After." }', "lost", ("Robin fell to Ogre (Room).",), 0),
        ('{ fight = "ogre", lost = [{ say = "Ow." }] }', None, ("Ow.",), 10),
        ('{ checkpoint = "@" }, { fight = "ogre" }, { say = "After." }', None, (), 40),
    ],
)
def test_what_follows_a_loss(script, outcome, text, life):
    run = told_by(script)
    hero = run.stack[0].leader(run)
    while run.view().scene == "battle":
        run.step("attack 1")
    assert (run.outcome, run.view().text, hero.hp) == (outcome, text, life)


@pytest.mark.parametrize(
    "path", ["keeps.keep", "fields.wolves", "roads.road", "deeps.deep", "vaults.vault"]
)
def test_a_fight_can_be_of_any_kind(path):
    folder = ROOT / "src/fivegates/games/campaign"
    names = ("theme.toml", "content/statuses.toml", f"content/{path.partition('s.')[0]}.toml")
    theme, statuses, own = (tomli.loads((folder / it).read_text(encoding="utf-8")) for it in names)
    own.pop("text", None)
    looks = {"theme": {it: theme[it] for it in ("looks", "cards")}}
    files = map(tomlkit.dumps, (looks, statuses, own))
    fight = f'mark = "E", script = [{{ fight = "{path}", threat = 30, won = [{{ end = "won" }}] }}]'
    game = packed("tale", *files, room("@E", elder=fight))
    run = played(game.start(0, level=20, tempo="step"), "east")
    assert finish(game.restore(run.snapshot())).outcome == "won"


def test_a_script_that_runs_away_is_refused_and_changes_nothing():
    loop = VARS + '[scripts]\nloop = [{ gold = 1 }, { if = "eggs > 0", go = "loop" }]'
    run = told_by('{ say = "Ready?" }, { go = "loop" }', loop)
    before = run.digest()
    assert "scripts.loop" in refused(run, "next") and run.digest() == before
    deep = told_by('{ say = "?" }, { run = "loop" }', loop.replace("go =", "run ="))
    assert "never ends" in refused(deep, "next")


def test_a_runaway_after_a_fight_is_taken_back_too():
    loop = VARS + '[scripts]\nloop = [{ if = "eggs > 0", go = "loop" }]'
    run = played(told_by('{ fight = "rat" }, { go = "loop" }', loop), "attack 1")
    before = run.digest()
    assert "never ends" in refused(run, "attack 1") and run.digest() == before


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ('{ sya = "x" }', "script.0.sya: unknown verb. Did you mean 'say'"),
        ('{ say = "x", gold = 1 }', "script.0: a step has one verb"),
        ('{ say = "x", who = "eldr" }', "who: there is no speaker 'eldr'"),
        ('{ say = "{egs}" }', "say: there is no variable named 'egs'"),
        ('{ say = "x", if = "opne" }', "`opne` is not declared under [vars]. Did you mean 'open'"),
        ('{ say = "x", if = "eggs" }', "is a number where true or false is due"),
        ("{ set = { shut = true } }", "set.shut: there is no variable"),
        ("{ set = { open = 3 } }", "set.open: `3` is a number"),
        ('{ give = "kye" }', "there is no item 'kye'"),
        ('{ warp = "room", at = "attic" }', "at: there is no place on 'room' named 'attic'"),
        ('{ warp = "room", at = [0, 0] }', "is no open ground"),
        ('{ fight = "roads.none" }', "there is no encounter"),
        ("{ strike = 3 }", "can act only in a fight"),
        ('{ sound = "moo" }', "there is no sound 'moo'"),
        ('{ move = "elder" }', "needs either `to` or `by`"),
        ('{ ask = "?", choices = [{ label = "a", again = true }] }', "as the way out"),
        ('{ ask = "?", choices = [{ label = "a", do = [{ end = "x" }] }] }', "choices.0.do.0.end"),
        ('{ say = "x", if = "1 > 2" }', "can never act"),
    ],
)
def test_faults_are_named(script, fault):
    with pytest.raises(BadFile) as caught:
        told_by(script, VARS)
    assert fault in str(caught.value)


def test_a_script_that_plainly_never_ends_is_a_fault():
    loop = '[scripts]\na = [{ say = "a" }, { go = "b" }]\nb = [{ do = [{ run = "a" }] }]'
    with pytest.raises(BadFile, match="never ends"):
        tale("@", more=loop)
