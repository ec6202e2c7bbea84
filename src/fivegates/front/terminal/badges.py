"""Statuses on one line: by name where there is room, and else as icons with their turns left."""

from collections.abc import Sequence

from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.canvas import PLAIN, QUIET, Span, Style, length
from fivegates.kernel.view import Badge


def row(artist: Artist, badges: Sequence[Badge], room: int) -> list[Span]:
    """Such as `▼Poison 2 (3)`, or `▼P3`. Those that still do not fit are counted."""
    for named in (True, False):
        spans = [span for badge in badges for span in _spans(artist, badge, named)][1:]
        if length(spans) <= room:
            return spans
    for shown in reversed(range(len(badges))):
        spans = [span for badge in badges[:shown] for span in _spans(artist, badge, False)][1:]
        spans.append((f" +{len(badges) - shown}", QUIET))
        if length(spans) <= room:
            break
    return spans


def _spans(artist: Artist, badge: Badge, named: bool) -> list[Span]:
    sign, colour = ("▼", "coral") if badge.harmful else ("▲", "mint")
    glyph = artist.glyph(badge.look).strip() if badge.look in artist.theme.looks else ""
    if named:
        name = " ".join(filter(None, (glyph, badge.name, str(badge.amount or ""))))
        turns = f" ({badge.turns})"
    else:
        name, turns = glyph or badge.name[:1].upper(), str(badge.turns)
    return [
        (" ", PLAIN),
        (sign + name, Style(colour, bold=True)),
        (turns if badge.turns else "", Style("white")),
    ]
