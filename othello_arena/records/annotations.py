"""Variations, comments and signs: between a record's notes, a tree, and a file's text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.game import Move, Side
from othello_arena.games.notation import move_names
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.records.record import Note, Record, checked_line

MAX_DEPTH = 200
"""Of nested variations. No game is long enough to need it."""
MAX_STEPS = 100_000
"""The moves, comments and signs that are read for one game."""
MAX_FAULTS = 10
"""That are named for one game."""

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


def annotated(record: Record, root: GameNode, signs: Mapping[GameNode, str]) -> Record:
    """Return the record with the variations and comments of its tree, and these signs.

    >>> from othello_arena.records.files import read_games, write_games
    >>> (record,), _problems = read_games("f5d6")
    >>> root = GameNode(record.game, record.start)
    >>> other = root.play_line(record.moves).parent.play(45)
    >>> other.comment = "Diagonal"
    >>> write_games([annotated(record, root, {other: "?!"})], "pgn").splitlines()[-2]
    '1. f5 d6 (1... f6?! {Diagonal}) *'
    """
    notes = []
    for node, line in _preorder(root, record.moves):
        note = Note(line, tidy(node.comment), signs.get(node, "") if line else "")
        if note.comment or note.sign or not (node.children or line == record.moves[: len(line)]):
            notes.append(note)
    return record._replace(notes=tuple(notes))


def add_notes(record: Record, root: GameNode) -> dict[GameNode, str]:
    """Play the record's lines into a tree and set their comments. Returns the signs by node."""
    root.play_line(record.moves)
    signs = {}
    for note in record.notes:
        node = root.play_line(note.line)
        node.comment = note.comment or node.comment
        if note.sign:
            signs[node] = note.sign
    return signs


def tidy(comment: str) -> str:
    """Return a comment as files hold it: a control character is a space, but line feeds stay."""
    return _UNPRINTABLE.sub(" ", re.sub("\r\n?", "\n", comment)).strip()


def _preorder(
    root: GameNode, main: tuple[Move, ...]
) -> Iterator[tuple[GameNode, tuple[Move, ...]]]:
    """Each node with its line, the main line's first wherever it is among the children."""
    stack: list[tuple[GameNode, tuple[Move, ...]]] = [(root, ())]
    while stack:
        yield (top := stack.pop())
        node, line = top
        after = [(child, (*line, child.move)) for child in node.children if child.move is not None]
        stack += sorted(after, key=lambda one: one[1] != main[: len(line) + 1])[::-1]


class Tree(NamedTuple):
    """A record as a writer walks it."""

    root: GameNode
    signs: dict[GameNode, str]
    end: GameNode
    """Of the game as it was played. Its children are all variations."""

    @classmethod
    def of(cls, record: Record) -> Tree:
        root = GameNode(record.game, record.start)
        signs = add_notes(record, root)
        return cls(root, signs, root.play_line(record.moves))


class NoteReader:
    """Follows a game's text, which has a legal main line, and collects its notes.

    A faulty variation is kept up to its fault, and the rest of it is skipped.
    """

    def __init__(self, record: Record) -> None:
        self._record, self._names = record, move_names(record.game)
        self._line: tuple[Move, ...] = ()
        self._outer: list[tuple[Move, ...]] = []
        """Where each open variation returns to."""
        self._skipped = 0
        """How many brackets must close before reading goes on."""
        self._early: list[str] | None = None
        """Comments before the first move of a variation that replaces a move."""
        self._comments: dict[tuple[Move, ...], list[str]] = {}
        """Has every line that needs a note, in the order of the text."""
        self._signs: dict[tuple[Move, ...], str] = {}
        self._faults: list[str] = []
        self._steps = 0

    @property
    def full(self) -> bool:
        return self._steps > MAX_STEPS

    def open(self, *, instead: bool) -> None:
        """Begin a variation after the last move, or `instead` of it."""
        if self._skipped:
            self._skipped += 1
            return
        self._outer.append(self._line)
        if instead:
            self._line, self._early = self._line[:-1], []
        if len(self._outer) > MAX_DEPTH:
            self.fault(_("it is nested more than {limit} deep").format(limit=MAX_DEPTH))

    def close(self) -> None:
        self._skipped = max(self._skipped - 1, 0)
        if self._outer and not self._skipped:
            self._keep_early_comments()
            self._line = self._outer.pop()

    def play(self, words: Sequence[str], side: Side | None = None) -> None:
        """Play moves by name, or one move by the side that the format names."""
        record = self._record
        for word in words:
            if self._skipped or self.full:
                return
            self._steps += 1
            if self._follows_main_line(word, side):
                continue
            before = [self._names[move] for move in self._line]
            line, cause = checked_line(record.game, record.start, [*before, word], side)
            if cause:
                self.fault(cause)
            else:
                self._line = line.moves
                self._comments.setdefault(self._line, [])
                self._keep_early_comments()

    def give_turn(self, side: Side) -> None:
        """Pass if it is the other side's turn, and that side has no move."""
        record = self._record
        if side != (record.start.side + len(self._line)) % 2 and not self._skipped:
            end = record._replace(moves=self._line).end()
            self.play(["pass"] if record.game.legal_moves(end) == [PASS] else [])

    def comment(self, text: str) -> None:
        if (text := tidy(text)) and not self._skipped:
            self._steps += 1
            if self._early is None:
                self._comments.setdefault(self._line, []).append(text)
            else:
                self._early.append(text)

    def sign(self, sign: str) -> None:
        if self._line and self._early is None and not self._skipped:
            self._steps += 1
            self._comments.setdefault(self._line, [])
            self._signs[self._line] = sign

    def fault(self, cause: UserError | str) -> None:
        """Name what is wrong with the open variation, and skip the rest of it."""
        if not self._skipped:
            self._skipped = 1
            self._faults.append(_("a variation is cut short: {cause}").format(cause=cause))

    def finish(self) -> Record:
        record, faults = self._record, self._faults[:MAX_FAULTS]
        if self.full:
            words = _("only its first {limit:,} moves and comments are read, and its main line")
            faults.append(words.format(limit=MAX_STEPS))
        notes = [
            Note(line, "\n".join(comments), self._signs.get(line, ""))
            for line, comments in self._comments.items()
        ]
        if all(note.line == record.moves[: len(note.line)] for note in notes):
            notes = sorted(note for note in notes if note.comment or note.sign)
            return record._replace(notes=tuple(notes), faults=tuple(faults))
        tree = Tree.of(record._replace(notes=tuple(notes)))
        return annotated(record._replace(faults=tuple(faults)), tree.root, tree.signs)

    def _follows_main_line(self, word: str, side: Side | None) -> bool:
        """Step along the main line if the move is its next, which needs no check."""
        main, ply = self._record.moves, len(self._line)
        if self._early is not None or side not in (None, (self._record.start.side + ply) % 2):
            return False
        if ply < len(main) and self._names[main[ply]] == word and self._line == main[:ply]:
            self._line = main[: ply + 1]
            return True
        return False

    def _keep_early_comments(self) -> None:
        early, self._early = self._early, None
        if early:
            self._comments.setdefault(self._line, []).extend(early)
