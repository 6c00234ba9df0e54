"""Games as plain text: Othello transcripts, board strings and Connect's column strings.

A file of them has no syntax, so the work here is to tell games from titles, and a new game from
the next line of a long one.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise, takewhile

from othello_arena.games.game import GAMES, Game
from othello_arena.games.line import play_while_legal
from othello_arena.games.notation import (
    BOARD,
    MAX_LINE,
    PASS_WORDS,
    UnreadableError,
    board_string,
    move_names,
    move_words,
    normalise,
    read_board,
)
from othello_arena.i18n import _
from othello_arena.records.record import Heading, Record, replayed

COMMENT = re.compile(r"^;.*|(?:#|//|%).*|\{[^{}]*\}|\([^()]*\)(?<=[^\W\d]{3}\))")
NUMBERED = re.compile(r"(\d\d?)\W*(?:[a-h]\d|--|pa)\b")
BOARD_ROW = re.compile(r"(?:\d ?)?((?:[-.xo*] ?){4,8})(?:\d)?")
PONS_SCORE = re.compile(r"(\d{2,})\s+-?\d\d?")
LONE_PASS = re.compile(rf"(?:\d+\W+)?(?:{'|'.join(PASS_WORDS)})")
CHUNK = re.compile(r'[^\s,;:"]+')
BY_CELLS = {len(game.cells): game for game in GAMES.values()}
CELL_NAMES = frozenset(move_names(GAMES["othello"]).values()) - {"pass"}
"""Those of the largest board, so that a move off a small one is reported and not skipped."""
MAX_WORDS = 256
"""Twice what a legal game can have."""


@dataclass
class Passage:
    """The lines of one game."""

    game: Game
    line: int
    words: list[str]
    board: tuple[str, str] | None = None
    number: int = 0
    """The move number that it starts with, if any."""
    wrapped: bool = False
    too_long: bool = False


def split(text: str, game: Game) -> Iterator[Passage]:
    current = None
    for passage, following in pairwise(chain(_passages(text, game), [None])):
        if current and passage and _continues(current, passage, following):
            current.words += passage.words[: MAX_WORDS - len(current.words)]
            current.wrapped = True
            continue
        if current:
            yield current
        current = passage
    if current:
        yield current


def read(passage: Passage) -> Record:
    if passage.too_long:
        raise UnreadableError(_("a line is at most {limit} characters").format(limit=MAX_LINE))
    game = passage.game
    start = read_board(game, *passage.board) if passage.board else game.start
    return replayed(game, start, passage.words, Heading())


def write(record: Record) -> str:
    """A set-up game starts with its board, as the moves alone would be another game."""
    game = record.game
    moves = "".join([name for _side, name in record.turns() if name != "pass"])
    if record.start == game.start:
        return moves or "start"
    return f"{board_string(game, record.start, 'xo-')} {moves}".rstrip()


def moves_among(game: Game, text: str) -> list[str]:
    """A line's Othello moves, without a label before or a remark after. A title has none."""
    if LONE_PASS.fullmatch(text):
        return ["pass"]
    chunks = [words for chunk in CHUNK.findall(text) if (words := move_words(game, chunk))]
    with_cells = [index for index, words in enumerate(chunks) if not CELL_NAMES.isdisjoint(words)]
    if not with_cells:
        return []
    first, last = with_cells[0], with_cells[-1] + 1
    before, moves, after = (
        list(chain(*part)) for part in (chunks[:first], chunks[first:last], chunks[last:])
    )
    after = list(takewhile(lambda word: not _is_prose(word), after))
    if set(before) <= {"pass"}:
        return before + moves + after
    return moves + after if any(set(two) <= CELL_NAMES for two in pairwise(moves)) else []


def _is_prose(word: str) -> bool:
    """As against a mistyped move."""
    return word != "pass" and (len(word) > 2 or not word.isascii())


def _passages(text: str, game: Game) -> Iterator[Passage | None]:
    """One for each line that is not blank. None is a title."""
    rows: list[str] = []
    for number, raw in enumerate(io.StringIO(text), 1):
        if len(raw) > MAX_LINE:
            yield Passage(game, number, [], too_long=True)
        elif line := COMMENT.sub(" ", normalise(raw)).strip(" \"'"):
            if row := BOARD_ROW.fullmatch(line):
                rows.append(row[1])
                continue
            yield _passage(game, number, " ".join([*rows, line]) if len(rows) > 3 else line)
            rows = []
    if len(rows) > 3:
        yield _passage(game, number, " ".join(rows))


def _passage(game: Game, number: int, line: str) -> Passage | None:
    if (board := BOARD.match(line)) and re.search("[xo]", board[0]):  # else a row of stars
        game = BY_CELLS.get(len("".join(board[1].split())), game)
        rest = line[board.end() :].partition(";")[0]
        words = moves_among(game, rest) if game.family == "othello" else move_words(game, rest)
        return Passage(game, number, words[:MAX_WORDS], (board[1], board[2]))
    if line == "start":
        return Passage(game, number, [], number=1)
    if game.family == "connect":
        words = _columns(game, line)
        numbered = re.match(r"(\d\d?)\. ", line)
    else:
        words = moves_among(game, _before_remark(game, line))
        numbered = NUMBERED.match(line)
    first = int(numbered[1]) if numbered else 0
    return Passage(game, number, words[:MAX_WORDS], number=first) if words else None


def _columns(game: Game, line: str) -> list[str]:
    """A line's Connect moves, without a label before, or a score or remark after."""
    if len(head := line.partition(";")[0].strip()) > 1:
        line = head
    line = line.rpartition(":")[2]
    if scored := PONS_SCORE.fullmatch(line.strip()):
        line = scored[1]
    words = move_words(game, line)
    moves = list(takewhile(lambda word: not _is_prose(word), words))
    if moves != words and (len(moves) < 2 or not set(moves) <= set(move_names(game).values())):
        return []  # a title that starts with a number
    return moves if moves and moves[0].isdigit() else []


def _before_remark(game: Game, line: str) -> str:
    """A `;` may separate moves, or start a remark as it does in a file of positions."""
    fields, seen = line.split(";"), False
    for index, field in enumerate(fields if len(fields) > 1 else ()):
        words = move_words(game, field)
        if seen and (any(map(_is_prose, words)) or ":" in field or "+" in field):
            return ";".join(fields[:index])
        seen = seen or any(word in CELL_NAMES for word in words)
    return line


def _continues(current: Passage, passage: Passage, following: Passage | None) -> bool:
    game = current.game
    if passage.board or passage.number == 1 or passage.too_long or current.too_long:
        return False
    if game.family == "connect":
        return passage.number > 1
    if not current.words:
        return bool(current.board) and not _is_game(passage.game, passage.words)
    if _opens(passage) and not CELL_NAMES.isdisjoint(set(passage.words) & set(current.words)):
        return False  # no cell is played twice in one game
    if passage.number or current.board:
        return bool(passage.number) or current.wrapped
    if _opens(passage) and not current.wrapped:
        # Either a list of short openings, or a game whose second line happens to look like one.
        listed = _is_game(game, passage.words) and (not following or _opens(following))
        return not listed and _is_game(game, current.words + passage.words)
    line, used = play_while_legal(game, game.start, current.words + passage.words[:1])
    if used != len(current.words):
        return True  # the line fits, or the game is faulty already
    return current.wrapped and not game.outcome(line.end)


def _is_game(game: Game, words: list[str]) -> bool:
    return play_while_legal(game, game.start, words)[1] == len(words)


def _opens(passage: Passage) -> bool:
    return not passage.words or passage.words[0] in _first_moves(passage.game)


@cache
def _first_moves(game: Game) -> frozenset[str]:
    return frozenset(map(game.move_name, game.legal_moves(game.start)))
