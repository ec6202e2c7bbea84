"""A game's wording: templates by dotted key, filled in when something is to be shown."""

import re
from collections.abc import Mapping

from fivegates.kernel.events import Event, Value

# Not str.format: templates come from packs, and format would let them reach into objects.
_PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|{}]*)\|([^|{}]*))?\}")


def fill(template: str, values: Mapping[str, Value]) -> str:
    """Puts values for `{name}`, and the singular or plural for `{count|room|rooms}`."""

    def put(match: re.Match[str]) -> str:
        name, one, many = match.groups()
        if name not in values:
            return match[0]
        if one is None:
            return str(values[name])
        return str(one if values[name] == 1 else many)

    return _PLACEHOLDER.sub(put, template) if "{" in template else template


def placeholders(template: str) -> list[str]:
    return [match[1] for match in _PLACEHOLDER.finditer(template)]


class Text:
    def __init__(self, templates: Mapping[str, str]) -> None:
        self.templates = templates

    def __call__(self, key: str, /, **values: Value) -> str:
        return fill(self.templates[key], values)

    def tell(self, event: Event) -> str:
        """The event in words; empty for one that needs none."""
        if not event.line:
            return ""
        return fill(self.templates[event.line], {"amount": event.amount, **event.values})
