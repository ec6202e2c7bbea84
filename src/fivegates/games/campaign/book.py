"""What a player can meet and do over many nights."""

from collections.abc import Iterator

from fivegates.kernel.game import Game
from fivegates.kernel.options import Entry
from fivegates.rules.fighters import Enemy
from fivegates.scenes.journey.content import Adventure


def entries(game: Game) -> Iterator[Entry]:
    adventure: Adventure = game.content
    if not adventure.deeds:
        return
    text, book = game.text, game.rulebook
    foes: dict[str, Enemy] = {}
    for foe in book.all_of(Enemy):
        holder, _, key = book.path_of(foe).rpartition(".")
        # A lone duellist and an arena's boss have no id of their own.
        kind = (
            book.records[holder].kind
            if key == "foe"
            else foe.name.lower()
            if key == "boss"
            else key
        )
        foes.setdefault(kind, foe)
    for kind, foe in foes.items():
        yield Entry(f"met {kind}", text("book.monsters"), foe.name, foe.about, foe.look)
    for key, relic in adventure.relics.items():
        yield Entry(f"relic {key}", text("book.relics"), relic.name, relic.about, relic.look)
    for key in dict.fromkeys(key for hero in adventure.heroes.values() for key in hero.techniques):
        skill = book.tables.skills[key]
        yield Entry(
            f"technique {key}", text("book.techniques"), skill.name, skill.about, skill.look
        )
    for key, deed in adventure.deeds.items():
        section = text("book.endings" if deed.ending else "book.deeds")
        yield Entry(f"deed {key}", section, deed.name, deed.about, deed.look, deed.hint)
    for rung, key in enumerate(("", *adventure.ladder), 1):
        about = adventure.twists[key].about if key else ""
        yield Entry(f"won rung {rung}", text("book.rungs"), text("book.rung", rung=rung), about)
