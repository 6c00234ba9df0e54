"""Builds Connect Four's opening book, a ply at a time from both seats.

    python -m scripts.build_connect_book [FILE]

FILE, by default the bundled book, is also the checkpoint: its entries are kept, so delete it to
start over. Effort is counted in nodes, so every unbroken run writes the same file.
"""

import sys
import time
from itertools import chain, islice
from pathlib import Path

from othello_arena.games.game import GAMES, Game, Position
from othello_arena.jit.cancel import Cancel
from othello_arena.search.book.book import BookEntry
from othello_arena.search.book.connect import book_path, read_book
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds
from othello_arena.search.connect.tie_break import equal_moves, hardest_first

NODE_BUDGET = 250_000
"""A position is left out if a weak solve with empty tables takes at most this many nodes."""
GUIDED_PLIES = 14
"""Before this, drawn and lost positions are kept even if easy: a slip can lead on to a hard one."""
VARIED_PLIES = 8
"""Before this, a position gets a second move if one is as good."""
COMPLETE_PLIES = 4
"""Every position with at most this many discs is kept, since a review has no time to solve one."""
CHECKPOINT_SECONDS = 30
NEVER = Cancel()


class BookBuilder:
    def __init__(self, game: Game, path: Path, budget: int = NODE_BUDGET, entries: int = 1 << 26):
        self._game, self._path, self._budget = game, path, budget
        self._book = read_book(game, path)
        self._solver = ConnectSolver(game, book=False, entries=entries)
        self._cold_solver = ConnectSolver(game, book=False, entries=min(entries, 1 << 20))
        self._saved_at = time.monotonic()

    def build(self) -> None:
        game = self._game
        levels = [[game.start], self._replies([game.start])]
        for ply, positions in enumerate(levels):
            if not any(levels[ply:]):
                break
            levels.append(self._replies(self._cover(positions, ply)))
            self._save()
            print(
                f"ply {ply}: {len(positions)} positions, {len(self._book)} entries so far, "
                f"{time.process_time():.0f} s",
                flush=True,
            )

    def complete(self, plies: int) -> None:
        """Add every position of up to so many plies, the deepest first to fill the table."""
        levels = [[self._game.start]]
        for _ply in range(plies):
            levels.append(self._replies(levels[-1]))
        for position in chain.from_iterable(reversed(levels)):
            if not self._book.probe(position):
                solution = self._solver.solve(position, NEVER)
                self._book.add(position, BookEntry(solution.score, (solution.move,)))
                self._save()

    def _cover(self, positions: list[Position], ply: int) -> list[Position]:
        """Give each position an entry if it needs one. Return where the entries' moves lead."""
        reached: dict[str, Position] = {}
        for position in positions:
            if not self._book.probe(position) and self._needs_entry(position, ply):
                self._book.add(position, self._entry(position, ply, reached))
            if entry := self._book.probe(position):
                for move in entry.moves:
                    after = self._game.play(position, move)
                    reached.setdefault(self._book.key(after), after)
            if time.monotonic() > self._saved_at + CHECKPOINT_SECONDS:
                self._save()
        return list(reached.values())

    def _needs_entry(self, position: Position, ply: int) -> bool:
        # Ties in the move order fall the other way in the mirror, so each side is tried.
        for view in (position, self._mirrored(position)):
            self._cold_solver.clear_tables()
            bounds = ScoreBounds(self._cold_solver, view)
            if not bounds.solve_weak(NEVER, self._budget):
                return True
        return bounds.lower < 1 and ply < GUIDED_PLIES

    def _mirrored(self, position: Position) -> Position:
        columns = self._game.columns
        me, opp = (int.from_bytes(discs.to_bytes(columns, "little")) for discs in position[:2])
        return Position(me, opp, position.side)

    def _entry(self, position: Position, ply: int, reached: dict[str, Position]) -> BookEntry[int]:
        bounds = ScoreBounds(self._solver, position)
        bounds.solve(NEVER)
        by_result = {self._book.key(self._game.play(position, m)): m for m in bounds.moves}
        wanted = 2 if ply < VARIED_PLIES else 1
        if bounds.upper < 0:
            moves = hardest_first(bounds, by_result.values(), NEVER)[:wanted]
        else:
            # A move into a line that the book already has costs nothing more.
            joining = [move for key, move in by_result.items() if key in reached]
            moves = list(equal_moves(bounds, joining, NEVER))
            others = [move for move in by_result.values() if move not in joining]
            others.sort(key=lambda move: move != bounds.move)  # the move already proved goes first
            moves += islice(equal_moves(bounds, others, NEVER), max(wanted - len(moves), 0))
        return BookEntry(bounds.lower, tuple(moves))

    def _replies(self, positions: list[Position]) -> list[Position]:
        game = self._game
        after = (game.play(one, move) for one in positions for move in game.legal_moves(one))
        return list({self._book.key(one): one for one in after if game.legal_moves(one)}.values())

    def _save(self) -> None:
        self._book.save(self._path)
        self._saved_at = time.monotonic()


if __name__ == "__main__":
    connect4 = GAMES["connect4"]
    builder = BookBuilder(connect4, Path(sys.argv[1]) if sys.argv[1:] else book_path(connect4))
    builder.build()
    builder.complete(COMPLETE_PLIES)
