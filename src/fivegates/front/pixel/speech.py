"""Speech over a map: the speaker's portrait and name, the words, and any answers."""

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, menus, messages, panels, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.panels import PAD
from fivegates.kernel.view import Menu, Speaker, View

_PORTRAIT = 64
_WIDTH, _WIDEST = 520, 624
_BESIDE = 260
_MOST_LINES = 12
_ANSWERS = 6
_REASON = 3


def portrait_of(canvas: Canvas, look: str) -> str:
    face = f"{sprites.look(canvas, look).sprite}_face"
    return face if canvas.library.sprite(face) else sprites.sprite_of(canvas, look, big=True)


def _goes_on(menu: Menu) -> bool:
    return len(menu.choices) == 1 and menu.choices[0].command == "next"


def _beside(menu: Menu | None) -> int:
    """The width of answers that are few and short enough to share the box, and so hide nobody."""
    if menu is None or _goes_on(menu):
        return 0
    fits = menus.width(menu) <= _BESIDE and menus.height(menu) <= _PORTRAIT + 4
    return max(100, menus.width(menu)) + PAD if fits else 0


def _width(view: View) -> int:
    return _WIDEST if _beside(view.menu) else _WIDTH


def _room(view: View, speaker: Speaker) -> int:
    return _width(view) - _beside(view.menu) - 2 * PAD - 8 - (_PORTRAIT + 12) * bool(speaker.look)


def box_for(view: View, speaker: Speaker, area: Box) -> Box:
    lines = len(messages.rows(view.text, _room(view, speaker))[:_MOST_LINES]) + bool(speaker.name)
    if view.menu and _beside(view.menu):
        lines += min(_REASON, menus.detail_lines(view.menu, _room(view, speaker)))
    answers = menus.height(view.menu) if view.menu and _beside(view.menu) else 0
    tall = max(lines * LINE + 6, _PORTRAIT + 4 if speaker.look else 2 * LINE, answers + 2)
    tall += 2 * PAD - 2
    return Box(area.middle - _width(view) // 2, area.bottom - tall, _width(view), tall)


def draw(frame: Frame, speaker: Speaker, area: Box) -> None:
    canvas, view = frame.canvas, frame.screen.view
    box = box_for(view, speaker, area)
    inner = panels.panel(frame, box).inset(2, 1)
    inner, answers = inner.cut_right(_beside(view.menu))
    if speaker.look:
        well = Box(inner.x, inner.y, _PORTRAIT + 4, _PORTRAIT + 4)
        panels.stretch(canvas, "well", well)
        image = sprites.fitted(canvas, portrait_of(canvas, speaker.look), _PORTRAIT)
        canvas.draw(image, well.middle - image.w // 2, well.bottom - 2 - image.h)
        inner = Box(well.right + 8, inner.y, inner.right - well.right - 8, inner.h)
    if speaker.name:
        lettering.heading(canvas, lettering.fit_heading(speaker.name, inner.w, 1), inner.x, inner.y)
        inner = inner.below(inner.y + LINE + 3)
    colour = "white" if speaker.name else "cream"
    said = messages.rows(view.text, _room(view, speaker), colour)
    messages.write(frame, said, inner._replace(h=999))
    if view.menu and _goes_on(view.menu):
        arrow = sprites.image(canvas, "ui/target")
        canvas.draw(arrow, box.right - 10 - arrow.w, box.bottom - 8 - arrow.h + frame.beat(0.5) % 2)
        frame.aims.append((area, ("choice", 0)))
    elif view.menu and answers.w:
        canvas.fill((answers.x, answers.y, 1, answers.h), "dusk")
        menus.draw(frame, view.menu, answers.cut_left(PAD)[1])
        why = _reason(frame, view.menu, _room(view, speaker))
        messages.write(frame, why, inner.below(inner.bottom - len(why) * LINE))
    elif view.menu:
        _answers(frame, view.menu, box, area)


def _reason(frame: Frame, menu: Menu, room: int) -> list[messages.Row]:
    choice = menus.chosen(frame, menu)
    return (
        messages.rows([choice.detail], room, "sand")[:_REASON] if choice and choice.detail else []
    )


def _answers(frame: Frame, menu: Menu, speech: Box, area: Box) -> None:
    # Half of the longest reason, so that it fits in its lines however they break.
    for_reasons = max(lettering.width(it.detail) for it in menu.choices) // 2
    room = min(max(120, menus.width(menu), for_reasons), _WIDTH - 2 * PAD)
    rows = menus.height(menu, _ANSWERS)
    tall = rows + 2 * PAD - 3
    box = Box(speech.right - room - 2 * PAD, max(area.y, speech.y - tall - 1), room + 2 * PAD, tall)
    inner = panels.panel(frame, box)
    menus.draw(frame, menu, inner._replace(h=rows))
    if why := _reason(frame, menu, room):
        # On a plate of its own, so that the answers neither move nor keep empty room for it.
        down = len(why) * LINE + 6
        plate = Box(box.x, max(area.y, box.y - down), box.w, down)
        panels.stretch(frame.canvas, "plate", plate)
        messages.write(frame, why, plate.inset(PAD, 3))
