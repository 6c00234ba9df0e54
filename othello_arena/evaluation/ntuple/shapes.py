"""Which groups of cells a pattern model looks at.

A stored model's weights follow this order, so any change here is a new model format.
"""

from collections.abc import Callable, Iterator

from othello_arena.games.game import Game

type Place = tuple[int, int]
"""Column and row."""
type TupleShape = tuple[Place, ...]
type TupleCells = tuple[int, ...]
"""Cells, in the order of the digits of their index."""


def shapes(game: Game) -> list[list[TupleCells]]:
    """For each shape, its readings under every symmetry. They all share one table of weights."""
    found: dict[frozenset[frozenset[int]], list[TupleCells]] = {}
    for shape in _othello_shapes(game) if game.family == "othello" else _connect_shapes(game):
        readings = [
            tuple(game.cell_at(*turn(*place)) for place in shape) for turn in _symmetries(game)
        ]
        found.setdefault(frozenset(map(frozenset, readings)), readings)
    return list(found.values())


def mobility_states(game: Game) -> int:
    """The weights for each filling of a pattern.

    On the full board there is one for each answer to who has a move in it: nobody, I, they, both.
    """
    return 4 if game.id == "othello" else 1


def _symmetries(game: Game) -> list[Callable[[int, int], Place]]:
    right, bottom = game.columns - 1, game.rows - 1
    mirrors: list[Callable[[int, int], Place]] = [lambda c, r: (c, r), lambda c, r: (right - c, r)]
    if game.family == "connect":
        return mirrors
    return [
        *mirrors,
        lambda c, r: (c, bottom - r),
        lambda c, r: (right - c, bottom - r),
        lambda c, r: (r, c),
        lambda c, r: (right - r, c),
        lambda c, r: (r, bottom - c),
        lambda c, r: (right - r, bottom - c),
    ]


def _block(width: int, height: int, left: int = 0, top: int = 0, slant: int = 0) -> TupleShape:
    return tuple((left + c, top + r + slant * c) for r in range(height) for c in range(width))


def _othello_shapes(game: Game) -> Iterator[TupleShape]:
    size = game.columns
    yield (*_block(size, 1), (1, 1), (size - 2, 1))  # an edge with its X-squares
    yield _block(3, 3)
    yield _block(min(size, 5), 2)
    if size > 4:
        yield tuple((column, row) for row in range(4) for column in range(4 - row))
        yield ((0, 0), (size - 1, 0), *_block(4, 2, left=size // 2 - 2))
        yield _block(3, 3, left=1, top=1)
    for row in range(1, size // 2):
        yield _block(size, 1, top=row)
    if size < 8:
        yield from (_diagonal(size, length) for length in range(4, size + 1))
        return
    # Minutes of training exhaust plain lines on the full board, so they take in cells by a corner.
    yield (*_diagonal(size, 5), (1, 1), (6, 6), (1, 5), (2, 6))
    yield (*_diagonal(size, 6), (0, 1), (6, 7), (1, 6))
    yield (*_diagonal(size, 7), (0, 0), (7, 7))
    yield (*_diagonal(size, 8), (1, 0), (0, 1))
    yield (*_block(2, 2), (2, 1), (3, 1), (1, 2), (1, 3), (2, 2), (3, 3))
    yield (*_block(4, 2, left=2, top=1), (3, 3), (4, 3))


def _diagonal(size: int, length: int) -> TupleShape:
    return _block(length, 1, top=size - length, slant=1)


def _connect_shapes(game: Game) -> Iterator[TupleShape]:
    """Lines together with the cells that hold them up, wherever they fit."""
    outlines = [(4, 2, 0), (4, 2, 1), (2, 4, 0), (game.columns, 1, 0)]
    if game.columns < 7:
        outlines += [(3, 3, 0), (3, 3, 1)]
    for width, height, slant in outlines:
        for top in range(game.rows - height - slant * (width - 1) + 1):
            for left in range(game.columns - width + 1):
                yield _block(width, height, left, top, slant)
