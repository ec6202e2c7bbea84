"""What happened in a step. Events carry copied values, so they stay true as the run goes on."""

from typing import Any, Literal

import msgspec

Value = str | int
Kind = Literal["moved", "struck", "missed", "healed", "defeated", "gained", "said", "noticed"]


class Frozen(msgspec.Struct, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        """The record as JSON would hold it."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain


class Event(Frozen, frozen=True):
    """`noticed` means that a new danger appeared: front ends drop queued keys on it."""

    kind: Kind
    line: str = ""
    """The key of the text that tells it, and of its effect in the theme."""
    actor: str = ""
    """The id of the figure that acted; for `healed`, `defeated` and `gained`, whom it befell."""
    target: str = ""
    amount: int = 0
    at: tuple[int, int] | None = None
    """Where on a map it happened or a move ended, in the map's units."""
    values: dict[str, Value] = msgspec.field(default_factory=dict)
    """What the line's placeholders stand for, besides `{amount}`."""
    source: str = ""
    """The id of the skill, status, item or relic that caused it, if one did."""
