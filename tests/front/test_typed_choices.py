"""Choosing from a menu by a name, in plain mode."""

from front.driving import playing
from playing import packed
from tale.tales import room


def in_a_village():
    def person(mark, name):
        return f'mark = "{mark}", name = "{name}", script = [{{ say = "I am {name}." }}]'

    village = room("R.@.S", a=person("R", "Reeve Odo"), b=person("S", "Sergeant Odo"))
    controller = playing(packed("tale", village).start(0), by_line=True)
    controller.line("travel")
    return controller


def test_a_part_of_a_name_picks_the_one_choice_that_has_it():
    controller = in_a_village()
    controller.line("odo")
    assert len(controller.screen().menu.choices) == 3
    controller.line("reeve")
    assert controller.run.view().text == ("I am Reeve Odo.",)


def test_a_menu_of_one_choice_asks_for_no_range():
    controller = in_a_village()
    controller.line("reeve")
    controller.line("2")
    assert controller.desk.notice == "That is not on the menu: type 1, or press Enter."
