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

MAX_VISITS = 200_000
"""Positions that one search may visit."""
MAX_REMEMBERED = 50_000
"""Enough for several positions from each game of a match's largest batch."""


class MoveSequence(NamedTuple):
    end: Position
    moves: bytes
    """The moves from the standard start, passes included."""


class MoveSequenceFinder:
    """Searches on from recent positions, since the next is usually a move or two past one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._by_cells: OrderedDict[int, set[MoveSequence]] = OrderedDict()

    def follow(self, moves: Iterable[Move]) -> None:
        """Remember the position after these moves from the standard start."""
        sequence = MoveSequence(self._game.start, b"")
        for move in moves:
            sequence = self.extended(sequence, move)
        self.remember(sequence)

    def extended(self, sequence: MoveSequence, move: Move) -> MoveSequence:
        return MoveSequence(self._game.play(sequence.end, move), sequence.moves + bytes([move]))

    def remember(self, sequence: MoveSequence) -> None:
        cells = sequence.end.me | sequence.end.opp
        self._by_cells.setdefault(cells, set()).add(sequence)
        self._by_cells.move_to_end(cells)
        if len(self._by_cells) > MAX_REMEMBERED:
            self._by_cells.popitem(last=False)

    def find(self, me: int, opp: int, cancel: Cancel) -> MoveSequence:
        """Return moves that lead to these discs. They also decide which colour is to move."""
        taken = me | opp
        one_move_back = (taken ^ 1 << cell for cell in cells_of(taken))
        any_before = (cells for cells in self._by_cells if not cells & ~taken)
        sequence = self._search(self._known(one_move_back), me, opp, cancel) or self._search(
            [*self._known(any_before), MoveSequence(self._game.start, b"")], me, opp, cancel
        )
        if not sequence:
            raise EngineError(_("it takes only moves, and none were found that lead to this board"))
        self.remember(sequence)
        return sequence

    def _known(self, cell_sets: Iterable[int]) -> list[MoveSequence]:
        return [sequence for cells in cell_sets for sequence in self._by_cells.get(cells, ())]

    def _search(
        self, sources: list[MoveSequence], me: int, opp: int, cancel: Cancel
    ) -> MoveSequence | None:
        """Best-first search, longest sequence first, over the cells that the goal has filled."""
        frontier = sorted((-len(sequence.moves), sequence) for sequence in sources)
        seen: set[Position] = set()
        while frontier and len(seen) < MAX_VISITS:
            cancel.check()
            _length, sequence = heapq.heappop(frontier)
            if sequence.end[:2] == (me, opp):
                return sequence
            for move in self._game.legal_moves(sequence.end):
                if move == PASS or (me | opp) >> move & 1:
                    longer = self.extended(sequence, move)
                    if longer.end not in seen:
                        seen.add(longer.end)
                        heapq.heappush(frontier, (-len(longer.moves), longer))
        return None
