"""Reads any game file, whatever its name, and writes the formats that can be written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, GAMES, OTHELLO_GAMES, Game, Position
from othello_arena.games.line import first_moves
from othello_arena.games.move_run import STANDARD_GAMES, of_family
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.records import ggf, pgn, sgf, transcript, wthor
from othello_arena.records.decoding import decode
from othello_arena.records.record import FaultyMoveError, Found, Record
from othello_arena.records.scan import find_games

MAX_MEGABYTES = 128
MAX_BYTES = MAX_MEGABYTES << 20
MAX_GAMES = 1_000_000
OTHELLO = GAMES["othello"]

_ONCE_IN_A_RECORD = ("(;GM[", "(;FF[", '[Event "', '[Black "', '[Result "', '"moves":')
_GAME_LINE = (
    r"(?i)\n(?:[^\n:]{0,30}+: ?|\d++\.? )?(?:(?:%s) ?[a-f][1-6]|[1-7]{2}[1-7]*+(?![ .,])"
    r"|[-xo]{16}|start|([a-f][1-6]|[1-7])(?=\n))"
)
"""A line that starts a game, given the first moves, or (in the group) a single move that may."""


class Format(NamedTuple):
    suffix: str
    write: Callable[[Record], str]
    games: tuple[str, ...] = ALL_GAMES
    """The ids of those that it can hold."""
    holds_notes: bool = False


FORMATS = {
    "transcript": Format(".txt", transcript.write),
    "ggf": Format(".ggf", ggf.write),
    "pgn": Format(".pgn", pgn.write, holds_notes=True),
    "sgf": Format(".sgf", sgf.write, OTHELLO_GAMES, holds_notes=True),
}


class Problem(str):
    """One line that says which game is faulty, and why."""

    number: int = 0
    """Among the games of the file, from 1."""
    left_out: bool = True
    """False if only a variation is at fault, so that the game is among the records."""
    legal_part: Record | None = None
    """If a move is at fault, the game up to it. It has no outcome unless it is over."""
    move: str | None = None
    """That move, as it was written."""


class Reading(NamedTuple):
    records: list[Record]
    problems: list[Problem]


def read_file(path: Path, game: Game = OTHELLO, cancel: Cancel | None = None) -> Reading:
    """As `read_games`, with WTHOR's names from the same folder."""
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(
            _("Cannot use {path}: {reason}.").format(path=path, reason=error.strerror)
        ) from None
    return read_games(data, game, cancel, path.parent)


def read_games(
    data: bytes | str,
    game: Game = OTHELLO,
    cancel: Cancel | None = None,
    folder: Path | None = None,
) -> Reading:
    """`game` is for moves that do not say which they are. Raises UserError if it finds no game.

    >>> records, (problem,) = read_games("f5d6a1")
    >>> problem, problem.move, len(problem.legal_part.moves)
    ('Game 1 (line 1): move 3: a1 is illegal here.', 'a1', 2)
    """
    check_size(len(data))
    if isinstance(data, bytes) and wthor.is_wthor(data):
        _check_count(wthor.count(data))
        return _read_all(wthor.find(data, folder), "", cancel)
    if isinstance(data, bytes):
        text = "".join(decode([data]))
    else:
        text = re.sub("\r\n?", "\n", data.encode(errors="replace").decode())
    _check_count(_count_quickly(text, game))
    return _read_all(find_games(text, game), text, cancel)


def read_last_position(data: bytes | str, game: Game = OTHELLO) -> tuple[Game, Position]:
    """The end of the first game in `data`, as for a pasted position. Raises UserError."""
    records, problems = read_games(data, game)
    if problem := next((problem for problem in problems if problem.left_out), None):
        raise UnreadableError(problem)
    return records[0].game, records[0].end()


def write_games(records: Iterable[Record], format: str, *, named: bool | None = None) -> str:
    """Raises UserError if the format cannot hold one of the games.

    `named` says whether each line of a transcript names its game. By default it does, unless all
    are 8x8 Othello or all are Connect Four, which other programs expect as bare moves.
    """
    records = list(records)
    games = {record.game for record in records}
    for game in games:
        check_holds(format, game)
    write = FORMATS[format].write
    if format == "transcript":
        standard = len(games) == 1 and games <= set(STANDARD_GAMES.values())
        write = partial(transcript.write, named=not standard if named is None else named)
    return "".join([f"{write(record)}\n" for record in records])


def check_holds(format: str, game: Game) -> None:
    if game.id not in FORMATS[format].games:
        raise UserError(
            _("{format} cannot hold {game}. Use another format.").format(
                format=format.upper(), game=_(game.title)
            )
        )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(_("A game file may be at most {limit} MB.").format(limit=MAX_MEGABYTES))


def no_games() -> UserError:
    return UnreadableError(
        _("No games found. Transcripts, boards, GGF, PGN, SGF, JSON and WTHOR can be read.")
    )


def _read_all(games: Iterator[Found], text: str, cancel: Cancel | None) -> Reading:
    reading, line, counted = Reading([], []), 1, 0
    for number, found in enumerate(games, 1):
        if cancel:
            cancel.check()
        _check_count(number)
        try:
            reading.records.append(record := found.read())
        except UserError as error:
            where = _("Game {number}: {cause}.")
            if found.plain:
                where = _("Game {number} (line {line}): {cause}.")
                line, counted = line + text.count("\n", counted, found.at), found.at
            problem = Problem(where.format(number=number, line=line, cause=error))
            problem.number = number
            if isinstance(error, FaultyMoveError):
                problem.legal_part, problem.move = error.legal_part, error.move
            reading.problems.append(problem)
        else:
            for fault in record.faults:
                problem = Problem(_("Game {number}: {cause}.").format(number=number, cause=fault))
                problem.number, problem.left_out = number, False
                reading.problems.append(problem)
    if not any(reading):
        raise no_games()
    return reading


def _check_count(games: int) -> None:
    if games > MAX_GAMES:
        raise UserError(_("A file may hold at most {limit:,} games.").format(limit=MAX_GAMES))


def _count_quickly(text: str, game: Game) -> int:
    """About the fewest games that the text has, so that too many are refused before any is read."""
    if len(text) <= MAX_GAMES:
        return 0
    records = max(map(text.count, _ONCE_IN_A_RECORD))
    if records or text.count("\n") < MAX_GAMES:
        return records
    first = "|".join(first_moves(OTHELLO) | first_moves(of_family("othello", game)))
    lines = Counter(re.findall(_GAME_LINE % first, f"\n{text}\n"))
    # A game written a move a line has each cell once at most.
    return max(lines.values(), default=0)
