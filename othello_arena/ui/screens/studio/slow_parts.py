"""The drawings that slow motion's views share."""

from collections.abc import Mapping, Sequence

from othello_arena.games.game import Game, Move, Position
from othello_arena.i18n import _
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame, ease_out

SCENE_SECONDS = 0.5
NARROW_CELL = 52

type Term = tuple[str, str]
"""A number's name, and its figures."""


def signed(value: float, places: int = 3) -> str:
    return f"{value:+.{places}f}".replace("-", "−") if round(value, places) else f"{0:.{places}f}"


def scenes_reached(ui: Frame, scenes: int, scene: int, since: float) -> list[float]:
    """Return how far each scene has got, from 0 to 1."""
    share = ease_out(ui.progress(since, SCENE_SECONDS))
    return [1.0 if index < scene else share if index == scene else 0.0 for index in range(scenes)]


def draw_scenes(ui: Frame, row: Box, scenes: Sequence[tuple[str, str]], scene: int) -> None:
    """Draw a card for each scene's title and words, with the current one lit."""
    boxes = row.columns(len(scenes), 12)
    for index, ((title, words), box) in enumerate(zip(scenes, boxes, strict=True)):
        ui.panel(box, theme.PANEL, theme.ACCENT if index == scene else None)
        heading, box = box.inset(theme.GAP, 12).cut_top(28, 4)
        ink = theme.ACCENT if index == scene else theme.TEXT if index < scene else theme.FAINT
        ui.text(f"{index + 1}. {title}", heading, theme.STRONG, ink)
        ui.paragraph(words, box, theme.SMALL, theme.MUTED if index <= scene else ink)


def draw_legend(ui: Frame, row: Box, entries: Sequence[tuple[str, theme.Colour]]) -> None:
    """Draw a dot and a label for each colour, at the right of the row."""
    for label, colour in reversed(entries):
        words, row = row.cut_right(ui.width_of(label, theme.SMALL), 6)
        dot, row = row.cut_right(10, theme.GAP)
        ui.text(label, words, theme.SMALL, theme.MUTED)
        ui.circle(dot.centre, 10, colour)


def draw_board(
    ui: Frame, room: Box, game: Game, position: Position, last: Move | None = None
) -> BoardView:
    view = view_of(game, position)
    view.last = game.locate(last) if last in game.cells and last is not None else None
    view.fit(ui, room)
    view.draw(ui)
    return view


def draw_labels(
    ui: Frame,
    view: BoardView,
    labels: Mapping[Move, str],
    chosen: Move | None,
    colour: theme.Colour,
) -> None:
    """Write on each move's cell. The chosen move is ringed, and has its label in the colour."""
    style = theme.STRONG if view.pitch > 80 else theme.SMALL
    if view.pitch < NARROW_CELL:
        style = theme.Style(min(style.size, view.pitch * 0.38))
        labels = {move: words.replace("0.", ".") for move, words in labels.items()}
    for move in sorted(labels, key=lambda move: move == chosen):
        cell, words, lit = view.cell(view.game.locate(move)), labels[move], move == chosen
        if lit:
            ui.circle(cell.centre, view.pitch * 0.92, theme.GOLD, alpha=90)
            ui.circle(cell.centre, view.pitch * 0.92, theme.GOLD, 3)
        label = cell.centred(ui.width_of(words, style) + 4, style.leading + 2)
        ui.fill(label, colour if lit else theme.WELL, 6)
        ui.text(words, label, style, theme.ON_ACCENT if lit else theme.TEXT, CENTRE)


def draw_reward(ui: Frame, room: Box, reward: float) -> None:
    """Draw a finished game's result, where the next position would be."""
    colour = theme.GOOD if reward > 0 else theme.BAD if reward < 0 else theme.MUTED
    ui.circle(room.centre, min(room.height, room.width) * 0.8, colour, alpha=40)
    ui.text(signed(reward, 0), room, theme.LOGO, colour, CENTRE)


def draw_equation(
    ui: Frame, row: Box, signs: str, terms: Sequence[Term], colour: theme.Colour
) -> None:
    """Draw terms with a sign between each two. The first is the result, and has the colour."""
    boxes = row.columns(len(terms), 24)
    for sign, (label, value), box in zip(f" {signs}", terms, boxes, strict=True):
        ui.text(sign, Box(box.x - 24, box.y, 24, box.height), theme.STRONG, theme.MUTED, CENTRE)
        ui.fill(box, theme.WELL)
        name, figure = box.centred(box.width - 4, 54).cut_top(20)
        ui.text(label, name, theme.SMALL, theme.MUTED, CENTRE)
        ui.text(value, figure, theme.COUNT, colour if sign == " " else theme.TEXT, CENTRE)


def draw_q_line(ui: Frame, room: Box, before: float, shown: float, target: float | None) -> None:
    """Draw a Q on its way from `before`, on a scale from -1 to 1."""
    track = room.centred(room.width - 64, 6)
    y = track.centre[1]

    def place(value: float) -> float:
        return track.x + track.width * (min(max(value, -1), 1) + 1) / 2

    widgets.meter(ui, track, 0)
    low, high = sorted((place(before), place(shown)))
    ui.fill(Box(low, track.y, high - low, track.height), theme.ACCENT, 0)
    ends = Box(room.x, y + 16, room.width, 20)
    ui.text(_("−1: sure to lose"), ends, theme.SMALL, theme.MUTED)
    ui.text("0", ends, theme.SMALL, theme.MUTED, CENTRE)
    ui.text(_("+1: sure to win"), ends, theme.SMALL, theme.MUTED, RIGHT)
    ui.circle((place(before), y), 12, theme.MUTED)
    if target is not None:
        ui.circle((place(target), y), 26, theme.SERIES[0], 2.5)
        label = Box.around((place(target), y - 28), 100, 20)
        ui.text(_("target"), label, theme.LABEL, theme.SERIES[0], CENTRE)
    ui.circle((place(shown), y), 16, theme.ACCENT)
