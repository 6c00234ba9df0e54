"""A tournament's table: who scored what against whom, and the ratings with their error bars."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.match import Tally
from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import Opponent
from othello_arena.i18n import _
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Action, Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

HEADING_HEIGHT = 34
MIN_CELL_WIDTH, MAX_CELL_WIDTH = 36, 72
FACE = 28


class Columns(NamedTuple):
    name: Box
    cells: list[Box]
    score: Box
    rating: Box
    bar: Box

    @classmethod
    def of(cls, row: Box, players: int) -> Columns:
        name, row = row.cut_left(172, 4)
        cell = min(max((row.width - 340) / players, MIN_CELL_WIDTH), MAX_CELL_WIDTH)
        cells, row = row.cut_left(players * cell)
        score, row = row.cut_left(54, 4)
        rating, bar = row.cut_left(104, 12)
        return cls(name, cells.columns(players), score, rating, bar)


def draw_cross_table(
    ui: Frame,
    room: Box,
    table: CrossTable,
    players: Mapping[str, Opponent],
    chosen: tuple[str, ...],
    choose: Callable[[tuple[str, ...]], object],
) -> None:
    """Draw the table. Its rows glide to their new places as the ranking changes."""
    if not (ranking := table.ranking):
        return
    heading, room = room.cut_top(HEADING_HEIGHT)
    columns = Columns.of(heading, len(ranking))
    for name, cell in zip(ranking, columns.cells, strict=True):
        draw_portrait(ui, cell.centred(FACE, FACE), players[name])
        ui.explain(cell, players[name].title)
    ui.text(_("Score"), columns.score, theme.LABEL, theme.MUTED, RIGHT)
    ui.text(_("Rating"), columns.rating, theme.LABEL, theme.MUTED, RIGHT)
    ends = [r.value + sign * r.error for r in table.ratings.values() for sign in (-1, 1)] or [0]
    span, height = (min(ends), max(max(ends), min(ends) + 1)), room.height / len(ranking)
    for place, name in enumerate(ranking):
        row = room.cut_top(height)[0].moved(0, height * ui.glide(f"place {name}", place, 0.35))
        columns = Columns.of(row, len(ranking))
        number, words = columns.name.cut_left(24, 6)
        portrait, words = words.cut_left(FACE, 8)
        leads = place == 0 and bool(table.games)
        ui.text(str(place + 1), number, theme.LABEL, theme.ACCENT if leads else theme.FAINT, CENTRE)
        draw_portrait(ui, portrait, players[name])
        ui.name(players[name].title, words, theme.LABEL)
        for other, cell in zip(ranking, columns.cells, strict=True):
            if other != name:
                pair, key = (name, other), f"result {name} {other}"
                tally = table.tally(*pair)
                _draw_cell(ui, key, cell.inset(2), tally, pair == chosen, partial(choose, pair))
                if key in (ui.controls.hovered, ui.controls.focused):
                    ui.explain(cell, results_in_words(players[name], players[other], tally), key)
        if (tally := table.tally(name)).games:
            ui.text(f"{tally.share:.0%}", columns.score, theme.LABEL, align=RIGHT)
        if rating := table.ratings.get(name):
            _draw_rating(ui, columns, rating, span)


def results_in_words(player: Opponent, other: Opponent, tally: Tally) -> str:
    words = _("{name} against {other}: won {wins}, drew {draws}, lost {losses}")
    return words.format(name=player.title, other=other.title, **tally._asdict())


def _draw_cell(ui: Frame, key: str, box: Box, tally: Tally, chosen: bool, choose: Action) -> None:
    if not tally.games:
        ui.fill(box, theme.WELL, 6)
        return
    ui.declare(Control(key, box, choose))
    lead = round(8 * (2 * tally.share - 1)) / 8
    colour = theme.mix(theme.RAISED, theme.GOOD if lead > 0 else theme.BAD, 0.3 * abs(lead))
    ui.fill(box, theme.mix(colour, theme.TEXT, 0.14 * ui.hover(key)), 6)
    if chosen:
        ui.outline(box, theme.ACCENT, 6, 2)
    points = f"{tally.points:g}".replace(".5", "½")
    if ui.width_of(points, theme.SMALL) > box.width:
        points = str(int(tally.points))
    ui.text("½" if points == "0½" else points, box, theme.SMALL, align=CENTRE)
    ui.focus_ring(key, box.inset(2), 4)


def _draw_rating(ui: Frame, columns: Columns, rating: Rating, span: tuple[float, float]) -> None:
    error, value = columns.rating.cut_right(48, 2)
    ui.text(str(round(rating.value)), value, theme.LABEL, theme.ACCENT, RIGHT)
    ui.text(f"±{rating.error:.0f}", error, theme.SMALL, theme.MUTED, RIGHT)
    track = columns.bar.inset(6, 0)
    low, middle, high = (
        track.x + track.width * (rating.value + sign * rating.error - span[0]) / (span[1] - span[0])
        for sign in (-1, 0, 1)
    )
    y = track.centre[1]
    ui.rule(track.x, y, track.width, theme.RAISED)
    ui.fill(Box(low, y - 1, high - low, 2), theme.MUTED, 0)
    for x in (low, high):
        ui.fill(Box.around((x, y), 2, 14), theme.MUTED, 0)
    ui.circle((middle, y), 7, theme.ACCENT)
