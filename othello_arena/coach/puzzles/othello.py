"""Othello endgame puzzles. The level sets the number of empty cells."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from othello_arena.coach.puzzles import puzzle as themes
from othello_arena.coach.puzzles.composer import Composer, Find, Stage
from othello_arena.coach.puzzles.puzzle import Puzzle, Theme
from othello_arena.games.game import Move, Position
from othello_arena.games.notation import board_string
from othello_arena.games.rules import PASS
from othello_arena.players.alphabeta_player import SearchLimits


class Shape(NamedTuple):
    empties: range
    least_moves: int
    """The fewest legal moves to choose from."""
    depth: int
    """Of the search that picks the positions that are worth solving."""


SHAPES = {
    1: Shape(range(4, 6), 3, 2),
    2: Shape(range(7, 9), 3, 2),
    3: Shape(range(10, 12), 4, 2),
    4: Shape(range(13, 15), 5, 2),
    5: Shape(range(16, 19), 5, 3),
}
MIN_MARGIN = 0.5
"""Discs by which a shallow search must put the best move above a draw, and the rest below."""


class OthelloComposer(Composer):
    eval_noises: ClassVar = {"othello": 5, "othello6": 12}
    batch_size = 64

    def find(self, rng: np.random.Generator) -> Find | None:
        shape = SHAPES[self.level]
        leads = [lead for stage in self._stages(shape.empties, rng) for lead in self._leads(stage)]
        for _margin, stage, row, (key, *others) in sorted(leads, key=lambda lead: -lead[0]):
            position = stage.position(row)
            if not self._is_obvious(position, key) and self._is_only_win(position, key, others):
                return Find(stage, row, key)
        return None

    def theme(self, position: Position, solution: Sequence[Move]) -> Theme:
        game, key = self.game, solution[0]
        others = [move for move in game.legal_moves(position) if move != key]
        corners, after = set(game.handicap_cells), game.play(position, key)
        their_moves = game.legal_moves(Position(position.opp, position.me, after.side))
        facts = {
            themes.FORCED_PASS: solution[1:2] == (PASS,),
            themes.SACRIFICE: set(solution[1:2]) & corners - set(their_moves),
            themes.WEDGE: self._is_wedge(after, key),
            themes.CORNER_TRAP: key not in corners and corners.intersection(others),
            themes.X_SQUARE: self._is_x_square(position, key),
            themes.PARITY: self._wins_parity(position, solution, others),
            themes.MOBILITY: all(
                self._replies(position, key) < self._replies(position, move) for move in others
            ),
            themes.FEWEST_FLIPS: all(
                self._flips(position, key) < self._flips(position, move) for move in others
            ),
        }
        return next((theme for theme, fact in facts.items() if fact), themes.COUNTING)

    @staticmethod
    def position_text(puzzle: Puzzle) -> str:
        return board_string(puzzle.id.game, puzzle.position)

    def _leads(self, stage: Stage) -> Iterator[tuple[float, Stage, int, list[Move]]]:
        """Yield each position where one move seems to win, its margin, and its moves by rank."""
        shape = SHAPES[self.level]
        scores = self._player(SearchLimits(shape.depth)).score_moves(stage.boards, self._cancel)
        ranked = np.argsort(-scores, kind="stable")  # NaN, for no move, sorts last
        best, second = np.take_along_axis(scores, ranked[:, :2], axis=1).T
        counts, margins = np.isfinite(scores).sum(axis=1), np.minimum(best, -second)
        for row in np.flatnonzero((counts >= shape.least_moves) & (margins >= MIN_MARGIN)):
            yield float(margins[row]), stage, int(row), ranked[row, : counts[row]].tolist()

    def _is_obvious(self, position: Position, key: Move) -> bool:
        """Whether a beginner would play it: they take a corner, and flip as many as they can."""

        def appeal(move: Move) -> tuple[bool, int]:
            return move in self.game.handicap_cells, self._flips(position, move)

        return appeal(key) == max(map(appeal, self.game.legal_moves(position)))

    def _flips(self, position: Position, move: Move) -> int:
        return (position.opp ^ self.game.play(position, move).me).bit_count()

    def _replies(self, position: Position, move: Move) -> int:
        return len(self.game.legal_moves(self.game.play(position, move)))

    def _around(self, cell: int) -> Iterator[int]:
        column, row = self.game.locate(cell)
        for other in self.game.cells:
            x, y = self.game.locate(other)
            if max(abs(x - column), abs(y - row)) == 1:
                yield other

    def _is_wedge(self, after: Position, key: Move) -> bool:
        """Whether the disc lies on an edge, between two that are still the opponent's."""
        game, last = self.game, self.game.rows - 1
        for along, across in ((0, 1), (1, 0)):
            place = game.locate(key)
            if place[across] in (0, last) and 0 < place[along] < last:
                on_edge = (c for c in self._around(key) if game.locate(c)[across] == place[across])
                return all(after.me >> cell & 1 for cell in on_edge)
        return False

    def _is_x_square(self, position: Position, key: Move) -> bool:
        corners = set(self.game.handicap_cells).intersection(self._around(key))
        inside = all(0 < along < self.game.rows - 1 for along in self.game.locate(key))
        return inside and any(position.owner(corner) is None for corner in corners)

    def _wins_parity(self, position: Position, line: Sequence[Move], others: list[Move]) -> bool:
        """Whether the key opens an odd region and gets its last move, and an even one is open."""
        region = self._region(position, line[0])
        plies = [ply for ply, move in enumerate(line) if move in region]
        closes = len(plies) == len(region) and plies[-1] % 2 == 0
        even_choice = any(len(self._region(position, move)) % 2 == 0 for move in others)
        return len(region) % 2 == 1 and closes and even_choice

    def _region(self, position: Position, cell: int) -> list[int]:
        """List the empty cells that are joined to this one, also diagonally."""
        region = [cell]
        for reached in region:
            empty = (one for one in self._around(reached) if position.owner(one) is None)
            region += [one for one in empty if one not in region]
        return region
