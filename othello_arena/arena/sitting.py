"""One game in progress, with undo and redo."""

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Move, Outcome, Position, Side
from othello_arena.games.notation import read_move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.storage.game_record import GameRecord


class Sitting:
    """Passes are moves like any other, so that whoever shows the game can show them."""

    def __init__(self, game: Game, seats: tuple[str, str]) -> None:
        self.game = game
        self.seats = seats
        """A player's spec for each side."""
        self.assisted = False
        """Whether a hint or an undo was used."""
        self._line: list[Move] = []
        self._positions = [game.start]
        self._resigned: Side | None = None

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
        self._positions.append(position)

    def resign(self, side: Side) -> None:
        if self.outcome is None:
            self._resigned = side

    @property
    def can_undo(self) -> bool:
        return self._resigned is not None or any(map(self._is_choice, self._positions[:-1]))

    @property
    def can_redo(self) -> bool:
        return self._resigned is None and len(self._line) >= len(self._positions)

    def undo(self) -> None:
        """Takes back a resignation, or goes back to the last turn that a person chose."""
        if not self.can_undo:
            return
        self.assisted = True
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

    def record(self) -> GameRecord:
        outcome = self.outcome
        return GameRecord(
            game=self.game.id,
            seats=self.seats,
            moves=tuple(map(self.game.move_name, self.moves)),
            assisted=self.assisted,
            resigned=bool(outcome and outcome.resigned),
            winner=None if outcome is None or outcome.winner is None else int(outcome.winner),
        )

    @classmethod
    def from_record(cls, record: GameRecord) -> "Sitting":
        """Raises UserError if the record is not a legal game."""
        if record.game not in GAMES:
            raise UserError(_("Unknown game {name!r}.").format(name=record.game))
        sitting = cls(GAMES[record.game], record.seats)
        for name in record.moves:
            sitting.play(read_move(sitting.game, sitting.position, name))
        if record.resigned and record.winner is not None:
            sitting.resign(Side(record.winner).other)
        sitting.assisted = record.assisted
        return sitting
