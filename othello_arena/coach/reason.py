"""One reason why a move is worse than the best one, as a value that can be stored."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from othello_arena.coach.wordings import connect, othello
from othello_arena.games.game import Game, Move, Side
from othello_arena.games.rules import PASS
from othello_arena.i18n import _

WORDINGS = othello.WORDINGS | connect.WORDINGS


class Reason(NamedTuple):
    """A fact of one line that does not hold in the other. It holds no text, and so no language."""

    wording: str
    """A key of WORDINGS."""
    side: Side
    """Whose move it is about."""
    move: Move
    """The worse move. In a hint, it is a natural alternative."""
    best: Move
    line: tuple[Move, ...]
    """From the position before the move, passes included. It starts with `move` or `best`."""
    other_line: tuple[Move, ...]
    """The line that starts with the other of the two, and is no longer."""
    ply: int
    """After this many moves of `line`, the fact is on the board."""
    cells: tuple[int, ...]
    """The cells to mark. If the sentence names one, it is the first."""
    counts: tuple[int, ...]
    """The numbers in the sentence."""
    is_hint: bool

    @classmethod
    def load(cls, stored: Sequence[Any]) -> Reason:
        """Rebuild a reason from its JSON, in which every tuple has become a list."""
        reason = cls._make(tuple(field) if isinstance(field, list) else field for field in stored)
        return reason._replace(side=Side(reason.side))

    @property
    def kind(self) -> str:
        return WORDINGS[self.wording].kind

    def text(self, game: Game) -> str:
        """Make the sentence, in the current language."""
        wording = WORDINGS[self.wording]
        shown = [game.move_name(move) for move in self.line[: self.ply] if move != PASS]
        cell = self.cells[0] if self.cells else self.best
        return _(wording.hint if self.is_hint else wording.mistake).format(
            *self.counts,
            us=_(game.side_names[self.side]),
            them=_(game.side_names[self.side.other]),
            move=game.move_name(self.move),
            best=game.move_name(self.best),
            cell=game.move_name(cell),
            row=None if cell == PASS else game.rows - game.locate(cell)[1],
            line=" ".join(shown),
            last=shown[-1] if shown else None,
        )
