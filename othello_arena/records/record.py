"""A game as it travels between programs, and what every format needs to read or write one."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from othello_arena.games.game import GAMES, OTHELLO_GAMES, Game, Move, Outcome, Position, Side
from othello_arena.games.notation import (
    BOARD,
    UnreadableError,
    move_names,
    normalise,
    read_board,
    replay,
)
from othello_arena.games.rules import PASS
from othello_arena.i18n import _

UNKNOWN = ("?", "-", "???")
DATE = re.compile(r"(\d{4})(?:[-./]?(\d\d?)(?:[-./]?(\d\d?))?)?")
SECONDS_SINCE_1970 = re.compile(r"\d{9,10}")


class Record(NamedTuple):
    game: Game
    start: Position
    moves: tuple[Move, ...] = ()
    """Legal from `start`, passes included."""
    outcome: Outcome | None = None
    """`resigned` marks any result that the board does not show, such as a loss on time."""
    names: tuple[str, str] = ("", "")
    date: str = ""
    """As much as is known of YYYY-MM-DD."""
    event: str = ""

    def turns(self) -> Iterator[tuple[int, str]]:
        """Each move's side and name."""
        names = move_names(self.game)
        return ((ply % 2, names[move]) for ply, move in enumerate(self.moves, self.start.side))


class Heading(NamedTuple):
    """What a file says about a game, as it says it."""

    names: tuple[str, str] = ("", "")
    date: str = ""
    event: str = ""
    lead: float | None = None
    """The result: above zero if the first player won."""


def replayed(
    game: Game,
    start: Position,
    words: Sequence[str],
    heading: Heading,
    sides: Sequence[Side] = (),
) -> Record:
    """Checks every move, and who made it where the format gives `sides`."""
    moves, end = replay(game, start, words)
    if sides:
        written = [side for side, word in zip(sides, words, strict=True) if word != "pass"]
        _check_turns(game, start, moves, written)
    outcome = game.outcome(end)
    if outcome is None and heading.lead is not None:
        outcome = Outcome(Side(heading.lead < 0) if heading.lead else None, 0, resigned=True)
    first, second, event = (
        "" if text in UNKNOWN else text for text in map(one_line, (*heading.names, heading.event))
    )
    return Record(game, start, moves, outcome, (first, second), iso_date(heading.date), event)


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text).strip()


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
    if not (board := BOARD.fullmatch(normalise(text))):
        raise UnreadableError(_("its starting position cannot be read"))
    return read_board(game, board[1], board[2])


def _check_turns(game: Game, start: Position, moves: Sequence[Move], written: list[Side]) -> None:
    played = [(ply % 2, move) for ply, move in enumerate(moves, start.side) if move != PASS]
    for number, ((side, move), said) in enumerate(zip(played, written, strict=True), 1):
        if side != said:
            raise UnreadableError(
                _("move {number}: {move} is illegal here, as it is {side}'s turn").format(
                    number=number, move=game.move_name(move), side=_(game.side_names[side])
                )
            )
