"""Which languages a game has, and which of them a player gets."""

import os
import sys
from collections.abc import Collection, Iterable

from fivegates.kernel.assets import ReadAsset
from fivegates.kernel.theme import Theme
from fivegates.packs import catalogs
from fivegates.packs.catalogs import ENGLISH, Catalog, language_code


def system_languages() -> list[str]:
    """The most wanted first."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def offered(theme: Theme) -> list[str]:
    return list(dict.fromkeys([ENGLISH, *catalogs.engine_files(), *theme.translations.values()]))


def nearest(wanted: Iterable[str], codes: Collection[str]) -> str:
    """The first that is wanted and there, be it for another region. Empty if none is."""
    for code in filter(None, map(language_code, wanted)):
        alike = sorted(it for it in codes if _family(it) == _family(code))
        if alike:
            return code if code in alike else alike[0]
    return ""


def catalogs_for(code: str, theme: Theme, read_asset: ReadAsset) -> list[Catalog]:
    """From the lowest up: the engine's, then the packs'. A region's lies over its language's."""
    found: list[bytes | None] = []
    for each in dict.fromkeys((_family(code), code)):
        if path := catalogs.engine_files().get(each):
            found.append(path.read_bytes())
        found += (read_asset(name) for name, it in theme.translations.items() if it == each)
    return [catalogs.catalog(data) for data in found if data]


def _family(code: str) -> str:
    return code.partition("_")[0]
