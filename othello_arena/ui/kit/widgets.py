"""Buttons, choices, switches and the like. A control with no action is shown disabled."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action, Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour

type Look = Literal["plain", "primary", "quiet"]
type Button = tuple[str, str, Action | None, str]  # key, label, action and icon

ICON_SIZE = 20
ICON_GAP = 10
SWITCH_SIZE = (52, 28)


def button(
    ui: Frame,
    key: str,
    box: Box,
    label: str,
    action: Action | None,
    icon: str | None = None,
    look: Look = "plain",
) -> None:
    ink = _button_face(ui, key, box, action, look)
    icon_room = (ICON_SIZE + (ICON_GAP if label else 0)) if icon else 0
    width = min(ui.width_of(label, theme.STRONG) + icon_room, box.width - 12)
    icon_box, label_box = box.centred(width, box.height).cut_left(icon_room)
    if icon:
        _button_icon(ui, icon, (icon_box.x + ICON_SIZE / 2, box.centre[1]), ink)
    ui.text(label, label_box, theme.STRONG, ink)


def button_width(ui: Frame, label: str) -> float:
    """Room for the label and an icon."""
    return ui.width_of(label, theme.STRONG) + ICON_SIZE + ICON_GAP + 2 * theme.GAP


def tools(ui: Frame, row: Box, buttons: Sequence[Button]) -> None:
    """Buttons side by side, each with its icon above its label."""
    for (key, label, action, icon), box in zip(buttons, row.columns(len(buttons), 8), strict=True):
        ink = _button_face(ui, key, box, action, "plain")
        icon_box, label_box = box.centred(box.width - 4, 46).cut_top(24, 4)
        _button_icon(ui, icon, icon_box.centre, ink)
        ui.text(label, label_box, theme.SMALL, ink, CENTRE)


def _button_icon(ui: Frame, icon: str, centre: Point, ink: Colour) -> None:
    if icon == "busy":
        busy(ui, centre, size=5)
    else:
        ui.icon(icon, centre, ink, ICON_SIZE)


def _button_face(ui: Frame, key: str, box: Box, action: Action | None, look: Look) -> Colour:
    """Draw the button without its label, and return the colour for that."""
    if action is None:
        if look != "quiet":
            ui.fill(box, theme.mix(theme.PANEL, theme.RAISED, 0.35))
        return theme.DISABLED
    ui.declare(Control(key, box, action))
    lit = ui.hover(key) * (0.4 if ui.controls.pressed == key else 1)
    if look == "primary":
        ui.fill(box, theme.mix(theme.ACCENT, theme.TEXT, 0.22 * lit))
    elif look == "plain":
        ui.fill(box, theme.mix(theme.RAISED, theme.TEXT, 0.08 * lit))
        ui.outline(box, theme.EDGE)
    elif lit:
        ui.fill(box, theme.mix(theme.PANEL, theme.LINE, lit))
    ui.focus_ring(key, box)
    return theme.ON_ACCENT if look == "primary" else theme.TEXT


def card(ui: Frame, key: str, box: Box, action: Action, chosen: bool = False) -> None:
    """A panel that can be clicked. The caller draws what is on it."""
    ui.declare(Control(key, box, action))
    colour = theme.mix(theme.PANEL, theme.RAISED, max(ui.hover(key), 0.6 * chosen))
    ui.panel(box, colour, theme.ACCENT if chosen else None)
    ui.focus_ring(key, box, theme.RADIUS)


def choice[T](
    ui: Frame,
    key: str,
    box: Box,
    options: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    """Options side by side, each as wide as its label needs and an equal share of the rest."""
    ui.fill(box, theme.WELL, theme.CONTROL_RADIUS + 2)
    ui.outline(box, theme.EDGE, theme.CONTROL_RADIUS + 2)
    rest = box.inset(4)
    widths = [ui.width_of(label, theme.LABEL) for label in options.values()]
    spare = (rest.width - sum(widths)) / len(options)
    for (value, label), width in zip(options.items(), widths, strict=True):
        cell, rest = rest.cut_left(width + spare)
        cell_key = f"{key} {value}"
        ui.declare(Control(cell_key, cell, partial(choose, value)))
        lit = ui.hover(cell_key)
        if value == chosen:
            ui.fill(cell, theme.LINE, 8)
        elif lit:
            ui.fill(cell, theme.mix(theme.WELL, theme.RAISED, 0.7 * lit), 8)
        ui.text(label, cell, theme.LABEL, theme.ACCENT if value == chosen else theme.MUTED, CENTRE)
        ui.focus_ring(cell_key, cell.inset(2), 6)


def stepper[T](
    ui: Frame,
    key: str,
    box: Box,
    options: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    """One option at a time between two arrows, for lists too long to lay side by side."""
    values = list(options)
    at = values.index(chosen) if chosen in values else 0
    ui.fill(box, theme.WELL)
    ui.outline(box, theme.EDGE)
    before, rest = box.cut_left(box.height)
    after, rest = rest.cut_right(box.height)
    for name, arrow, step in (("back", before, -1), ("forward", after, 1)):
        neighbour = values[(at + step) % len(values)]
        button(ui, f"{key} {name}", arrow, "", partial(choose, neighbour), name, "quiet")
    ui.text(options.get(chosen, str(chosen)), rest, theme.LABEL, align=CENTRE)


def switch(ui: Frame, key: str, box: Box, on: bool, turn: Callable[[bool], object]) -> None:
    """An on/off switch, at the right of its box."""
    track = box.cut_right(SWITCH_SIZE[0])[0].centred(*SWITCH_SIZE)
    ui.declare(Control(key, track, partial(turn, not on)))
    share, radius = ui.glide(key, on), track.height / 2
    ui.fill(track, theme.mix(theme.LINE, theme.ACCENT, share), radius)
    knob = (track.x + radius + share * (track.width - track.height), track.centre[1])
    ui.circle(knob, track.height - 8, theme.ON_ACCENT if on else theme.TEXT)
    ui.focus_ring(key, track, radius)


def toggle(ui: Frame, key: str, box: Box, label: str, on: bool, turn: Action) -> None:
    """A small button that stays lit."""
    ink = _button_face(ui, key, box, turn, "primary" if on else "plain")
    ui.text(label, box.inset(4, 0), theme.LABEL, ink, CENTRE)


def meter(ui: Frame, box: Box, share: float, colour: Colour | None = None) -> None:
    ui.fill(box, theme.WELL, box.height / 2)
    ui.outline(box, theme.EDGE, box.height / 2)
    if share > 0:
        filled = box.cut_left(max(box.height, box.width * min(share, 1)))[0]
        ui.fill(filled, colour or theme.ACCENT, box.height / 2)


def stars(ui: Frame, box: Box, earned: Sequence[bool]) -> None:
    """A row of filled and hollow stars in the middle of the box, each as tall as it."""
    row = box.centred(box.height * len(earned) * 1.1, box.height)
    for filled, cell in zip(earned, row.columns(len(earned)), strict=True):
        icon, colour = ("star", theme.STAR) if filled else ("hollow star", theme.FAINT)
        ui.icon(icon, cell.centre, colour, box.height)


def busy(ui: Frame, centre: Point, colour: Colour | None = None, size: float = 7) -> None:
    """Three dots that pulse in turn."""
    for dot in (-1, 0, 1):
        pulse = 1.0 if ui.reduced_motion else 0.6 + 0.4 * math.sin(ui.now * 6 - dot)
        alpha = round(pulse * 15) * 17
        ui.circle(
            (centre[0] + dot * size * 1.7, centre[1]), size, colour or theme.ACCENT, alpha=alpha
        )
    if not ui.reduced_motion:
        ui.redraw_at(ui.now)


def waiting(ui: Frame, box: Box, label: str) -> None:
    """Says, in the middle of the box, what is being waited for."""
    dots, words = box.centred(box.width, 56).cut_top(24, 8)
    busy(ui, dots.centre, size=10)
    ui.text(label, words, theme.BODY, theme.MUTED, CENTRE)


def pill(ui: Frame, centre: Point, label: str) -> None:
    """A short notice that floats over something else."""
    box = Box.around(centre, ui.width_of(label, theme.STRONG) + 56, 52)
    ui.shadow(box, 20)
    ui.fill(box, theme.ACCENT, box.height / 2)
    ui.text(label, box, theme.STRONG, theme.ON_ACCENT, CENTRE)


def caption(ui: Frame, box: Box, label: str) -> Box:
    """Draw a group's heading, and return the room below it."""
    line, rest = box.cut_top(20, 8)
    ui.text(label, line, theme.LABEL, theme.MUTED)
    return rest


def section(ui: Frame, panel: Box, title: str, explanation: str) -> Box:
    """A panel with a heading. Returns the room below the words."""
    ui.panel(panel)
    heading, room = panel.inset(theme.PAD, 20).cut_top(28, 4)
    ui.text(title, heading, theme.STRONG)
    return ui.paragraph(explanation, room, theme.SMALL).cut_top(12)[1]


def tag(ui: Frame, box: Box, label: str) -> None:
    ui.fill(box, theme.ACCENT, box.height / 2)
    ui.text(label, box, theme.LABEL, theme.ON_ACCENT, CENTRE)


def note_height(ui: Frame, words: str, width: float) -> float:
    return ui.height_of(words, width - 64, theme.SMALL) + 24


def note(ui: Frame, box: Box, words: str, tint: Colour | None = None) -> None:
    """A warning set in the page. `note_height` says how tall its box should be."""
    tint = tint or theme.ACCENT
    ui.fill(box, theme.mix(theme.PANEL, tint, 0.14))
    sign, rest = box.inset(16, 12).cut_left(20, 12)
    ui.icon("warning", (sign.centre[0], sign.y + 10), tint)
    ui.paragraph(words, rest, theme.SMALL, theme.TEXT)


def grid[T](
    ui: Frame,
    key: str,
    scroll: Scroll,
    view: Box,
    items: Sequence[T],
    columns: int,
    height: float,
    gap: float = theme.GAP,
) -> Iterator[tuple[T, Box]]:
    """Scrolls through the items, yielding those in sight and a row each way for focus to reach."""
    rows, pitch = math.ceil(len(items) / columns), height + gap
    if scroll.wanted is not None:
        scroll.offset = scroll.wanted // columns * pitch - (view.height - height) / 2
        scroll.wanted = None
    with ui.scrolling(key, scroll, view, rows * pitch - gap) as content:
        # The rows where it is and where it is gliding to, which may be thousands apart.
        near = {
            row
            for top in (scroll.shown, scroll.offset)
            for row in range(int(top // pitch) - 1, int((top + view.height) // pitch) + 2)
        }
        for row in sorted(row for row in near if 0 <= row < rows):
            cells = Box(view.x, content.y + row * pitch, view.width, height).columns(columns, gap)
            yield from zip(items[row * columns : (row + 1) * columns], cells, strict=False)
