"""Boards that are drawn a row a line: diagrams of discs, and score sheets of move numbers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from othello_arena.games.board_text import MARK, OWNERS, BoardText, side_stated
from othello_arena.games.game import GAMES, Game, Side
from othello_arena.games.line import cell_name
from othello_arena.games.move_run import MoveRun
from othello_arena.games.notation import MAX_LINE, UnreadableError
from othello_arena.i18n import _

GAMES_BY_SHAPE = {(game.columns, game.rows): game for game in GAMES.values()}
MIN_SIDE = 4
MAX_LINES = 40
"""More than a board takes with a rule and a blank line between its rows."""

_SPELLING = str.maketrans("│┃║¦一二三四五六七八", "||||12345678", "[]'\"")
_PAIRS = {"()": "o", "##": "x", "--": "-", "..": "-"}
_NO_ROW = re.compile(r"[a-h][1-8]|\d{3}|[-xo]{16}")
_FIELD = re.compile(rf"{MARK}|\(\)|##|--|\.\.|{MARK}??\(?(\d\d?)(?:\.0|[.):])?|")
_DISC_ROW = re.compile(
    rf"[\s|]*+(?:(\d)[\s|:)]*+)?({MARK}([\s,|]{{0,3}}){MARK}(?:\3{MARK}){{2,8}}+)(?![a-z])(.*)"
)
_LETTERS = re.compile(r"[\W_]*+(?:a\W*+b\W*+c\W*+d|(h\W*+g\W*+f\W*+e))(?:\W*+[a-h])*+(?![a-z\d])")
_FRAME = re.compile(
    r"[\s|:+=_─-╿-]*+|\W*+(?:0\W*+)?1\W*+2\W*+3\W*+4(?:\W*+5(?:\W*+6(?:\W*+7(?:\W*+8)?)?)?)?\W*+"
)
"""A blank line, a rule, or Connect's column numbers."""


class TextLine(NamedTuple):
    text: str
    at: int
    end: int


class Row(NamedTuple):
    fields: list[str]
    """Marks, numbers and blanks, with any row number before and after them."""
    margin: str = ""
    bare: bool = False
    """Whether it is marks alone, with nothing between them."""


class Diagram(NamedTuple):
    rows: list[Row]
    mirrored: bool
    """Whether its columns are lettered from right to left."""
    at: int
    end: int

    def read(self) -> MoveRun:
        """A score sheet's numbers become moves. Raises UnreadableError."""
        # Spreadsheets save a blank line as a row of blank cells.
        if not (grid := _grid(self.rows) or _grid([row for row in self.rows if any(row.fields)])):
            raise UnreadableError(_("its rows do not make a whole board"))
        game = GAMES_BY_SHAPE[len(grid[0]), len(grid)]
        fields = [field for row in grid for field in row[:: -1 if self.mirrored else 1]]
        marks = "".join(_PAIRS.get(f, f or "-") if _number(f) is None else "-" for f in fields)
        words = _numbered_moves(game, fields)
        if words and _is_usual_start(game, marks):
            return MoveRun(game, words, label=True)
        sides = {side_stated(row.margin) for row in self.rows if len(row.margin) > 1} - {None}
        side = sides.pop() if len(sides) == 1 else None
        return MoveRun(game, words, board=BoardText(marks, side))


def with_diagrams(lines: Iterable[TextLine]) -> Iterator[TextLine | Diagram]:
    """The lines, with those of each diagram replaced by it."""
    block: list[TextLine] = []
    rows: list[Row] = []
    for line in lines:
        text = line.text.lower()
        too_long = len(text) > MAX_LINE
        if not block and (too_long or _NO_ROW.match(text)):  # most lines of a large file
            yield line
            continue
        text = "?" if too_long else text.translate(_SPELLING)
        row = _row(text)
        frame = not row and (_LETTERS.match(text) or _FRAME.fullmatch(text))
        if block and (not (row or frame) or len(block) >= MAX_LINES or _ends(block, rows, row)):
            yield from _diagram_or_lines(block, rows)
            block, rows = [], []
        if row or (frame and (block or text.strip())):
            block.append(line)
            rows += [row] if row else []
        else:
            yield line
    yield from _diagram_or_lines(block, rows)


def _ends(block: list[TextLine], rows: list[Row], row: Row | None) -> bool:
    """Whether a whole board is followed by a blank line, or by a row that is not one of its own."""
    if len(rows) < MIN_SIDE:
        return False
    apart = not block[-1].text.strip() or (row and len(row.fields) != len(rows[-1].fields))
    lettered = row and _LETTERS.match(block[-1].text.lower())
    return bool((apart or lettered) and _grid(_without_rules(rows)))


def _row(text: str) -> Row | None:
    if _FRAME.fullmatch(text) and not (set(text) <= set("|-+_ \t") and _is_empty_row(text)):
        return None
    if text.count("|") >= MIN_SIDE - 1:
        *fields, margin = map(str.strip, text.strip().removeprefix("|").split("|"))
        if margin and _FIELD.fullmatch(margin):
            fields, margin = [*fields, margin], ""
    else:
        separator = next((mark for mark in ",\t;" if text.count(mark) >= MIN_SIDE - 1), None)
        fields, margin = [field.strip() for field in text.split(separator)], ""
    if MIN_SIDE <= len(fields) <= 11 and all(map(_FIELD.fullmatch, fields)):
        return Row(fields, margin)
    if (found := _DISC_ROW.fullmatch(text)) and not re.search("(?:[a-h][1-8] ?){2}", found[4]):
        marks = list(found[2][:: len(found[3]) + 1])
        bare = not (found[1] or found[3] or "|" in text)
        return Row([found[1], *marks] if found[1] else marks, found[4], bare)
    return None


def _is_empty_row(text: str) -> bool:
    """As against a rule, which is longer, or has runs of dashes between its bars."""
    marks = re.sub(r"[\s|]", "", text)
    if "||" in text.replace(" ", "") or text.count("\t") >= MIN_SIDE - 1:
        return not marks
    ruled = text.count("|") > 2 and "--" in text
    return MIN_SIDE <= len(marks) <= 8 and len(set(marks)) == 1 and not ruled


def _diagram_or_lines(block: list[TextLine], rows: list[Row]) -> Iterator[TextLine | Diagram]:
    headers = [found for line in block if (found := _LETTERS.match(line.text.lower()))]
    rows = _without_rules(rows)
    if rows and _is_board(rows, lettered=bool(headers)):
        mirrored = any(header[1] for header in headers)
        yield Diagram(rows, mirrored, block[0].at, block[-1].end)
    else:
        yield from block


def _without_rules(rows: list[Row]) -> list[Row]:
    """A short rule looks like an empty row, but is written in another way than the other rows."""
    ruled = [row.bare and set(row.fields) in ({"-"}, {"_"}, {"+"}) for row in rows]
    others = [row for row, rule in zip(rows, ruled, strict=True) if not rule]
    widths = {len(row.fields) for row in others if row.bare}
    return [
        row for row, rule in zip(rows, ruled, strict=True) if not rule or len(row.fields) in widths
    ]


def _is_board(rows: list[Row], *, lettered: bool) -> bool:
    """As against lines of moves in digits, which repeat themselves or have no move 1."""
    fields = [field for row in _without_row_numbers(rows) for field in row]
    numbers = [number for field in fields if (number := _number(field)) is not None]
    marks = {OWNERS.get(_PAIRS.get(field, field)) for field in fields if _number(field) is None}
    if not numbers:
        return len(rows) >= (1 if lettered else MIN_SIDE) and (len(marks) > 1 or len(rows) > 4)
    distinct = min(numbers) < 10 and len(set(numbers)) > 0.8 * len(numbers)
    return lettered or (len(rows) >= MIN_SIDE and distinct)


def _without_row_numbers(rows: list[Row]) -> list[list[str]]:
    """With Othello's row 1 at the top, whichever way the rows are numbered."""
    grid = [row.fields for row in rows]
    count = len(grid)
    if [_number(fields[-1]) for fields in grid] == [*range(1, count + 1)] and not any(
        _number(fields[0]) for fields in grid
    ):
        return [fields[:-1] for fields in grid]
    labels = [_number(fields[0]) for fields in grid]
    rising = labels in (list(range(1, count + 1)), list(range(count)))
    if not rising and labels not in (list(range(count, 0, -1)), list(range(count))[::-1]):
        return grid
    # A margin may have taken the right-hand number of some rows, and a move may look like one.
    ends = [fields[-1] == fields[0] for fields in grid]
    if all(ends) or not any(_number(field) for fields in grid for field in fields[1:-1]):
        grid = [fields[:-1] if end else fields for fields, end in zip(grid, ends, strict=True)]
    game = GAMES_BY_SHAPE.get((max(map(len, grid)) - 1, count))
    flipped = not rising and game and game.family == "othello"
    return [fields[1:] for fields in grid[:: -1 if flipped else 1]]


def _grid(rows: list[Row]) -> list[list[str]] | None:
    """The cells by row, if they have the shape of a board."""
    if len(rows) < MIN_SIDE:
        return None
    grid = _without_row_numbers(rows)
    size, middle = len(grid), len(grid) // 2
    if all(len(fields) == size + 1 and not fields[-1] for fields in grid) and size != 6:
        grid = [fields[:-1] for fields in grid]  # each row ends in a separator
    centre = grid[middle - 1 : middle + 1]
    if all(len(fields) == size - 2 and None not in map(_number, fields) for fields in centre):
        blanks = [[*fields[: middle - 1], "", "", *fields[middle - 1 :]] for fields in centre]
        grid = [*grid[: middle - 1], *blanks, *grid[middle + 1 :]]
    widths = set(map(len, grid))
    return grid if len(widths) == 1 and (widths.pop(), size) in GAMES_BY_SHAPE else None


def _number(field: str) -> int | None:
    found = _FIELD.fullmatch(field)
    return int(found[1]) or None if found and found[1] else None


def _numbered_moves(game: Game, fields: list[str]) -> list[str]:
    numbered = sorted(
        (number, cell_name(game, cell))
        for cell, field in zip(game.cells, fields, strict=True)
        if (number := _number(field)) is not None
    )
    for expected, (number, _name) in enumerate(numbered, numbered[0][0] if numbered else 0):
        if number < expected:
            raise UnreadableError(_("the score sheet has move {0} twice").format(number))
        if number > expected:
            raise UnreadableError(_("the score sheet has no move {0}").format(expected))
    return [name for _move, name in numbered]


def _is_usual_start(game: Game, marks: str) -> bool:
    """Score sheets print the four starting discs, or leave their cells blank."""
    owners: list[Side | None] = [OWNERS.get(mark) for mark in marks]
    discs = [cell for cell, owner in zip(game.cells, owners, strict=True) if owner is not None]
    return all(game.start.owner(cell) is not None for cell in discs)
