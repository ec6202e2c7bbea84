"""What programs, packs and command lines could name in release 0.1.0 can still be named."""

import pytest
from released import plans, process
from released.inside import learning

import fivegates

EPISODE_STEPS = 300


def paths(node, above=""):
    """Every table, list and value, each before what it holds."""
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield f"{above}{key}", child
            yield from paths(child, f"{above}{key}.")


def refused(game, tweaks):
    """The errors of the tweaks that are at fault, found by halving."""
    try:
        fivegates.load(game, tweaks=dict(tweaks))
    except fivegates.Error as error:
        if half := len(tweaks) // 2:
            return refused(game, tweaks[:half]) or refused(game, tweaks[half:]) or [str(error)]
        return [f"{tweaks[0][0]}: {error}"]
    return []


@pytest.mark.parametrize("game", plans.GAMES)
def test_every_path_can_be_tweaked(game):
    # The release read a path in lower case, so one with a capital was never accepted.
    tweaks = [it for it in paths(process.result("content:tree", game)) if it[0].islower()]
    # A tweak of a whole table would put back the paths under it, were they gone.
    depths = sorted({path.count(".") for path, _ in tweaks})
    for depth in depths:
        assert refused(game, [it for it in tweaks if it[0].count(".") == depth]) == []


@pytest.mark.parametrize("game", plans.GAMES)
def test_a_format_1_pack_can_set_every_path(game, tmp_path):
    loaded = plans.Plan(game, 0, pack=process.result("remix:whole", game)).load(tmp_path)
    assert loaded.start(0).view().title


@pytest.mark.parametrize("game", plans.GAMES)
def test_every_value_of_every_option_is_accepted(game):
    loaded = fivegates.load(game)
    for name, option in process.result("content:options", game).items():
        values = [option["default"], *(pick["value"] for pick in option["choices"])]
        if option["type"] == "number":
            values += option["low"], option["high"]
        if option["type"] == "list":
            values.append(values[1 : 1 + option["high"]])
        for value in values:
            loaded.start(0, **{name: value})


@pytest.mark.parametrize("game", plans.GAMES)
def test_a_v0_environment_keeps_its_action_numbers_and_observation_shapes(game):
    name = f"fivegates/{game.capitalize()}-v0"
    assert learning.spaces(name) == process.result("learning:spaces", name)


@pytest.mark.parametrize(
    ("game", "options"),
    [(game, {}) for game in plans.GAMES]
    + [
        ("campaign", {"practice": it, "hero": "sorcerer"})
        for it in ("keeps.keep", "fields.field", "roads.road", "deeps.deep", "vaults.vault")
    ],
)
def test_a_v0_environment_gives_the_same_observations_masks_and_rewards(game, options):
    name = f"fivegates/{game.capitalize()}-v0"
    asked = [
        {"name": name, "options": options, "seed": it, "steps": EPISODE_STEPS} for it in (0, 1)
    ]
    for given, released in zip(asked, process.results("learning:episode", asked), strict=True):
        for step, (now, then) in enumerate(zip(learning.episode(given), released, strict=True)):
            assert now == then, f"seed {given['seed']}, step {step}"
