"""Reads and writes moves and positions as one line of text."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import compress

from othello_arena.errors import UserError
from othello_arena.games.board_text import FIRST_MARKS, SECOND_MARKS, BoardText
from othello_arena.games.game import Game, IllegalMoveError, Move, Position, Side
from othello_arena.games.line import Line, name_masks, play_while_legal
from othello_arena.games.rules import PASS
from othello_arena.games.text_line import parse_line
from othello_arena.games.tokens import fold, split_moves
from othello_arena.i18n import _

MAX_LINE = 10_000
SIDE_MARKS = {
    **dict.fromkeys(("x", "*", "b", "black"), Side.FIRST),
    **dict.fromkeys(("o", "w", "white"), Side.SECOND),
}
"""How programs name a side."""


class UnreadableError(UserError):
    """The text is not a move or a position."""


def normalise(text: str) -> str:
    """Lower case and half width, with no space around it."""
    return unicodedata.normalize("NFKC", text.replace("\ufeff", "")).strip().lower()


def read_position(game: Game, line: str) -> Position:
    """From `start`, the moves so far, or a board and any moves, with any label or remark."""
    if len(line) > MAX_LINE:
        raise UnreadableError(_("a position is at most {limit} characters").format(limit=MAX_LINE))
    text = " ".join(fold(line).splitlines())
    run = parse_line(text, game)
    start = read_board(game, run.board) if run.board else game.start
    if run.board or run.is_start or (run.words and run.game.family == game.family):
        return replay(game, start, run.words).end
    return replay(game, start, normalise(text).partition(";")[0].split()).end


def move_words(game: Game, text: str) -> list[str]:
    """The moves in lower-case text, and any other words, without move numbers and separators."""
    return split_moves(game.family, text)


def replay(game: Game, start: Position, words: Sequence[str]) -> Line:
    """Plays every move, or raises `move_error`. Passes may be left out."""
    line, used = play_while_legal(game, start, words)
    if used < len(words):
        raise move_error(game, line, words[used])
    return line


def move_error(game: Game, line: Line, word: str) -> UserError:
    """Why `word` cannot come after `line`, with its move number. Passes take no number."""
    error = _refusal(game, line.end, word)
    number = len(line.moves) - line.moves.count(PASS) + 1
    return type(error)(_("move {number}: {cause}").format(number=number, cause=error))


def read_move(game: Game, position: Position, word: str) -> Move:
    """A legal move by its name, in either letter case."""
    name = word.lower()
    for move in game.legal_moves(position):
        if game.move_name(move) == name:
            return move
    if name not in move_names(game).values():
        raise _not_a_move(game, name)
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


def read_board(game: Game, board: BoardText) -> Position:
    marks, side = board
    if len(marks) != len(game.cells):
        raise UnreadableError(
            _("{game} takes {needed} cells, and this board has {given}").format(
                game=_(game.title), needed=len(game.cells), given=len(marks)
            )
        )
    if side is None:
        raise UnreadableError(_("the side to move is missing: write X or O after the board"))
    discs = [
        sum(compress(_cell_bits(game), map(own.__contains__, marks)))
        for own in (FIRST_MARKS, SECOND_MARKS)
    ]
    # Some programs mark the legal moves with a star, or the empty cells with a cross.
    if len(first := [mark for mark in FIRST_MARKS if mark in marks]) > 1:
        raise UnreadableError(
            _("the board has both {0} and {1}, and only one of them can be a disc").format(
                *sorted(first)
            )
        )
    return validate_position(game, Position(discs[side], discs[side.other], side))


def validate_position(game: Game, position: Position) -> Position:
    """Refuses a set-up position that the rules and the searches cannot work with."""
    if fault := game.setup_fault(position):
        raise UnreadableError(fault)
    return position


@cache
def _cell_bits(game: Game) -> list[int]:
    return [1 << cell for cell in game.cells]


def _refusal(game: Game, position: Position, name: str) -> UserError:
    if name not in name_masks(game):
        return _not_a_move(game, name)
    if not game.legal_moves(position):
        return IllegalMoveError(_("{move} comes after the end of the game").format(move=name))
    if game.family == "connect" and len(name) == 1:
        return IllegalMoveError(
            _("column {move} is full, so the move is illegal").format(move=name)
        )
    return IllegalMoveError(_("{move} is illegal here").format(move=name))


def _not_a_move(game: Game, word: str) -> UserError:
    return UnreadableError(
        _("{word!r} is not a move in {game}").format(word=word[:20], game=_(game.title))
    )
