"""Brings Tiled's XML to the shape of its JSON, so that one reader serves both."""

from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_NUMBERS = {"int": int, "object": int, "float": float}


def as_json(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {key: value for key, value in element.items() if value}
    for child in element:
        match element.tag, child.tag:
            case _, "properties":
                fields["properties"] = _properties(element)
            case ("template", "tileset" | "object") | ("tile", "objectgroup") | (_, "tileoffset"):
                fields[child.tag] = as_json(child)
            case _, "tileset" | "object" | "tile":
                fields.setdefault(f"{child.tag}s", []).append(as_json(child))
            case _, tag if tag in _LAYERS:
                fields.setdefault("layers", []).append({**as_json(child), "type": _LAYERS[tag]})
            case _, "image":
                fields["image"] = child.get("source", "")
                fields["transparentcolor"] = child.get("trans", "")
                fields["imagewidth"] = child.get("width") or 0
                fields["imageheight"] = child.get("height") or 0
            case _, "animation":
                fields["animation"] = [frame.attrib for frame in child]
            case _, "point" | "ellipse":
                fields[child.tag] = True
            case _, "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                fields[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case _, "data":
                fields |= {**child.attrib, "data": _data(child)}
                fields["chunks"] = [{**it.attrib, "data": _data(it)} for it in child.iter("chunk")]
    return fields


def _data(element: Element) -> list[str] | str:
    """The oldest format has an element for each tile."""
    tiles = [tile.get("gid", "0") for tile in element.findall("tile")]
    return tiles or (element.text or "").strip()


def _properties(owner: Element) -> dict[str, Any]:
    return {it.get("name", ""): _value(it) for it in owner.iterfind("properties/property")}


def _value(element: Element) -> Any:
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    if kind == "class":
        return _properties(element)
    if kind == "bool":
        return text in ("true", "1")
    with suppress(KeyError, ValueError):
        return _NUMBERS[kind](text)
    return text
