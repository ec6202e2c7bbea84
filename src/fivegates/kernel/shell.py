"""Writes the commands that messages suggest, so that they can be pasted."""

import re
import sys

_BARE_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def command_line(*words: str) -> str:
    if sys.platform != "win32":
        import shlex

        return shlex.join(words)
    return " ".join(map(_for_cmd, words))


def _for_cmd(word: str) -> str:
    r"""cmd.exe keeps single quotes. A doubled quote leaves it inside the string, unlike `\"`."""
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    # It would expand `%NAME%` even between quotes.
    return '"{}"'.format(re.sub(r"(\\*)%", r'\1\1"^%"', doubled))
