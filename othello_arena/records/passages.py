"""Cuts plain text into passages: one for each diagram, and one for each other line."""

import io
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from othello_arena.games.board_text import side_alone, side_stated
from othello_arena.games.game import Game
from othello_arena.games.move_run import MoveRun, Notation
from othello_arena.games.notation import MAX_LINE, UnreadableError
from othello_arena.games.text_line import parse_line
from othello_arena.games.tokens import fold
from othello_arena.i18n import _
from othello_arena.records.diagram import Diagram, TextLine, with_diagrams

MAX_TITLES = 4
"""How many lines above a board may state its side to move."""


@dataclass(slots=True)
class Passage:
    run: MoveRun
    at: int
    end: int
    """Its span in the file's text."""
    text: str = ""
    """Empty for a diagram."""
    fault: str = ""
    after_blank: bool = False

    @property
    def has_game(self) -> bool:
        return bool(self.run.words or self.run.board or self.run.is_start or self.fault)

    @property
    def lacks_side(self) -> bool:
        return bool(self.run.board and self.run.board.side is None)


def passages(text: str, game: Game, offset: int = 0) -> Iterator[Passage]:
    """`game` is for moves that do not say which they are. `offset` is where `text` starts."""
    return _with_sides(_parsed(_lines(text, offset), game))


def _lines(text: str, offset: int) -> Iterator[TextLine]:
    for line in io.StringIO(text):
        at, offset = offset, offset + len(line)
        line = line.removesuffix("\n")
        yield TextLine(fold(line) if len(line) <= MAX_LINE else line, at, offset)


def _parsed(lines: Iterator[TextLine], game: Game) -> Iterator[Passage]:
    chosen, blank = game, False
    for item in with_diagrams(lines):
        text, fault = "", ""
        if isinstance(item, Diagram):
            try:
                run = item.read()
            except UnreadableError as error:
                run, fault = MoveRun(game, []), str(error)
        elif len(item.text) > MAX_LINE:
            run = MoveRun(game, [])
            fault = _("a line is at most {limit} characters").format(limit=MAX_LINE)
        elif item.text.strip():
            run, text = parse_line(item.text, game), item.text
        else:
            blank = True
            continue
        yield Passage(run, item.at, item.end, text, fault, blank)
        # Digits after a diagram, numeric cells or numbered columns go on in the same game.
        numbered = run.notation is Notation.COLUMNS and run.number
        goes_on = run.notation is Notation.NUMERIC or numbered or (run.board and not text)
        game, blank = run.game if goes_on else chosen, False


def _with_sides(passages: Iterator[Passage]) -> Iterator[Passage]:
    """Gives a board with no side to move the last one stated above it, or else the next below.

    A side on a line of its own just below the board overrules a sentence above it.
    """
    titles: deque[Passage] = deque(maxlen=MAX_TITLES)
    board = above = None
    for passage in passages:
        if board:
            taken = _takes_side(board, passage, above)
            if not (taken or above or passage.has_game):
                continue
            yield board
            board = None
            if taken:
                continue
        if passage.lacks_side:
            stated = (one for one in reversed(titles) if side_stated(one.text.lower()) is not None)
            board, above = passage, next(stated, None)
            if above:
                board.at = above.at
                _set_side(board, above.text.lower())
        else:
            yield passage
        if passage.has_game:
            titles.clear()
        else:
            titles.append(passage)
    if board:
        yield board


def _takes_side(board: Passage, below: Passage, above: Passage | None) -> bool:
    line = below.text.lower()
    if below.run.board or side_stated(line) is None:
        return False
    alone = side_alone(line)
    if (len(below.run.words) > 1 and not alone) or (
        above and (side_alone(above.text.lower()) or not alone)
    ):
        return False
    board.end = below.end
    _set_side(board, line, with_moves=True)
    return True


def _set_side(passage: Passage, line: str, *, with_moves: bool = False) -> None:
    run = passage.run
    assert run.board
    more = parse_line(f"{run.board.marks} {line}", run.game).words if with_moves else []
    passage.run = run._replace(
        board=run.board._replace(side=side_stated(line)), words=run.words + more
    )
