"""Tournaments, kept between launches."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import Annotated, NamedTuple

import msgspec

from othello_arena.arena.cross_table import CrossTable, Played
from othello_arena.arena.rating import Rating
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move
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
    ranking: tuple[SafeText, ...] = ()
    """So that a list of tournaments need replay none. An older file has none."""

    def __post_init__(self) -> None:
        named = {
            *self.known,
            *self.ranking,
            *(spec for played in self.games for spec in played[:2]),
        }
        if not named <= set(self.players):
            raise ValueError("unlisted player")


class TableSummary(NamedTuple):
    id: Id
    started_at: float
    players: tuple[str, ...]
    """The best first, if `ranked`."""
    ranked: bool
    played: int
    planned: int

    @classmethod
    def of(cls, table: CrossTable) -> TableSummary:
        progress = len(table.games), table.planned
        return cls(table.id, table.started_at, tuple(table.ranking), True, *progress)


TOURNAMENTS = DocumentFolder(
    "tournaments", StoredTournament, TOURNAMENT_MIGRATIONS, "tournament-*.json"
)


def save_table(game: Game, table: CrossTable) -> None:
    names = move_names(game)
    games = [(*one.names, " ".join(names[move] for move in one.moves)) for one, _end in table.games]
    heading = table.id, game.id, table.started_at
    results = table.planned, games, tuple(table.ranking)
    TOURNAMENTS.save(StoredTournament(*heading, table.players, dict(table.known), *results))


def list_tables(game: Game, report: Report) -> list[TableSummary]:
    """The game's tournaments, the newest first."""
    summaries = [
        TableSummary(
            one.id,
            one.started_at,
            one.ranking or one.players,
            bool(one.ranking),
            len(one.games),
            one.planned,
        )
        for one in TOURNAMENTS.load_all(report)
        if one.game == game.id
    ]
    return sorted(summaries, key=lambda summary: -summary.started_at)


def load_table(game: Game, id: Id, report: Report, cancel: Cancel) -> CrossTable | None:
    """None if it is gone. A damaged one is set aside, and `report` is told."""
    try:
        stored = TOURNAMENTS.load(id, report)
        return _table_of(game, stored, cancel) if stored else None
    except (UserError, ArithmeticError, ValueError) as error:
        report(TOURNAMENTS.set_aside(id, str(error)))
        return None


def opening_plies(table: CrossTable) -> int:
    """How many moves were made for the players in each game.

    The openings are of one length and each is played twice in a row, so it is the fewest moves
    that two such games share.
    """
    lines = [played.record.moves for played in table.games]
    pairs = zip(lines[::2], lines[1::2], strict=False)
    return min((_shared_plies(*pair) for pair in pairs), default=0)


def _shared_plies(one: Sequence[Move], other: Sequence[Move]) -> int:
    return sum(takewhile(bool, map(eq, one, other, strict=False)))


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
