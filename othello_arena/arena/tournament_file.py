"""Tournaments, kept between launches."""

from typing import Annotated

import msgspec

from othello_arena.arena.cross_table import CrossTable, Played
from othello_arena.arena.rating import Rating
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.games.notation import move_names, replay
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record
from othello_arena.storage.document_folder import DocumentFolder
from othello_arena.storage.ids import Id
from othello_arena.storage.migrations import TOURNAMENT_MIGRATIONS
from othello_arena.storage.model_file import Amount, Count, Elo
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import SafeText

MAX_PLAYERS = 10

type Error = Annotated[float, msgspec.Meta(ge=0, le=1e5)]


class StoredTournament(msgspec.Struct):
    id: Id
    game: SafeText
    started_at: Amount
    players: Annotated[tuple[SafeText, ...], msgspec.Meta(min_length=2, max_length=MAX_PLAYERS)]
    known: Annotated[dict[SafeText, tuple[Elo, Error]], msgspec.Meta(min_length=1)]
    planned: Count
    games: list[tuple[SafeText, SafeText, SafeText]]
    """The first player, the second, and the moves."""

    def __post_init__(self) -> None:
        named = {*self.known, *(spec for played in self.games for spec in played[:2])}
        if not named <= set(self.players):
            raise ValueError("unlisted player")


TOURNAMENTS = DocumentFolder(
    "tournaments", StoredTournament, TOURNAMENT_MIGRATIONS, "tournament-*.json"
)


def save_table(game: Game, table: CrossTable) -> None:
    names = move_names(game)
    games = [(*one.names, " ".join(names[move] for move in one.moves)) for one, _end in table.games]
    heading = table.id, game.id, table.started_at
    TOURNAMENTS.save(
        StoredTournament(*heading, table.players, dict(table.known), table.planned, games)
    )


def load_table(game: Game, report: Report, cancel: Cancel) -> CrossTable | None:
    """The game's last tournament. A damaged one is set aside, and `report` is told."""
    for stored in TOURNAMENTS.load_all(report):
        if stored.game == game.id:
            try:
                return _table_of(game, stored, cancel)
            except (UserError, ArithmeticError, ValueError) as error:
                report(TOURNAMENTS.set_aside(stored.id, str(error)))
    return None


def _table_of(game: Game, stored: StoredTournament, cancel: Cancel) -> CrossTable:
    games = tuple(_replayed(game, cancel, *played) for played in stored.games)
    known = {spec: Rating(*rating) for spec, rating in stored.known.items()}
    table = CrossTable(stored.players, known, stored.planned, games, stored.id, stored.started_at)
    _fitted = table.ranking
    return table


def _replayed(game: Game, cancel: Cancel, first: str, second: str, moves: str) -> Played:
    cancel.check()
    line = replay(game, game.start, moves.split())
    record = Record(game, game.start, line.moves, game.outcome(line.end), (first, second))
    return Played(record, line.end)
