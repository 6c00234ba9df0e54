"""Finds the games in a text, which may mix formats, without playing their moves yet."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from othello_arena.games.game import Game
from othello_arena.games.move_run import of_family
from othello_arena.records import ggf, pgn, pgn_notes, properties, quest, sgf, transcript
from othello_arena.records.record import Found, Record

_BRACKET = re.compile(r"[(\[{]")
_OPENING = re.compile(
    rf"(?=[(\[{{])(?:(?P<tree>{properties.OPENING.pattern})|(?P<json>{quest.OPENING.pattern})"
    rf"|(?P<tag>{pgn.TAG.pattern}))"
)
_MOVETEXT = re.compile(r"\s*+1\.[^{(]*+(?:\{|\(\s*+\d++\.)")
"""PGN without its tags, as it is often pasted: numbered moves, and a comment or a variation."""


def find_games(text: str, game: Game, *, whole: bool = True) -> Iterator[Found]:
    """GGF, SGF, PGN and JSON are known by how they open. The lines between are plain text.

    `whole` is false if the text is only a part of its file.
    """
    trees, end = properties.TreeScanner(text), 0
    # Beside such records, a short number counts games, and is not a game of Connect.
    between = of_family("othello", game)
    while opening := _next_opening(text, end):
        at = opening.start()
        yield from _plain_lines(text, end, text.rfind("\n", end, at), between)
        if opening["tree"]:
            main_line, end, closed = trees.scan(at)
            yield Found(partial(_read_tree, main_line, text, at, end), at, end, complete=closed)
        elif opening["json"]:
            found, end = quest.scan(text, at)
            yield from found
        else:
            section, end = pgn.scan(text, at, whole=whole)
            yield Found(partial(pgn.read, section, game), at, end, complete=bool(section.result))
    if end:
        yield from _plain_lines(text, end, len(text), between)
    else:
        if whole and game.family == "othello" and not transcript.has_othello(text, game):
            game = of_family("connect", game)  # so even a few digits are a game
        games = transcript.find(text, game)
        first = list(islice(games, 2)) if whole and _MOVETEXT.match(text) else []
        if len(first) == 1:
            first[0] = first[0]._replace(read=partial(_read_movetext, first[0], text))
        yield from chain(first, games)


def _next_opening(text: str, at: int) -> re.Match[str] | None:
    bracket = _BRACKET.search(text, at)  # much the faster search, and most files have none
    return _OPENING.search(text, bracket.start()) if bracket else None


def _plain_lines(text: str, start: int, end: int, game: Game) -> Iterator[Found]:
    """What shares a line with a record is its label or a remark."""
    if start and text[start - 1] != "\n":
        start = text.find("\n", start, max(end, start)) + 1 or end
    if start < end and not text[start:end].isspace():
        yield from transcript.find(text[start:end], game, start)


def _read_movetext(found: Found, text: str) -> Record:
    """Read a transcript, and keep its notes unless they do not fit PGN."""
    record = found.read()
    annotated = pgn_notes.read(record, text)
    return record if annotated.faults else annotated


def _read_tree(main_line: str, text: str, at: int, end: int) -> Record:
    found = properties.Properties(main_line)
    if not sgf.is_sgf(found):
        return ggf.read(found)
    record, forks = sgf.read(found), len(main_line) < end - at
    return sgf.read_notes(record, text[at:end]) if forks or found.has_any(sgf.NOTE_KEYS) else record
