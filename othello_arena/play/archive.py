"""Past and imported games as one list that can be searched."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from othello_arena.arena.roster import roster, typed_spec, with_snapshots
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Outcome, get_game
from othello_arena.games.notation import move_names, normalise
from othello_arena.i18n import _
from othello_arena.play.session import start_of, start_text
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Heading, Record, replayed
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported, ListedGame
from othello_arena.storage.model_store import last_known_names
from othello_arena.storage.saved_game import SavedGame


def listed(record: Record, source: str, row_id: int | None = None) -> ListedGame:
    game, outcome = record.game, record.outcome
    moves = " ".join(map(move_names(game).__getitem__, record.moves))
    heading = (*record.names, record.date, record.event)
    ending = (_lead(outcome), bool(outcome and outcome.resigned))
    start = start_text(game, record.start)
    return ListedGame(source, game.id, start, moves, *heading, *ending, row_id)


def record_of(entry: ListedGame) -> Record:
    """Replays it, and raises UserError if it is not a legal game."""
    game = get_game(entry.game)
    heading = Heading((entry.first, entry.second), entry.date, entry.event, entry.lead)
    return replayed(game, start_of(game, entry.start), entry.moves.split(), heading)


class Archive:
    """Reads everything when it is made: the user's own games, newest first, then the imported."""

    def __init__(self, report: Callable[[str], None]) -> None:
        imported = [entry for entry in Imported(report).games() if entry.game in GAMES]
        self.games = _played(History(report)) + imported
        fold = cache(normalise)  # names, events and dates repeat
        self._words = [
            "\n".join(map(fold, (one.first, one.second, one.event, one.date, one.source)))
            for one in self.games
        ]

    def search(
        self, query: str, game: str | None = None, imported: bool | None = None
    ) -> list[ListedGame]:
        """Games with each word in a name, event, date or file name, or as their opening moves."""
        rows: list[int] | range = range(len(self.games))
        for word in normalise(query).split():
            rows = [
                row
                for row in rows
                if word in self._words[row] or _opens_with(self.games[row].moves, word)
            ]
        return [
            entry
            for entry in map(self.games.__getitem__, rows)
            if game in (None, entry.game) and imported in (None, bool(entry.source))
        ]


def _opens_with(moves: str, word: str) -> bool:
    return moves[:1] == word[0] and moves.replace(" ", "").startswith(word)


def _lead(outcome: Outcome | None) -> int | None:
    if outcome and outcome.resigned and outcome.winner is not None:
        return -1 if outcome.winner else 1
    return outcome.score if outcome else None


def _played(history: History) -> list[ListedGame]:
    @cache
    def titles(game: Game) -> dict[str, str]:
        present = with_snapshots(roster(game).opponents)
        return {HUMAN: _("You")} | {spec: one.title for spec, one in present.items()}

    names = last_known_names()

    def entry(row_id: int, finished_at: float, stored: SavedGame) -> ListedGame:
        game = get_game(stored.game)
        first, second = (titles(game).get(spec) or typed_spec(spec, names) for spec in stored.seats)
        if stored.seats == (HUMAN, HUMAN):
            first, second = (_("Player {number}").format(number=number) for number in (1, 2))
        date = datetime.date.fromtimestamp(finished_at).isoformat()
        heading = Heading((first, second), date, lead={None: 0, 0: 1, 1: -1}[stored.winner])
        return listed(
            replayed(game, start_of(game, stored.start), stored.moves, heading), "", row_id
        )

    entries = []
    for row in reversed(history.games()):
        with suppress(UserError):  # a game of a later version's, say
            entries.append(entry(*row))
    return entries
