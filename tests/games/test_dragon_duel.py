"""The duel: its table of damage, its pages, its exact odds, and its keys."""

import pytest
from front.driving import tap, unopened
from playing import finish, packed, refused, rig, told

import fivegates
from fivegates.kernel import markov
from fivegates.kernel.odds import Tree, winning
from fivegates.rules.actor import ActiveStatus

GAME = fivegates.load("dragon")
ROLLS = {"attack": 0, "defend": 1, "force": 2}


def duel(kind, game=GAME, hp=None, foe_hp=None):
    run = game.start(1)
    run.step("go")
    run.scene.at = next(foe.at for foe in run.scene.foes if foe.kind == kind)
    run.step("wait")
    hero, foe = run.scene.fighters(run)
    hero.hp, foe.hp = hp or hero.hp, foe_hp or foe.hp
    return run


def turn(run, move, answer):
    """The HP of both after it."""
    rig(run, ROLLS[answer])
    run.step(move)
    return tuple(each.hp for each in run.scene.fighters(run))


def test_a_turn_ends_for_the_abilities_of_both_sides():
    run = duel("dragon", hp=10, foe_hp=10)
    mending = 'statuses.mending = { name = "Mending", on.turn_end = [{ heal = "status.amount" }] }'
    run = packed("dragon", mending).restore(run.snapshot())
    for each, amount in zip(run.scene.fighters(run), (1, 3), strict=True):
        each.statuses.append(ActiveStatus("mending", amount=amount))
    assert turn(run, "defend", "defend") == (11, 13)


def test_starting_values():
    hero, enemies = GAME.content.hero, GAME.content.enemies
    assert (hero.hp, hero.damage, hero.heal) == (20, 2, 8)
    assert {key: (it.hp, it.damage, it.last_boss) for key, it in enemies.items()} == {
        "slime": (5, 1, False),
        "dragon": (30, 3, True),
    }


@pytest.mark.parametrize(
    ("move", "table"),
    [("attack", (4, 2, 1)), ("force", (8, 4, 2)), ("defend", (0, 0, 0)), ("heal", (0, 0, 0))],
)
def test_the_players_damage_table(move, table):
    for answer, damage in zip(("force", "attack", "defend"), table, strict=True):
        assert turn(duel("dragon"), move, answer)[1] == 30 - damage


@pytest.mark.parametrize(
    ("kind", "answer", "table"),
    [
        ("slime", "attack", (2, 2, 1, 0)),
        ("slime", "force", (4, 4, 2, 1)),
        ("slime", "defend", (0, 0, 0, 0)),
        ("dragon", "attack", (6, 6, 3, 1)),
        ("dragon", "force", (12, 12, 6, 3)),
        ("dragon", "defend", (0, 0, 0, 0)),
    ],
)
def test_the_enemies_damage_table(kind, answer, table):
    for move, damage in zip(("force", "heal", "attack", "defend"), table, strict=True):
        assert turn(duel(kind), move, answer)[0] == 20 - damage


def test_the_multipliers_come_from_content():
    tweaks = {"multipliers.attack": 3, "multipliers.force": 5, "multipliers.defend": 4}
    game = fivegates.load("dragon", tweaks=tweaks)
    assert turn(duel("dragon", game), "attack", "defend") == (20, 29)
    assert turn(duel("dragon", game), "defend", "force") == (17, 30)


def test_the_enemy_draws_evenly_from_three_moves():
    run = duel("dragon")
    dice = rig(run)
    run.step("defend")
    assert dice.bounds == [3]


def test_the_menu_shows_the_stakes_of_each_move():
    assert [(it.label, *it.columns) for it in duel("dragon").view().menu.choices] == [
        ("Attack", "1-4", "0-6"),
        ("Defend", "0", "0-3"),
        ("Force Attack", "2-8", "0-12"),
        ("Heal", "0", "0-12"),
    ]


@pytest.mark.parametrize(
    ("hp", "answer", "after"), [(5, "defend", 13), (15, "defend", 20), (5, "force", 1)]
)
def test_heal_restores_8_up_to_the_maximum_before_the_damage(hp, answer, after):
    assert turn(duel("dragon", hp=hp), "heal", answer)[0] == after


def test_if_both_fall_the_player_loses():
    run = duel("dragon", hp=1, foe_hp=1)
    assert turn(run, "attack", "attack") == (0, 0)
    run.step("continue")
    assert run.view().menu.title == "Wren has fallen"
    run.step("continue")
    assert run.outcome == "lost"


def test_pages_go_from_choosing_to_result_and_back_and_each_waits():
    run, pages = duel("slime"), []
    rig(run, 0, 0)
    for command in ("attack", "continue", "force attack", "continue"):
        run.step(command)
        pages.append(run.scene.page)
        assert run.view().clock is None
        if run.scene.page != "choosing":
            assert run.commands() == ["continue"]
            assert "continue first" in refused(run, "attack")
    assert pages == ["result", "choosing", "result", "enemy_dead"]


def test_a_turn_tells_both_moves_and_both_blows():
    run = duel("dragon")
    turn(run, "attack", "force")
    assert told(run) == (
        "Wren attacks. Dragon attacks with force! "
        "Dragon, wide open, loses 4 HP: 26 left. Wren loses 6 HP: 14 left."
    )


def test_abilities_act_in_a_duel():
    edge = {"name": "Edge", "trigger": "before_blow", "effect": "add", "amount": 3}
    salve = {"name": "Salve", "trigger": "turn_end", "effect": "heal", "amount": 1}
    game = fivegates.load("dragon", tweaks={"hero.abilities": [edge, salve]})
    assert turn(duel("dragon", game), "attack", "attack") == (18, 25)


def test_known_answers_against_the_dragon():
    tree = Tree()
    root = tree.grow(duel("dragon"))
    assert round(tree.solve().worth[root], 6) == 0.651927
    always_force = {
        key: {"force": moves["force"]} if "force" in moves else moves
        for key, moves in tree.moves.items()
    }
    assert round(markov.solve(always_force, winning).worth[root], 6) == 0.001206


def test_the_skilled_bots_policy_is_the_best():
    run, bot, tree = duel("dragon"), GAME.bot("skilled"), Tree()
    root = tree.grow(run)
    hero, foe = run.scene.fighters(run)
    followed = dict(tree.moves)
    for hero.hp in range(1, 21):
        for foe.hp in range(1, 31):
            if (key := run.scene.key(run)) in followed:
                followed[key] = {"chosen": tree.moves[key][bot.choose(run)]}
    assert all(len(moves) == 1 for moves in followed.values())
    assert round(markov.solve(followed, winning).worth[root], 6) == 0.651927


def test_the_skilled_bot_still_wins_a_duel_too_large_to_solve():
    game = fivegates.load("dragon", tweaks={"hero.hp": 5000, "enemies.dragon.hp": 500})
    assert finish(duel("dragon", game), steps=2000).outcome == "won"


def controlling(run):
    front = unopened()
    front.open_run(run)
    return front


def press(front, *keys):
    for key in keys:
        front.press(key)
        front.tick(0.1)


@pytest.mark.parametrize("keys", ["wasd", ("up", "left", "down", "right")])
def test_wasd_and_the_arrows_walk(keys):
    run = GAME.start(1)
    run.step("go")
    press(controlling(run), *keys)
    assert run.history[1:] == ["north", "west", "south", "east"]


def test_esc_pauses_the_map_and_any_key_resumes_it():
    run = GAME.start(1)
    run.step("go")
    front = controlling(run)
    press(front, "escape")
    paused_at = run.steps
    front.tick(5)
    assert run.steps == paused_at
    assert front.screen().dialog
    press(front, "x")
    front.tick(0.1)
    assert run.steps > paused_at


@pytest.mark.parametrize("confirm", ["enter", "space"])
def test_w_and_s_move_through_the_menu_and_enter_or_space_confirms(confirm):
    run = duel("dragon")
    front = controlling(run)
    tap(front, "s", "s", "w", confirm, confirm)
    assert run.history[-2:] == ["defend", "continue"]
    assert front.screen().cursor == 1


def test_the_skilled_bot_does_not_try_to_solve_a_duel_that_is_far_too_large(monkeypatch):
    monkeypatch.setattr(Tree, "grow", lambda tree, run: pytest.fail("it began to solve"))
    game = fivegates.load("dragon", tweaks={"hero.hp": 1_000_000})
    assert finish(game.start(1, levels=True), steps=5000).outcome == "won"
