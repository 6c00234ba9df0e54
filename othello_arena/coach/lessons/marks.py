"""Marks that show a lesson's idea on the board. They follow the position, move by move."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from othello_arena.coach.facts.connect import all_lines, threats_of
from othello_arena.coach.facts.othello_board import (
    around,
    empty_cells,
    geometry,
    moves_of,
    regions,
    risky_cells,
    stable,
)
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.notation import move_names
from othello_arena.games.tree import GameNode
from othello_arena.jit.bitboard import cells_of


class Mark(NamedTuple):
    cell: int
    label: str = ""
    danger: bool = False
    """Whether it is bad for the user."""
    side: Side | None = None
    """The side that it belongs to, and whose colour it has."""


type Marker = Callable[[GameNode, Side], Iterator[Mark]]
"""Is given the node on show and the user's side."""


def _rings(cells: int, danger: bool = False) -> Iterator[Mark]:
    return (Mark(cell, danger=danger) for cell in cells_of(cells))


def _numbered(cells: int, danger: bool = False) -> Iterator[Mark]:
    return (Mark(cell, str(number), danger) for number, cell in enumerate(cells_of(cells), 1))


def _just_flipped(node: GameNode, user: Side) -> int:
    """Return the discs that the node's move flipped, if it was the user's."""
    if node.parent is None or node.position.side is user:
        return 0
    return node.parent.position.opp & node.position.opp


# Othello


@dataclass(frozen=True)
class Ringed:
    """Rings the named cells, such as "d4 e5"."""

    names: str

    def __call__(self, node: GameNode, _user: Side) -> Iterator[Mark]:
        wanted = self.names.split()
        return (Mark(cell) for cell, name in move_names(node.game).items() if name in wanted)


def flips(node: GameNode, user: Side) -> Iterator[Mark]:
    """Count the discs that the user has just flipped."""
    return _numbered(_just_flipped(node, user))


def replies(node: GameNode, user: Side) -> Iterator[Mark]:
    """Count the opponent's moves."""
    if node.position.side is not user:
        yield from _numbered(moves_of(node.game, node.position), danger=True)


def corners(node: GameNode, user: Side) -> Iterator[Mark]:
    """Ring the corners, as dangers where the opponent has one or can take it."""
    game, position = node.game, node.position
    theirs = position.discs(user.other) | (0 if position.side is user else moves_of(game, position))
    yield from _rings(geometry(game).corners & ~theirs)
    yield from _rings(geometry(game).corners & theirs, danger=True)


def x_squares(node: GameNode, user: Side) -> Iterator[Mark]:
    """Letter the X-squares of the empty corners, as dangers unless the opponent is on one."""
    game, position = node.game, node.position
    for cell in cells_of(risky_cells(game, position) & ~geometry(game).rim):
        yield Mark(cell, "X", position.owner(cell) is not user.other)


def stable_discs(node: GameNode, user: Side) -> Iterator[Mark]:
    return _rings(stable(node.game, node.position, user))


def inside_discs(node: GameNode, user: Side) -> Iterator[Mark]:
    """On the user's turn, ring the opponent's discs with one empty neighbour, or none."""
    game, position = node.game, node.position
    if position.side is user:
        empty = empty_cells(game, position)
        for cell in cells_of(position.opp):
            if (around(1 << cell) & empty).bit_count() <= 1:
                yield Mark(cell)


def openness(node: GameNode, user: Side) -> Iterator[Mark]:
    """Ring the discs that the user has just flipped, and count the empty cells that they touch."""
    yield from _rings(flipped := _just_flipped(node, user))
    yield from _numbered(around(flipped) & empty_cells(node.game, node.position), danger=True)


def region_sizes(node: GameNode, user: Side) -> Iterator[Mark]:
    """Write its region's size on each empty cell. An even one is a danger on the user's turn."""
    for region in regions(node.game, node.position):
        size = region.bit_count()
        danger = size % 2 == 0 and node.position.side is user
        yield from (Mark(cell, str(size), danger) for cell in cells_of(region))


# Connect


def threats(node: GameNode, user: Side) -> Iterator[Mark]:
    """Ring the cells that would complete a line. One that serves both sides is the user's."""
    game, position = node.game, node.position
    for side in () if game.outcome(position) else (user.other, user):
        yield from (Mark(cell, side=side) for cell in cells_of(threats_of(game, position, side)))


def later_threats(node: GameNode, user: Side) -> Iterator[Mark]:
    """The same, but only after the user's move, so that they give no answer away."""
    if node.position.side is not user:
        yield from threats(node, user)


def threat_rows(node: GameNode, user: Side) -> Iterator[Mark]:
    """Write its row on each threat, counting from 1 at the bottom."""
    game = node.game
    for mark in threats(node, user):
        yield mark._replace(label=str(game.rows - game.locate(mark.cell)[1]))


def line_counts(node: GameNode, user: Side) -> Iterator[Mark]:
    """After the user's move, write `count_open_lines` on each cell that it could have taken."""
    if node.parent and node.position.side is not user:
        game, before = node.game, node.parent.position
        counts = {move: count_open_lines(game, before, move) for move in game.legal_moves(before)}
        if counts[node.moves[-1]] == max(counts.values()):
            yield from (Mark(move, str(count)) for move, count in counts.items())
        else:  # the others would give the answer away
            yield Mark(node.moves[-1], str(counts[node.moves[-1]]), danger=True)


def count_open_lines(game: Game, position: Position, move: Move) -> int:
    """Count the lines through a move's cell that hold no disc of the opponent's."""
    return sum(1 for line in all_lines(game) if line >> move & 1 and not line & position.opp)
