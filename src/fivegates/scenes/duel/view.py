from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Figure, Lineup, Menu, Meter, Side, View
from fivegates.rules.abilities import CHARGE, WARD
from fivegates.rules.actor import Actor
from fivegates.scenes.duel.content import FOE_MOVES, MOVES, Move, Multipliers, Tell, habits
from fivegates.scenes.duel.scene import CONTINUE, HEALS, Duel
from fivegates.scenes.duel.stakes import stakes

_POSES = {"attack": "attack", "force": "attack", "defend": "brace", "heal": "idle"}


def life(run: Run, actor: Actor) -> Meter:
    return Meter(run.text("duel.hp"), actor.hp, actor.max_hp)


def view(scene: Duel, run: Run) -> View:
    hero, foe = scene.fighters(run)
    if scene.page == "choosing":
        headings = ("deal", "take", "beats") if scene.multipliers(run).clashes else ("deal", "take")
        menu = Menu(
            run.text("duel.ask"),
            tuple(_choice(scene, run, move) for move in MOVES),
            default=MOVES.index(scene.moves[0]),
            headings=tuple(run.text(f"duel.{heading}") for heading in headings),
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
        text=tuple(_reading(scene, run)),
        menu=menu,
    )


def _reading(scene: Duel, run: Run) -> Iterator[str]:
    """The foe's tell, and what the player has learned of it."""
    if (tell := scene.shown(run)) and scene.page == "choosing":
        yield tell.line
        known = scene.knows(run, scene.tell)
        yield run.text("duel.known", odds=_odds(run, tell)) if known else run.text("duel.unknown")
    elif tell and scene.page == "result":
        yield run.text("duel.learned", odds=_odds(run, tell))


def _odds(run: Run, tell: Tell) -> str:
    likeliest = sorted(zip(tell.weights, FOE_MOVES, strict=True), reverse=True)
    return ", ".join(
        f"{run.text(f'duel.short_{move}')} {round(100 * weight / sum(tell.weights))}%"
        for weight, move in likeliest
        if weight
    )


def _figure(scene: Duel, run: Run, actor: Actor, side: Side, move: Move) -> Figure:
    note, pose = run.text("duel.damage", damage=actor.stats["damage"]), "idle"
    if scene.page == "result":
        note, pose = run.text(f"duel.{move}"), _POSES[move]
    elif not actor.hp:
        pose = "fallen"
    notes = [note]
    for stat in (WARD, CHARGE):
        if actor.stats.get(stat):
            notes.append(run.text(f"duel.{stat}", amount=actor.stats[stat]))
    about = ""
    if side == "foe" and (tell := scene.shown(run)):
        opponent = scene.opponent(run)
        known = (it for key, it in opponent.tells.items() if scene.knows(run, key))
        about = " ".join([opponent.about, *(f"{it.line} ({_odds(run, it)})" for it in known)])
        if scene.page == "choosing":
            pose = tell.pose
            notes += (run.text(f"duel.pose_{pose}"), opponent.about)
    elif side == "foe":
        weights = habits(actor)
        shares = (round(100 * weight / sum(weights)) for weight in weights)
        about = run.text("duel.habits", **dict(zip(FOE_MOVES, shares, strict=True)))
    return Figure(
        actor.id, actor.look, actor.name, side,
        pose=pose, meters=(life(run, actor),), notes=tuple(filter(None, notes)), about=about,
    )  # fmt: skip


def _choice(scene: Duel, run: Run, move: Move) -> Choice:
    """With the least and most that it deals and takes, over all that the foe might do."""
    hero, rules, text = scene.fighters(run)[0], scene.multipliers(run), run.text
    label = text(f"duel.{move}")
    if move not in scene.commands(run):
        return Choice(move, label, detail=text("duel.no_heals"), enabled=False)
    weights = zip(FOE_MOVES, scene.expected(run), strict=True)
    ends = {answer: stakes(scene, run, move, answer) for answer, weight in weights if weight}
    columns = [_span([end[side] for each in ends.values() for end in each]) for side in (0, 1)]
    if move == "heal" and HEALS in hero.stats:
        label = text("duel.heals", heal=hero.stats["heal"], left=hero.stats[HEALS])
    if rules.clashes:
        columns.append(", ".join(text(f"duel.short_{it}") for it in _beaten_by(rules, move)))
        cases = (
            text(
                "duel.case", move=text(f"duel.short_{answer}"),
                deal=_span([end[0] for end in each]), take=_span([end[1] for end in each]),
            )
            for answer, each in ends.items()
        )  # fmt: skip
        detail = text("duel.cases", cases=", ".join(cases))
    else:
        detail = text(
            f"duel.about_{move}", heal=hero.stats["heal"], force=rules.force, defend=rules.defend
        )
    return Choice(move, label, tuple(columns), detail)


def _beaten_by(rules: Multipliers, move: Move) -> list[Move]:
    return [it for it in FOE_MOVES if rules.dealt(100, move, it) > rules.dealt(100, it, move)]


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


def observe_with_tells(scene: Duel, run: Run) -> bytes:
    """Adds the heals left, the foe's pose, its damage now, and the known odds of its moves."""
    tell, weights = scene.shown(run), scene.expected(run)
    seen = (
        scene.fighters(run)[0].stats.get(HEALS, 255),
        ("idle", "attack", "brace").index(tell.pose if tell else "idle"),
        scene.foe_damage(run),
        *(100 * weight // sum(weights) for weight in weights),
    )
    return observe(scene, run) + bytes(min(number, 255) for number in seen)
