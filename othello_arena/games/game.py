"""The five games as Python sees them, on top of the same kernels that the players use."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from othello_arena.errors import UserError
from othello_arena.games import connect, othello
from othello_arena.games.rules import PASS, Boards, Rules, can_pass, final_score, legal, play
from othello_arena.i18n import N_, _
from othello_arena.jit.bitboard import EMPTY, Bitboard, cells_of, u64
from othello_arena.jit.compiler import kernel

type Move = int
"""A cell, or PASS."""
type Place = tuple[int, int]
"""A column and a row."""


class IllegalMoveError(UserError):
    """The move was understood, but the rules forbid it."""


class Side(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)


class Position(NamedTuple):
    me: int
    opp: int
    side: Side
    """Whose turn it is, and so whose discs `me` holds."""

    @classmethod
    def of(cls, me: int, opp: int) -> Position:
        """Build a position from bitboards, with the side to move had nobody passed."""
        return cls(me, opp, Side((me | opp).bit_count() % 2))

    def discs(self, side: Side) -> int:
        return self.me if side == self.side else self.opp

    def owner(self, cell: int) -> Side | None:
        return next((side for side in Side if self.discs(side) >> cell & 1), None)


class Outcome(NamedTuple):
    winner: Side | None
    score: int
    """For the first player."""
    resigned: bool = False
    """Whether the loser gave up, or ran out of time, before the end."""
    timed_out: bool = False


def boards_of(*positions: Position) -> Boards:
    return np.array([position[:2] for position in positions], np.uint64).reshape(-1, 2)


def positions_of(boards: Boards) -> list[Position]:
    return [Position.of(me, opp) for me, opp in boards.tolist()]


class Game(ABC):
    """One game's board and rules. Each family of games is a subclass.

    Columns count from the left and rows from the top, as the board is drawn.
    """

    family: Literal["othello", "connect"]
    """The key of each layer's table of per-family behaviour. Nothing else tests it."""
    side_names: tuple[str, str]
    rules: Rules
    start: Position
    scores_in_discs: bool
    """Whether a final score is the difference in discs, rather than how soon the game was won."""
    handicap_cells: tuple[int, ...] = ()
    """Where the weaker side may be given discs before the game, in the order they are given."""

    def __init__(self, id: str, title: str, columns: int, rows: int) -> None:
        self.id, self.title, self.columns, self.rows = id, title, columns, rows
        self._places = {
            self.cell_at(column, row): (column, row)
            for row in range(rows)
            for column in range(columns)
        }
        self.cells = tuple(self._places)
        self.mask = sum(1 << cell for cell in self.cells)

    def __repr__(self) -> str:
        return self.id

    def __reduce__(self) -> tuple[object, ...]:
        """Each game exists once, so a copy or an unpickled one is that same object."""
        return get_game, (self.id,)

    def __hash__(self) -> int:
        """The same in every process."""
        return self.mask

    @abstractmethod
    def cell_at(self, column: int, row: int) -> int: ...

    @abstractmethod
    def move_name(self, move: Move) -> str: ...

    @abstractmethod
    def setup_fault(self, position: Position) -> str | None:
        """Say why the rules and the searches cannot work with a set-up position, if so."""

    @abstractmethod
    def symmetric_places(self, column: int, row: int) -> Sequence[Place]:
        """Map a place through each symmetry of the rules, the identity first.

        N-tuple networks read their cells in this order, so it must not change. It is not the
        numbering of `rules.transform`.
        """

    @abstractmethod
    def action(self, cell: int) -> int:
        """Return the index of a move on this cell among a network's outputs."""

    def locate(self, cell: int) -> Place:
        return self._places[cell]

    def empty_count(self, position: Position) -> int:
        return len(self.cells) - (position.me | position.opp).bit_count()

    def legal_moves(self, position: Position) -> list[Move]:
        """List the moves: `[PASS]` when the side must pass, and `[]` when the game is over."""
        moves, over, _score = _inspect(self.rules, u64(position.me), u64(position.opp))
        return list(cells_of(moves)) or ([] if over else [PASS])

    def play(self, position: Position, move: Move) -> Position:
        if move not in self.legal_moves(position):
            raise IllegalMoveError(_("{move} is illegal here").format(move=self.move_name(move)))
        if move == PASS:
            return Position(position.opp, position.me, position.side.other)
        me, opp = _after(self.rules, u64(position.me), u64(position.opp), int(move))
        return Position(me, opp, position.side.other)

    def outcome(self, position: Position) -> Outcome | None:
        _moves, over, score = _inspect(self.rules, u64(position.me), u64(position.opp))
        if not over:
            return None
        score = score if position.side == Side.FIRST else -score
        return Outcome(None if score == 0 else Side(score < 0), score)

    def winning_cells(self, position: Position) -> list[int]:
        """List the cells of the line that ended the game, in games that end so."""
        return []

    def prepare(self) -> None:
        """Compile or load the rules, after which no method here waits."""
        self.winning_cells(self.play(self.start, self.legal_moves(self.start)[0]))


class Othello(Game):
    family = "othello"
    side_names = (N_("Black"), N_("White"))
    scores_in_discs = True
    rules: othello.OthelloRules

    def __init__(self, id: str, title: str, size: int) -> None:
        self._margin = (othello.SIDE - size) // 2
        super().__init__(id, title, size, size)
        self.rules = othello.OthelloRules(u64(self.mask))
        self.start = Position(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, Side.FIRST)
        last = size - 1
        corners = ((0, 0), (last, last), (last, 0), (0, last))
        self.handicap_cells = tuple(self.cell_at(*corner) for corner in corners)

    def cell_at(self, column: int, row: int) -> int:
        return (row + self._margin) * othello.SIDE + column + self._margin

    def move_name(self, move: Move) -> str:
        if move == PASS:
            return "pass"
        column, row = self.locate(move)
        return f"{'abcdefgh'[column]}{row + 1}"

    def setup_fault(self, position: Position) -> str | None:
        if (self.start.me | self.start.opp) & ~(position.me | position.opp):
            return _("the position is impossible: a centre cell is empty")
        return None

    def symmetric_places(self, column: int, row: int) -> Sequence[Place]:
        last = self.columns - 1
        return [
            image
            for x, y in ((column, row), (row, column))
            for image in ((x, y), (last - x, y), (x, last - y), (last - x, last - y))
        ]

    def action(self, cell: int) -> int:
        return self.cells.index(cell)


class Connect(Game):
    family = "connect"
    side_names = (N_("Red"), N_("Yellow"))
    scores_in_discs = False
    rules: connect.ConnectRules

    def __init__(self, id: str, title: str, columns: int, rows: int, run: int) -> None:
        super().__init__(id, title, columns, rows)
        bottom = sum(1 << self.cell_at(column, rows - 1) for column in range(columns))
        self.rules = connect.ConnectRules(u64(self.mask), u64(bottom), run)
        self.start = Position(0, 0, Side.FIRST)

    def cell_at(self, column: int, row: int) -> int:
        return column * connect.COLUMN + self.rows - 1 - row

    def move_name(self, move: Move) -> str:
        return "pass" if move == PASS else str(move // connect.COLUMN + 1)

    def setup_fault(self, position: Position) -> str | None:
        occupied = position.me | position.opp
        if (occupied >> 1) & self.mask & ~occupied:
            return _("the position is impossible: a disc floats in the air")
        if self.winning_cells(Position(position.opp, position.me, position.side.other)):
            return _("the position is impossible: the side to move has already won")
        return None

    def symmetric_places(self, column: int, row: int) -> Sequence[Place]:
        return [(column, row), (self.columns - 1 - column, row)]

    def action(self, cell: int) -> int:
        return cell // connect.COLUMN

    def winning_cells(self, position: Position) -> list[int]:
        return list(cells_of(_connected(self.rules, u64(position.opp))))


GAMES: dict[str, Game] = {
    game.id: game
    for game in (
        Othello("othello", N_("Othello"), 8),
        Othello("othello6", N_("Othello 6×6"), 6),
        Othello("othello4", N_("Othello 4×4"), 4),
        Connect("connect4", N_("Connect Four"), 7, 6, run=4),
        Connect("connect3", N_("Connect Three"), 5, 5, run=3),
    )
}
ALL_GAMES = tuple(GAMES)
OTHELLO_GAMES = tuple(id for id, game in GAMES.items() if game.family == "othello")
CONNECT_GAMES = tuple(id for id, game in GAMES.items() if game.family == "connect")


def get_game(name: str) -> Game:
    if name not in GAMES:
        raise UserError(_("Unknown game {name!r}.").format(name=name))
    return GAMES[name]


@kernel
def _inspect(rules: Rules, me: Bitboard, opp: Bitboard) -> tuple[Bitboard, bool, int]:
    moves = legal(rules, me, opp)
    return moves, moves == EMPTY and not can_pass(rules, me, opp), final_score(rules, me, opp)


@kernel
def _after(rules: Rules, me: Bitboard, opp: Bitboard, cell: int) -> tuple[Bitboard, Bitboard]:
    return play(rules, me, opp, cell)


@kernel
def _connected(rules: connect.ConnectRules, discs: Bitboard) -> Bitboard:
    return connect.connected(rules, discs)
