"""Builds the 8x8 opening book with the top level's search, or extends the one that is there.

    python -m scripts.build_othello_book [--positions N] [--depth N] [--file FILE]

It is drop-out expansion, a best-first method. Each round negamaxes the book, and expands the leaves
that a game is likeliest to reach: those at the end of the lines with the least

    PLY_COST * plies + OWN_ERROR_COST * discs lost by the book's side + discs lost by the other

See Lincke, "Strategies for the automatic construction of opening books" (2000). Last, it expands
every named opening, so that the explorer has values along each.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from othello_arena.coach.opening_names import catalogue
from othello_arena.evaluation.evaluator import POINT, Evaluator
from othello_arena.games.game import GAMES, Game, Move, Position, Side, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import engine_model
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams
from othello_arena.search.alphabeta.parallel import search_batch
from othello_arena.search.alphabeta.score import strip_win_bonus
from othello_arena.search.book.othello import BookValue, OthelloBook, book_path, position_key

PLY_COST, OWN_ERROR_COST = 1.0, 3.0
CONTENDER_DISCS, SCREENING_PLIES = 4.0, 6
"""A move this far behind the best in a search of so many plies fewer is searched no deeper."""
MIN_EMPTIES = 30
ROUND_SHARE = 0.003
"""A round expands this many leaves for each position in the book."""


@dataclass(eq=False)
class Node:
    position: Position
    value: BookValue
    children: list[Node] = field(default_factory=list)


class Builder:
    def __init__(self, game: Game, model: Evaluator, depth: int, book: OthelloBook | None) -> None:
        self._game, self._depth = game, depth
        self._tables = SearchTables(game.rules, model, 1 << 22, enhanced=True)
        self._root = Node(game.start, BookValue(0.0, 0))
        self._nodes = {position_key(game, game.start): self._root}
        self._plies: list[list[Node]] = [[self._root], *([] for _ in game.cells)]
        """The nodes by their number of moves, so that parents come before children."""
        if book:
            self._restore(book)

    def __len__(self) -> int:
        return len(self._nodes)

    def book(self) -> OthelloBook:
        return OthelloBook.of(self._game, {key: node.value for key, node in self._nodes.items()})

    def grow(self) -> bool:
        """Run one round. Returns False if no leaf could be expanded."""
        costs = [self._line_costs(side) for side in Side]
        leaves = [node for node in self._nodes.values() if not node.children]
        leaves.sort(key=lambda leaf: min(cost[leaf] for cost in costs))
        wanted, expanded = math.ceil(ROUND_SHARE * len(self)), 0
        for leaf in filter(self._can_expand, leaves):
            self._expand(leaf)
            if (expanded := expanded + 1) == wanted:
                break
        self._negamax()
        return expanded > 0

    def follow(self, line: Iterable[Move]) -> None:
        """Expand each position of a line from the start, the last one too."""
        for position in accumulate(line, self._game.play, initial=self._game.start):
            node = self._nodes[position_key(self._game, position)]
            if not self._can_expand(node):
                break
            if not node.children:
                self._expand(node)
        self._negamax()

    def _restore(self, book: OthelloBook) -> None:
        for node in (node for ply in self._plies for node in ply):
            values = book.move_values(node.position)
            if self._can_expand(node) and len(values) == len(self._game.legal_moves(node.position)):
                for child in self._add_children(node):
                    child.value = book.value(child.position) or child.value
        self._negamax()

    def _can_expand(self, node: Node) -> bool:
        early = self._game.empty_count(node.position) > MIN_EMPTIES
        return early and self._game.legal_moves(node.position) not in ([], [PASS])

    def _add_children(self, node: Node) -> list[Node]:
        """Link a node to its children, and return those that are new to the book."""
        game, new = self._game, []
        for move in game.legal_moves(node.position):
            position = game.play(node.position, move)
            if (key := position_key(game, position)) not in self._nodes:
                new.append(self._nodes.setdefault(key, Node(position, BookValue(0.0, 0))))
            node.children.append(self._nodes[key])
        self._plies[game.empty_count(game.start) - game.empty_count(node.position) + 1] += new
        return new

    def _expand(self, node: Node) -> None:
        self._tables.age()
        for child in self._add_children(node):
            child.value = self._search(child.position, self._depth - SCREENING_PLIES)
        best = math.inf
        for child in sorted(node.children, key=lambda child: child.value.score):
            if child.value.depth < self._depth and child.value.score < best + CONTENDER_DISCS:
                child.value = self._search(child.position, self._depth)
            best = min(best, child.value.score)

    def _search(self, position: Position, depth: int) -> BookValue:
        """Take the mean of two depths' scores, which cancels the swing between odd and even."""
        game = self._game
        if outcome := game.outcome(position):
            return BookValue(-outcome.score if position.side else outcome.score, depth)
        if game.legal_moves(position) == [PASS]:
            return BookValue(-self._search(game.play(position, PASS), depth).score, depth)
        (context,), board = self._tables.contexts(Cancel(), True), boards_of(position)
        results = (search_batch(context, board, RootParams(plies)) for plies in (depth - 1, depth))
        total = sum(strip_win_bonus(int(result[0, 1])) for result in results)
        return BookValue(total // 2 / POINT, depth)

    def _negamax(self) -> None:
        for node in (node for ply in reversed(self._plies) for node in ply if node.children):
            score, depth = max((-child.value.score, child.value.depth) for child in node.children)
            node.value = BookValue(score, depth + 1)

    def _line_costs(self, book_side: Side) -> dict[Node, float]:
        """Return the cost of the cheapest line to each node."""
        costs: dict[Node, float] = defaultdict(lambda: math.inf, {self._root: 0.0})
        for node in (node for ply in self._plies for node in ply if node.children):
            weight = OWN_ERROR_COST if node.position.side == book_side else 1.0
            for child in node.children:
                loss = node.value.score + child.value.score
                costs[child] = min(costs[child], costs[node] + PLY_COST + weight * loss)
        return costs


def build(
    game: Game,
    model: Evaluator,
    path: Path,
    positions: int,
    depth: int,
    lines: Iterable[Sequence[Move]] = (),
) -> None:
    """The file is saved after every round, so a run may be stopped and started again."""
    builder = Builder(game, model, depth, OthelloBook.read(game, path) if path.exists() else None)
    command = f"python -m scripts.build_othello_book --positions {positions} --depth {depth}"
    while len(builder) < positions and builder.grow():
        builder.book().save(path, command)
        print(f"{len(builder):,} positions", flush=True)
    for line in lines:
        builder.follow(line)
    builder.book().save(path, command)


if __name__ == "__main__":
    othello = GAMES["othello"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=60_000)
    parser.add_argument("--depth", type=int, default=20, choices=range(SCREENING_PLIES + 2, 30))
    parser.add_argument("--file", type=Path, default=book_path(othello))
    arguments = parser.parse_args()
    named = [opening.moves for opening in catalogue(othello)]
    build(
        othello, engine_model(othello), arguments.file, arguments.positions, arguments.depth, named
    )
