"""The Connect opening book: exact scores and moves for positions too slow to solve in a game.

A line of its file is a position's key, its score and the columns to play, as in
`01010102010101 -1 4`. The key has a byte for each column, in hexadecimal. From the lowest bit it
holds 1 for a disc of the side to move and 0 for the other's, and then a 1 on top.
"""

from functools import cache
from pathlib import Path

from othello_arena.games.connect import COLUMN
from othello_arena.games.game import Game, Position
from othello_arena.resources import bundled
from othello_arena.search.book.book import BookEntry
from othello_arena.storage.files import write_atomically


class ConnectBook:
    """An `OpeningBook`. Mirror images share the entry of the one whose key sorts first."""

    def __init__(self, game: Game, text: str = "") -> None:
        self._game = game
        self._lines = dict(line.split(" ", 1) for line in text.splitlines())

    def __len__(self) -> int:
        return len(self._lines)

    def key(self, position: Position) -> str:
        return min(self._orientations(position))[0]

    def probe(self, position: Position) -> BookEntry[int] | None:
        orientations = self._orientations(position)
        key = min(orientations)[0]
        if key not in self._lines:
            return None
        score, names = self._lines[key].split()
        columns = {
            order[int(name) - 1] for seen, order in orientations if seen == key for name in names
        }
        moves = (move for move in self._game.legal_moves(position) if move // COLUMN in columns)
        return BookEntry(int(score), tuple(moves))

    def add(self, position: Position, entry: BookEntry[int]) -> None:
        key, order = min(self._orientations(position))
        names = "".join(sorted(str(order.index(move // COLUMN) + 1) for move in entry.moves))
        self._lines[key] = f"{entry.score} {names}"

    def save(self, path: Path) -> None:
        text = "".join(f"{key} {rest}\n" for key, rest in sorted(self._lines.items()))
        write_atomically(path, text.encode())

    def _orientations(self, position: Position) -> list[tuple[str, tuple[int, ...]]]:
        """Return the key and the order of the columns, for the position and its mirror image."""
        stacks = (position.me | position.opp).to_bytes(self._game.columns, "little")
        mine = position.me.to_bytes(self._game.columns, "little")
        columns = bytes(stack + 1 | discs for stack, discs in zip(stacks, mine, strict=True))
        order = tuple(range(len(columns)))
        return [(columns.hex(), order), (columns[::-1].hex(), order[::-1])]


def book_path(game: Game) -> Path:
    return bundled("trained") / f"{game.id}-book.txt"


def read_book(game: Game, path: Path) -> ConnectBook:
    """Read a book, which is empty if there is no file: Connect Three needs none."""
    return ConnectBook(game, path.read_text("ascii") if path.exists() else "")


@cache
def bundled_book(game: Game) -> ConnectBook:
    return read_book(game, book_path(game))
