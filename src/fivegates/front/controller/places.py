"""Where keys are on a keyboard. A place is named by what a US keyboard types there."""

from string import ascii_lowercase, digits

_LETTERS = frozenset(ascii_lowercase)
# Each place with its USB usage number, which is SDL's scancode, and its name in a browser.
_PLACES = (
    *((char, 4 + at, f"Key{char.upper()}") for at, char in enumerate(ascii_lowercase)),
    *((char, 30 + at, f"Digit{char}") for at, char in enumerate("1234567890")),
    ("-", 45, "Minus"), ("=", 46, "Equal"), ("[", 47, "BracketLeft"), ("]", 48, "BracketRight"),
    ("\\", 49, "Backslash"), (";", 51, "Semicolon"), ("'", 52, "Quote"), ("`", 53, "Backquote"),
    (",", 54, "Comma"), (".", 55, "Period"), ("/", 56, "Slash"),
)  # fmt: skip
PLACES = frozenset(place for place, _, _ in _PLACES)
BY_SCANCODE = {scancode: place for place, scancode, _ in _PLACES}
BY_BROWSER_CODE = {code: place for place, _, code in _PLACES}


class Layout:
    """What the player's keyboard types at each place, as far as that is known."""

    def __init__(self) -> None:
        self._chars: dict[str, str] = {}

    def learn(self, place: str, char: str) -> bool:
        """Takes in what a key types without Shift, and gives whether that is news."""
        char = char.lower()
        if place not in PLACES or len(char) != 1 or self._chars.get(place) == char:
            return False
        # The player has switched layouts. SDL alone calls a digit's key by two characters.
        if place in self._chars and place not in digits:
            self.forget()
        self._chars[place] = char
        return True

    def forget(self) -> None:
        self._chars.clear()

    def place_of(self, char: str) -> str:
        """Letters that have not been seen are taken to have swapped places."""
        places = {typed: place for place, typed in self._chars.items()}
        if char in places:
            return places[char]
        for _ in self._chars:
            if char in _LETTERS and self._chars.get(char) in _LETTERS:
                char = self._chars[char]
        return char

    def legend(self, place: str) -> str:
        """What is printed on the key. Keyboards for other scripts bear the Latin letters too."""
        char = self._chars.get(place)
        if char is None:
            return next((it for it in ascii_lowercase if self.place_of(it) == place), place)
        latin = not _LETTERS.isdisjoint(self._chars.values())
        return place if place in digits or (place in _LETTERS and not latin) else char
