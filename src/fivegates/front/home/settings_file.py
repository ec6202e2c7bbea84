"""The TOML file of settings. A faulty one is named with its line, and left as it is."""

from collections.abc import Iterator

import msgspec
import tomli_w

from fivegates.front.home.store import Store
from fivegates.front.settings import Settings
from fivegates.kernel.content import Fault
from fivegates.kernel.conversion import converted
from fivegates.kernel.documents import Tree
from fivegates.kernel.errors import BadFile, suggestion
from fivegates.packs import decoding
from fivegates.packs.faults import ContentFaults
from fivegates.packs.source import Source

NAME = "settings.toml"
FORMAT = 1
LARGEST = 1024 * 1024
NAMED_KEYS = (
    "up", "down", "left", "right", "enter", "escape", "space", "tab", "backspace", "delete",
    "pageup", "pagedown", "home", "end", *(f"f{number}" for number in range(1, 13)),
    "pad_x", "pad_y", "pad_l", "pad_r", "pad_back",
)  # fmt: skip


class SettingsFile:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.settings, self.fault = Settings(), ""
        """What is in force. It is ahead of the file while that cannot be written."""
        self._in_file = self.settings
        try:
            self.refresh()
        except BadFile as error:
            self.fault = f"{str(error).splitlines()[0].rstrip('.')}. The default settings serve."

    def refresh(self) -> None:
        """Takes up what other tabs and processes have changed."""
        found = self._read()
        trees = map(msgspec.to_builtins, (self._in_file, self.settings, found))
        self.settings, self._in_file = msgspec.convert(_merged(*trees), Settings), found

    def write(self, settings: Settings) -> None:
        """Writes only the values that differ from those last read."""
        self.settings = settings
        with self._store.locked():
            try:
                self.refresh()
            except BadFile:
                where = self._store.where(NAME)
                raise BadFile(f"This change is not kept: mend or delete {where} first.") from None
            text = tomli_w.dumps({"format": FORMAT, **msgspec.to_builtins(self.settings)})
            self._store.write(NAME, text.encode(errors="replace"))
        self._in_file = self.settings

    def _read(self) -> Settings:
        data, where = self._store.read(NAME) or b"", self._store.where(NAME)
        if len(data) > LARGEST:
            raise BadFile(f"{where} is over the size limit of {LARGEST // 1024**2} MiB")
        try:
            text = decoding.clean_text(data)
            tree = decoding.tables(text)
        except decoding.BadLine as error:
            raise BadFile(f"{where}:{error.line}: {error}") from None
        faults: list[Fault] = []
        if (version := tree.get("format", FORMAT)) != FORMAT:
            faults.append(Fault("format", f"this Fivegates reads format {FORMAT}, not {version!r}"))
        given = {key: value for key, value in tree.items() if key != "format"}
        settings = None if faults else converted(given, Settings, "", faults)
        faults += _key_faults(settings) if settings else ()
        if settings is None or faults:
            raise ContentFaults(faults, [Source(where, text, tree)])
        return settings


def _merged(base: Tree, ours: Tree, theirs: Tree) -> Tree:
    """Their tables, with all that ours changed since the base."""
    merged = dict(theirs)
    for key in base | ours:
        if isinstance(ours.get(key, base.get(key)), dict):
            merged[key] = _merged(base.get(key, {}), ours.get(key, {}), theirs.get(key, {}))
            if not merged[key]:
                del merged[key]
        elif key not in ours:
            merged.pop(key, None)
        elif ours[key] != base.get(key):
            merged[key] = ours[key]
    return merged


def _key_faults(settings: Settings) -> Iterator[Fault]:
    for scope, names in settings.keys.items():
        for name, keys in names.items():
            for key in keys:
                if len(key) != 1 and key not in NAMED_KEYS:
                    hint = suggestion(key.lower(), NAMED_KEYS)
                    yield Fault(f"keys.{scope}.{name}", f"{key!r} is no key. {hint}")
