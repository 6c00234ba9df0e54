"""One game in progress, with undo and redo."""

from collections.abc import Iterable

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Outcome, Position, Side, get_game
from othello_arena.games.notation import read_move
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.play.series import Series
from othello_arena.play.subject import Subject, add_line, line_text, start_of, start_text
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Record
from othello_arena.storage.ids import new_id
from othello_arena.storage.saved_game import Aid, SavedGame, Termination

GRACE_SECONDS = 10.0
"""An undo leaves at least this much on each clock."""


class GameSession:
    """The players, clocks and current node of a game, and whether it is rated.

    Passes are moves like any other, so that whoever shows the game can show them. Moves that
    were taken back stay in the tree as variations.
    """

    def __init__(
        self,
        game: Game,
        seats: tuple[str, str],
        start: Position | None = None,
        opening: Iterable[Move] = (),
        *,
        practice: bool = False,
    ) -> None:
        """The moves of `opening` are made at once, and cannot be undone.

        A `practice` game starts from a position that the user has studied, and is never rated.
        """
        self.id = new_id()
        self.game = game
        self.seats = seats
        """A player's spec for each side."""
        self.names = ("", "")
        """By side, those that two people who play each other have given."""
        self.series = Series()
        """Their score before this game."""
        self.clocks: list[float] | None = None
        """The seconds that each side has left. Only a person's clock runs."""
        self.increment = 0.0
        self.root = GameNode(game, start or game.start)
        self.node = self.root.play_line(opening)
        self.opening = self.node.ply
        self.practice = practice
        self.assisted = False
        """Whether a hint, an undo, a review, the coach or any scores were used."""
        self.aid: Aid | None = None
        """The first of them. A game from an older file may not say."""
        self.has_result = False
        """Whether a result has been stored. It stands, whatever is played after an undo."""
        self._undone: list[GameNode] = []  # the next to redo is last
        self._resigned: Side | None = None

    @property
    def start(self) -> Position:
        return self.root.position

    @property
    def set_up(self) -> bool:
        return self.start != self.game.start

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def moves(self) -> list[Move]:
        return self.node.moves

    @property
    def outcome(self) -> Outcome | None:
        if self._resigned is not None:
            return Outcome(self._resigned.other, 0, resigned=True, timed_out=self.timed_out)
        return self.game.outcome(self.position)

    def is_human(self, side: Side) -> bool:
        return self.seats[side] == HUMAN

    @property
    def begun(self) -> bool:
        """Whether a person has made a move, even one that was taken back."""
        return any(
            self._is_choice(node.position)
            for leaf in self.root.leaves()
            for node in leaf.path[self.opening : -1]
        )

    @property
    def rated(self) -> bool:
        """Whether the result counts towards the user's rating."""
        return self.seats.count(HUMAN) == 1 and self.record().rated

    def note_help(self, aid: Aid) -> None:
        """Once the game is over, nothing is help."""
        if self.outcome is None and not self.assisted:
            self.assisted, self.aid = True, aid

    def play(self, move: Move) -> None:
        if self._resigned is not None:
            raise UserError(_("The game is over."))
        mover = self.position.side
        self.node = self.node.play(move)
        self.node.promote()
        if self._undone and self._undone[-1] is self.node:
            self._undone.pop()  # it has earned its increment before
            return
        self._undone.clear()
        if self.clocks and move != PASS and self.is_human(mover):
            self.clocks[mover] += self.increment

    def spend(self, seconds: float) -> None:
        """Run the clock of the side to move, which loses when its time is up."""
        side = self.position.side
        if self.clocks and self.outcome is None:
            self.clocks[side] = max(0.0, self.clocks[side] - seconds)
            if not self.clocks[side]:
                self.resign(side)

    @property
    def timed_out(self) -> bool:
        return bool(self.clocks and self._resigned is not None and not self.clocks[self._resigned])

    @property
    def termination(self) -> Termination | None:
        if self._resigned is not None:
            return "time" if self.timed_out else "resigned"
        return "finished" if self.outcome else None

    def resign(self, side: Side) -> None:
        if self.outcome is None:
            self._resigned = side

    @property
    def can_undo(self) -> bool:
        return self._resigned is not None or self._last_choice() is not None

    @property
    def can_redo(self) -> bool:
        return self._resigned is None and bool(self._undone)

    def undo(self) -> None:
        """Take back a resignation, or go back to the last turn that a person chose."""
        if self._resigned is not None:
            self._resigned = None
        elif earlier := self._last_choice():
            self._undone += reversed(self.node.path[earlier.ply + 1 :])
            self.node = earlier
        else:
            return
        self.note_help("undo")
        if self.clocks:
            self.clocks = [max(left, GRACE_SECONDS) for left in self.clocks]

    def redo(self) -> None:
        while self.can_redo:
            self.node = self._undone.pop()
            if self._is_choice(self.position):
                break

    def _last_choice(self) -> GameNode | None:
        node = self.node.parent
        while node and node.ply >= self.opening:
            if self._is_choice(node.position):
                return node
            node = node.parent
        return None

    def _is_choice(self, position: Position) -> bool:
        """Whether undo and redo stop here. When only AIs play, they stop at every real move."""
        watching = HUMAN not in self.seats
        can_move = self.game.legal_moves(position) not in ([], [PASS])
        return can_move and (watching or self.is_human(position.side))

    def record(self) -> SavedGame:
        outcome = self.outcome
        return SavedGame(
            id=self.id,
            game=self.game.id,
            seats=self.seats,
            names=self.names,
            series=(self.series.first, self.series.second, self.series.draws),
            moves=tuple(map(self.game.move_name, self.moves)),
            variations=tuple(line_text(one) for one in self.root.leaves() if one is not self.node),
            start=start_text(self.game, self.start),
            opening=self.opening,
            clocks=(self.clocks[0], self.clocks[1]) if self.clocks else None,
            increment=self.increment,
            practice=self.practice,
            assisted=self.assisted,
            aid=self.aid,
            has_result=self.has_result,
            termination=self.termination,
            winner=None if outcome is None or outcome.winner is None else int(outcome.winner),
        )

    def as_record(self, names: tuple[str, str]) -> Record:
        """Return the moves so far as a flat record, for a review or a file."""
        return Record(self.game, self.start, tuple(self.moves), self.outcome, names)

    def as_subject(self, names: tuple[str, str]) -> Subject:
        people = [side for side in Side if self.is_human(side)]
        user_side = people[0] if len(people) == 1 else None
        return Subject(self.as_record(names), self.id, self.opening, user_side)

    @classmethod
    def from_record(cls, record: SavedGame) -> GameSession:
        """Raises UserError if the record is not a legal game."""
        game = get_game(record.game)
        session = cls(game, record.seats, start_of(game, record.start), practice=record.practice)
        for name in record.moves:
            session.play(read_move(session.game, session.position, name))
        for line in record.variations:
            add_line(session.root, line)
        session._undone = session.node.end.path[: session.node.ply : -1]
        if record.termination in ("resigned", "time") and record.winner is not None:
            session.resign(Side(record.winner).other)
        session.id, session.names, session.series = record.id, record.names, Series(*record.series)
        session.assisted, session.aid = record.assisted, record.aid
        session.has_result, session.increment = record.has_result, record.increment
        session.opening = min(record.opening, len(record.moves))
        session.clocks = list(record.clocks) if record.clocks else None
        return session
