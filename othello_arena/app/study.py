"""A game with all that the user has added to it: variations, comments and who played."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from othello_arena.analysis.review import SIGNS, Review
from othello_arena.app.analyses import AnalysisStore
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.play.subject import Subject, add_line, line_text
from othello_arena.records.annotations import annotated
from othello_arena.records.record import Record
from othello_arena.storage.analyses import Details, Edits
from othello_arena.storage.ids import new_id


class Study:
    """Saves each change as it is made. Making one reads the disk, so do that on a worker.

    A game that was played or imported stays the main line whatever is done to its variations.
    A subject with no moves is `editable`: its game is the main line of what the user enters.
    """

    def __init__(self, store: AnalysisStore, subject: Subject) -> None:
        self._store, self._subject, self._blank = store, subject, subject.blank_analysis()
        self.review = Review(subject.record, subject.opening)
        self.root = self.review.nodes[0]
        self.editable = not subject.record.moves and subject.record.outcome is None
        self.revision = 0
        """Rises with every change to the tree or to a comment."""
        self._undoable: list[tuple[GameNode, list[GameNode], GameNode]] = []
        stored = store.read(self._blank)
        self.details = stored.details or Details(user_side=subject.user_side)
        lines = dict(self._nodes(stored.lines))
        # The game's own line, if it is stored, may be another ending's variation: it stays.
        self._lines = [line for line, end in lines.items() if not self.is_fixed(end)]
        self._comments = {}
        for line, node in self._nodes(stored.comments):
            node.comment = self._comments[line] = stored.comments[line]
        nodes = {line_text(node): node for node in self.root.walk()} if stored.marks else {}
        self.marks = {nodes[line]: sign for line, sign in stored.marks.items() if line in nodes}
        """The signs, such as `?!`, that an imported file gave its moves."""
        if self.editable:
            self.review.follow(self.root.end)

    @property
    def record(self) -> Record:
        """The game, under the names that the user has given."""
        record, details, end = self._subject.record, self.details, self.review.nodes[-1]
        if self.editable:
            outcome = record.game.outcome(end.position)
            record = record._replace(moves=tuple(end.moves), outcome=outcome)
        names = (details.names[0] or record.names[0], details.names[1] or record.names[1])
        event, date = details.event or record.event, details.date or record.date
        return record._replace(names=names, event=event, date=date)

    @property
    def user_side(self) -> Side | None:
        return None if self.details.user_side is None else Side(self.details.user_side)

    @property
    def is_new_game(self) -> bool:
        """Whether it is a game to be entered by hand that has no move yet."""
        is_own = self._subject.game_id is not None and not any(self._subject.record.names)
        return self.editable and is_own and not self.root.children

    def moved_to(self, game: Game) -> Subject:
        """Return the subject that replaces a new game on another board, with the same details."""
        subject = Subject(Record(game, game.start), new_id())
        self._store.remove(self._blank.id)
        if self.details != Details():
            self._store.edit(subject.blank_analysis(), Edits(details=self.details))
        return subject

    def annotated(self) -> Record:
        """Return the game with all its notes. A file's own sign comes before the engine's grade."""
        grades = self.review.move_reviews.copy().items()
        signs = {node: SIGNS[one.grade] for node, one in grades if one.grade in SIGNS}
        return annotated(self.record, self.root, signs | self.marks)

    def is_fixed(self, node: GameNode) -> bool:
        """Whether it is the start, or part of a game that cannot be changed."""
        return node.parent is None or (node in self.review and not self.editable)

    def add(self, start: GameNode, moves: list[Move]) -> GameNode:
        """Play the moves and any forced pass after them, and return the last node."""
        node = start.play_line(moves)
        if node.game.legal_moves(node.position) == [PASS]:
            node = node.play(PASS)
        self._tree_changed()
        return node

    def comment(self, node: GameNode, text: str) -> None:
        node.comment = text
        self._tree_changed()

    def describe(self, **changes: object) -> None:
        """Change fields of `details`."""
        self.details = replace(self.details, **changes)
        self._store.edit(self._blank, Edits(details=self.details))

    def promotable(self, node: GameNode) -> GameNode | None:
        """Return the nearest move on the way to this one that another alternative comes before."""
        for move in reversed(node.path):
            if move.parent and not self.is_fixed(move) and self._free(move.parent)[0] is not move:
                return move
        return None

    def promote(self, node: GameNode) -> None:
        """Put this node's line before its alternatives, at the nearest fork where it is not."""
        if (move := self.promotable(node)) and (fork := move.parent):
            children = sorted(fork.children, key=lambda one: (not self.is_fixed(one), one != move))
            self._rearrange(fork, children, node)

    def delete(self, node: GameNode) -> None:
        """Remove a move and all that follows it."""
        if node.parent and not self.is_fixed(node):
            others = [child for child in node.parent.children if child is not node]
            self._rearrange(node.parent, others, node)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def undo(self) -> GameNode:
        """Take back the last promotion or deletion, and return the node that it was done to."""
        fork, children, node = self._undoable.pop()
        later, fork.children = fork.children, children
        for child in later:
            if all(child.move != one.move for one in children):
                children.append(child)
            elif child not in children:  # the deleted move was entered again
                fork.graft(child)
        self._tree_changed()
        return self.root.play_line(node.moves)

    def _free(self, fork: GameNode) -> list[GameNode]:
        return [child for child in fork.children if not self.is_fixed(child)]

    def _rearrange(self, fork: GameNode, children: list[GameNode], node: GameNode) -> None:
        self._undoable.append((fork, fork.children, node))
        fork.children = children
        self._tree_changed()

    def _nodes(self, lines: Iterable[str]) -> Iterator[tuple[str, GameNode]]:
        for line in lines:
            with suppress(UserError):  # it stays in the file
                yield line, add_line(self.root, line)

    def _tree_changed(self) -> None:
        self.revision += 1
        if self.editable and self.root.end is not self.review.nodes[-1]:
            self.review.follow(self.root.end)
        lines = [line_text(leaf) for leaf in self.root.leaves() if not self.is_fixed(leaf)]
        comments = {line_text(node): node.comment for node in self.root.walk() if node.comment}
        if (lines, comments) != (self._lines, self._comments):
            edits = Edits.between(self._lines, lines, self._comments, comments)
            self._store.edit(self._blank, edits)
            self._lines, self._comments = lines, comments
