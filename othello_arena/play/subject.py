"""What a review is of: a record, and what this program knows of it besides."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.notation import board_string, move_names, replay
from othello_arena.games.tree import GameNode
from othello_arena.records.record import Record, read_setup
from othello_arena.storage.analyses import Analysis, Notes
from othello_arena.storage.ids import Id, derived_id


class Subject(NamedTuple):
    record: Record
    game_id: Id | None = None
    """Of a game that was played or entered here."""
    opening: int = 0
    """How many of the moves were made for the players, and so are not graded."""
    user_side: Side | None = None
    """The seat of the one person in a game that was played here."""
    notes: Notes | None = None
    """From the file that the game was imported from."""

    @classmethod
    def of(cls, record: Record) -> Subject:
        """Make the subject of a game that was read from a file."""
        return cls(record._replace(notes=()), notes=notes_of(record))

    def blank_analysis(self) -> Analysis:
        """Make the analysis under which its variations are stored, with only its file's."""
        record = self.record
        moves = moves_text(record.game, record.moves)
        game, start = record.game.id, start_text(record.game, record.start)
        id = self.game_id or derived_id(game, start, moves)
        blank = Analysis(id=id, game=game, start=start, moves=moves, names=record.names)
        if self.notes is None:
            return blank
        return replace(blank, **asdict(self.notes), sources=(derived_id(self.notes),))


def start_text(game: Game, start: Position) -> str:
    """Return a starting position as it is stored: a board string, or "" for the standard one."""
    return "" if start == game.start else board_string(game, start)


def start_of(game: Game, text: str) -> Position:
    return read_setup(game, text) if text else game.start


def moves_text(game: Game, moves: Iterable[Move]) -> str:
    """Return moves as they are stored."""
    return " ".join(map(move_names(game).__getitem__, moves))


def line_text(node: GameNode) -> str:
    """Return the moves from the root as they are stored."""
    return moves_text(node.game, node.moves)


def notes_of(record: Record) -> Notes | None:
    """Return a record's variations, comments and signs as they are stored, if it has any."""
    if not record.notes:
        return None
    notes = {moves_text(record.game, note.line): note for note in record.notes}
    return Notes(
        tuple(text for text, one in notes.items() if one.line != record.moves[: len(one.line)]),
        {text: one.comment for text, one in notes.items() if one.comment},
        {text: one.sign for text, one in notes.items() if one.sign},
    )


def add_line(root: GameNode, text: str) -> GameNode:
    """Play a stored line, and return its last node. Raises UserError if it is illegal."""
    return root.play_line(replay(root.game, root.position, text.split()).moves)
