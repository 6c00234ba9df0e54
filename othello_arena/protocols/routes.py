"""Finds moves that lead to a position, for engines that cannot be handed a board."""

import heapq
from collections.abc import Iterable
from itertools import count

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.process import EngineError

MOST_TRIES = 200_000
MOST_KEPT = 500_000


class Routes:
    """A tree of the positions met so far. The next one asked for is seldom far from it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._routes: dict[Position, bytes] = {game.start: b""}

    def follow(self, moves: Iterable[Move]) -> None:
        """Remembers where a game from the usual start has got to."""
        position, route = self._game.start, bytes(moves)
        for move in route:
            position = self._game.play(position, move)
        self.remember(position, route)

    def remember(self, position: Position, route: bytes) -> None:
        self._routes[position] = route
        if len(self._routes) > MOST_KEPT:
            oldest = next(known for known in self._routes if known != self._game.start)
            del self._routes[oldest]

    def to(self, me: int, opp: int, cancel: Cancel) -> tuple[Position, bytes]:
        """These discs with the colours that play gives them, and the moves from the start.

        It searches on from the fullest known positions, playing only cells that the goal has.
        """
        taken, order = me | opp, count()
        frontier = [
            (-(known.me | known.opp).bit_count(), next(order), known, route)
            for known, route in self._routes.items()
            if not (known.me | known.opp) & ~taken
        ]
        heapq.heapify(frontier)
        seen: set[Position] = set()
        while frontier and len(seen) < MOST_TRIES:
            cancel.check()
            rank, _order, position, route = heapq.heappop(frontier)
            if position[:2] == (me, opp):
                self.remember(position, route)
                return position, route
            for move in self._game.legal_moves(position):
                if move == PASS or taken >> move & 1:
                    after = self._game.play(position, move)
                    if after not in seen:
                        seen.add(after)
                        step = (rank - (move != PASS), next(order), after, route + bytes([move]))
                        heapq.heappush(frontier, step)
        raise EngineError(_("it takes only moves, and none were found that lead to this position"))
