from collections.abc import Iterator

from msgspec.structs import asdict

from fivegates.kernel.odds import percent
from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Spot,
    View,
)
from fivegates.rules.abilities import CHARGE, WARD
from fivegates.scenes.gates.keep.content import MOST_HEIGHT, MOST_STYLES, MOST_WIDTH
from fivegates.scenes.gates.keep.forecast import Forecast, forecast
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.swings.view import purse

MOST_CHOICES = MOST_WIDTH * MOST_HEIGHT + MOST_STYLES
_FACTS = 10
SHAPE = (MOST_WIDTH * MOST_HEIGHT + 1, _FACTS)
# A room is two tiles by one, and a wall: its monster stands beside its loot.
_ACROSS, _DOWN = 3, 2


def view(keep: Keep, run: Run) -> View:
    rules, leader, text = keep.rules(run), keep.leader(run), run.text
    styles = list(rules.styles)
    doors = [_door(keep, run, number) for number in keep.doors()]
    leave = [Choice("leave", text("keep.leave"), detail=_parting(keep, run))] * bool(keep.alarms)
    weapons = [_weapon(keep, run, style) for style in styles if style != keep.style]
    marks = [
        Counter(text(f"keep.{it}"), leader.stats[it])
        for it in (WARD, CHARGE)
        if leader.stats.get(it)
    ]
    turn = styles.index(keep.style)
    return View(
        scene="keep",
        title=rules.name,
        stage=_map(keep, run),
        figures=tuple(_figures(keep, run)),
        hud=(
            Meter(text("keep.life"), leader.hp, leader.max_hp),
            purse(run, leader),
            Counter(text("keep.swaps"), _swaps_left(keep)),
            *marks,
        ),
        menu=Menu(
            text("keep.ask_after" if keep.alarms else "keep.ask", alarm=keep.alarms * rules.alarm),
            (*leave, *doors, *weapons),
            headings=(text("keep.loot"), *(_heading(keep, run, style) for style in styles)),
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
    weapon, allowed = keep.weapon(run, style), style in keep.styles(run)
    price = "free" if keep.used in ("", style) else "spends" if allowed else "no_swaps"
    detail = run.text(
        "keep.weapon", about=weapon.about, damage=weapon.damage, price=run.text(f"keep.{price}")
    )
    label = run.text("keep.wield", weapon=weapon.name)
    return Choice(f"wield {style}", label, detail=detail, look=weapon.look, enabled=allowed)


def _parting(keep: Keep, run: Run) -> str:
    return run.text("keep.all_done" if keep.halls[keep.find("danger")].cleared else "keep.parting")


def _door(keep: Keep, run: Run, number: int) -> Choice:
    odds = {style: forecast(keep, run, number, style) for style in keep.styles(run)}
    cells = [_cell(run, odds[it]) if it in odds else "" for it in keep.rules(run).styles]
    monster, role = keep.monster(run, number), keep.halls[number].role
    loot = _loot(keep, run, number)
    about = run.text(f"keep.about_{role}", about=monster.about, loot=loot)
    if number == _towards_boss(keep):
        about += " " + run.text("keep.towards_boss")
    return Choice(
        f"open {number + 1}",
        _name(keep, run, number),
        (loot if role == "room" else run.text(f"keep.mark_{role}"), *cells),
        f"{_stakes(keep, run, odds[keep.style])} {about}",
        monster.look,
        f"room{number + 1}",
    )


def _towards_boss(keep: Keep) -> int | None:
    """The door with the fewest fights between it and the boss, until the boss's own is on offer."""
    doors, rooms = keep.doors(), [keep.find("boss")]
    if keep.halls[rooms[0]].cleared or rooms[0] in doors:
        return None
    for number in rooms:
        if number in doors:
            return number
        beside = keep.halls[number].doors
        rooms += (to for to in beside if to not in rooms and keep.halls[to].role != "danger")
    return None


def _name(keep: Keep, run: Run, number: int) -> str:
    monster = keep.halls[number].dweller(keep.rules(run))
    several = run.text("keep.several", name=monster.name, count=monster.count)
    return several if monster.count > 1 else monster.name


def _room_name(keep: Keep, run: Run, number: int) -> str:
    hall = keep.halls[number]
    if hall.role == "entrance":
        return run.text("keep.way_in")
    return hall.chamber(keep.rules(run)).name


def _cell(run: Run, odds: Forecast | None) -> str:
    if odds is None:
        return run.text("keep.unsolved_cell")
    life = _change(odds.loss, 0)
    # The chance is rounded down, so that a risk never reads 100%.
    return run.text("keep.risk", win=int(odds.win * 100), life=life) if odds.win < 1 else life


def _change(loss: float, places: int) -> str:
    return f"{-loss:+.{places}f}" if round(loss, places) else "0"


def _stakes(keep: Keep, run: Run, odds: Forecast | None) -> str:
    if odds is None:
        return run.text("keep.unsolved")
    worst = run.text("keep.death") if odds.win < 1 else _change(odds.worst, 0)
    line = run.text(
        "keep.stakes",
        weapon=keep.rules(run).styles[keep.style].name,
        win=percent(odds.win),
        life=_change(odds.loss, 1),
        worst=worst,
    )
    return f"{line} {run.text('keep.revival')}" if odds.spends else line


def _loot(keep: Keep, run: Run, number: int) -> str:
    amounts = asdict(keep.loot(run, number))
    amounts["life"] = keep.leader(run).max_hp * amounts["life"] // 100
    named = [run.text(f"keep.loot_{boon}", amount=it) for boon, it in amounts.items() if it]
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


def _figures(keep: Keep, run: Run) -> Iterator[Figure]:
    leader = keep.leader(run)
    yield Figure(leader.id, leader.look, leader.name, "ally", *_spot(keep, run, keep.at))
    for number, hall in enumerate(keep.halls):
        if not hall.cleared:
            (x, y), monster = _spot(keep, run, number), keep.monster(run, number)
            weapon, room = monster.weapon, hall.chamber(keep.rules(run))
            about = run.text(
                "keep.inspected",
                about=monster.about, life=monster.hits, damage=weapon.damage, chance=weapon.chance,
            )  # fmt: skip
            beside = (_room_name(keep, run, to) for to in hall.doors)
            doors = run.text("keep.leads_to", rooms=", ".join(beside))
            name = _name(keep, run, number)
            yield Figure(f"room{number + 1}", monster.look, name, "foe", x, y, about=about)
            loot = f"{_loot(keep, run, number)}. {doors}"
            yield Figure(f"loot{number + 1}", room.look, room.name, "thing", x + 1, y, about=loot)


def observe(keep: Keep, run: Run) -> bytes:
    """Life, full life, attack, armour, weapon, swaps and alarms. Then for each room still held:
    1 or 2 (its door can be opened), its role, its doors as bits (north, west, east, south), its
    monster's number, count, life, damage and chance, and its gold and healing."""
    rules, leader = keep.rules(run), keep.leader(run)
    style = list(rules.styles).index(keep.style)
    own = leader.hp, leader.max_hp, keep.weapon(run, keep.style).damage, keep.armour(run)
    seen = [*own, style, _swaps_left(keep), keep.alarms, 0, 0, 0]
    kinds, doors = [*rules.monsters, *rules.bosses, *rules.dangers], keep.doors()
    for number, hall in enumerate(keep.halls):
        if hall.cleared:
            seen += [0] * _FACTS
            continue
        monster, loot = keep.monster(run, number), keep.loot(run, number)
        steps = enumerate((-rules.width, -1, 1, rules.width))
        seen += (
            1 + (number in doors),
            ("room", "boss", "danger").index(hall.role),
            sum(1 << bit for bit, step in steps if number + step in hall.doors),
            kinds.index(hall.monster), monster.count, monster.hits,
            monster.weapon.damage, monster.weapon.chance, loot.gold, loot.life,
        )  # fmt: skip
    return bytes(min(number, 255) for number in seen).ljust(SHAPE[0] * _FACTS, b"\0")
