from collections.abc import Iterator

from msgspec.structs import asdict

from fivegates.kernel.odds import percent
from fivegates.kernel.run import Run
from fivegates.kernel.search import reachable
from fivegates.kernel.view import (
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Sign,
    Spot,
    View,
)
from fivegates.rules.effects import rewards
from fivegates.rules.effects.panels import mana
from fivegates.rules.effects.wording import about, badges
from fivegates.scenes.gates.keep.content import MOST_HEIGHT, MOST_STYLES, MOST_WIDTH
from fivegates.scenes.gates.keep.forecast import Forecast, forecasts
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.observing import as_bytes
from fivegates.scenes.swings.view import purse

MOST_CHOICES = MOST_WIDTH * MOST_HEIGHT + MOST_STYLES
_FACTS = 10
SHAPE = (MOST_WIDTH * MOST_HEIGHT + 1, _FACTS)
# A room is two tiles by one, and a wall: its monster stands beside its loot.
_ACROSS, _DOWN = 3, 2


def view(keep: Keep, run: Run) -> View:
    rules, leader, text = keep.rules(run), keep.leader(run), run.text
    styles = list(rules.styles)
    odds = forecasts(keep, run, keep.doors(), keep.styles(run))
    doors = [_door(keep, run, number, odds[number]) for number in odds]
    leave = [Choice("leave", text("keep.leave"), detail=_parting(keep, run))] * bool(keep.alarms)
    weapons = [_weapon(keep, run, style) for style in styles if style != keep.style]
    turn = styles.index(keep.style)
    return View(
        scene="keep",
        title=rules.name,
        stage=_map(keep, run),
        figures=tuple(_figures(keep, run, {it.figure: it.columns[1 + turn] for it in doors})),
        hud=(
            Meter(text("keep.life"), leader.hp, leader.max_hp, badges=badges(run, leader)),
            *mana(run, leader),
            purse(run, leader),
            Counter(text("keep.swaps"), _swaps_left(keep)),
        ),
        menu=Menu(
            text("keep.ask_after" if keep.alarms else "keep.ask", alarm=keep.alarms * rules.alarm),
            (*leave, *doors, *weapons),
            headings=(text("keep.loot"), *(_heading(keep, run, style) for style in styles)),
            icons=("", *(it.look for it in rules.styles.values())),
            stressed=1 + turn,
        ),
        controls=tuple(
            Control(name, f"wield {styles[(turn + by) % len(styles)]}", text(f"keep.{name}"))
            for name, by in (("previous", -1), ("next", 1))
        ),
        words={"wield WEAPON": text("keep.wield_word")},
    )


def _swaps_left(keep: Keep) -> int:
    return keep.swaps - (keep.used not in ("", keep.style))


def _heading(keep: Keep, run: Run, style: str) -> str:
    name = keep.rules(run).styles[style].name
    return run.text("keep.held", weapon=name) if style == keep.style else name


def _weapon(keep: Keep, run: Run, style: str) -> Choice:
    weapon, allowed = keep.rules(run).styles[style], style in keep.styles(run)
    price = "free" if keep.used in ("", style) else "spends" if allowed else "no_swaps"
    damage, price = keep.damage(run, style), run.text(f"keep.{price}")
    detail = run.text("keep.weapon", about=weapon.about, damage=damage, price=price)
    label = run.text("keep.wield", weapon=weapon.name)
    return Choice(f"wield {style}", label, detail=detail, look=weapon.look, enabled=allowed)


def _parting(keep: Keep, run: Run) -> str:
    return run.text("keep.all_done" if keep.halls[keep.find("danger")].cleared else "keep.parting")


def _door(keep: Keep, run: Run, number: int, odds: dict[str, Forecast]) -> Choice:
    cells = [_cell(run, odds[it]) if it in odds else "" for it in keep.rules(run).styles]
    monster, role = keep.halls[number].guard(keep.rules(run)), keep.halls[number].role
    loot = _loot(keep, run, number)
    detail = run.text(f"keep.about_{role}", about=about(run, monster), loot=loot)
    if number == _towards_boss(keep):
        detail += " " + run.text("keep.towards_boss")
    return Choice(
        f"open {number + 1}",
        _name(keep, run, number),
        (loot if role == "room" else run.text(f"keep.mark_{role}"), *cells),
        f"{_stakes(keep, run, odds[keep.style])} {detail}",
        monster.look,
        f"room{number + 1}",
    )


def _towards_boss(keep: Keep) -> int | None:
    """The door with the fewest fights between it and the boss, until the boss's own is on offer."""
    doors, boss, danger = keep.doors(), keep.find("boss"), keep.find("danger")
    if keep.halls[boss].cleared or boss in doors:
        return None
    nearest = reachable([boss], lambda it: (to for to in keep.halls[it].doors if to != danger))
    return next((it for it in nearest if it in doors), None)


def _name(keep: Keep, run: Run, number: int) -> str:
    monster = keep.halls[number].guard(keep.rules(run))
    several = run.text("keep.several", name=monster.name, count=monster.count)
    return several if monster.count > 1 else monster.name


def _room_name(keep: Keep, run: Run, number: int) -> str:
    hall = keep.halls[number]
    if hall.role == "entrance":
        return run.text("keep.way_in")
    return hall.chamber(keep.rules(run)).name


def _cell(run: Run, odds: Forecast) -> str:
    life = _change(odds.loss, 0)
    life = life if odds.is_exact else run.text("keep.unsolved_cell", life=life)
    # The chance is rounded down, so that a risk never reads 100%.
    return run.text("keep.risk", win=int(odds.win * 100), life=life) if odds.win < 1 else life


def _change(loss: float, places: int) -> str:
    return f"{-loss:+.{places}f}" if round(loss, places) else "0"


def _stakes(keep: Keep, run: Run, odds: Forecast) -> str:
    if not odds.is_exact:
        risk = run.text("keep.unsolved_death") if odds.win < 1 else ""
        return f"{run.text('keep.unsolved', life=_change(odds.loss, 0))} {risk}".strip()
    worst = run.text("keep.death") if odds.win < 1 else _change(odds.worst, 0)
    line = run.text(
        "keep.stakes",
        weapon=keep.rules(run).styles[keep.style].name,
        win=percent(odds.win),
        life=_change(odds.loss, 1),
        worst=worst,
    )
    line += f" {run.text('keep.mana', mana=round(odds.mana))}" * (round(odds.mana) > 0)
    return f"{line} {run.text('keep.revival')}" if odds.spends else line


def _loot(keep: Keep, run: Run, number: int) -> str:
    amounts = asdict(keep.loot(run, number))
    amounts["life"] = keep.leader(run).max_hp * amounts["life"] // 100
    named = [run.text(f"keep.loot_{boon}", amount=it) for boon, it in amounts.items() if it]
    named += rewards.described(run, keep.halls[number].chamber(keep.rules(run)), keep.leader(run))
    prize = [run.text("keep.loot_prize")] * (keep.halls[number].role == "danger")
    return ", ".join(prize + named) or run.text("keep.none")


def _spot(keep: Keep, run: Run, number: int) -> Spot:
    y, x = divmod(number, keep.rules(run).width)
    return x * _ACROSS + 1, y * _DOWN + 1


def _map(keep: Keep, run: Run) -> Map:
    rules = keep.rules(run)
    grid = [["#"] * (rules.width * _ACROSS + 1) for _ in range(MOST_HEIGHT * _DOWN + 1)]
    for number, hall in enumerate(keep.halls):
        x, y = _spot(keep, run, number)
        grid[y][x : x + 2] = ".." if hall.cleared else ",," if hall.role == "room" else "!!"
        for to in (it for it in hall.doors if it > number):
            dx, dy = (2, 0) if to == number + 1 else (0, 1)
            grid[y + dy][x + dx] = "." if hall.cleared and keep.halls[to].cleared else "+"
    tiles = rules.tiles
    looks = tiles.wall_look, tiles.door_look, tiles.held_look, tiles.cleared_look, tiles.danger_look
    legend = dict(zip("#+,.!", looks, strict=True))
    return Map("keep", tuple(map("".join, grid)), legend, "#", keep.party[0])


def _figures(keep: Keep, run: Run, prices: dict[str, str]) -> Iterator[Figure]:
    """`prices` has what the weapon in hand would cost, for each monster behind a door."""
    leader = keep.leader(run)
    yield Figure(leader.id, leader.look, leader.name, "ally", *_spot(keep, run, keep.at))
    for number, hall in enumerate(keep.halls):
        if not hall.cleared:
            (x, y), monster = _spot(keep, run, number), keep.monster(run, number)
            record, room = hall.guard(keep.rules(run)), hall.chamber(keep.rules(run))
            facts = run.text(
                "keep.inspected", about=about(run, record),
                life=monster.hp, damage=monster.stats["damage"], chance=record.weapon.chance,
            )  # fmt: skip
            beside = (_room_name(keep, run, to) for to in hall.doors)
            doors = run.text("keep.leads_to", rooms=", ".join(beside))
            name = _name(keep, run, number)
            key = f"room{number + 1}"
            signs = (Sign("cat/heart", prices[key], harmful=True),) if key in prices else ()
            yield Figure(key, monster.look, name, "foe", x, y, about=facts, signs=signs)
            loot = f"{_loot(keep, run, number)}. {doors}"
            yield Figure(f"loot{number + 1}", room.look, room.name, "thing", x + 1, y, about=loot)


def observe(keep: Keep, run: Run) -> bytes:
    """Life, full life, attack, armour, weapon, swaps and alarms. Then for each room still held:
    1 or 2 (its door can be opened), its role, its doors as bits (north, west, east, south), its
    monster's number, count, life, damage and chance, and its gold and healing."""
    rules, leader = keep.rules(run), keep.leader(run)
    style = list(rules.styles).index(keep.style)
    own = leader.hp, leader.max_hp, keep.damage(run, keep.style), keep.armour(run)
    seen = [*own, style, _swaps_left(keep), keep.alarms, 0, 0, 0]
    kinds, doors = [*rules.monsters, *rules.bosses, *rules.dangers], keep.doors()
    for number, hall in enumerate(keep.halls):
        if hall.cleared:
            seen += [0] * _FACTS
            continue
        monster, loot, record = keep.monster(run, number), keep.loot(run, number), hall.guard(rules)
        steps = enumerate((-rules.width, -1, 1, rules.width))
        seen += (
            1 + (number in doors),
            ("room", "boss", "danger").index(hall.role),
            sum(1 << bit for bit, step in steps if number + step in hall.doors),
            kinds.index(hall.monster), record.count, monster.hp,
            monster.stats["damage"], record.weapon.chance, loot.gold, loot.life,
        )  # fmt: skip
    return as_bytes(seen, SHAPE[0] * _FACTS)
