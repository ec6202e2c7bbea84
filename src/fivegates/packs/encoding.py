"""Keys and values as TOML, which the standard library can only read."""

import json
import re


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else inline(name)


def inline(node: object) -> str:
    """On one line. A field that holds nothing is left out, since TOML has no value for that."""
    if isinstance(node, dict):
        pairs = (f"{key(str(name))} = {inline(it)}" for name, it in node.items() if it is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(node, list | tuple):
        return f"[{', '.join(map(inline, node))}]"
    # JSON's strings and numbers are TOML too, but for this one character.
    return json.dumps(node, ensure_ascii=False).replace("\x7f", "\\u007f")
