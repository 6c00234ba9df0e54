"""Reads and writes positions as one line of text."""

import re
import unicodedata

from othello_arena.errors import UserError
from othello_arena.games.game import Game, IllegalMoveError, Move, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.i18n import _

MAX_LINE = 10_000
SIDE_MARKS = {"x": Side.FIRST, "*": Side.FIRST, "o": Side.SECOND}
CENTRE = 1 << 27 | 1 << 28 | 1 << 35 | 1 << 36

BOARD = re.compile(r"([-.xo*]{10,})([xo*])")
# Anything else that is not a separator ends up in the last group, and is reported.
OTHELLO_WORD = re.compile(r"\d+\.|[\s,.]|(pass|pa|ps|--|[a-z]\d)|-|(\w+|.)")


class UnreadableError(UserError):
    """The text is not a move or a position."""


def read_position(game: Game, line: str) -> Position:
    """`start`, the moves so far, or an Othello board. What follows a `;` is ignored."""
    if len(line) > MAX_LINE:
        raise UnreadableError(_("a position is at most {limit} characters").format(limit=MAX_LINE))
    text = unicodedata.normalize("NFKC", line).partition(";")[0].strip().lower()
    if game.family == "connect":
        text = "".join(text.split()[:1])
    if text == "start":
        return game.start
    if game.family == "othello" and (board := BOARD.fullmatch("".join(text.split()))):
        return _read_board(game, *board.groups())
    return replay(game, game.start, _move_words(game, text))[-1]


def replay(game: Game, start: Position, words: list[str]) -> list[Position]:
    """The start and the position after each move. Forced passes may be left out."""
    positions = [start]
    for number, word in enumerate(words, 1):
        position = positions[-1]
        if word != "pass" and game.legal_moves(position) == [PASS]:
            position = game.play(position, PASS)
            positions.append(position)
        try:
            positions.append(game.play(position, read_move(game, position, word)))
        except UserError as error:
            message = _("move {number}: {cause}").format(number=number, cause=error)
            raise type(error)(message) from None
    return positions


def read_move(game: Game, position: Position, word: str) -> Move:
    """A legal move by its name, in either letter case."""
    name = word.lower()
    moves = game.legal_moves(position)
    for move in moves:
        if game.move_name(move) == name:
            return move
    if name not in map(game.move_name, (*game.cells, PASS)):
        raise UnreadableError(
            _("'{word}' is not a move in {game}").format(word=word[:20], game=_(game.title))
        )
    if not moves:
        raise IllegalMoveError(_("{move} comes after the end of the game").format(move=name))
    if game.family == "connect" and name != "pass":
        raise IllegalMoveError(_("column {move} is full, so the move is illegal").format(move=name))
    raise IllegalMoveError(_("{move} is illegal here").format(move=name))


def board_string(game: Game, position: Position) -> str:
    """The OBF form: the cells row by row, a space, and the side to move."""
    marks = {Side.FIRST: "X", Side.SECOND: "O", None: "-"}
    return "".join(marks[position.owner(cell)] for cell in game.cells) + " " + marks[position.side]


def _move_words(game: Game, text: str) -> list[str]:
    if game.family == "connect":
        return list(text)
    return [
        "pass" if move in ("pa", "ps", "--") else move or other
        for move, other in OTHELLO_WORD.findall(text)
        if move or other
    ]


def _read_board(game: Game, marks: str, turn: str) -> Position:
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
    if CENTRE & ~(discs[0] | discs[1]):
        raise UnreadableError(_("the position is impossible: a centre cell is empty"))
    side = SIDE_MARKS[turn]
    return Position(discs[side], discs[side.other], side)
