"""Connect Four puzzles. The level sets the length of the win, and whether it begins quietly."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from othello_arena.coach.puzzles import puzzle as themes
from othello_arena.coach.puzzles.composer import Composer, Find
from othello_arena.coach.puzzles.puzzle import Puzzle, Theme
from othello_arena.coach.puzzles.tactics import off_centre, tactics
from othello_arena.games.game import Move, Position
from othello_arena.jit.bitboard import cells_of


class Shape(NamedTuple):
    length: range
    """The winner's moves against the longest defence, the one that completes the line included."""
    quiet: bool
    """Whether the first move needs no block. Another move then makes a threat, and fails."""
    least_empties: int = 12
    """A long win is easy to read on a board that is nearly full."""


SHAPES = {
    1: Shape(range(2, 3), quiet=False),
    2: Shape(range(3, 5), quiet=False),
    3: Shape(range(3, 5), quiet=True),
    4: Shape(range(5, 7), quiet=True, least_empties=16),
    5: Shape(range(7, 14), quiet=True, least_empties=20),
}
MAX_EMPTIES = 26
"""With more empty cells, proving that no other move wins can take seconds."""
MIN_SAFE_MOVES = 3
"""The fewest moves that do not lose at once. So a forced block is never the answer."""


class ConnectComposer(Composer):
    eval_noises: ClassVar = {"connect4": 30}
    batch_size = 48

    def find(self, rng: np.random.Generator) -> Find | None:
        stages = list(self._stages(range(SHAPES[self.level].least_empties, MAX_EMPTIES + 1), rng))
        # Shuffled, or nearly every puzzle would come from the earliest stage.
        for index in np.argsort(rng.bit_generator.random_raw(len(stages))):
            stage = stages[index]
            for row in range(len(stage.boards)):
                if (key := self._key(stage.position(row))) is not None:
                    return Find(stage, row, key)
        return None

    def theme(self, position: Position, solution: Sequence[Move]) -> Theme:
        defending = self._positions(position, solution)[1:-1:2]
        threats = [tactics(self.game, one).blocks.bit_count() for one in defending]
        facts = {
            themes.ZUGZWANG: not threats[-1],
            themes.QUIET_MOVE: not threats[0],
            themes.FORCING: len(threats) > 2 and all(threats),
            themes.DOUBLE_THREAT: threats[-1] > 1,
        }
        return next((theme for theme, fact in facts.items() if fact), themes.STACKED_THREATS)

    @staticmethod
    def position_text(puzzle: Puzzle) -> str:
        return "".join(map(puzzle.id.game.move_name, puzzle.lead_up))

    def _key(self, position: Position) -> Move | None:
        """Return the only winning move, if the position is a puzzle of this level."""
        game, shape, bound = self.game, SHAPES[self.level], self.prover.bound
        _blocks, safe, forcing = tactics(game, position)
        if not forcing or safe.bit_count() < MIN_SAFE_MOVES:
            return None
        at_once = (game.empty_count(position) + 1) // 2  # each move more scores one less
        slowest, fastest = max(at_once + 1 - shape.length[-1], 1), at_once + 1 - shape.length[0]
        keys = cells_of(safe & ~forcing if shape.quiet else forcing)
        key = next((move for move in keys if bound(position, move, slowest) >= slowest), None)
        if key is None or bound(position, key, fastest + 1) > fastest:
            return None
        others = [move for move in game.legal_moves(position) if move != key]
        central = min(off_centre(game, move) for move in others if safe >> move & 1)
        obvious = not shape.quiet and off_centre(game, key) < central
        return key if not obvious and self._is_only_win(position, key, others) else None
