"""Past and imported games as one list that can be searched."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from othello_arena.arena.roster import roster, typed_spec, with_snapshots
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Outcome, Side, get_game
from othello_arena.games.notation import normalise
from othello_arena.i18n import _
from othello_arena.play.subject import Subject, moves_text, notes_of, start_of, start_text
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Heading, Record, replayed
from othello_arena.storage.analyses import ANALYSES, Analysis, Details, Notes
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.history import FinishedGame, History
from othello_arena.storage.ids import Id, derived_id
from othello_arena.storage.imported import Imported, ListedGame
from othello_arena.storage.model_store import last_known_names
from othello_arena.storage.saved_game import SavedGame


def listed(record: Record, source: str, row_id: int | None = None) -> ListedGame:
    game, outcome = record.game, record.outcome
    line = (game.id, start_text(game, record.start), moves_text(game, record.moves))
    heading = (*record.names, record.date, record.event)
    ending = (_lead(outcome), bool(outcome and outcome.resigned))
    notes = msgspec.json.encode(notes_of(record)).decode() if record.notes else ""
    timed_out = bool(outcome and outcome.timed_out)
    return ListedGame(source, *line, *heading, *ending, row_id, notes, timed_out)


def record_of(entry: ListedGame) -> Record:
    """Replays it, and raises UserError if it is not a legal game."""
    game = get_game(entry.game)
    heading = Heading((entry.first, entry.second), entry.date, entry.event, entry.lead)
    heading = heading._replace(timed_out=bool(entry.timed_out))
    return replayed(game, start_of(game, entry.start), entry.moves.split(), heading)


def subject_of(entry: ListedGame) -> Subject:
    record = record_of(entry)
    if entry.entered:  # its moves come back with its analysis
        record = record._replace(moves=(), outcome=None, event="", date="")
    side = None if entry.user_side is None else Side(entry.user_side)
    notes = None
    with suppress(msgspec.MsgspecError):
        notes = msgspec.json.decode(entry.notes, type=Notes)
    return Subject(record, entry.game_id, entry.opening, side, notes)


def person_name(names: tuple[str, str], side: Side) -> str:
    """Return the name of one of two people who play each other, who may have given none."""
    return names[side] or _("Player {number}").format(number=side + 1)


def is_analysis(entry: ListedGame) -> bool:
    """Whether it is listed only for the moves that the user has entered."""
    return not entry.source and entry.row_id is None


def entered_games(report: Callable[[str], None], profile: Id) -> list[ListedGame]:
    """Read the games that were entered by hand, as opposed to the analyses of positions."""
    own = [(at, one) for at, one in ANALYSES.of(profile).load_dated(report) if _has_own_id(one)]
    history = History(report, profile)
    played = {one.saved.id for one in (*history.games(), *history.deleted_games())}
    return _analysed([(at, one) for at, one in own if not (one.moves or one.id in played)], [], [])


class Archive:
    """Reads everything when it is made: the user's own games, newest first, then the imported."""

    def __init__(
        self, report: Callable[[str], None], profile: Id = FIRST_PROFILE, user_name: str = ""
    ) -> None:
        imported = [entry for entry in Imported(report).games() if entry.game in GAMES]
        history, listing = History(report, profile), _listing(user_name)
        played, deleted = listing(history.games()), listing(history.deleted_games())
        analyses = ANALYSES.of(profile).load_dated(report)
        described = partial(_described, [one for _saved_at, one in analyses])
        own = described(_analysed(analyses, played + deleted, imported) + played)
        self.games = sorted(own, key=lambda entry: entry.date, reverse=True) + described(imported)
        self.deleted = described(deleted)
        """The played games that are deleted but can be restored, newest first."""
        self._words = _words_of(self.games)

    def only_deleted(self) -> Archive:
        """Return an archive in which the deleted games can be searched."""
        other = copy(self)
        other.games, other._words = self.deleted, _words_of(self.deleted)
        return other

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


def _words_of(games: list[ListedGame]) -> list[str]:
    fold = cache(normalise)  # names, events and dates repeat
    return [
        "\n".join(map(fold, (one.first, one.second, one.event, one.date, one.source)))
        for one in games
    ]


def _opens_with(moves: str, word: str) -> bool:
    return moves[:1] == word[0] and moves.replace(" ", "").startswith(word)


def _lead(outcome: Outcome | None) -> int | None:
    if outcome and outcome.resigned and outcome.winner is not None:
        return -1 if outcome.winner else 1
    return outcome.score if outcome else None


def _listing(user_name: str) -> Callable[[list[FinishedGame]], list[ListedGame]]:
    """Make the function that lists games of the history, newest first."""

    @cache
    def titles(game: Game) -> dict[str, str]:
        present = with_snapshots(roster(game).opponents)
        return {HUMAN: user_name or _("You")} | {spec: one.title for spec, one in present.items()}

    names = last_known_names()

    def entry(row_id: int, finished_at: float, stored: SavedGame) -> ListedGame:
        game = get_game(stored.game)
        first, second = (titles(game).get(spec) or typed_spec(spec, names) for spec in stored.seats)
        if stored.seats == (HUMAN, HUMAN):
            first, second = (person_name(stored.names, side) for side in Side)
        lead = {None: 0, 0: 1, 1: -1}[stored.winner]
        heading = Heading((first, second), _date(finished_at), lead=lead)
        record = replayed(game, start_of(game, stored.start), stored.moves, heading)
        return replace(
            listed(record._replace(event=_("Practice") if stored.practice else ""), "", row_id),
            game_id=stored.id,
            opening=stored.opening,
            timed_out=stored.termination == "time",
            user_side=stored.seats.index(HUMAN) if stored.seats.count(HUMAN) == 1 else None,
        )

    def entries(games: list[FinishedGame]) -> list[ListedGame]:
        found = []
        for row_id, finished_at, stored, _rating in reversed(games):
            with suppress(UserError):  # a game of a later version's, say
                found.append(entry(row_id, finished_at, stored))
        return found

    return entries


def _analysed(
    analyses: list[tuple[float, Analysis]], played: list[ListedGame], imported: list[ListedGame]
) -> list[ListedGame]:
    """List the analyses that no other game leads to. A position's shows its main line."""
    ids = {entry.game_id for entry in played}
    games = {(one.game, one.start, one.moves) for one in imported} if analyses else set()
    entries = []
    for saved_at, one in analyses:
        if one.id in ids or ((one.game, one.start, one.moves) in games and one.moves):
            continue
        with suppress(UserError):
            game, moves = get_game(one.game), one.moves or next(iter(one.lines), "")
            is_game = _has_own_id(one) and not one.moves
            event = _("Entered by hand") if is_game else _("Analysis")
            heading = Heading(one.names, _date(saved_at), event)
            record = replayed(game, start_of(game, one.start), moves.split(), heading)
            entries.append(replace(listed(record, ""), game_id=one.id, entered=not one.moves))
    return entries


def _described(analyses: list[Analysis], entries: list[ListedGame]) -> list[ListedGame]:
    """Mark the games that have an analysis, and give them the names that the user has entered."""
    by_id = {one.id: one for one in analyses}
    by_line = {(one.game, one.start, one.moves): one for one in analyses if not _has_own_id(one)}

    def described(entry: ListedGame) -> ListedGame:
        line = (entry.game, entry.start, entry.moves)
        analysis = by_id.get(entry.game_id) if entry.game_id else by_line.get(line)
        if analysis is None:
            return entry
        details = analysis.details or Details()
        first, second = details.names
        said = {"first": first, "second": second, "event": details.event, "date": details.date}
        return replace(entry, analysed=True, **{key: text for key, text in said.items() if text})

    return list(map(described, entries)) if analyses else entries


def _has_own_id(analysis: Analysis) -> bool:
    """Whether it is of a game that was played or entered here."""
    return analysis.id != derived_id(analysis.game, analysis.start, analysis.moves)


def _date(unix_time: float) -> str:
    return datetime.date.fromtimestamp(unix_time).isoformat()
