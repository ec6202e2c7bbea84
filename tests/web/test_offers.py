"""With no keyboard, the page's buttons must still give every command."""

from effects.test_vault import facing
from front.driving import look, playing, tap
from web import moves

from fivegates.front.web.reading import reading


def test_in_step_tempo_a_skill_asks_for_its_target_only_among_several():
    run, _, _, far = facing("sentry", "sentry", tempo="step")
    for command in run.commands():
        assert moves.way_to(run, command)
    controller = playing(run)
    number = next(it.name[-1] for it in run.view().controls if it.command == "cast gust")
    tap(controller, number)
    assert [it.columns[1] for it in controller.screen().menu.choices] == ["2 east", "3 east"]
    look(controller)
    controller.choose(1)
    assert run.history == [f"cast gust {far.actor.id}"]
    assert "cast gust" not in facing("sentry", tempo="step")[0].view().questions


def test_in_real_time_every_skill_has_a_button_and_none_asks():
    run, *_ = facing("sentry", "sentry")
    screen = playing(run).screen()
    skills = {it.label for it in screen.view.controls if it.name.startswith("skill")}
    assert len(skills) >= 5
    assert skills <= {label for _, label in reading(screen)["buttons"]}
    assert not screen.view.questions
