"""A game as it travels between programs, and what every format needs to read or write one."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.board_text import find_board
from othello_arena.games.game import GAMES, OTHELLO_GAMES, Game, Move, Outcome, Position, Side
from othello_arena.games.line import Line, play_while_legal
from othello_arena.games.notation import (
    UnreadableError,
    move_error,
    move_names,
    normalise,
    read_board,
)
from othello_arena.games.rules import PASS
from othello_arena.i18n import _

UNKNOWN = ("?", "-", "???")
DATE = re.compile(r"(\d{4})(?:[-./]?(\d\d?)(?:[-./]?(\d\d?))?)?")
SECONDS_SINCE_1970 = re.compile(r"\d{9,10}")


class Note(NamedTuple):
    """What is said about one position of a game, or the end of a variation."""

    line: tuple[Move, ...]
    """The moves from the start, passes included."""
    comment: str = ""
    sign: str = ""
    """Of the line's last move: `?!`, `?`, `??`, `!?`, `!` or `!!`."""


class Record(NamedTuple):
    game: Game
    start: Position
    moves: tuple[Move, ...] = ()
    """Legal from `start`, passes included."""
    outcome: Outcome | None = None
    """If the moves stop early, the score that the file states, or only a winner (`resigned`)."""
    names: tuple[str, str] = ("", "")
    date: str = ""
    """As much as is known of YYYY-MM-DD."""
    event: str = ""
    notes: tuple[Note, ...] = ()
    """The variations, comments and signs, in the order of the tree."""
    faults: tuple[str, ...] = ()
    """What was wrong with the variations that a file had for it."""

    def turns(self) -> Iterator[tuple[int, str]]:
        """Each move's side and name."""
        names = move_names(self.game)
        return ((ply % 2, names[move]) for ply, move in enumerate(self.moves, self.start.side))

    def end(self) -> Position:
        names = [name for _side, name in self.turns()]
        return play_while_legal(self.game, self.start, names)[0].end


class Heading(NamedTuple):
    """What a file says about a game, as it says it."""

    names: tuple[str, str] = ("", "")
    date: str = ""
    event: str = ""
    lead: float | None = None
    """The first player's score, or 1 or -1 if only the winner is known."""
    resigned: bool = False
    """Whether the file says that the loser resigned."""
    timed_out: bool = False


class Found(NamedTuple):
    """A game that has been found in a file, and not yet checked."""

    read: Callable[[], Record]
    """Raises UserError if it is faulty."""
    at: int = 0
    end: int = 0
    """Its span in the file's text."""
    complete: bool = True
    """False if the text ends where more of this game is expected."""
    plain: bool = False
    """Whether it is plain text, in which a line number helps to find it."""


class FaultyMoveError(UserError):
    """A game has a move that is illegal, or is not a move."""

    def __init__(self, cause: str, legal_part: Record, move: str) -> None:
        super().__init__(cause)
        self.legal_part, self.move = legal_part, move


def replayed(
    game: Game,
    start: Position,
    words: Sequence[str],
    heading: Heading,
    sides: Sequence[Side] = (),
) -> Record:
    """Checks every move, and who made it where the format gives `sides`."""
    line, used = play_while_legal(game, start, words)
    if used < len(words):
        cause = str(move_error(game, line, words[used]))
    elif (used := _in_turn(start, line.moves, words, sides)) < len(words):
        line, _used = play_while_legal(game, start, words[:used])
        cause = _out_of_turn(
            game, len(line.moves) - line.moves.count(PASS) + 1, words[used], sides[used]
        )
    else:
        return _record(game, start, line, heading)
    legal_part = _record(game, start, line, heading._replace(lead=None))
    raise FaultyMoveError(cause, legal_part, words[used])


def checked_line(
    game: Game, start: Position, words: Sequence[str], side: Side | None
) -> tuple[Line, str | None]:
    """The legal part of a line, and what is wrong with the rest. `side` made the last move."""
    line, used = play_while_legal(game, start, words)
    if used < len(words):
        return line, str(move_error(game, line, words[used]))
    if side == line.end.side and words[-1] != "pass":
        return line, _out_of_turn(game, len(line.moves) - line.moves.count(PASS), words[-1], side)
    return line, None


def disc_lead(difference: int) -> int:
    """A stated difference in discs as a score, in which an odd cell goes to the winner."""
    return difference + difference % 2 * (1 if difference > 0 else -1)


def damaged() -> UnreadableError:
    return UnreadableError(_("it is cut short or damaged"))


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+", " ", text).strip()


@lru_cache(maxsize=1024)
def iso_date(text: str) -> str:
    """Only a date that starts with its year, because 01/02/2024 could be either of two."""
    if SECONDS_SINCE_1970.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(text), datetime.UTC).date().isoformat()
    if found := DATE.match(normalise(text)):
        parts = [int(part) for part in found.groups() if part and int(part)]
        with suppress(ValueError):
            date = datetime.date(*[*parts, 1, 1, 1][:3])
            return "-".join(date.isoformat().split("-")[: len(parts)])
    return ""


def othello_of_size(size: str) -> Game:
    for game in map(GAMES.__getitem__, OTHELLO_GAMES):
        if size == str(game.columns):
            return game
    raise UnreadableError(
        _("its board has size {size!r}, and only 8, 6 and 4 are played here").format(size=size[:20])
    )


def not_played_here(what: str) -> UnreadableError:
    return UnreadableError(_("it is a game of {what!r}, not of Othello").format(what=what[:20]))


@lru_cache(maxsize=16)
def read_setup(game: Game, text: str) -> Position:
    found = find_board(normalise(text))
    if not found or found[1].strip():
        raise UnreadableError(_("its starting position cannot be read"))
    return read_board(game, found[0])


def _out_of_turn(game: Game, number: int, move: str, side: Side) -> str:
    words = _("move {number}: {move} is illegal here, as it is {side}'s turn")
    return words.format(number=number, move=move, side=_(game.side_names[side.other]))


def _record(game: Game, start: Position, line: Line, heading: Heading) -> Record:
    outcome = game.outcome(line.end) or _stated_outcome(game, heading)
    first, second, event = map(_known, (*heading.names, heading.event))
    return Record(game, start, line.moves, outcome, (first, second), iso_date(heading.date), event)


@lru_cache(maxsize=4096)
def _known(name: str) -> str:
    return "" if (name := one_line(name)) in UNKNOWN else name


def _stated_outcome(game: Game, heading: Heading) -> Outcome | None:
    """A score that is off the board is no result: Edax writes -127 for an unfinished game."""
    lead, cells = heading.lead, len(game.cells)
    if lead is None or abs(lead) > cells:
        return None
    winner = Side(lead < 0) if lead else None
    timed_out = heading.timed_out and winner is not None
    resigned = heading.resigned or timed_out
    # Servers score a resignation as a loss by every disc.
    if abs(lead) <= 1 or not game.scores_in_discs or (resigned and abs(lead) == cells):
        return Outcome(winner, 0, True, timed_out)
    return Outcome(winner, disc_lead(int(lead)), resigned, timed_out)


def _in_turn(
    start: Position, moves: Sequence[Move], words: Sequence[str], sides: Sequence[Side]
) -> int:
    """How many of the words come before the first that the wrong side played."""
    if sides:
        movers = (ply % 2 for ply, move in enumerate(moves, start.side) if move != PASS)
        for index, word in enumerate(words):
            if word != "pass" and sides[index] != next(movers):
                return index
    return len(words)
