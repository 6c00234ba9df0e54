"""Lays a tree of moves out in rows: the game in pairs, and each variation indented below it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from othello_arena.games.game import Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode


class Row(NamedTuple):
    depth: int
    """0 for the game, 1 for its variations, 2 for theirs..."""
    nodes: tuple[GameNode, ...] = ()
    words: str = ""
    """A line of a comment, in a row with no nodes."""
    starts: bool = False
    """Whether it is the first of a variation."""


class TreeLayout(NamedTuple):
    moves_in_row: Callable[[int], int]
    """By depth."""
    wrap: Callable[[str, int], Sequence[str]]
    """Breaks a comment into the lines that fit at a depth."""

    def rows(self, game: Sequence[GameNode]) -> Iterator[Row]:
        """`game` is the main line from its root. Whatever follows its end is a variation."""
        yield from self._comment(game[0], 0)
        pair: list[GameNode] = []
        for node in game[1:]:
            pair.append(node)
            others = [one for one in game[node.ply - 1].children if one is not node]
            if node.position.side == Side.FIRST or others or node.comment or node is game[-1]:
                yield Row(0, tuple(pair))
                pair = []
            yield from self._aside(node, others, 0)
        for first in game[-1].children:
            yield from self._variation(first, 1)

    def _variation(self, first: GameNode, depth: int) -> Iterator[Row]:
        line, run, starts = first.end.path[first.ply :], [], True
        for node in line:
            others = node.parent.children[1:] if node.parent and node is not first else []
            if node.move != PASS or node is first:
                run.append(node)
            if others or node.comment or node is line[-1]:
                for nodes in batched(run, self.moves_in_row(depth), strict=False):
                    yield Row(depth, nodes, starts=starts)
                    starts = False
                run = []
                yield from self._aside(node, others, depth)

    def _aside(self, node: GameNode, others: list[GameNode], depth: int) -> Iterator[Row]:
        yield from self._comment(node, depth)
        for first in others:
            yield from self._variation(first, depth + 1)

    def _comment(self, node: GameNode, depth: int) -> Iterator[Row]:
        if node.comment:
            yield from (Row(depth, words=line) for line in self.wrap(node.comment, depth))
