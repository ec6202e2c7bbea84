from front.driving import unopened

import fivegates


def titled(game, **options):
    controller = unopened(by_line=True)
    controller.open_title(fivegates.load(game), options, "1")
    return controller


def test_a_sandbox_starts_at_once():
    run = titled("caves", sandbox=True, hero="wizard").run
    assert (run.seed, run.options["sandbox"], run.options["hero"]) == ("1", True, "wizard")
    for options in ({}, {"sandbox": False}, {"debug": True}):
        assert titled("caves", **options).screen().view.scene == "title"


def test_the_title_of_a_game_of_many_scenes_explains_only_the_first():
    def told(game):
        controller = titled(game)
        controller.line("help")
        return "\n".join(controller.desk.unread)

    campaign = told("campaign")
    assert "draws the night on" in campaign and "help of its own" in campaign
    assert "Attack beats Force" not in campaign
    assert "help of its own" not in told("party")


def test_every_screen_of_the_party_game_answers_help():
    controller, answered = titled("party"), set()
    desk = controller.desk
    for typed in ("play", "1", "1", "team", "back", "quitGame", "cancel", "up", "leave", "left"):
        for line in ("help", typed):
            desk.unread.clear()
            screen = controller.screen()
            controller.line(line)
            if line == "help" and (desk.unread or desk.notice):
                answered.add("question" if screen.dialog else screen.view.scene)
    controller.line("help")
    assert controller.screen().view.scene == "battle"
    assert "Help:" in desk.unread
    assert answered == {"title", "muster", "overworld", "belongings", "question", "market"}


def test_a_bad_number_is_refused_in_a_players_words():
    controller = unopened()
    controller.open_title(fivegates.load("cat"), {"name": "Tom"})
    for typed in ("play", "many"):
        controller.line(typed)
    assert controller.screen().notice.startswith("Your answer must be a whole number from 1 to")
