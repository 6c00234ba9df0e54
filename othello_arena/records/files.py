"""Reads any game file, whatever its name, and writes the formats that can be written."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.records import ggf, pgn, properties, sgf, transcript, wthor
from othello_arena.records.record import Record

MAX_MEGABYTES = 128
MAX_BYTES = MAX_MEGABYTES << 20
MAX_GAMES = 1_000_000
OTHELLO, CONNECT_FOUR = GAMES["othello"], GAMES["connect4"]


class Format(NamedTuple):
    suffix: str
    write: Callable[[Record], str]


FORMATS = {
    "transcript": Format(".txt", transcript.write),
    "ggf": Format(".ggf", ggf.write),
    "pgn": Format(".pgn", pgn.write),
    "sgf": Format(".sgf", sgf.write),
}


class Reading(NamedTuple):
    records: list[Record]
    problems: list[str]
    """One line for each game that was left out."""


class _Found(NamedTuple):
    """A game that has been found, and not yet checked."""

    read: Callable[[], Record]
    line: int | None = None


def read_file(path: Path, game: Game = OTHELLO, cancel: Cancel | None = None) -> Reading:
    """As `read_games`, with WTHOR's names from the same folder."""
    try:
        _check_size(path.stat().st_size)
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
    """`game` is for moves that do not say which they are. Raises UserError if it finds no game."""
    _check_size(len(data))
    data = data.encode(errors="replace") if isinstance(data, str) else data
    reading = Reading([], [])
    for number, (read, line) in enumerate(_find(data, game, folder), 1):
        if cancel:
            cancel.check()
        if number > MAX_GAMES:
            raise UserError(_("A file may hold at most {limit:,} games.").format(limit=MAX_GAMES))
        try:
            reading.records.append(read())
        except UserError as error:
            where = (
                _("Game {number} (line {line}): {cause}.") if line else _("Game {number}: {cause}.")
            )
            reading.problems.append(where.format(number=number, line=line, cause=error))
    if not any(reading):
        raise UnreadableError(
            _("No games found. Transcripts, boards, GGF, PGN, SGF and WTHOR can be read.")
        )
    return reading


def write_games(records: Iterable[Record], format: str) -> str:
    return "".join(f"{FORMATS[format].write(record)}\n" for record in records)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(_("A game file may be at most {limit} MB.").format(limit=MAX_MEGABYTES))


def _find(data: bytes, game: Game, folder: Path | None) -> Iterator[_Found]:
    if wthor.is_wthor(data):
        names = wthor.names_in(folder)
        return (_Found(partial(wthor.read, entry, names)) for entry in wthor.split(data))
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()
    if "\0" in text.rstrip("\0"):
        raise UnreadableError(_("This is not a game file, or its text is not saved as UTF-8."))
    tag, tree = pgn.TAG.search(text), properties.OPENING.search(text)
    if tree and (not tag or tree.start() < tag.start()):
        return (_Found(partial(_read_tree, line)) for line in properties.split(text))
    if tag:
        return (_Found(partial(pgn.read, section, game)) for section in pgn.split(text))
    return _find_transcripts(text, game)


def _read_tree(main_line: str) -> Record:
    found = properties.Properties(main_line)
    return sgf.read(found) if sgf.is_sgf(found) else ggf.read(found)


def _find_transcripts(text: str, game: Game) -> Iterator[_Found]:
    """Pasted moves of the other family are plainly not a mistake in this one."""
    for guess in (game, CONNECT_FOUR if game.family == "othello" else OTHELLO):
        found = None
        for found in transcript.split(text, guess):
            yield _Found(partial(transcript.read, found), found.line)
        if found:
            return
