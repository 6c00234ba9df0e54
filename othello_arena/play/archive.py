"""Past and imported games as one list that can be searched."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from othello_arena.arena.roster import roster, typed_spec, with_snapshots
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Outcome, get_game
from othello_arena.games.notation import move_names, normalise
from othello_arena.i18n import _
from othello_arena.play.subject import Subject, start_of, start_text
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Heading, Record, replayed
from othello_arena.storage.analyses import ANALYSES, Analysis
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


def subject_of(entry: ListedGame) -> Subject:
    return Subject(record_of(entry), entry.game_id, entry.opening, entry.timed_out)


def is_analysis(entry: ListedGame) -> bool:
    """Whether it is listed only for the moves that the user has entered."""
    return not entry.source and entry.row_id is None


class Archive:
    """Reads everything when it is made: the user's own games, newest first, then the imported."""

    def __init__(self, report: Callable[[str], None]) -> None:
        imported = [entry for entry in Imported(report).games() if entry.game in GAMES]
        played = _played(History(report))
        own = _analysed(ANALYSES.load_dated(report), played, imported) + played
        self.games = sorted(own, key=lambda entry: entry.date, reverse=True) + imported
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
        lead = {None: 0, 0: 1, 1: -1}[stored.winner]
        heading = Heading((first, second), _date(finished_at), lead=lead)
        record = replayed(game, start_of(game, stored.start), stored.moves, heading)
        return replace(
            listed(record._replace(event=_("Practice") if stored.practice else ""), "", row_id),
            game_id=stored.id,
            opening=stored.opening,
            timed_out=stored.termination == "time",
        )

    entries = []
    for row in reversed(history.games()):
        with suppress(UserError):  # a game of a later version's, say
            entries.append(entry(*row))
    return entries


def _analysed(
    analyses: list[tuple[float, Analysis]], played: list[ListedGame], imported: list[ListedGame]
) -> list[ListedGame]:
    """List the analyses that no other game leads to. A position's shows its longest line."""
    ids = {entry.game_id for entry in played}
    games = {(one.game, one.start, one.moves) for one in imported} if analyses else set()
    entries = []
    for saved_at, one in analyses:
        if one.id in ids or ((one.game, one.start, one.moves) in games and one.moves):
            continue
        with suppress(UserError):
            game, moves = get_game(one.game), one.moves or max(one.lines, key=len, default="")
            heading = Heading(one.names, _date(saved_at), _("Analysis"))
            record = replayed(game, start_of(game, one.start), moves.split(), heading)
            entries.append(replace(listed(record, ""), game_id=one.id))
    return entries


def _date(unix_time: float) -> str:
    return datetime.date.fromtimestamp(unix_time).isoformat()
