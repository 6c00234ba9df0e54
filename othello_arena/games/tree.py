"""A game's moves as a tree: its main line, and variations nested to any depth."""

from collections.abc import Iterable, Iterator

from othello_arena.games.game import Game, Move, Position


class GameNode:
    """A position, and the move that led to it. A pass is a move like any other.

    Nodes compare and hash by identity, so analysis can be kept in a dictionary by node.
    """

    def __init__(
        self,
        game: Game,
        position: Position,
        parent: GameNode | None = None,
        move: Move | None = None,
    ) -> None:
        self.game, self.position = game, position
        self.parent, self.move = parent, move
        """Both are None at the root."""
        self.children: list[GameNode] = []
        """The main line's move comes first, and then each variation's."""
        self.comment = ""
        self.ply: int = parent.ply + 1 if parent else 0
        """The number of moves from the root."""
        self.root: GameNode = parent.root if parent else self
        self._moves: tuple[Move, ...] = (
            (*parent._moves, move) if parent and move is not None else ()
        )

    def play(self, move: Move) -> GameNode:
        """Return the child after a move, adding it last if it is new. Raises IllegalMoveError."""
        for child in self.children:
            if child.move == move:
                return child
        self.children.append(GameNode(self.game, self.game.play(self.position, move), self, move))
        return self.children[-1]

    def play_line(self, moves: Iterable[Move]) -> GameNode:
        """Play the moves one after another, and return the last node."""
        node = self
        for move in moves:
            node = node.play(move)
        return node

    def graft(self, other: GameNode) -> None:
        """Copy in the move of a node that has this position before it, and all that follows."""
        assert other.move is not None
        child = self.play(other.move)
        if other.comment not in child.comment:
            child.comment = f"{child.comment} {other.comment}".lstrip()
        for later in other.children:
            child.graft(later)

    def walk(self) -> Iterator[GameNode]:
        """Yield this node and all that follow it, each before its children."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.children)

    def leaves(self) -> list[GameNode]:
        """The last node of every line from here, the main line's first."""
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def promote(self) -> None:
        """Make this node its parent's first child."""
        if self.parent:
            self.parent.children.sort(key=lambda child: child is not self)

    @property
    def path(self) -> list[GameNode]:
        """The nodes from the root to this one, so that `path[ply]` is the node at that ply."""
        nodes = [node := self]
        while node.parent:
            nodes.append(node := node.parent)
        return nodes[::-1]

    @property
    def moves(self) -> list[Move]:
        """The moves from the root to this node."""
        return list(self._moves)

    @property
    def end(self) -> GameNode:
        """The last node of the main line that continues from here."""
        node = self
        while node.children:
            node = node.children[0]
        return node
