"""Writes a `.po` file with every line of a game that a player can see, keeping earlier work."""

from collections.abc import Iterator, Sequence

import polib

from fivegates.kernel.game import Game
from fivegates.kernel.save import Changes
from fivegates.packs import catalogs
from fivegates.packs.resolve import from_changes
from fivegates.packs.tree import join, nodes
from fivegates.packs.tweaks import as_tree

_WORDED = ("name", "title", "label", "tagline", "greeting", "about", "text", "detail", "say", "ask")
_DRAWN = ("map", "tiles")
_HEADER = """\
Fill in each msgstr; an empty one leaves the original. Keep the {placeholders}, in any order.
{count|room|rooms} takes one form for each that Plural-Forms counts."""

_SLAVIC = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
_PLURALS = {
    "id ja km ko lo ms my th vi zh": (1, "0"),
    "bn fa fr hi hy oc pt_br": (2, "n > 1"),
    "af bg ca da de el en eo es et eu fi gl he hu it nb nl nn no pt sq sv sw tr": (2, "n != 1"),
    "is mk": (2, "n%10!=1 || n%100==11"),
    "be bs hr ru sr uk": (3, f"n%10==1 && n%100!=11 ? 0 : {_SLAVIC}"),
    "pl": (3, f"n==1 ? 0 : {_SLAVIC}"),
    "cs sk": (3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"),
    "lt": (3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2"),
    "ro": (3, "n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2"),
    "sl": (4, "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"),
    "ar": (6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"),
}


def plural_forms(code: str) -> str:
    """gettext's header for a language; empty for one that is not known here."""
    for wanted in (code, code.partition("_")[0]):
        for codes, (count, rule) in _PLURALS.items():
            if wanted in codes.split():
                return f"nplurals={count}; plural=({rule});"
    return ""


def updated(game: Game, code: str, earlier: bytes) -> polib.POFile:
    """The pack's own lines come first. One that has changed is fuzzy, and one gone obsolete."""
    file = catalogs.parsed(earlier)
    file.header = file.header if earlier else _HEADER
    file.metadata = {
        "Language": code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_forms(code) or plural_forms(catalogs.ENGLISH),
        **file.metadata,
    }
    left = {(it.msgctxt or "", it.msgid): it for it in file}
    by_key = {it.msgctxt: it.msgstr for it in file if it.msgctxt and it.translated()}
    base = from_changes(game.blueprint, Changes(edition=game.changes.edition))
    stock, inherited = _stock(game, base, code.partition("_")[0]), originals(base)
    file.clear()
    for (key, original), path in sorted(originals(game).items(), key=lambda it: it[0] in inherited):
        entry = left.pop((key, original), None)
        if entry is None:
            entry = polib.POEntry(msgctxt=key or None, msgid=original)
            entry.msgstr = stock.get((key, original), "")
            if not entry.msgstr and key in by_key:
                entry.msgstr, entry.flags = by_key[key], ["fuzzy"]
        entry.obsolete, entry.comment = False, path
        file.append(entry)
    for entry in left.values():
        if entry.msgstr:
            entry.obsolete = True
            file.append(entry)
    return file


def _stock(game: Game, base: Game, language: str) -> dict[tuple[str, str], str]:
    """The lines that the engine and the game beneath the packs have in a language."""
    engine = catalogs.engine_files().get(language)
    files = [engine.read_bytes()] if engine else []
    files += (game.assets[name] for name, it in base.theme.translations.items() if it == language)
    return {line: it for data in files for line, it in catalogs.catalog(data).lines.items()}


def originals(game: Game) -> dict[tuple[str, str], str]:
    """Each text by its key, if it has one, with the first place where content holds it."""
    found: dict[tuple[str, str], str] = {}
    for path, text in _content_texts(game):
        found.setdefault(("", text), path)
    if made_names := getattr(game.content, "made_names", None):
        for path, text in made_names(game):
            found.setdefault(("", text), path)
    worded = {line: "" for line in game.text.templates.items() if line[1].strip()}
    # The game's own lines come before the engine's menus.
    return found | dict.fromkeys(sorted(worded, key=lambda it: catalogs.is_engines(it[0])), "")


def joined(layers: Sequence[bytes]) -> bytes:
    """One file from those of stacked packs. The last translation of a line wins."""
    files = [catalogs.parsed(layer) for layer in layers]
    entries = {(it.msgctxt, it.msgid): it for file in files for it in file.translated_entries()}
    files[-1][:] = entries.values()
    return str(files[-1]).encode()


def _content_texts(game: Game) -> Iterator[tuple[str, str]]:
    """Ids, marks and expressions begin with no capital, so in other fields that tells prose."""
    for parts, value in nodes(as_tree(game)):
        if not isinstance(value, str) or not any(map(str.isalpha, value)) or parts[0] == "text":
            continue
        field = next(part for part in reversed(parts) if not part.isdecimal())
        if parts[0] == "theme":
            is_prose = parts[1] == "looks" and field == "name"
        else:
            first = next(filter(str.isalpha, value))
            spelt = len(value) > 1 and not first.islower() and field not in _DRAWN
            is_prose = spelt or field.rpartition("_")[2] in _WORDED
        if is_prose:
            yield join(*parts), value
