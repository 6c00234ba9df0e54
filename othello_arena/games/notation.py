"""Reads and writes moves and positions as one line of text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from othello_arena.errors import UserError
from othello_arena.games.game import Game, IllegalMoveError, Move, Position, Side
from othello_arena.games.line import Line, play_while_legal
from othello_arena.games.rules import PASS
from othello_arena.i18n import _

MAX_LINE = 10_000
PASS_WORDS = ("pass", "pa", "ps", "--", "パス")
SIDE_MARKS = {
    **dict.fromkeys(("x", "*", "b", "black"), Side.FIRST),
    **dict.fromkeys(("o", "w", "white"), Side.SECOND),
}

BOARD = re.compile(r"((?:[-.xo*]\s*){10,})(black|white|[xo*]|[bw](?!\d))(?![a-z]{2})(?: to move)?")
_PASS = "|".join(PASS_WORDS)
# Move numbers and colours match outside the group. What is not a move is kept, to be reported.
WORDS = {
    "othello": re.compile(
        rf"\d+\.|(?<![a-z\d])\d+(?!\d)|[黒白]|(?:black|white|[bw])\b"
        rf"|([a-z]\d|(?:{_PASS})(?=[a-z]\d|{_PASS}|[^a-z]|$)|[^\W_ー]+|\ufffd)"
    ),
    "connect": re.compile(r"(?<!\S)\d\d?\.(?=\.*\s|\d\s)|(\d|[^\W_]+|\ufffd)"),
}


class UnreadableError(UserError):
    """The text is not a move or a position."""


def normalise(text: str) -> str:
    """Lower case and half width, which is what the readers here take."""
    return unicodedata.normalize("NFKC", text.replace("\ufeff", "")).strip().lower()


def read_position(game: Game, line: str) -> Position:
    """`start`, the moves so far, or a board and any moves. What follows a `;` is ignored."""
    if len(line) > MAX_LINE:
        raise UnreadableError(_("a position is at most {limit} characters").format(limit=MAX_LINE))
    text = normalise(line).partition(";")[0].strip()
    start = game.start
    if board := BOARD.match(text):
        start, text = read_board(game, board[1], board[2]), text[board.end() :]
    if game.family == "connect":
        text = "".join(text.split()[:1])
    if text == "start":
        return start
    return replay(game, start, move_words(game, text) or text.split()).end


def move_words(game: Game, text: str) -> list[str]:
    """The moves in plain text, and any other words, without move numbers and separators."""
    words = WORDS[game.family].findall(text)
    return ["pass" if word in PASS_WORDS else word for word in words if word]


def replay(game: Game, start: Position, words: Sequence[str]) -> Line:
    """Forced passes may be left out. They take no number in the message about a bad move."""
    line, used = play_while_legal(game, start, words)
    if used < len(words):
        error = _refusal(game, line.end, words[used])
        number = len(line.moves) - line.moves.count(PASS) + 1
        raise type(error)(_("move {number}: {cause}").format(number=number, cause=error))
    return line


def read_move(game: Game, position: Position, word: str) -> Move:
    """A legal move by its name, in either letter case."""
    name = word.lower()
    for move in game.legal_moves(position):
        if game.move_name(move) == name:
            return move
    raise _refusal(game, position, name)


@cache
def move_names(game: Game) -> dict[Move, str]:
    return {move: game.move_name(move) for move in (*game.cells, PASS)}


def board_string(game: Game, position: Position, marks: str = "XO-") -> str:
    """The OBF form: the cells row by row, a space, and the side to move."""
    first, second = position.discs(Side.FIRST), position.discs(Side.SECOND)
    cells = [
        marks[0 if first >> cell & 1 else 1 if second >> cell & 1 else 2] for cell in game.cells
    ]
    return f"{''.join(cells)} {marks[position.side]}"


def read_board(game: Game, cells: str, turn: str) -> Position:
    """From the two groups of `BOARD`."""
    marks = "".join(cells.split())
    if len(marks) != len(game.cells):
        raise UnreadableError(
            _("{game} takes {needed} cells and the side to move, not {given} characters").format(
                game=_(game.title), needed=len(game.cells), given=len(marks) + 1
            )
        )
    discs = [0, 0]
    for cell, mark in zip(game.cells, marks, strict=True):
        if mark in SIDE_MARKS:
            discs[SIDE_MARKS[mark]] |= 1 << cell
    side = SIDE_MARKS[turn]
    return validate_position(game, Position(discs[side], discs[side.other], side))


def validate_position(game: Game, position: Position) -> Position:
    """Refuses a set-up position that the rules and the searches cannot work with."""
    if fault := game.setup_fault(position):
        raise UnreadableError(fault)
    return position


def _refusal(game: Game, position: Position, name: str) -> UserError:
    if name not in move_names(game).values():
        return UnreadableError(
            _("{word!r} is not a move in {game}").format(word=name[:20], game=_(game.title))
        )
    if not game.legal_moves(position):
        return IllegalMoveError(_("{move} comes after the end of the game").format(move=name))
    if game.family == "connect" and name != "pass":
        return IllegalMoveError(
            _("column {move} is full, so the move is illegal").format(move=name)
        )
    return IllegalMoveError(_("{move} is illegal here").format(move=name))
