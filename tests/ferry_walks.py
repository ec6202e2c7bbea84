"""Walks through The Last Ferry: the proof's, as a player's keys, and a long one."""

from collections import deque
from functools import cache
from typing import NamedTuple

import fivegates
from fivegates.tale.proof.verdict import proof_of

ENDINGS = ("short", "aboard", "fridays")


class Walk(NamedTuple):
    seed: str
    commands: list[str]
    keys: list[str]
    """One for each command."""
    digest: str
    title: str


@cache
def ferry():
    return fivegates.load("ferry")


@cache
def walk_to(ending):
    game = ferry()
    walked, _ = proof_of(game).walk_to_ending(ending)
    run, keys = game.start(walked.run.seed), []
    for command in walked.run.history:
        # A bot names its target outright, but a player first turns to it.
        for _ in range(4):
            if key_for(run, command):
                break
            keys.append(key_for(run, "next"))
            run.step("next")
        keys.append(key_for(run, command))
        run.step(command)
    assert all(keys)
    assert f"ending {ending}" in run.stats
    return Walk(run.seed, list(run.history), keys, run.digest(), game.content.endings[ending].title)


def key_for(run, command):
    view = run.view()
    listed = [it.command for it in view.menu.choices] if view.menu else []
    if command in listed:
        return "enter" if len(listed) == 1 else str(listed.index(command) + 1)
    names = (it.name for it in view.controls if it.command == command)
    return next((run.game.theme.keys[view.scene][name][0] for name in names), None)


# Things in the order in which they are walked up to. `-` leaves a puzzle to the skilled bot.
ROUNDS = """
tench wilf notice clock street office pillar ludd oakes pub dolly floods door stores voss slate door
school amory guide desk door weir imrie nan street church crake plot bishop street
office record scuffs rats stairs - minutes boxes draft
pub dolly door stores voss door school amory door church crake gate wasps hamper tree gate crake
street quay tench wilf street weir imrie nan mill chalk label - door nan lane eels bag
alderman beacon view stores pell lane weir nan street pub dolly door weir lane beacon pell
"""
WISHES = (
    "The key", "A line for", "Sign this", "Make a mistake", "I'll cut it", "Roll him", "One item",
    "I know.",
)  # fmt: skip


def the_long_way(seed=0):
    """A run that does every quest and talks to everyone, before each of its commands."""
    game = ferry()
    run, bot, stops = game.start(seed), game.bot("skilled", seed), deque(ROUNDS.split())
    tale = run.scene
    while not run.outcome:
        if run.scene is not tale or (stops and stops[0] == "-" and not tale.frames):
            command = bot.choose(run)
        elif tale.frames:
            command = _answer(run, bot, is_last=not stops)
        elif tale.page == "map":
            command = "travel"
        else:
            command = f"go {stops.popleft()}"
        yield run, command
        stage = tale.map, tale.vars.get("hour")
        run.step(command)
        is_solved = tale.map == "back_room" or (stage == ("mill", 1) and tale.vars["hour"] == 2)
        if is_solved and stops[0] == "-":
            stops.popleft()


def _answer(run, bot, is_last):
    menu, step = run.view().menu, run.scene.waiting(run).line.step
    offered = {it.label: it.command for it in menu.choices if it.enabled}
    if "Let go of the winch." in offered:
        return bot.choose(run)
    topics = [it.label for it in getattr(step, "choices", ()) if it.again]
    wishes = (*topics, *WISHES, "Give it" if is_last else "I need to walk", "Just looking", "")
    return next(offered[it] for wish in wishes for it in offered if it.startswith(wish))
