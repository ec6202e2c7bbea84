import os

import pytest
from front.driving import labels_of, pick, playing, tap
from msgspec.structs import replace
from playing import cli, finish, packed

import fivegates
from fivegates.front.home import scores
from fivegates.front.home.folder import FolderStore
from fivegates.front.home.store import MemoryStore


def entry(points):
    return scores.Score(points, "Ash", "won", "1", "2026-01-01", f"run {points}")


def test_the_ten_best_are_kept_in_order():
    store = MemoryStore()
    places = [scores.enter(store, "castle", entry(points)) for points in (*range(5, 16), 0, 99)]
    assert places == [1] * 11 + [None, 1]
    assert [it.score for it in scores.board(store, "castle").scores] == [99, *range(15, 6, -1)]


def test_a_finished_run_is_listed_with_its_name_seed_and_date():
    flags = ("--ui", "plain", "--pace", 0, "--seed", "owl", "--set", "name=猫 Ash")
    score = cli("play", "castle", *flags, typed="\n" * 500).stdout.split()[-1].rstrip(".")
    row = cli("scores", "CASTLE").stdout.splitlines()[-1].split()
    assert (row[:4], row[-1]) == (["1.", score, "猫", "Ash"], "owl")
    assert len(row[-2].split("-")) == 3


def test_tweaked_debug_and_taken_over_runs_do_not_count():
    taken = fivegates.load("castle").start(1)
    taken.taken_over = True
    tweaked = fivegates.load("castle", tweaks={"hero.hits": 50}).start(1)
    store = MemoryStore()
    for run in (taken, tweaked, fivegates.load("caves").start(1, debug=True)):
        assert "does not count" in playing(finish(run), store).screen().view.text[-1]
    assert store.names("scores") == []


def test_a_pack_is_not_told_of_best_runs():
    run = finish(packed("castle", "hero.hits = 50").start(1))
    for score, own in ((7, ("Score 7, seed 1.",)), (0, ())):
        run.score = score
        controller = playing(run)
        text = controller.screen().view.text
        assert tuple(it for it in text if "seed" in it or "best runs" in it) == own
        assert "Best runs" not in labels_of(controller)


def test_a_score_can_be_signed_where_the_game_asks_no_name():
    store = MemoryStore()
    controller = playing(finish(fivegates.load("dragon").start(1), "careless"), store)
    pick(controller, "Sign this score")
    tap(controller, *"Zoë", "enter", "escape")
    assert [it.name for it in scores.board(store, "dragon").scores] == ["Zoë"]
    assert "Play again" in labels_of(controller)


def test_a_damaged_score_file_is_left_alone_and_scores_go_on():
    store = MemoryStore()
    store.write("scores/castle.json", b"{")
    scores.enter(store, "castle", entry(7))
    board = scores.board(store, "castle")
    assert (store.read("scores/castle.json"), board.scores) == (b"{", [entry(7)])
    assert "scores/castle.json" in board.faults[0]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_games_that_end_at_once_lose_no_score(home):
    children = []
    for first in (0, 5):
        if (child := os.fork()) == 0:
            try:
                for points in range(first, first + 5):
                    scores.enter(FolderStore(home), "castle", entry(points))
            finally:
                os._exit(0)
        children.append(child)
    for child in children:
        os.waitpid(child, 0)
    assert len(scores.board(FolderStore(home), "castle").scores) == 10


def test_a_cat_run_with_another_goal_does_not_count():
    game = fivegates.load("cat")
    assert [game.start(1, goal=goal).ranked for goal in (1, 3)] == [False, True]


@pytest.mark.parametrize(("speed", "counts"), [(75, False), (100, True), (125, True)])
def test_a_cat_run_that_was_ever_slowed_does_not_count(speed, counts, tmp_path):
    controller = playing(run := fivegates.load("cat").start(1))
    for percent in (speed, 100):
        controller.desk.change(replace(controller.desk.stored, speed=percent))
        controller.tick(0.2)
    run.save(tmp_path / "save.json")
    assert [it.ranked for it in (run, run.copy(), fivegates.resume(tmp_path / "save.json"))] == [
        counts
    ] * 3
