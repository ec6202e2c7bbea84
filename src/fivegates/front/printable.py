"""Replaces control characters in text that comes from users."""

import re

# Control codes, lone surrogates, line separators, and the marks that reverse the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that can neither move the cursor nor start an escape sequence."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\r\n" else "?", text)
