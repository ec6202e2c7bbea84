"""What can be chosen before a run. The controller builds every start screen from these."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal

from fivegates.kernel import arguments
from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.events import Frozen

Setting = str | int | bool

LONGEST_TEXT = 24
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class Pick(Frozen, frozen=True):
    value: str
    label: str
    detail: str = ""
    look: str = ""
    needs: str = ""
    """A mark of the game's book, until which the start screen withholds it. `--set` does not."""
    ranked: bool = False
    """True if a run with it earns a score, although its option is not `ranked`."""


class Entry(Frozen, frozen=True):
    """Something in a game's book. It is known once any run has had `mark` among its `stats`."""

    mark: str
    section: str
    name: str
    about: str = ""
    look: str = ""
    hint: str = ""
    """Shown until then."""


class Option(Frozen, frozen=True):
    name: str
    label: str
    type: Literal["text", "choice", "list", "flag", "number"]
    default: Setting
    choices: tuple[Pick, ...] = ()
    low: int = 0
    high: int = 0
    """The bounds of a number. For a list, which is kept comma-separated, the most entries;
    for text, the most characters, if not 24."""
    asked: bool = True
    """Whether the start screen shows it."""
    ranked: bool = True
    """False if a run earns no score with anything but the default."""
    skips_title: bool = False
    """True if play starts at once, with no questions, given anything but the default."""
    secret: bool = False
    """True for a flag that is switched on by typing its name at a start screen's prompt."""

    def parse(self, given: object, subject: str = "") -> Setting:
        """The value for what a user typed or a program passed. An error calls it `subject`."""
        subject = subject or f"Option {self.name}"
        given = given.tolist() if hasattr(given, "tolist") else given
        several = given if isinstance(given, list | tuple) and self.type == "list" else [given]
        typed = ",".join(arguments.written(each, subject) for each in several).strip()
        match self.type:
            case "text":
                return self._text(typed)
            case "choice":
                return self._choice(typed)
            case "list":
                return self._list(typed, subject)
            case "number":
                return self._number(typed, subject)
        if typed.lower() not in _FLAGS:
            raise BadUsage(f"{subject} must be true or false, not {typed!r}.")
        return _FLAGS[typed.lower()]

    def ranks(self, value: Setting) -> bool:
        return self.ranked or any(it.ranked and it.value == value for it in self.choices)

    def _text(self, typed: str) -> str:
        longest = self.high or LONGEST_TEXT
        if not typed and (self.default or self.asked):
            raise BadUsage(f"The {self.name} cannot be empty: type at least one letter.")
        if len(typed) > longest:
            raise BadUsage(f"The {self.name} is too long: {longest} characters fit.")
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in typed):
            raise BadUsage(f"The {self.name} holds a control character: use printable ones.")
        return typed

    def _choice(self, typed: str) -> str:
        valid = [pick.value for pick in self.choices]
        if typed.lower() not in valid:
            raise BadUsage(f"Unknown {self.name} {typed!r}. {suggestion(typed.lower(), valid)}")
        return typed.lower()

    def _list(self, typed: str, subject: str) -> str:
        picked = [self._choice(word) for word in typed.replace(",", " ").split()]
        if len(picked) > self.high:
            raise BadUsage(f"{subject} takes at most {self.high}, not {len(picked)}.")
        for word in picked:
            if picked.count(word) > 1:
                raise BadUsage(f"{subject} names {word!r} twice: take each once.")
        return ",".join(picked)

    def _number(self, typed: str, subject: str) -> int:
        wanted = f"{subject} must be a whole number from {self.low} to {self.high}"
        try:
            number = int(typed)
        except ValueError:
            raise BadUsage(f"{wanted}, not {typed!r}.") from None
        closest = min(max(number, self.low), self.high)
        if number != closest:
            raise BadUsage(f"{wanted}; the nearest to {number} is {closest}.")
        return number


def settle(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Setting]:
    """Every option's value: what was given, checked, or else its default."""
    by_name = {option.name: option for option in options}
    settled = {option.name: option.default for option in options}
    for typed, value in given.items():
        name = typed.strip().lower()
        if name not in by_name:
            raise BadUsage(f"Unknown option {typed!r}. {suggestion(name, by_name)}")
        settled[name] = by_name[name].parse(value)
    return settled


def changed(options: Sequence[Option], settings: Mapping[str, Setting]) -> list[Option]:
    """Those that are set to anything but their default."""
    return [it for it in options if settings.get(it.name, it.default) != it.default]
