"""One game in progress, with undo and redo."""

from collections.abc import Iterable

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Outcome, Position, Side, get_game
from othello_arena.games.notation import board_string, read_move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Record, read_setup
from othello_arena.storage.saved_game import SavedGame

GRACE_SECONDS = 10.0
"""The least that an undo leaves on a clock."""


def start_text(game: Game, start: Position) -> str:
    """A start as it is stored."""
    return "" if start == game.start else board_string(game, start)


def start_of(game: Game, text: str) -> Position:
    return read_setup(game, text) if text else game.start


class GameSession:
    """Passes are moves like any other, so that whoever shows the game can show them."""

    def __init__(
        self,
        game: Game,
        seats: tuple[str, str],
        start: Position | None = None,
        opening: Iterable[Move] = (),
    ) -> None:
        """The moves of `opening` are made at once, and cannot be undone."""
        self.game = game
        self.seats = seats
        """A player's spec for each side."""
        self.assisted = False
        """Whether a hint, an undo or the engine's scores were used."""
        self.clocks: list[float] | None = None
        """The seconds that each side has left. Only a person's run."""
        self.increment = 0.0
        self._line: list[Move] = []
        self._positions = [start or game.start]
        self._resigned: Side | None = None
        for move in opening:
            self.play(move)
        self.opening = len(self._line)

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def positions(self) -> list[Position]:
        """The start, and the position after each of `moves`."""
        return list(self._positions)

    @property
    def moves(self) -> list[Move]:
        return self._line[: len(self._positions) - 1]

    @property
    def outcome(self) -> Outcome | None:
        if self._resigned is not None:
            return Outcome(self._resigned.other, 0, resigned=True)
        return self.game.outcome(self.position)

    def is_human(self, side: Side) -> bool:
        return self.seats[side] == HUMAN

    def play(self, move: Move) -> None:
        if self._resigned is not None:
            raise UserError(_("The game is over."))
        position = self.game.play(self.position, move)
        ply = len(self._positions) - 1
        if self._line[ply : ply + 1] != [move]:
            self._line[ply:] = [move]
            if self.clocks and move != PASS and self.is_human(self.position.side):
                self.clocks[self.position.side] += self.increment
        self._positions.append(position)

    def spend(self, seconds: float) -> None:
        """Runs the clock of the side to move, which loses when its time is up."""
        side = self.position.side
        if self.clocks and self.outcome is None:
            self.clocks[side] = max(0.0, self.clocks[side] - seconds)
            if not self.clocks[side]:
                self.resign(side)

    @property
    def timed_out(self) -> bool:
        return bool(self.clocks and self._resigned is not None and not self.clocks[self._resigned])

    def resign(self, side: Side) -> None:
        if self.outcome is None:
            self._resigned = side

    @property
    def can_undo(self) -> bool:
        earlier = self._positions[self.opening : -1]
        return self._resigned is not None or any(map(self._is_choice, earlier))

    @property
    def can_redo(self) -> bool:
        return self._resigned is None and len(self._line) >= len(self._positions)

    def undo(self) -> None:
        """Takes back a resignation, or goes back to the last turn that a person chose."""
        if not self.can_undo:
            return
        self.assisted = True
        if self.clocks:
            self.clocks = [max(left, GRACE_SECONDS) for left in self.clocks]
        if self._resigned is not None:
            self._resigned = None
            return
        self._positions.pop()
        while not self._is_choice(self.position):
            self._positions.pop()

    def redo(self) -> None:
        while self.can_redo:
            self.play(self._line[len(self._positions) - 1])
            if self._is_choice(self.position):
                break

    def _is_choice(self, position: Position) -> bool:
        """Whether undo and redo stop here. When only AIs play, they stop at every real move."""
        watching = HUMAN not in self.seats
        can_move = self.game.legal_moves(position) not in ([], [PASS])
        return can_move and (watching or self.is_human(position.side))

    def record(self) -> SavedGame:
        outcome = self.outcome
        return SavedGame(
            game=self.game.id,
            seats=self.seats,
            moves=tuple(map(self.game.move_name, self.moves)),
            start=start_text(self.game, self.start),
            opening=self.opening,
            clocks=(self.clocks[0], self.clocks[1]) if self.clocks else None,
            increment=self.increment,
            assisted=self.assisted,
            resigned=bool(outcome and outcome.resigned),
            winner=None if outcome is None or outcome.winner is None else int(outcome.winner),
        )

    def as_record(self, names: tuple[str, str]) -> Record:
        """For a review, or for another program."""
        return Record(self.game, self.start, tuple(self.moves), self.outcome, names)

    @classmethod
    def from_record(cls, record: SavedGame) -> GameSession:
        """Raises UserError if the record is not a legal game."""
        game = get_game(record.game)
        session = cls(game, record.seats, start_of(game, record.start))
        for name in record.moves:
            session.play(read_move(session.game, session.position, name))
        if record.resigned and record.winner is not None:
            session.resign(Side(record.winner).other)
        session.assisted, session.increment = record.assisted, record.increment
        session.opening = min(record.opening, len(record.moves))
        session.clocks = list(record.clocks) if record.clocks else None
        return session
