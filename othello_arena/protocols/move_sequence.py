"""Finds moves that lead to a position, for engines that cannot be handed a board."""

import heapq
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.bitboard import cells_of
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.process import EngineError

MAX_TRIES = 200_000
MAX_KEPT = 50_000
"""Several for each game of the largest batch."""


class MoveSequence(NamedTuple):
    end: Position
    moves: bytes
    """From the usual start, passes included."""


class MoveSequenceFinder:
    """Keeps the positions met lately. The next one asked for is seldom far from one of them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._by_cells: OrderedDict[int, set[MoveSequence]] = OrderedDict()

    def follow(self, moves: Iterable[Move]) -> None:
        """Remembers where a game from the usual start has got to."""
        route = MoveSequence(self._game.start, b"")
        for move in moves:
            route = self.extended(route, move)
        self.remember(route)

    def extended(self, route: MoveSequence, move: Move) -> MoveSequence:
        return MoveSequence(self._game.play(route.end, move), route.moves + bytes([move]))

    def remember(self, route: MoveSequence) -> None:
        cells = route.end.me | route.end.opp
        self._by_cells.setdefault(cells, set()).add(route)
        self._by_cells.move_to_end(cells)
        if len(self._by_cells) > MAX_KEPT:
            self._by_cells.popitem(last=False)

    def to(self, me: int, opp: int, cancel: Cancel) -> MoveSequence:
        """A way to these discs, which also tells their colours."""
        taken = me | opp
        one_move_back = (taken ^ 1 << cell for cell in cells_of(taken))
        any_before = (cells for cells in self._by_cells if not cells & ~taken)
        route = self._search(self._known(one_move_back), me, opp, cancel) or self._search(
            [*self._known(any_before), MoveSequence(self._game.start, b"")], me, opp, cancel
        )
        if not route:
            raise EngineError(_("it takes only moves, and none were found that lead to this board"))
        self.remember(route)
        return route

    def _known(self, cell_sets: Iterable[int]) -> list[MoveSequence]:
        return [route for cells in cell_sets for route in self._by_cells.get(cells, ())]

    def _search(
        self, sources: list[MoveSequence], me: int, opp: int, cancel: Cancel
    ) -> MoveSequence | None:
        """Goes on from the longest route so far, playing only cells that the goal has."""
        frontier = sorted((-len(route.moves), route) for route in sources)
        seen: set[Position] = set()
        while frontier and len(seen) < MAX_TRIES:
            cancel.check()
            _length, route = heapq.heappop(frontier)
            if route.end[:2] == (me, opp):
                return route
            for move in self._game.legal_moves(route.end):
                if move == PASS or (me | opp) >> move & 1:
                    longer = self.extended(route, move)
                    if longer.end not in seen:
                        seen.add(longer.end)
                        heapq.heappush(frontier, (-len(longer.moves), longer))
        return None
