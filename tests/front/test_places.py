"""Keys go by their place on the keyboard, and what a player has bound goes by its character."""

import pytest
from front.driving import labels_of, launched, look, pick, playing, tap

import fivegates
from fivegates.front.home.store import MemoryStore

US = "qwertasdfzm123"
LAYOUTS = {
    "us": US,
    "french": 'azertqsdfw,&é"',
    "dvorak": "',.pyaoeu;m123",
    "hebrew": "/'קראשדגכזצ123",
    "russian": "йцукефываяь123",
}


def caves(settings=b""):
    store = MemoryStore()
    store.write("settings.toml", settings)
    return playing(fivegates.load("caves").start(7), store)


def strike(controller, layout, places):
    controller.releases = True
    for place in places:
        char = LAYOUTS[layout][US.index(place)]
        look(controller)
        controller.press(char, place)
        controller.tick(0.01)
        controller.release(char, place)
    assert not controller.desk.keyboard.held


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_four_keys_walk_on_every_layout(layout):
    controller = caves()
    strike(controller, layout, "wsad")
    assert controller.run.history == ["north", "south", "west", "east"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_menus_digits_need_no_shift(layout):
    controller = launched(MemoryStore())
    second = labels_of(controller)[1]
    strike(controller, layout, "2")
    assert controller.screen().view.title == second


@pytest.mark.parametrize(
    ("layout", "shown"), [("french", "ZQSD"), ("dvorak", ",AOE"), ("russian", "WASD")]
)
def test_help_names_the_keys_as_they_are_printed(layout, shown):
    controller = caves()
    for place, char in zip(US, LAYOUTS[layout], strict=True):
        controller.learn(place, char)
    tap(controller, "?")
    assert shown in controller.screen().dialog.table[0][0]


def test_a_symbol_typed_with_shift_is_itself_wherever_it_lies():
    controller = caves()
    controller.press("?", "m", shifted=True)
    controller.tick(0)
    assert controller.screen().dialog.title == "Help"


@pytest.mark.parametrize(
    ("layout", "north", "west"), [("french", "z", "q"), ("hebrew", "'", "ש"), ("us", "w", "a")]
)
def test_bindings_made_for_a_layout_by_character_keep_working(layout, north, west):
    controller = caves(f'[keys.crawl]\nnorth = ["{north}"]\nwest = ["{west}"]'.encode())
    strike(controller, layout, "wsad")
    assert controller.run.history == ["north", "south", "west", "east"]


def test_a_bound_character_wins_over_the_themes_key_in_its_place():
    controller = caves(b'keys.crawl.rest = ["z"]')
    strike(controller, "french", "w")
    assert controller.run.history == ["rest"]


def test_a_name_is_typed_by_character_and_may_be_pasted():
    controller = caves()
    tap(controller, "tab")
    controller.choose([it.command for it in controller.screen().menu.choices].index("save"))
    strike(controller, "french", "qw2")
    controller.paste("one\r\ntwo")
    assert controller.screen().dialog.entry.text == "azéone two"


def test_a_paste_over_the_map_is_refused():
    controller = caves()
    controller.paste("sword drawn")
    controller.tick(1)
    assert (controller.run.steps, controller.screen().notice) == (0, "Pasted text is not played.")


def rebinding(action):
    controller = launched(MemoryStore())
    pick(controller, "Settings", "Keys")
    look(controller)
    controller.choose(0)
    look(controller)
    controller.choose([it.command for it in controller.screen().menu.choices].index(action))
    return controller


def test_rebinding_frees_space_and_keeps_enter():
    controller = rebinding("confirm")
    tap(controller, "x")
    assert controller.desk.bindings.keys("all", "confirm") == ("x", "enter")
    assert controller.desk.bindings.meaning("space") == ""


def test_enter_at_the_prompt_binds_nothing():
    controller = rebinding("log")
    tap(controller, "enter")
    assert "Enter always confirms" in controller.screen().notice
    assert controller.desk.stored.keys == {}


def test_a_key_that_cannot_be_freed_is_not_said_to_be():
    controller = rebinding("log")
    tap(controller, "up")
    assert "is always the key" in controller.screen().notice
