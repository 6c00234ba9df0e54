"""What both kinds of board share: geometry, and remembering which discs changed and when."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from othello_arena.ui.boards.discs import Material, face
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.frame import Frame

Square = tuple[int, int]  # column and row, from the top left


@dataclass(frozen=True)
class Marks:
    """What is drawn besides the discs."""

    mover: int = 0
    legal: Collection[Square] = ()
    aimed: Square | None = None
    hint: Square | None = None
    winning: Collection[Square] = ()


NO_MARKS = Marks()


class Change(NamedTuple):
    start: float
    seconds: float
    turned: bool  # as opposed to newly placed


class BoardView(ABC):
    materials: ClassVar[tuple[Material, Material]]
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
        ui.circle(centre, diameter, theme.ACCENT, alpha=70)
        ui.circle(centre, diameter, theme.ACCENT, diameter * 0.06)
        ui.icon("hint", centre, theme.ACCENT, diameter * 0.48)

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
