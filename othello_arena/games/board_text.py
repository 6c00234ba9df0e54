"""Finds a board string in a line of text, and says whose turn a line states."""

import re
from typing import NamedTuple

from othello_arena.games.game import GAMES, Side

FIRST_MARKS = "x*b@×●⚫黒r🔴赤"
SECOND_MARKS = "ow○◯〇⚪白y🟡黄"
EMPTY_MARKS = "-._+·・‐−–—―ー─┼╋□⬜🟩"
OWNERS = dict.fromkeys(FIRST_MARKS, Side.FIRST) | dict.fromkeys(SECOND_MARKS, Side.SECOND)
"""By a disc's mark, which is also the first letter of its colour's name."""
GAMES_BY_CELLS = {len(game.cells): game for game in GAMES.values()}

MARK = rf"(?:(?!black|white|red|yellow|b\d|[黒白]番)[{re.escape(''.join(OWNERS) + EMPTY_MARKS)}])"
"""A pattern for one cell."""
_MIN_CELLS = 10
"""A shorter row of marks is not taken for a board with cells missing."""
_CELLS = re.compile(
    rf"(?<![a-z])(?:{MARK}{{4,}}+(?:[\s/|,]++{MARK}{{4,}}+(?![a-z]))*+|(?:{MARK}[\s,]++){{3,}}+"
    rf"(?:{MARK}(?![a-z]))?)"
)
_BETWEEN_CELLS = re.compile(r"[\s/|,]")
_DISC = f"[{re.escape(''.join(OWNERS))}]"
_COLOUR = rf"(?<![a-z])(black|white|red|yellow|{_DISC})"
_HAS_TURN = (
    r"(?:['’]s)?\W{0,3}(?:(?:is )?to (?:move|play|go)|turn|move|plays|moves (?:first|next))\b"
    r"|\s?(?:の?手?番|先(?!手)|から)"
)
_STATEMENT = re.compile(
    rf"{_COLOUR}(?:{_HAS_TURN})|"
    rf"(?:\b(?:to move|to play|turn|side|next|(?:current|next) player)|手番|次)は?[\s:=]*+{_COLOUR}"
    r"(?![a-z\d])"
)
_ALONE = re.compile(
    rf"[\s,;:|/(\[\"【]*+{_COLOUR}(?:{_HAS_TURN}|(?=[\s)\]\"】.]*+(?:$|[,;%#(]|//|[a-h]\d)))"
)
"""A colour with nothing after it but moves or a comment."""
_AFTER_CELLS = re.compile(rf"\s*+{_COLOUR}(?![a-z\d]|\s*+(?::|w[io]n|の?勝))")


class BoardText(NamedTuple):
    """A board as it was written, not yet checked."""

    marks: str
    """One for each cell, row by row from the top left."""
    side: Side | None


def find_board(line: str) -> tuple[BoardText, str] | None:
    """The board in a lower-case line, and the text after it and its side to move."""
    for cells in _CELLS.finditer(line):
        marks, rest = _BETWEEN_CELLS.sub("", cells[0]), line[cells.end() :]
        if len(marks) < _MIN_CELLS:
            continue
        if len(marks) - 1 in GAMES_BY_CELLS and marks[-1] in OWNERS and not side_alone(rest):
            marks, rest = marks[:-1], marks[-1] + " " + rest
        before = line[: cells.start()]
        if stated := _ALONE.match(rest) or _AFTER_CELLS.match(rest):
            board, rest = BoardText(marks, OWNERS[stated[1][0]]), rest[stated.end() :]
        else:
            side = side_stated(before.rstrip(" :"))
            board = BoardText(marks, side_stated(rest) if side is None else side)
        if not _is_decoration(board):
            return board, rest
    return None


def side_alone(line: str) -> bool:
    """Whether a lower-case line starts with the side to move, and has no other words."""
    return bool(_ALONE.match(line))


def side_stated(line: str) -> Side | None:
    """From a lower-case line such as `black`, `problem 3: o to move` or `白番`."""
    if alone := _ALONE.match(line):
        return OWNERS[alone[1][0]]
    sides = {OWNERS[(first or second)[0]] for first, second in _STATEMENT.findall(line)}
    return sides.pop() if len(sides) == 1 else None


def _is_decoration(board: BoardText) -> bool:
    """A row of dashes or stars under a title, say."""
    kinds = {OWNERS.get(mark) for mark in set(board.marks)}
    if len(kinds) == 3:
        return False
    if len(board.marks) in GAMES_BY_CELLS:
        return board.side is None and kinds != set(Side)
    return board.side is None or not {"x", "o"} & set(board.marks)
