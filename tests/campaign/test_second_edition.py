"""Twists, the ladder, techniques and the book, each on content of the test's own."""

import pytest
from front.driving import labels_of, pick, playing, unopened
from msgspec.structs import replace
from playing import finish, packed, refused

import fivegates
from fivegates.front.home import book
from fivegates.front.home.store import MemoryStore
from fivegates.kernel.errors import BadFile
from fivegates.kernel.save import Changes
from fivegates.rules.actor import actors
from fivegates.rules.blows import strike
from fivegates.scenes.arena import monsters
from fivegates.scenes.journey import offers

BARE = """
ladder = ["mean", "dry"]
skipping = 7
twists = { remove = ["*"], mean = { name = "Mean", about = "More.", threat = 50 }, dry = { name = "Dry", about = "Less.", perks.rest = -20 } }
skills.jab = { name = "Jab", do = [{ damage = "3 * self.rank" }] }
heroes.warrior.techniques = ["jab"]
deeds.first = { name = "First", about = "Done.", hint = "Set out." }
heroes.paladin.needs = "first"
story.nodes.opening.choices = { remove = ["*"], go = { label = "Go", outcome = "done" } }
"""  # fmt: skip # noqa: E501


def opening(steps, more=""):
    return packed("campaign", BARE, f"story.nodes.opening.choices.go.do = [{steps}]\n{more}")


@pytest.mark.parametrize(
    "path", ["keeps.keep", "fields.wolves", "roads.highwayman", "deeps.deep", "vaults.vault"]
)
def test_a_twist_acts_for_the_enemies_of_any_encounter(path):
    twist = 'name = "Barbs", about = "Ouch.", on.taken = [{ gold = 1, to = "other" }]'
    game = opening(f'{{ fight = "{path}" }}', f'twists.barbs = {{ {twist}, at = ["{path}"] }}')
    run, bot = game.start(1, gates=4, difficulty="easy"), game.bot()
    assert run.view().text[-1] == "Barbs: Ouch."
    run.step("go")
    run = game.restore(run.snapshot())
    while "used Barbs" not in run.stats:
        run.step(bot.choose(run))


def test_a_twist_holds_only_where_and_when_it_says_and_is_lifted():
    twists = """[twists]
    calm = { name = "Calm", about = "a", who = "leader",
        changes.attack = 500, at = ["fields.wolves"] }
    late = { name = "Late", about = "b", when = "journey.gates > 0", threat = 900 }
    other = { name = "Other", about = "c", at = ["fields.swarm"], threat = 900 }"""
    run = opening('{ fight = "fields.wolves" }', twists).start(1)
    run.step("go")
    assert run.stack[1].threat == 100 and "twists.calm" in actors(run)["warrior"].abilities
    bot = run.game.bot()
    while len(run.stack) > 1:
        run.step(bot.choose(run))
    assert run.steps < 9 and "twists.calm" not in actors(run)["warrior"].abilities


def test_each_world_draws_one_of_a_pool_which_may_change_the_encounter():
    twists = """fields.den = { like = "wolves", name = "Den" }
    [twists]
    a = { name = "A", about = "a", pool = "p", at = ["fields.wolves"], fight = "fields.den" }
    b = { name = "B", about = "b", pool = "p" }"""
    game, met = opening('{ fight = "fields.wolves" }', twists), set()
    for seed in range(8):
        run = game.start(seed)
        run.step("go")
        met.add((*run.stack[0].twists, run.stack[1].table))
    assert met == {("a", "fields.den"), ("b", "fields.wolves")}


def test_like_names_another_entry():
    with pytest.raises(BadFile, match=r"fields\.den\.like: there is no other entry 'den'"):
        packed("campaign", 'fields.den = { like = "den" }')


def test_a_mistyped_like_is_one_fault():
    with pytest.raises(BadFile, match=r"twists\.keep_lease\.like") as refused:
        packed("campaign", "twists.keep_lease.like = 3")
    assert "remove" not in str(refused.value)
    with pytest.raises(BadFile, match=r"roads\.lying\.like") as refused:
        packed("campaign", "roads.lying.like = 3")
    assert "is missing" not in str(refused.value)


def test_each_rung_adds_a_rule_and_scores():
    game = opening('{ end = "won" }', "score.rung = 10")
    runs = [game.start(1, difficulty=it) for it in ("normal", "rung2", "rung3")]
    assert [it.stack[0].twists for it in runs] == [[], ["mean"], ["mean", "dry"]]
    assert [it.stack[0].perk(it, "rest") for it in runs] == [0, 0, -20]
    first, _, third = map(finish, runs)
    assert third.score == first.score * 12 // 10 and third.stats["won rung 3"]
    assert "20% more for the rung" in third.view().text[-1]
    plain = replace(game, changes=Changes())
    assert plain.ranks({"difficulty": "rung3"}) and not plain.ranks({"difficulty": "easy"})


def test_a_technique_is_learned_improved_and_skipped():
    again = '{ techniques = 3 }, { page = "opening" }'
    run = opening(again).start(1)
    run.step("go")
    assert run.commands() == ["learn jab", "skip"] and "technique" in refused(run, "north")
    run = run.game.restore(run.snapshot())
    gold = actors(run)["warrior"].stats["gold"]
    for command in ("skip", "go", "learn jab", "go"):
        run.step(command)
    assert actors(run)["warrior"].stats["gold"] == gold + 7
    assert (
        run.view().menu.choices[0].label == "Jab (rank 2)"
        and "6 damage" in run.view().menu.choices[0].detail
    )
    for command in ("learn jab", "go"):
        run.step(command)
    assert run.commands() == ["go"] and actors(run)["warrior"].learned == {"jab": 2}


def test_the_epilogue_follows_from_what_was_done():
    lines = 'vars.kind = false\nepilogue = [{ when = "kind", text = "{leader} was kind." }, { when = "not kind", text = "No." }]'  # noqa: E501
    run = finish(opening('{ set = { kind = true } }, { end = "won" }', lines).start(1))
    assert "Hild was kind." in run.view().text and "No." not in run.view().text


def test_a_deed_unlocks_a_hero_and_two_windows_lose_nothing():
    game = replace(opening('{ deed = "first" }'), changes=Changes())
    store = MemoryStore()

    def heroes():
        controller = unopened(store)
        controller.open_title(game, {}, None, None)
        pick(controller, "Play")
        return labels_of(controller)

    assert "Not yet" in heroes() and not any(it.startswith("Osric") for it in heroes())
    window = playing(game.start(1), store)
    pick(window, "Go")
    book.add(store, "campaign", ["relic wolf_tooth"])
    window.tick(5)
    assert book.read(store, "campaign").marks == {"deed first", "relic wolf_tooth"}
    assert any(it.startswith("Osric") for it in heroes())
    controller = unopened(store)
    controller.open_title(game, {}, None, None)
    pick(controller, "Book", "Relics")
    assert labels_of(controller)[:2] == ["Wolf Tooth", "Not yet"]


def test_a_hero_just_unlocked_can_be_picked_from_the_ending():
    game = replace(opening('{ deed = "first" }, { end = "won" }'), changes=Changes())
    window = playing(game.start(1), MemoryStore())
    pick(window, "Go")
    window.tick(5)
    pick(window, "Choose afresh", "Play")
    assert any(it.startswith("Osric") for it in labels_of(window))


def test_no_technique_is_offered_as_a_formula_or_with_a_status_unexplained():
    game = fivegates.load("campaign")
    run = game.start(0)
    leader = run.stack[0].leader(run)
    keys = {key for hero in game.content.heroes.values() for key in hero.techniques}
    words = {key: offers.technique_words(run, offers.improved(leader, key), key) for key in keys}
    assert [key for key, it in words.items() if " x " in it or " / " in it] == []
    assert "Rimed: Whoever strikes it is chilled." in words["ice_mail"]


def test_a_save_with_a_fallen_leader_in_mid_talk_is_refused():
    run = fivegates.load("campaign").start(0)
    assert run.scene_type.name == "dialogue"
    actors(run)["warrior"].hp = 0
    with pytest.raises(BadFile, match="the leader has fallen"):
        run.game.restore(run.snapshot())


def on_the_map(**options):
    run = fivegates.load("campaign").start("q", hero="warrior", **options)
    run.step("go")
    return run


def test_the_travel_menu_leads_with_the_threat_that_a_gates_twists_make():
    run = on_the_map(gates=2)
    run.step("travel")
    field = next(it for it in run.view().menu.choices if it.label == "The Field")
    assert field.detail.index("Hard frost") < field.detail.index("Forewarned")
    while run.scene is run.stack[0]:
        run.step(field.command)
    run.step("enter")
    assert field.detail.startswith(f"Threat on arrival: about {run.stack[1].threat}%.")


@pytest.mark.parametrize(("gates", "is_wary"), [(1, False), (2, True)])
def test_from_the_third_gate_no_one_blow_fells_a_boss(gates, is_wary):
    fight = 'story.nodes.opening.choices.go.do = [{ fight = "vaults.vault" }]'
    run = packed("campaign", fight).start(1, hero="warrior", gates=gates)
    run.step("go")
    boss = monsters.wake_boss(run.scene, run, run.scene.rules(run))
    boss.statuses = []
    strike(run, actors(run)["warrior"], boss, 10_000, "")
    assert round(boss.hp / boss.max_hp, 2) == 0.8 * is_wary
