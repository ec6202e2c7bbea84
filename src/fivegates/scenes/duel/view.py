from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Figure, Lineup, Menu, Meter, Side, View
from fivegates.rules.actor import Actor
from fivegates.scenes.duel.content import FOE_MOVES, MOVES, Move, habits
from fivegates.scenes.duel.scene import CONTINUE, Duel

_POSES = {"attack": "attack", "force": "attack", "defend": "brace", "heal": "idle"}


def life(run: Run, actor: Actor) -> Meter:
    return Meter(run.text("duel.hp"), actor.hp, actor.max_hp)


def view(scene: Duel, run: Run) -> View:
    hero, foe = scene.fighters(run)
    if scene.page == "choosing":
        menu = Menu(
            run.text("duel.ask"),
            tuple(_choice(scene, run, move) for move in MOVES),
            default=MOVES.index(scene.moves[0]),
            headings=(run.text("duel.deal"), run.text("duel.take")),
        )
    else:
        title = run.text(f"duel.{scene.page}", name=hero.name, foe=foe.name)
        menu = Menu(title, (Choice(CONTINUE, run.text("duel.continue")),))
    return View(
        scene="duel",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=(
            _figure(scene, run, hero, "ally", scene.moves[0]),
            _figure(scene, run, foe, "foe", scene.moves[1]),
        ),
        menu=menu,
    )


def _figure(scene: Duel, run: Run, actor: Actor, side: Side, move: Move) -> Figure:
    note, pose = run.text("duel.damage", damage=actor.stats["damage"]), "idle"
    if scene.page == "result":
        note, pose = run.text(f"duel.{move}"), _POSES[move]
    elif not actor.hp:
        pose = "fallen"
    about = ""
    if side == "foe":
        weights = habits(actor)
        shares = (round(100 * weight / sum(weights)) for weight in weights)
        about = run.text("duel.habits", **dict(zip(FOE_MOVES, shares, strict=True)))
    return Figure(
        actor.id, actor.look, actor.name, side,
        pose=pose, meters=(life(run, actor),), notes=(note,), about=about,
    )  # fmt: skip


def _choice(scene: Duel, run: Run, move: Move) -> Choice:
    """With the stakes: the least and most that it deals and takes, before abilities."""
    (hero, foe), rules = scene.fighters(run), scene.multipliers(run)
    answers = [answer for answer, weight in zip(FOE_MOVES, habits(foe), strict=True) if weight]
    dealt = _span([rules.dealt(hero.stats["damage"], move, answer) for answer in answers])
    taken = _span([rules.dealt(foe.stats["damage"], answer, move) for answer in answers])
    detail = run.text(
        f"duel.about_{move}", heal=hero.stats["heal"], force=rules.force, defend=rules.defend
    )
    return Choice(move, run.text(f"duel.{move}"), (dealt, taken), detail)


def _span(amounts: list[int]) -> str:
    least, most = min(amounts), max(amounts)
    return str(most) if least == most else f"{least}-{most}"


def observe(scene: Duel, run: Run) -> bytes:
    """Whether a move is due, what Heal restores, then each fighter's HP, most HP and damage."""
    hero, foe = scene.fighters(run)
    seen = [int(scene.page == "choosing"), hero.stats["heal"]]
    for each in (hero, foe):
        seen += (each.hp, each.max_hp, each.stats["damage"])
    return bytes(min(number, 255) for number in seen)
