"""Connect's board: a blue frame, behind which the discs fall and bounce."""

import math
from collections.abc import Collection
from functools import lru_cache
from itertools import product

import numpy as np
import pygame

from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Move, Outcome, Position
from othello_arena.i18n import N_, _
from othello_arena.ui import wording
from othello_arena.ui.boards import discs
from othello_arena.ui.boards.view import NO_MARKS, BoardView, Change, Label, Marks, Refusal, Square
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

BLUE = ((52, 116, 236), (26, 72, 186))
FOOT = (20, 54, 146)
BEHIND = (13, 19, 36)
LETTERING = (178, 202, 255)
HOLE = 0.78  # of a cell
DISC = 0.84
RIM = 0.16
WAITING_ROW = -1.12  # where a disc hangs before it is dropped
GRAVITY = 90  # cells a second, each second
BOUNCES = (0.26, 0.09)  # the speed of each, as a share of the speed of landing


def fall_seconds(height: float) -> float:
    return math.sqrt(2 * height / GRAVITY) * (1 + 2 * sum(BOUNCES))


def height_after(seconds: float, height: float) -> float:
    """How far above its place a disc is, that long after being dropped from that height."""
    landing = math.sqrt(2 * height / GRAVITY)
    if seconds < landing:
        return height - GRAVITY * seconds**2 / 2
    seconds -= landing
    for bounce in BOUNCES:
        flight = 2 * bounce * landing
        if seconds < flight:
            return GRAVITY * seconds * (flight - seconds) / 2
        seconds -= flight
    return 0


class ConnectView(BoardView):
    materials = discs.COUNTERS
    best_colour = (120, 232, 170)
    round_cells = True
    turns_rows = False
    move_sound = "counter"
    played_sentence = N_("{side} played in column {move}.")

    def __init__(self, game: Game, labelled: bool) -> None:
        super().__init__(game, labelled)
        self.margins = (RIM + 0.1, 1.08, RIM + 0.3) if labelled else (RIM, RIM, RIM)

    def _change(self, square: Square, last: Square, now: float) -> Change:
        return Change(now, fall_seconds(square[1] - WAITING_ROW), turned=False)

    def target(self, square: Square, legal: Collection[Square]) -> Square | None:
        return next((landing for landing in legal if landing[0] == square[0]), None)

    def refusal(self, square: Square, mover: int) -> Refusal | None:
        top = square[0], 0
        return Refusal(_("This column is full."), top) if top in self.discs else None

    def reach(self, square: Square) -> Box:
        return self.cell((square[0], 0))._replace(height=self.cells.height)

    def edit_target(self, square: Square, erasing: bool) -> Square:
        """A disc falls, and only the top one of a column can be taken out."""
        column = square[0]
        top = self.rows - sum(disc[0] == column for disc in self.discs)
        return column, top if erasing else top - 1

    def move_keys(self) -> dict[int, Square]:
        return {pygame.K_1 + column: (column, 0) for column in range(self.columns)}

    def score_label(self, position: Position, score: Score) -> Label:
        value, exact = score.value, score.exact
        if abs(value) < 1:
            return Label(_("Draw"), _("exact")) if exact else Label(wording.signed(value, 1))
        note = _("in {moves}").format(moves=self._moves_to_win(position, value)) if exact else ""
        return Label(_("Win") if value > 0 else _("Lose"), note)

    def score_phrase(self, position: Position, score: Score) -> str:
        value = score.value
        if abs(value) >= 1 and score.exact:
            words = _("a win in {moves}") if value > 0 else _("a loss in {moves}")
            return words.format(moves=self._moves_to_win(position, value))
        if abs(value) >= 1:
            return _("a win") if value > 0 else _("a loss")
        if not round(value, 1):
            return _("a draw") if score.exact else _("an even game")
        words = _("a lead of {value:.1f}") if value > 0 else _("a deficit of {value:.1f}")
        return words.format(value=abs(value))

    def _moves_to_win(self, position: Position, value: float) -> int:
        """Count the winner's own moves."""
        moves_left = (self.game.empty_count(position) + (value > 0)) // 2
        return round(moves_left + 1 - abs(value))

    def move_phrase(self, move: Move) -> str:
        return _("Column {number}").format(number=self.game.move_name(move))

    def final_score(self, position: Position, outcome: Outcome) -> str:
        if outcome.winner is None:
            return _("The board is full")
        return _("Connected on move {number}").format(number=position.opp.bit_count())

    def draw(self, ui: Frame, marks: Marks = NO_MARKS) -> None:
        pitch = self.pitch
        frame = self.cells.inset(-RIM * pitch)
        if self.labelled:
            ui.shadow(frame)
        ui.fill(self.cells, BEHIND, 0)
        with ui.clipped(ui.bounds if self.labelled else frame):
            self._draw_discs(ui, marks)
        front = _front(self.columns, self.rows, ui.pixels(pitch), ui.pixels(RIM * pitch))
        ui.sprite(front, self.cells.centre)
        if self.labelled:
            self._draw_foot(ui, frame)
        self._draw_labels(ui, marks, pitch * HOLE)
        if marks.hint is not None:
            self._draw_hint(ui, marks.hint, pitch * HOLE)
        if ui.reached(self.settles_at):
            if self.last is not None:
                ui.circle(self.cell(self.last).centre, pitch * 0.12, theme.WHITE)
            for square in marks.winning:
                ui.circle(self.cell(square).centre, pitch * 0.88, theme.WHITE, pitch * 0.07)

    def _draw_discs(self, ui: Frame, marks: Marks) -> None:
        diameter = ui.diameter(self.pitch * DISC)
        for square, side in self.discs.items():
            cell = self.cell(square)
            if change := self._changes.get(square):
                seconds = ui.progress(change.start, change.seconds) * change.seconds
                cell = cell.moved(0, -self.pitch * height_after(seconds, square[1] - WAITING_ROW))
            ui.sprite(discs.face(self.materials[side], diameter), cell.centre)
        material = self.materials[marks.mover]
        for square in marks.legal:
            x, y = self.cell(square).centre
            if square == marks.aimed:
                ui.sprite(discs.faded(material, diameter, 80), (x, y))
                above = self.cells.y + (WAITING_ROW + 0.5) * self.pitch
                ui.sprite(discs.face(material, diameter), (ui.glide("aim", x), above))
            elif marks.dots and square != marks.hint and square not in marks.labels:
                ui.circle((x, y), self.pitch * 0.18, material.colour, alpha=175)

    def _draw_foot(self, ui: Frame, frame: Box) -> None:
        pitch = self.pitch
        foot = Box(frame.x, frame.bottom - 0.12 * pitch, frame.width, 0.42 * pitch)
        ui.fill(foot.inset(-0.1 * pitch, 0), FOOT, 0.13 * pitch)
        for column in range(self.columns):
            label = self.cell((column, 0))._replace(y=foot.y, height=foot.height)
            ui.text(str(column + 1), label, theme.STRONG, LETTERING, CENTRE)


@lru_cache(maxsize=4)
def _front(columns: int, rows: int, pitch: int, rim: int) -> pygame.Surface:
    front = shapes.blend((columns * pitch + 2 * rim, rows * pitch + 2 * rim), *BLUE)
    radius, bevel = round(pitch * 0.24), max(1, pitch // 48)
    shapes.draw_rounded(
        front, front.get_rect(), radius, theme.mix(BLUE[0], theme.WHITE, 0.12), bevel
    )
    distance, lit = discs.polar(pitch, pitch * HOLE / 2)
    flat = np.zeros_like(lit)
    outside = np.clip((distance - 1) * pitch * HOLE / 2 + 0.5, 0, 1)
    chamfer = np.clip((1.14 - distance) / 0.05, 0, 1)
    bevelled = discs.painted((128, 150, 215), -150 * lit, 0.42 * chamfer)
    punch = discs.painted(theme.WHITE, flat, outside)
    overhang = np.clip((distance + 0.12 * lit - 0.86) / 0.26, 0, 1) ** 2
    shade = discs.painted(theme.BLACK, flat, 0.55 * overhang * (1 - outside))
    for column, row in product(range(columns), range(rows)):
        corner = (rim + column * pitch, rim + row * pitch)
        front.blit(bevelled, corner)
        front.blit(punch, corner, special_flags=pygame.BLEND_RGBA_MULT)
        front.blit(shade, corner)
    return shapes.round_off(front, radius)
