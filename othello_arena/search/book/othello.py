"""The Othello opening book: negamaxed scores, which symmetric positions share.

Its file has three tensors of one length, in the order of the keys:

    keys     uint64   the hash of a position's canonical image
    scores   int16    for the side to move, in units of 1 / POINT
    depths   uint8    the plies behind the score: those of its best line, and of the search there

A position is expanded if all its children are in the book. `scripts/build_othello_book.py` builds
the file.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy

from othello_arena.evaluation.evaluator import POINT, validate_tensor
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import Rules, canonical
from othello_arena.jit.bitboard import U64, Bitboard, hash_pair, u64
from othello_arena.jit.compiler import kernel
from othello_arena.resources import bundled
from othello_arena.search.book.book import BookEntry
from othello_arena.storage.files import write_atomically
from othello_arena.storage.model_file import SUFFIX, Tensors, reading

TENSORS: dict[str, type[np.generic]] = {"keys": np.uint64, "scores": np.int16, "depths": np.uint8}
MIN_DEPTH = 27
"""A book move this deep has had at least the work that the top level does in its second."""
FIRST_MARGIN, MARGIN_DECAY = 0.8, 0.87
"""A move is sound within FIRST_MARGIN * MARGIN_DECAY^ply discs of the best. The margin shrinks so
that one game gives up little for its variety."""


class BookValue(NamedTuple):
    score: float
    """In discs."""
    depth: int


class OthelloBook:
    """An `OpeningBook` that also knows the value of every move in its expanded positions."""

    def __init__(self, game: Game, tensors: Tensors) -> None:
        """Raises ValueError unless the tensors are those of a book."""
        shape = (len(tensors.get("keys", ())),)
        self._game = game
        self._keys, self._scores, self._depths = (
            validate_tensor(tensors, name, dtype, shape) for name, dtype in TENSORS.items()
        )
        position_key(game, game.start)  # loads the kernel now, and not in the first move's time

    @classmethod
    def of(cls, game: Game, values: dict[U64, BookValue]) -> OthelloBook:
        """Build a book from values by `position_key`."""
        keys = sorted(values)
        scores = [round(values[key].score * POINT) for key in keys]
        columns = zip(TENSORS, (keys, scores, [values[key].depth for key in keys]), strict=True)
        return cls(game, {name: np.array(column, TENSORS[name]) for name, column in columns})

    @classmethod
    def read(cls, game: Game, path: Path) -> OthelloBook:
        with reading(path):
            return cls(game, safetensors.numpy.load_file(path))

    def save(self, path: Path, command: str) -> None:
        """`command` says how it was built, and goes into the file's metadata."""
        tensors = dict(zip(TENSORS, (self._keys, self._scores, self._depths), strict=True))
        write_atomically(path, safetensors.numpy.save(tensors, {"command": command}))

    def __len__(self) -> int:
        return len(self._keys)

    def value(self, position: Position) -> BookValue | None:
        """For the side to move."""
        key = u64(position_key(self._game, position))
        row = np.searchsorted(self._keys, key)
        if row == len(self) or self._keys[row] != key:
            return None
        return BookValue(int(self._scores[row]) / POINT, int(self._depths[row]))

    def move_values(self, position: Position) -> dict[Move, BookValue]:
        """Value each move that leads to a book position, for the side that makes it."""
        return {
            move: BookValue(-after.score, after.depth + 1)
            for move in self._game.legal_moves(position)
            if (after := self.value(self._game.play(position, move)))
        }

    def probe(self, position: Position) -> BookEntry[float] | None:
        """Return the sound moves, if every move has a value and the best one's is deep enough."""
        if self.value(position) is None:
            return None
        values = self.move_values(position)
        if not values or len(values) < len(self._game.legal_moves(position)):
            return None
        best = max(values.values())
        if best.depth < MIN_DEPTH:
            return None
        ply = self._game.empty_count(self._game.start) - self._game.empty_count(position)
        floor = best.score - FIRST_MARGIN * MARGIN_DECAY**ply
        sound = (m for m, (score, depth) in values.items() if score >= floor and depth >= MIN_DEPTH)
        return BookEntry(best.score, tuple(sound))


def position_key(game: Game, position: Position) -> U64:
    return _canonical_hash(game.rules, u64(position.me), u64(position.opp))


@kernel
def _canonical_hash(rules: Rules, me: Bitboard, opp: Bitboard) -> U64:
    least_me, least_opp = canonical(rules, me, opp)
    return hash_pair(least_me, least_opp)


def book_path(game: Game) -> Path:
    return bundled("trained") / "engine" / f"{game.id}-book{SUFFIX}"


@cache
def bundled_book(game: Game) -> OthelloBook | None:
    """Only the 8x8 board has one."""
    return OthelloBook.read(game, book_path(game)) if book_path(game).exists() else None
