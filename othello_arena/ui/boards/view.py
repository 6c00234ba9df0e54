"""What both kinds of board share: geometry, and remembering which discs changed and when."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from othello_arena.ui.boards.discs import Material, face
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

type Square = tuple[int, int]  # column and row, from the top left


class Label(NamedTuple):
    """A move's score, written on its cell."""

    words: str
    note: str = ""
    best: bool = False


@dataclass(frozen=True)
class Marks:
    """What is drawn besides the discs."""

    mover: int = 0
    legal: Collection[Square] = ()
    aimed: Square | None = None
    hint: Square | None = None
    winning: Collection[Square] = ()
    labels: Mapping[Square, Label] = field(default_factory=dict)
    played: Square | None = None  # in a review, the move that comes next


NO_MARKS = Marks()


class Change(NamedTuple):
    start: float
    seconds: float
    turned: bool  # as opposed to newly placed


class BoardView(ABC):
    materials: ClassVar[tuple[Material, Material]]
    best_colour: ClassVar[theme.Colour]  # of the best move's label, and unlike either side's
    # Room around the cells, in cells: at each side, above and below.
    margins: tuple[float, float, float]

    def __init__(self, columns: int, rows: int, labelled: bool = True) -> None:
        self.columns, self.rows, self.labelled = columns, rows, labelled
        self.discs: Mapping[Square, int] = {}
        self.last: Square | None = None
        self.settles_at = -math.inf
        self.cells = Box(0, 0, columns, rows)
        self._changes: dict[Square, Change] = {}

    def show(self, discs: Mapping[Square, int], last: Square | None, now: float | None) -> None:
        """Shows a position: at once, or given the time, by animating the move to `last`."""
        self._changes = {}
        if now is not None and last is not None:
            for square, side in discs.items():
                if self.discs.get(square) != side:
                    self._changes[square] = self._change(square, last, now)
        self.discs, self.last = discs, last
        ends = (change.start + change.seconds for change in self._changes.values())
        self.settles_at = max(ends, default=-math.inf)

    @property
    def pitch(self) -> float:
        return self.cells.width / self.columns

    def fit(self, ui: Frame, room: Box) -> Box:
        """Centres the board in the room, on whole pixels, and returns its outline."""
        side, above, below = self.margins
        across, down = self.columns + 2 * side, self.rows + above + below
        pitch = math.floor(min(room.width / across, room.height / down) * ui.scale) / ui.scale
        outline = room.centred(pitch * across, pitch * down)
        left, top = outline.x + side * pitch, outline.y + above * pitch
        left, top = round(left * ui.scale) / ui.scale, round(top * ui.scale) / ui.scale
        self.cells = Box(left, top, pitch * self.columns, pitch * self.rows)
        return outline

    def cell(self, square: Square) -> Box:
        pitch = self.pitch
        return Box(self.cells.x + square[0] * pitch, self.cells.y + square[1] * pitch, pitch, pitch)

    def square_at(self, point: Point) -> Square:
        """May lie off the board."""
        column, row = (point[0] - self.cells.x) / self.pitch, (point[1] - self.cells.y) / self.pitch
        return math.floor(column), math.floor(row)

    def draw_sample(self, ui: Frame, side: int, centre: Point, diameter: float) -> None:
        """One side's disc away from the board, rimmed so that black shows on a dark panel."""
        ui.circle(centre, diameter + 3, theme.mix(self.materials[side].colour, theme.MUTED, 0.5))
        ui.sprite(face(self.materials[side], ui.diameter(diameter)), centre)

    def _draw_hint(self, ui: Frame, square: Square, diameter: float) -> None:
        centre = self.cell(square).centre
        ui.circle(centre, diameter, theme.GOLD, alpha=70)
        ui.circle(centre, diameter, theme.GOLD, diameter * 0.06)
        ui.icon("hint", centre, theme.GOLD, diameter * 0.48)

    def _draw_labels(self, ui: Frame, marks: Marks, diameter: float) -> None:
        large, small = theme.Style(diameter * 0.29, bold=True), theme.Style(diameter * 0.18)
        for square, (words, note, best) in marks.labels.items():
            if square == marks.hint:
                continue
            cell, ink = self.cell(square), theme.BLACK if best else theme.WHITE
            ui.circle(
                cell.centre,
                diameter,
                self.best_colour if best else theme.BLACK,
                alpha=235 if best else 60,
            )
            ui.text(words, cell.moved(0, -diameter * 0.09 * bool(note)), large, ink, CENTRE)
            ui.text(note, cell.moved(0, diameter * 0.19), small, ink, CENTRE)
        if marks.played:
            ui.circle(self.cell(marks.played).centre, diameter * 1.1, theme.WHITE, diameter * 0.06)

    @abstractmethod
    def _change(self, square: Square, last: Square, now: float) -> Change: ...

    @abstractmethod
    def target(self, square: Square, legal: Collection[Square]) -> Square | None:
        """The legal square that pointing at this one means, if any."""

    @abstractmethod
    def reach(self, square: Square) -> Box:
        """All that counts as pointing at this square."""

    @abstractmethod
    def draw(self, ui: Frame, marks: Marks = NO_MARKS) -> None:
        """Draws where `fit` put it."""
