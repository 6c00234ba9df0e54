"""What a review is of: a record, and what this program knows of it besides."""

from typing import NamedTuple

from othello_arena.games.game import Game, Position
from othello_arena.games.notation import board_string, move_names, replay
from othello_arena.games.tree import GameNode
from othello_arena.records.record import Record, read_setup
from othello_arena.storage.analyses import Analysis
from othello_arena.storage.ids import Id, derived_id


class Subject(NamedTuple):
    record: Record
    game_id: Id | None = None
    """Of a game that was played or entered here."""
    opening: int = 0
    """How many of the moves were made for the players, and so are not graded."""
    timed_out: bool = False

    def blank_analysis(self) -> Analysis:
        """Make the analysis under which its variations are stored, with none yet."""
        record = self.record
        moves = " ".join(map(move_names(record.game).__getitem__, record.moves))
        game, start = record.game.id, start_text(record.game, record.start)
        id = self.game_id or derived_id(game, start, moves)
        return Analysis(id=id, game=game, start=start, moves=moves, names=record.names)


def start_text(game: Game, start: Position) -> str:
    """Return a starting position as it is stored: a board string, or "" for the standard one."""
    return "" if start == game.start else board_string(game, start)


def start_of(game: Game, text: str) -> Position:
    return read_setup(game, text) if text else game.start


def line_text(node: GameNode) -> str:
    """Return the moves from the root as they are stored."""
    return " ".join(map(node.game.move_name, node.moves))


def add_line(root: GameNode, text: str) -> GameNode:
    """Play a stored line, and return its last node. Raises UserError if it is illegal."""
    return root.play_line(replay(root.game, root.position, text.split()).moves)
