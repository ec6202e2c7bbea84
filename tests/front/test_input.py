"""Keys, clocks, dialogs and settings, through the real controller."""

import pytest
from front.driving import labels_of, launched, pick, playing, tap
from playing import finish

import fivegates
from fivegates.front.home.store import MemoryStore
from fivegates.kernel.view import Map


def one_step_before(game_id, happens):
    """A run, and the direction whose step next brings on what `happens` looks for."""
    game = fivegates.load(game_id)
    for seed in range(20):
        run, bot = game.start(seed), game.bot("random" if game_id == "caves" else "careless", seed)
        while run.outcome is None and run.steps < 400:
            ways = {it.command: it.name for it in run.view().controls if it.name in ARROWS}
            for command in filter(ways.__contains__, run.commands()):
                trial = run.copy()
                trial.step(command)
                if isinstance(run.view().stage, Map) and happens(trial):
                    return run, ARROWS[ways[command]]
            run.step(bot.choose(run))
    raise AssertionError("it never happened")


ARROWS = {"north": "up", "south": "down", "west": "left", "east": "right"}
DANGERS = [
    ("party", lambda run: run.view().scene == "battle"),
    ("dragon", lambda run: run.view().scene == "duel"),
    ("caves", lambda run: any(event.kind == "noticed" for event in run.events)),
]


@pytest.mark.parametrize(("game_id", "happens"), DANGERS, ids=[name for name, _ in DANGERS])
def test_of_fifty_queued_moves_none_acts_after_a_danger_appears(game_id, happens):

    run, key = one_step_before(game_id, happens)
    controller, steps = playing(run), run.steps
    controller.tick(0)
    for _ in range(50):
        controller.press(key)
    controller.tick(0.1)
    for _ in range(30):
        controller.press(key)
        controller.tick(0.03)
    controller.tick(0.5)
    assert run.steps == steps + 1
    assert controller.screen().cursor == (run.view().menu.default if run.view().menu else 0)


@pytest.mark.parametrize("releases", [False, True])
def test_a_held_enter_never_picks_in_the_next_scene_but_a_new_press_does(releases):
    run = fivegates.load("castle").start(5)
    controller = playing(run)
    controller.releases = releases
    controller.tick(0)
    controller.press("enter")
    controller.tick(0)
    assert run.view().scene == "rooms"
    steps = run.steps
    controller.tick(0.5)
    for _ in range(100):
        if not releases:
            controller.press("enter")
        controller.tick(0.03)
    controller.release("enter")
    controller.tick(0.2)
    assert run.steps == steps
    tap(controller, "enter")
    assert run.steps > steps


def test_a_second_press_that_might_have_been_a_held_keys_first_repeat_is_not_lost():
    run = fivegates.load("castle").start(5)
    controller = playing(run)
    controller.press("enter")
    for seconds in (0, 0, 0.6):
        controller.tick(seconds)
    controller.press("enter")
    controller.tick(0)
    assert run.stats.get("moves") is None
    controller.tick(controller.wait() + 0.001)
    assert run.stats["moves"] == 1


@pytest.mark.parametrize(("pace", "swings"), [(1, 2), (2, 1), (0.5, 4)])
def test_pace_scales_the_time_between_swings(pace, swings):
    run = fivegates.load("castle", tweaks={"weapons.axe.damage": 1}).start(5, weapon="axe")
    controller = playing(run, pace=pace)
    for _ in range(17):
        controller.tick(0.125)
    assert run.steps == swings


def cat(settings=b""):
    store = MemoryStore()
    store.write("settings.toml", settings)
    return playing(fivegates.load("cat").start(1), store)


@pytest.mark.parametrize(("speed", "ticks"), [(100, 60), (50, 30)])
def test_the_speed_setting_slows_real_time(speed, ticks):
    controller = cat(b"speed = %d" % speed)
    for _ in range(10):
        controller.tick(0.1001)
    assert controller.run.steps == ticks


def test_a_stall_does_not_make_real_time_race():
    controller = cat()
    controller.tick(30)
    assert controller.run.steps <= 16


def test_held_keys_steer_and_letting_go_stops():
    controller = cat()
    controller.releases = True
    for act, key in [("press", "up"), ("press", "right"), ("release", "up"), ("release", "right")]:
        getattr(controller, act)(key)
        controller.tick(2.001 / 60)
    assert controller.run.history == [
        "north", "north", "east", "northeast", "east", "east", "stop", "wait",
    ]  # fmt: skip


def test_losing_focus_pauses_real_time_until_any_key():
    controller = cat()
    controller.pause()
    controller.tick(1)
    assert (controller.run.steps, controller.wait()) == (0, None)
    tap(controller, "x")
    assert controller.run.steps > 0


def test_arrows_and_enter_reach_every_control_of_a_map():
    run = fivegates.load("caves").start(1)
    controller = playing(run)
    tap(controller, "enter")
    controls = [it for it in run.view().controls if it.name not in ARROWS]
    assert len(labels_of(controller)) == len(controls)
    tap(controller, *["down"] * [it.name for it in controls].index("rest"), "enter")
    assert run.history == ["rest"]


def test_a_key_can_be_rebound_to_any_character_and_is_kept():
    store = MemoryStore()
    controller = launched(store)
    pick(controller, "Settings", "Keys", "Caves", "Rest a while")
    tap(controller, "ж")
    controller = playing(fivegates.load("caves").start(1), store)
    assert "Ж" in [hint.keys for hint in controller.screen().hints]
    tap(controller, "r", "Ж")
    assert controller.run.history == ["rest"]


def test_clashing_keys_are_reported():
    store = MemoryStore()
    controller = launched(store)
    pick(controller, "Settings", "Keys", "Caves", "Rest a while")
    tap(controller, "w")
    assert "W is already the key to go north" in controller.screen().notice
    tap(controller, "q")
    assert "Caves: Q is the key to rest a while, and not to save" in controller.screen().notice
    store.write("settings.toml", b'keys.crawl.rest = ["w"]')
    assert "W the key both to go north and to rest a while" in launched(store).screen().notice


def test_every_setting_is_changed_on_its_screen_and_kept():
    store = MemoryStore()
    controller = launched(store)
    before = controller.screen()
    pick(controller, "Settings")
    tap(controller, *["right", "down"] * 11)
    after = launched(store).screen()
    same = [
        it
        for it in after.settings.__struct_fields__
        if getattr(after.settings, it) == getattr(before.settings, it)
    ]
    assert same == ["name", "keys"]
    assert after.theme.palette["red"] != before.theme.palette.get("red")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("speed = 999", "nearest valid value is 200"),
        ("pase = 1", "Did you mean 'pace'"),
        ("pace = fast", ""),
        ("pace = nan", ""),
        ('keys.all.up = ["uparrow"]', "is no key"),
        ("format = 2", "reads format 1"),
    ],
)
def test_a_faulty_settings_file_names_its_line_and_is_not_overwritten(line, reason):
    store = MemoryStore()
    store.write("settings.toml", data := f"ascii = true\n\n{line}\n".encode())
    controller = launched(store)
    screen = controller.screen()
    assert screen.notice.startswith("settings.toml:3: ")
    assert reason in screen.notice
    assert not screen.settings.ascii
    pick(controller, "Settings", "Music")
    assert "not kept" in controller.screen().notice
    assert store.read("settings.toml") == data


def test_the_log_scrolls_back_and_enemies_can_be_inspected():
    run = fivegates.load("castle").start(5)
    controller = playing(run)
    tap(controller, "l", "up", "up")
    dialog = controller.screen().dialog
    assert (dialog.scroll, dialog.from_end) == (2, True)
    assert "takes up" in dialog.text[0]
    tap(controller, "escape", "i")
    foe = run.view().figures[1]
    assert controller.screen().dialog.text[1].startswith(f"{foe.name}: Hits {foe.meters[0].value}/")


def test_odds_and_the_best_move_show_in_a_duel():
    game = fivegates.load("dragon")
    run, bot = game.start(1), game.bot()
    while not (run.view().scene == "duel" and run.view().figures[1].name == "Dragon"):
        run.step(bot.choose(run))
    controller = playing(run)
    assert controller.screen().status == ""
    tap(controller, "o")
    assert controller.screen().status.startswith("Chance to win this fight: 65.2%. Best move: ")


def test_one_key_retries_with_the_same_options():
    run = finish(fivegates.load("castle").start(5, weapon="spear"))
    controller = playing(run)
    tap(controller, "r")
    assert controller.run.outcome is None
    assert controller.run.options == run.options


def test_every_key_of_every_game_is_described_in_words():
    desk = launched(MemoryStore()).desk
    wanted = {f"scopes.{scope}" for scope in desk.bindings.table}
    wanted |= {f"actions.{scope}.{it}" for scope, own in desk.bindings.table.items() for it in own}
    assert wanted == {key for key in desk.text.templates if key.startswith(("scopes.", "actions."))}


@pytest.mark.parametrize("opener", ["tab", "enter"])
def test_q_in_a_menu_over_a_run_offers_to_leave(opener):
    controller = playing(fivegates.load("caves").start(1))
    tap(controller, opener, "q")
    assert controller.screen().dialog.title == "Leave the game?"
    tap(controller, "enter")
    assert controller.done


def test_left_and_right_cross_between_the_launchers_games_and_the_rest():
    controller = launched(MemoryStore())
    tap(controller, "down", "right", "right")
    assert labels_of(controller)[controller.screen().cursor] == "Best runs"
    tap(controller, "left", "left")
    assert controller.screen().cursor == 1


def just_ended(tweaks=None):
    """A run that has this moment ended in the player's hands."""
    run = fivegates.load("castle", tweaks=tweaks or {}).start(5)
    controller = playing(run, pace=0)
    while not run.outcome:
        controller.line("")
        controller.tick(0)
    return run, controller


@pytest.mark.parametrize("key", ["enter", "space", "r", "1", "escape", "q"])
@pytest.mark.parametrize("gap", [0.03, 0.3])
@pytest.mark.parametrize("releases", [False, True])
def test_a_key_held_or_mashed_from_the_fight_leaves_the_ending_on_screen(key, gap, releases):
    run, controller = just_ended()
    controller.releases = releases
    controller.tick(0.6)
    for _ in range(30):
        controller.press(key)
        controller.release(key)
        controller.tick(gap)
    assert controller.run is run
    while (seconds := controller.wait()) is not None:
        controller.tick(seconds + 0.001)
    assert "Play again" in labels_of(controller)
    tap(controller, key)
    assert controller.run is not run


def test_a_lost_runs_ending_shows_its_last_turns():
    run, controller = just_ended({"hero.hits": 1})
    last = controller.screen().log[-1].text
    assert run.outcome == "lost"
    assert any(
        line.startswith("At the last:") and last in line for line in controller.screen().view.text
    )
