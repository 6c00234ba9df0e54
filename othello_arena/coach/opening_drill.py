"""Drilling an opening: its named line from memory, and then good moves until the book ends."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from othello_arena.coach.book_values import book_values
from othello_arena.coach.opening_names import Opening
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _

MARGIN = 2.0
"""Beyond the named line, a move is sound if it is within so many discs of the book's best."""
DETOUR = 2
"""Another move order may leave the line, if it can be back so many plies later."""

type Values = Callable[[Position], dict[Move, float]]


class Verdict(NamedTuple):
    accepted: bool
    better: tuple[Move, ...]
    """The line's moves if it leaves the line, or else the book's best unless it is one of them."""
    loss: float | None
    """Discs behind the book's best move. None within the named line."""
    text: str


class OpeningDrill:
    """The user calls `play` while it is `users_turn`, and otherwise `reply` moves."""

    def __init__(
        self,
        game: Game,
        opening: Opening,
        side: Side,
        rng: np.random.Generator,
        values: Values | None = None,
    ) -> None:
        """`values` stands in for the engine's book."""
        self.game, self.opening, self.side = game, opening, side
        self.node = GameNode(game, game.start)
        self.missed: set[GameNode] = set()
        """The positions in which the user tried a move that was refused."""
        self._rng, self._values = rng, values or partial(book_values, game)
        line = GameNode(game, game.start).play_line(opening.moves).path
        self._line = {node.position for node in line}
        self._images = {one.image(position) for position in self._line for one in symmetries(game)}

    @property
    def in_line(self) -> bool:
        """Whether the opening's own position is still to be reached."""
        return self.node.ply < len(self.opening.moves)

    @property
    def finished(self) -> bool:
        return not self.in_line and not self._losses()

    @property
    def users_turn(self) -> bool:
        position = self.node.position
        has_choice = self.game.legal_moves(position) != [PASS]
        return position.side == self.side and has_choice and not self.finished

    def best_moves(self) -> tuple[Move, ...]:
        """List the moves that the line or the book would play: none once it is finished."""
        if not self.in_line:
            return tuple(move for move, loss in self._losses().items() if not loss)
        after = self._children(self.node.position)
        for plies in range(DETOUR + 1):
            if moves := [move for move in after if self._rejoins(after[move], plies)]:
                # Of the images of the line, the one that is listed comes first.
                return tuple(sorted(moves, key=lambda move: after[move] not in self._line))
        raise AssertionError("every accepted move can rejoin the line")

    def play(self, move: Move) -> Verdict:
        """Judge the user's move, and make it if it is accepted. Raises IllegalMoveError."""
        assert self.users_turn
        after = self.game.play(self.node.position, move)
        verdict = self._judge_in_line(move, after) if self.in_line else self._judge_by_book(move)
        if verdict.accepted:
            self.node = self.node.play(move)
        else:
            self.missed.add(self.node)
        return verdict

    def reply(self) -> Move:
        """Make the other side's move, or a forced pass: the line's, or any sound one."""
        assert not self.users_turn
        if self.in_line:
            move = self.best_moves()[0]
        else:
            move = int(
                self._rng.choice([m for m, loss in self._losses().items() if loss <= MARGIN])
            )
        self.node = self.node.play(move)
        return move

    def _judge_in_line(self, move: Move, after: Position) -> Verdict:
        # A transposition is no excuse for a move that the other side could punish.
        transposes = self._losses().get(move, 0) <= MARGIN and self._rejoins(after, DETOUR)
        best = self.best_moves()
        names = {"move": self.game.move_name(best[0]), "opening": self.opening.name}
        if move in best or transposes:
            return Verdict(True, (), None, _("That follows the line."))
        return Verdict(False, best, None, _("The {opening} goes on with {move}.").format(**names))

    def _judge_by_book(self, move: Move) -> Verdict:
        loss, best = self._losses()[move], self.best_moves()
        if not loss:
            return Verdict(True, (), 0.0, _("That is the book's best move."))
        if loss <= MARGIN:
            text = _("That is sound. The book prefers {move}, by {loss:.1f} discs.")
        else:
            text = _("{move} is better, by {loss:.1f} discs.")
        text = text.format(move=self.game.move_name(best[0]), loss=loss)
        return Verdict(loss <= MARGIN, best, loss, text)

    def _losses(self) -> dict[Move, float]:
        """Return each move's loss to a tenth of a disc, or nothing unless the book has them all."""
        values = self._values(self.node.position)
        if len(values) < len(self.game.legal_moves(self.node.position)):
            return {}
        return {move: round(max(values.values()) - value, 1) for move, value in values.items()}

    def _children(self, position: Position) -> dict[Move, Position]:
        return {move: self.game.play(position, move) for move in self.game.legal_moves(position)}

    def _rejoins(self, position: Position, plies: int) -> bool:
        if position in self._images:
            return True
        children = self._children(position).values() if plies else ()
        return any(self._rejoins(child, plies - 1) for child in children)
