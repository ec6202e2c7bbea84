"""Going on from a save: the latest, or any from the list, where saves can be deleted too."""

import time
from functools import partial
from pathlib import Path

from fivegates.front.controller import play
from fivegates.front.controller.desk import Desk
from fivegates.front.controller.dialogs import MenuItem, Question, answer
from fivegates.front.controller.session import Session
from fivegates.front.home import saves
from fivegates.front.home.autosave import Autosave
from fivegates.front.home.store import Store
from fivegates.kernel.game import Game
from fivegates.kernel.view import Choice

_LOG_SHOWN_BY_LINE = 3


def resume(desk: Desk, name: str, record: Path | None = None, store: Store | None = None) -> None:
    """A named slot, or a file from another store, stays as it is: the run gets a new autosave."""
    opened = saves.open_save(store or desk.store, name, desk.games.load_changed)
    run, kept = opened.run, None
    if store is None and not opened.cover.slot:
        kept = Autosave(desk.store, run, name, opened.data)
    log = opened.cover.log[-_LOG_SHOWN_BY_LINE:] if desk.by_line else opened.cover.log
    play.begin(desk, Session(desk, run, record, kept), log)
    if opened.warning:
        desk.warn(f"{desk.say('fell_back')} {opened.warning}")
    # Real time waits until the player is ready.
    if desk.pages:
        desk.pages[-1].pause()


def continuing(
    desk: Desk, game: Game | None = None, record: Path | None = None, seed: str | None = None
) -> list[MenuItem]:
    """The answer that goes on from the latest save, if there is one."""
    for each in saves.listed(desk.store):
        if not each.fault and (game is None or each.is_of(game)) and seed in (None, each.seed):
            act = partial(_try_resume, desk, each.name, record)
            return [answer(desk, "continue", act, ", ".join(filter(None, _facts(each))))]
    return []


def show_list(desk: Desk, game_id: str = "") -> None:
    """Every save, or one game's with any packs."""
    answers = []
    listed = (it for it in saves.listed(desk.store) if it.fault or game_id in ("", it.game))
    for number, each in enumerate(listed, 1):
        if each.fault:
            label = each.name.rpartition("/")[2]
            choice = Choice(f"save {number}", label, (desk.say("unreadable"),), each.fault)
        else:
            label, *columns = _facts(each)
            choice = Choice(f"save {number}", label, tuple(columns))
        answers.append(MenuItem(choice, partial(_show_one, desk, each, game_id)))
    if answers:
        desk.push(Question(desk, desk.say("do.saves"), answers))
    else:
        desk.warn(desk.say("no_saves"))


def _facts(listed: saves.Listed) -> tuple[str, str, str]:
    cover = listed.cover
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(cover.time / 1000)) if cover.time else ""
    game = listed.title
    return f"{game}: {cover.slot}" if cover.slot else game, cover.place, when


def _show_one(desk: Desk, listed: saves.Listed, game_id: str) -> None:
    def delete() -> None:
        with desk.warning(), desk.store.locked():
            saves.delete(desk.store, listed.name)
            desk.warn(desk.say("deleted"))
        desk.pages[-1].shown()

    def confirm() -> None:
        answers = [answer(desk, "cancel", lambda: None), answer(desk, "delete", delete)]
        desk.push(Question(desk, desk.say("delete_ask"), answers, where))

    where = [desk.store.where(listed.name)]
    answers = [
        answer(desk, "continue", partial(_try_resume, desk, listed.name, None)),
        answer(desk, "delete", confirm),
        answer(desk, "back", partial(show_list, desk, game_id)),
    ]
    desk.push(Question(desk, _facts(listed)[0] or desk.say("unreadable"), answers, where))


def _try_resume(desk: Desk, name: str, record: Path | None) -> None:
    with desk.warning():
        resume(desk, name, record)
