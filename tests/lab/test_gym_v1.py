"""The `-v1` environments."""

import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from playing import finish

import fivegates
from fivegates.gym import achievement_score, make_vec, word_column
from fivegates.kernel.errors import BadFile, BadUsage

NAMES = [*map(str.capitalize, fivegates.game_ids()), "Duel", "Cave", "Boss"]
QUICK = ("Castle", "Duel", "Cave", "Dragon")


def make(name, seed=0, **keywords):
    env = gymnasium.make(f"fivegates/{name}-v1", **keywords).unwrapped
    return env, *env.reset(seed=seed)


def play(env, *commands):
    return [env.step(env.action_for(command)) for command in commands][-1]


def by_the_expert(env):
    """The last step's `info`, and all rewards."""
    total, over = 0, False
    while not over:
        action = env.expert_action()
        assert env.action_masks()[action]
        _, reward, over, cut, info = env.step(action)
        assert not cut
        total += reward
    return info, total


def read(env, row, *columns):
    return [row[env.legend["columns"].index(column)] for column in columns]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checks_pass_and_random_play_stays_in_the_spaces(name):
    env, _, info = make(name)
    check_env(env, skip_render_check=True)
    _, info = env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(60):
        observation, _, over, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        assert info["action_mask"].any() != over
        if over or cut:
            _, info = env.reset()


@pytest.mark.parametrize(
    "name", [it if it in QUICK else pytest.param(it, marks=pytest.mark.sweep) for it in NAMES]
)
def test_the_expert_plays_a_whole_episode_by_its_actions(name):
    env, _, start = make(name, seed=1)
    info, total = by_the_expert(env)
    assert total == len(info["achievements"]) - len(start["achievements"]) > 0
    assert ("win" in info["achievements"]) == (info["outcome"] == "won")


def test_with_no_frame_skipped_the_expert_plays_the_bots_own_game():
    env, *_ = make("Dragon", seed=3, frame_skip=1)
    by_the_expert(env)
    assert env.run.digest() == finish(env.game.start(3), seed=3).digest()


def test_the_map_and_the_rows_hold_what_the_view_shows():
    env, seen, _ = make("Campaign", practice="deeps.deep", radius=22)
    while not any(it.side == "foe" for it in env.run.view().figures):
        seen, *_ = env.step(env.expert_action())
    view, looks = env.run.view(), env.legend["looks"]
    hero = next(it for it in view.figures if it.side == "ally")
    planes = dict(zip(env.legend["map"], seen["map"], strict=True))
    for y, row in enumerate(view.stage.rows):
        for x, mark in enumerate(row):
            at = y - hero.y + 22, x - hero.x + 22
            assert looks[seen["looks"][0][at]] == view.stage.legend[mark]
            assert planes["solid"][at] == (mark == "#")
            assert planes["lit"][at] == (view.stage.lit[y][x] == "#")
    assert planes["known"].sum() == len("".join(view.stage.rows))
    foes = {(it.x - hero.x, it.y - hero.y, it.meters[0].value) for it in view.figures if it.meters}
    rows = [it for it in seen["figures"] if read(env, it, "foe") == [1]]
    assert {tuple(read(env, it, "dx", "dy", "value")) for it in rows} == foes != set()
    assert all(planes["foe"][22 + dy, 22 + dx] for dx, dy, _ in foes)
    assert read(env, seen["hud"][0], "value", "share") == [view.hud[0].value, 1]


def test_what_the_player_has_not_seen_is_not_observed():
    env, seen, _ = make("Caves", radius=60)
    assert seen["map"][0].sum() == len(env.run.scene.glimpsed) < 300


def test_each_choice_has_its_words_and_numbers():
    env, *_ = make("Party")
    seen = play(env, "2")[0]
    choice = env.run.view().menu.choices[0]
    row = seen["choices"][env.action_for(choice.command)]
    assert read(env, row, "number 0", "number 1") == [*map(int, choice.columns[1:3])]
    assert row[word_column(choice.columns[0])] == row[word_column(choice.label)] == 1
    assert env.legend["looks"][int(*read(env, row, "look"))] == choice.look


def test_exploring_is_one_action_that_goes_on_until_it_halts():
    env, *_ = make("Caves")
    env.step(env.action_names.index("explore"))
    assert env.run.steps > 1 and "onward" not in env.run.commands()


def test_any_tile_is_entered_in_a_few_actions_and_a_refused_one_changes_nothing():
    env, *_ = make("Cat")
    assert env.action_labels()[env.action_for("bomb")] in env.run.commands()
    labels = []
    while not env.run.steps:
        labels.append(env.action_labels()[action := env.action_for("bomb 30 5")])
        env.step(action)
    assert labels == ["bomb X Y", "(more)", "bomb 30", "bomb 30 5"]
    env, *_ = make("Campaign", practice="deeps.deep")
    before = env.run.digest()
    seen = play(env, *["throw 0 0"] * 3)[0]
    assert env.run.digest() == before and seen["text"][3][word_column("ember")]
    play(env, "throw 0 0")
    assert env.action_labels()[env.action_for("rest")] == "(cancel)"


@pytest.mark.parametrize(("skip", "ticks"), [(None, 3), (1, 1), (10, 10)])
def test_real_time_skips_frames(skip, ticks):
    env, *_ = make("Cat", frame_skip=skip)
    play(env, "east")
    assert env.run.history == ["east"] + ["wait"] * (ticks - 1)


def test_the_expert_keeps_up_whatever_is_skipped():
    env, *_ = make("Cat", seed=1, frame_skip=4)
    for _ in range(250):
        env.step(env.expert_action())
    assert env.run.stats["coins"] > 10


def test_a_state_goes_on_alike_in_another_environment_with_its_limit():
    env, *_ = make("Caves", step_limit=30)
    for _ in range(20):
        seen, *_, info = env.step(env.expert_action())
    other, *_ = make("Caves", seed=9, step_limit=30)
    assert data_equivalence(other.set_state(env.get_state()), (seen, info), exact=True)
    pickled = pickle.loads(pickle.dumps(env))
    for step in range(10):
        action = env.expert_action()
        result = env.step(action)
        assert data_equivalence(result, other.step(action), exact=True)
        assert data_equivalence(result, pickled.step(action), exact=True)
        assert result[3] == (step == 9)


@pytest.mark.parametrize("state", [b"", b"[1, {}]", "text", None])
def test_a_bad_state_is_refused_and_the_episode_is_kept(state):
    env, *_ = make("Castle")
    before = env.get_state()
    for bad in (state, make("Duel")[0].get_state()):
        with pytest.raises(BadFile):
            env.set_state(bad)
    assert env.get_state() == before


def test_the_party_can_be_lost():
    env, *_ = make("Party", team="aurel", tweaks={"encounters.threat": [1000] * 3})
    assert (by_the_expert(env)[0]["outcome"], env.run.stats["defeats"]) == ("lost", 3)


def test_a_task_is_won_by_its_counters_and_not_by_the_game():
    for rooms, outcome in ((2, "won"), (6, "lost")):
        env, *_ = make("Castle", tweaks={"hero.hits": 999}, win_at={"rooms": rooms})
        assert by_the_expert(env)[0]["outcome"] == outcome
        assert env.run.outcome == (None if rooms == 2 else "won")


def test_a_pack_is_an_environment_with_its_own_achievements(tmp_path):
    Path(tmp_path, "pack.toml").write_text('format = 2\nid = "x"\ngame = "castle"', "utf-8")
    text = "hero.hits = 999\nabout.achievements.rich = { score = 1, rooms = 2 }"
    Path(tmp_path, "mine.toml").write_text(text, "utf-8")
    env, *_ = make("Pack", game=tmp_path)
    assert {*by_the_expert(env)[0]["achievements"]} == {*env.achievement_names} > {"rich", "win"}


@pytest.mark.parametrize(
    ("name", "keywords", "told"),
    [
        ("Pack", {}, "Name the pack"),
        ("Cat", {"frame_skip": 0}, "frame_skip must be"),
        ("Cave", {"win_at": "caves"}, "win_at takes counters"),
        ("Dragon", {"begin_at": "dual"}, "duel"),
        ("Party", {"begin_at": "belongings", "goal": 1}, "never came to"),
    ],
)
def test_bad_keywords_are_refused(name, keywords, told):
    with pytest.raises(BadUsage, match=told):
        make(name, **keywords)


def test_the_score_is_the_geometric_mean_of_rates():
    assert achievement_score([["a"], ["a", "b"]], "abc") == pytest.approx((101 * 51) ** (1 / 3) - 1)
    assert achievement_score([["a"]], "a") == pytest.approx(100)
    assert achievement_score([[]], "a") == 0


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["fivegates/Castle-v0", "fivegates/Duel-v1"])
def test_shared_environments_play_as_they_do_in_one_process(name):
    one, two, ends = make_vec(name, 3, jobs=1), make_vec(name, 3, jobs=2), 0
    result = one.reset(seed=4)
    assert data_equivalence(result, two.reset(seed=4), exact=True)
    for _ in range(150):
        actions = result[-1]["action_mask"].argmax(axis=1)
        result = one.step(actions)
        assert data_equivalence(result, two.step(actions), exact=True)
        ends += result[2].sum()
    assert ends > 2 and two.call("scene_names") == one.call("scene_names")
    with pytest.raises(fivegates.Refused):
        two.step(np.array([0, 0, 999]))
        two.step(np.array([0, 0, 999]))
    two.close()


@pytest.mark.sweep
@pytest.mark.parametrize("wrappers", [None, [gymnasium.wrappers.FlattenObservation]])
def test_a_later_step_leaves_the_results_of_shared_environments_alone(wrappers):
    def played(jobs):
        envs = make_vec("fivegates/Caves-v1", 3, jobs, wrappers=wrappers)
        results = [envs.reset(seed=4), *(envs.step(np.full(3, way)) for way in range(4))]
        envs.close()
        return results

    assert data_equivalence(played(1), played(2), exact=True)
