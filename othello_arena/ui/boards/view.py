"""What every board shares: geometry, animation, and the questions that each family answers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Move, Outcome, Position
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.ui.boards.discs import Material, face
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.sounds import Name as Sound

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
    dots: bool = True  # on the legal squares


NO_MARKS = Marks()


class Refusal(NamedTuple):
    """Why a move is illegal, the square to mark, and the discs that the reason is about."""

    words: str
    square: Square
    discs: Collection[Square] = ()


class Change(NamedTuple):
    start: float
    seconds: float
    turned: bool  # as opposed to newly placed


class BoardView(ABC):
    """One board on screen. A subclass holds a family's looks, input, sound and wording."""

    materials: ClassVar[tuple[Material, Material]]
    best_colour: ClassVar[theme.Colour]  # of the best move's label, and unlike either side's
    round_cells: ClassVar[bool]
    turns_rows: ClassVar[bool]  # whether the rows are reversed when seen from the other side
    move_sound: ClassVar[Sound]
    played_sentence: ClassVar[str]  # untranslated, with {side} and {move}
    # Room around the cells, in cells: at each side, above and below.
    margins: tuple[float, float, float]

    def __init__(self, game: Game, labelled: bool) -> None:
        self.game, self.columns, self.rows, self.labelled = game, game.columns, game.rows, labelled
        self.reversed = False
        """Whether the board is turned, to be seen from the other side."""
        self.discs: Mapping[Square, int] = {}
        self.last: Square | None = None
        self.settles_at = -math.inf
        self.cells = Box(0, 0, game.columns, game.rows)
        self._changes: dict[Square, Change] = {}
        self._node: GameNode | None = None

    def show(self, position: Position, last: Square | None = None) -> None:
        """Show a position at once. `last` is marked as the last move."""
        self.discs, self.last, self._node = self._discs_of(position), last, None
        self._changes, self.settles_at = {}, -math.inf

    def follow(self, node: GameNode, animated_from: float | None) -> None:
        """Show a node. Given a time, animate its move if the board is that one move behind."""
        if node is self._node:
            return
        before, placed = self.discs, [move for move in node.moves if move != PASS]
        last = self.game.locate(placed[-1]) if placed else None
        if self._discs_of(node.position) != before:  # else an animation goes on through a pass
            self.show(node.position)
        if last and animated_from is not None and self.discs.keys() - before.keys() == {last}:
            self._changes = {
                square: self._change(square, last, animated_from)
                for square, side in self.discs.items()
                if before.get(square) != side
            }
            self.settles_at = max(one.start + one.seconds for one in self._changes.values())
        self.last, self._node = last, node

    def animation_seconds(self, node: GameNode) -> float:
        """Show the move that leads to a node, and return how long its animation takes."""
        self.show((node.parent or node).position)
        self.follow(node, 0)
        return max(self.settles_at, 0)

    def squares(self, cells: Iterable[int]) -> list[Square]:
        return [self.game.locate(cell) for cell in cells]

    def _discs_of(self, position: Position) -> dict[Square, int]:
        me, opp, side = position
        taken, other = me | opp, side.other
        return {
            self.game.locate(cell): side if me >> cell & 1 else other
            for cell in self.game.cells
            if taken >> cell & 1
        }

    @property
    def pitch(self) -> float:
        return self.cells.width / self.columns

    def fit(self, ui: Frame, room: Box) -> Box:
        """Centre the board in the room, on whole pixels, and return its outline."""
        side, above, below = self.margins
        across, down = self.columns + 2 * side, self.rows + above + below
        pitch = math.floor(min(room.width / across, room.height / down) * ui.scale) / ui.scale
        outline = room.centred(pitch * across, pitch * down)
        left, top = outline.x + side * pitch, outline.y + above * pitch
        left, top = round(left * ui.scale) / ui.scale, round(top * ui.scale) / ui.scale
        self.cells = Box(left, top, pitch * self.columns, pitch * self.rows)
        return outline

    def cell(self, square: Square) -> Box:
        pitch, (column, row) = self.pitch, self.as_seen(square)
        return Box(self.cells.x + column * pitch, self.cells.y + row * pitch, pitch, pitch)

    def turn(self) -> None:
        self.reversed = not self.reversed

    def as_seen(self, square: Square) -> Square:
        """Map a square to its place on screen, or a place on screen to its square."""
        if not self.reversed:
            return square
        column, row = square
        return self.columns - 1 - column, self.rows - 1 - row if self.turns_rows else row

    def square_at(self, point: Point) -> Square:
        """Return the square under a point, which may lie off the board."""
        column, row = (point[0] - self.cells.x) / self.pitch, (point[1] - self.cells.y) / self.pitch
        return self.as_seen((math.floor(column), math.floor(row)))

    def draw_sample(self, ui: Frame, side: int, centre: Point, diameter: float) -> None:
        """Draw a disc away from the board, rimmed so that black shows on a dark panel."""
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
                alpha=235 if best else 80,
            )
            ui.text(words, cell.moved(0, -diameter * 0.09 * bool(note)), large, ink, CENTRE)
            ui.text(note, cell.moved(0, diameter * 0.19), small, ink, CENTRE)
        if marks.played:
            ui.circle(self.cell(marks.played).centre, diameter * 1.1, theme.WHITE, diameter * 0.06)

    @abstractmethod
    def _change(self, square: Square, last: Square, now: float) -> Change:
        """Time the animation of one disc, after a move to `last`."""

    @abstractmethod
    def draw(self, ui: Frame, marks: Marks = NO_MARKS) -> None:
        """Draw the board where `fit` put it."""

    # Input

    @abstractmethod
    def target(self, square: Square, legal: Collection[Square]) -> Square | None:
        """Return the legal square that pointing at this one means, if any."""

    @abstractmethod
    def refusal(self, square: Square, mover: int) -> Refusal | None:
        """Say why the rules forbid the move that pointing at this square means, if they do."""

    @abstractmethod
    def reach(self, square: Square) -> Box:
        """Return the area that counts as pointing at this square."""

    @abstractmethod
    def edit_target(self, square: Square, erasing: bool) -> Square:
        """Return the square that pointing at this one paints in the editor. It may not exist."""

    def move_keys(self) -> dict[int, Square]:
        """Return the keys that make a move, and the square that each points at."""
        return {}

    # Wording

    @abstractmethod
    def score_label(self, position: Position, score: Score) -> Label:
        """Word a move's score for its cell. The score is for the side to move."""

    @abstractmethod
    def score_phrase(self, position: Position, score: Score) -> str:
        """Word the same for a sentence, as in "a win in 3"."""

    @abstractmethod
    def move_phrase(self, move: Move) -> str:
        """Name a move in a sentence."""

    @abstractmethod
    def final_score(self, position: Position, outcome: Outcome) -> str:
        """Say how a game ended that was played to its end."""
