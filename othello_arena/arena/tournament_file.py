"""Each game's last tournament, kept between launches."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from othello_arena.arena.cross_table import CrossTable, Played
from othello_arena.arena.rating import Rating
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.games.notation import move_names, replay
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record
from othello_arena.storage.documents import Document, set_aside
from othello_arena.storage.model_file import Count, Elo
from othello_arena.storage.saved_game import SafeText

MAX_PLAYERS = 10

type Error = Annotated[float, msgspec.Meta(ge=0, le=1e5)]


class _Stored(msgspec.Struct):
    players: Annotated[tuple[SafeText, ...], msgspec.Meta(min_length=2, max_length=MAX_PLAYERS)]
    known: Annotated[dict[SafeText, tuple[Elo, Error]], msgspec.Meta(min_length=1)]
    planned: Count
    games: list[tuple[SafeText, SafeText, SafeText]]
    """The first player, the second, and the moves."""

    def __post_init__(self) -> None:
        named = {*self.known, *(spec for played in self.games for spec in played[:2])}
        if not named <= set(self.players):
            raise ValueError("unlisted player")


def _document(game: Game) -> Document[_Stored]:
    return Document(f"tournament-{game.id}.json", _Stored)


def save_table(game: Game, table: CrossTable) -> None:
    names = move_names(game)
    games = [(*one.names, " ".join(names[move] for move in one.moves)) for one, _end in table.games]
    _document(game).save(_Stored(table.players, dict(table.known), table.planned, games))


def load_table(game: Game, report: Callable[[str], None], cancel: Cancel) -> CrossTable | None:
    """None if there is none. A damaged one is set aside, and `report` is told."""
    document = _document(game)
    if (stored := document.load(report)) is None:
        return None
    try:
        games = tuple(_replayed(game, cancel, *played) for played in stored.games)
        known = {spec: Rating(*rating) for spec, rating in stored.known.items()}
        table = CrossTable(stored.players, known, stored.planned, games)
        _fitted = table.ranking
    except (UserError, ArithmeticError, ValueError) as error:
        report(set_aside(document.path, str(error)))
        return None
    return table


def _replayed(game: Game, cancel: Cancel, first: str, second: str, moves: str) -> Played:
    cancel.check()
    line = replay(game, game.start, moves.split())
    record = Record(game, game.start, line.moves, game.outcome(line.end), (first, second))
    return Played(record, line.end)
