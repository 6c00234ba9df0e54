"""Games as plain text: transcripts, boards and score sheets.

`games.text_line` reads each line. The work here is to tell moves from prose, and a new game from
the next line of a long one.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from othello_arena.games.board_text import BoardText, side_alone, side_stated
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.games.line import is_legal, play_while_legal
from othello_arena.games.move_run import STANDARD_GAMES, MoveRun, Notation
from othello_arena.games.notation import MAX_LINE, UnreadableError, board_string, read_board
from othello_arena.games.text_line import parse_line
from othello_arena.games.tokens import fold
from othello_arena.i18n import _
from othello_arena.records.diagram import Diagram, TextLine, with_diagrams
from othello_arena.records.record import FaultyMoveError, Found, Heading, Record, replayed

MAX_WORDS = 256
"""Twice what a legal game can have."""
MAX_QUOTED = 3
"""Prose quotes at most this many moves."""


@dataclass(slots=True)
class Passage:
    """A line or a diagram, which grows as later lines continue its game."""

    run: MoveRun
    at: int
    end: int
    text: str = ""
    fault: str = ""
    after_blank: bool = False
    last: MoveRun | None = None
    """The latest line that continued it."""

    @property
    def has_game(self) -> bool:
        return bool(self.run.words or self.run.board or self.run.is_start or self.fault)

    @property
    def lacks_side(self) -> bool:
        return bool(self.run.board and self.run.board.side is None)

    def start(self) -> Position:
        return read_board(self.run.game, self.run.board) if self.run.board else self.run.game.start

    def play(self, more: list[str]) -> tuple[int, bool]:
        """How many of `more` are legal next, and whether the game is then over.

        The count is negative if the game is faulty already.
        """
        game, words = self.run.game, self.run.words
        try:
            line, used = play_while_legal(game, self.start(), words + more)
        except UnreadableError:
            return -1, False
        return used - len(words), game.outcome(line.end) is not None

    def fits(self, more: list[str]) -> bool:
        return self.play(more)[0] == len(more)

    def found(self, *, closed: bool) -> Found:
        """`closed` says that something has come after it."""
        complete = closed or not (self.fault or self.lacks_side or self.last)
        complete = complete or (self.last is not None and self.play([])[1])
        return Found(self.read, self.at, self.end, complete, plain=True)

    def read(self) -> Record:
        if self.fault:
            raise UnreadableError(self.fault)
        try:
            return replayed(self.run.game, self.start(), self.run.words, Heading())
        except FaultyMoveError as error:
            return _in_another_game(self.run, error)


def find(text: str, game: Game, offset: int = 0) -> Iterator[Found]:
    """`game` is for moves that do not say which they are. `offset` is where `text` starts."""
    current: Passage | None = None
    titled = False
    for passage, following in _with_following(_with_sides(_passages(text, game, offset))):
        going_on = current if not titled or passage.run.number else None
        if not passage.has_game or _is_prose(going_on, passage, following):
            titled = titled or passage.has_game or passage.run.label
        elif going_on and _continues(going_on, passage, following):
            words = going_on.run.words
            words += passage.run.words[: max(MAX_WORDS - len(words), 0)]
            going_on.last, going_on.end, titled = passage.run, passage.end, False
        else:
            if current:
                yield current.found(closed=True)
            current, titled = passage, False
    if current:
        yield current.found(closed=text.endswith("\n\n") and not current.lacks_side)


def has_othello(text: str, game: Game) -> bool:
    """Whether any line has a board or moves of Othello."""
    return any(
        passage.run.game.family == "othello"
        and passage.has_game
        and not _is_prose(None, passage, following)
        for passage, following in _with_following(_passages(text, game, 0))
    )


def write(record: Record, *, named: bool = False) -> str:
    """A set-up game starts with its board, which also says which game it is."""
    game = record.game
    moves = "".join([name for _side, name in record.turns() if name != "pass"])
    if record.start != game.start:
        return f"{board_string(game, record.start, 'xo-')} {moves}".rstrip()
    return f"{moves or 'start'} ; {game.id}" if named else moves or "start"


def _with_following(passages: Iterator[Passage]) -> Iterator[tuple[Passage, Passage | None]]:
    return ((one, other) for one, other in pairwise(chain(passages, [None])) if one)


def _lines(text: str, offset: int) -> Iterator[TextLine]:
    for line in io.StringIO(text):
        at, offset = offset, offset + len(line)
        line = line.removesuffix("\n")
        yield TextLine(fold(line) if len(line) <= MAX_LINE else "?" * (MAX_LINE + 1), at, offset)


def _passages(text: str, game: Game, offset: int) -> Iterator[Passage]:
    """One for each diagram, and for each other line that is not blank."""
    chosen, blank = game, False
    for item in with_diagrams(_lines(text, offset)):
        passage = Passage(MoveRun(game, []), item.at, item.end, after_blank=blank)
        blank = False
        if isinstance(item, Diagram):
            try:
                passage.run = item.read()
            except UnreadableError as error:
                passage.fault = str(error)
        elif len(item.text) > MAX_LINE:
            passage.fault = _("a line is at most {limit} characters").format(limit=MAX_LINE)
        elif item.text.strip():
            passage.run, passage.text = parse_line(item.text, game), item.text
        else:
            blank = True
            continue
        # Digits after a diagram, numeric cells or numbered columns go on in the same game.
        run = passage.run
        numbered = run.notation is Notation.COLUMNS and run.number
        goes_on = run.notation is Notation.NUMERIC or numbered or (run.board and not passage.text)
        game = run.game if goes_on else chosen
        yield passage


def _with_sides(passages: Iterator[Passage]) -> Iterator[Passage]:
    """Gives a board that has no side to move the one on the line before it, or after it."""
    before: Passage | None = None
    used = None
    for passage, after in _with_following(passages):
        if passage is used:
            before = None
            continue
        if passage.run.board and passage.lacks_side:
            earlier = before.text.lower() if before and not before.has_game else ""
            later = after.text.lower() if after and not after.run.board else ""
            side, marks = side_stated(earlier), passage.run.board.marks
            overruled = side_alone(later) and not side_alone(earlier)
            if before and side is not None and not overruled:
                passage.run = passage.run._replace(board=BoardText(marks, side))
                passage.at = before.at
            elif after and side_stated(later) is not None:
                run = parse_line(f"{marks} {later}", passage.run.game)
                words = passage.run.words + run.words
                board = BoardText(marks, side_stated(later))
                passage.run = passage.run._replace(board=board, words=words)
                passage.end, used = after.end, after
        yield passage
        before = passage


def _is_prose(current: Passage | None, passage: Passage, following: Passage | None) -> bool:
    """Whether a line only mentions its moves, as `f4 looks best here` does."""
    run, count = passage.run, len(passage.run.words)
    if run.notation is Notation.NUMERIC and count < 3:  # or is it a pair of scores?
        if current and current.run.notation is Notation.NUMERIC:
            return False
        return not (_is_game(run) if count > 1 else run.opens and _leads_on(passage, following))
    if set(run.words) == {"pass"} and not run.number:  # or is it a rule?
        return not (current and current.fits(run.words))
    if not (run.label or run.remark) or run.notation is not Notation.CELLS:
        return False
    if count > 1 and _is_game(run):
        return False
    if current and current.run.notation is Notation.CELLS and current.fits(run.words):
        return count <= MAX_QUOTED if run.label else not _is_played(current, run, following)
    if count == 1:
        numbered = run.number and not run.sentence
        return run.label or not (numbered or (run.opens and _leads_on(passage, following)))
    quoted = run.sentence or (run.label and not run.colon)
    return count <= MAX_QUOTED and quoted and not run.opens and not run.number


def _is_played(current: Passage, run: MoveRun, following: Passage | None) -> bool:
    """Whether legal moves with a remark after them are a line of the game like its others."""
    previous = current.last or current.run
    if previous.number and run.number:
        return True
    if following and following.run.words and not (following.run.sentence and not previous.remark):
        then = following.run
        if not then.label and not _is_new(then) and current.fits(run.words + then.words):
            return True
    alike = len(run.words) == len(previous.words)
    if run.sentence:
        long = len(run.words) > MAX_QUOTED or current.play(run.words)[1]
        return (alike and previous.sentence) or (current.last is not None and long)
    return alike or len(run.words) > 1 or current.last is not None


def _leads_on(passage: Passage, following: Passage | None) -> bool:
    """Whether the next line is the reply to a first move."""
    words = following.run.words if following and not following.run.label else []
    return bool(words) and passage.fits(words)


def _continues(current: Passage, passage: Passage, following: Passage | None) -> bool:
    run, words = passage.run, current.run.words
    if run.board or run.is_start or run.label or passage.fault or current.fault:
        return False
    if not words:
        return bool(current.run.board) and _follows_board(current, run)
    if run.number == 1 or (run.notation is not current.run.notation and run.words != ["pass"]):
        return False
    if run.notation is Notation.COLUMNS:
        return run.number > 1
    if run.number and current.last:
        return True
    if run.opens and not set(words).isdisjoint(set(run.words) - {"pass"}):
        return False  # no cell is played twice in one game
    if run.opens and not current.last:
        # Either a list of games, or one game whose second line happens to look like another.
        if not _is_game(run):
            return current.fits(run.words)
        goes_on = following and following.run.words and not following.run.opens
        move_pair = run.number and current.run.number <= 1 and len(run.words) <= 2
        return bool(goes_on or move_pair) and current.fits(run.words)
    legal, over = current.play(run.words)
    if run.opens and legal < len(run.words) and (passage.after_blank or _is_new(run)):
        return False
    return bool(run.number or legal or (current.last and not over))


def _follows_board(board: Passage, run: MoveRun) -> bool:
    """A game by itself is the next position, unless it is numbered or follows a diagram."""
    if _is_game(run):
        return bool(run.number or not board.text) and board.fits(run.words)
    return board.play(run.words)[0] != 0


def _is_game(run: MoveRun) -> bool:
    return is_legal(run.game, run.words)


def _is_new(run: MoveRun) -> bool:
    """Whether it has too many legal moves from the start for that to be chance."""
    return len(run.words) > 2 and _is_game(run)


def _in_another_game(run: MoveRun, error: FaultyMoveError) -> Record:
    """Connect's cells tell their family by their rows. Any other game must be asked for."""
    if not run.board and len(run.words) > 2:
        for game in GAMES.values():
            if game is run.game or not is_legal(game, run.words):
                continue
            if game.family != run.game.family and game in STANDARD_GAMES.values():
                return replayed(game, game.start, run.words, Heading())
            hint = _("{cause}, but these moves are a game of {game} (--game {id})")
            cause = hint.format(cause=error, game=_(game.title), id=game.id)
            raise FaultyMoveError(cause, error.legal_part, error.move)
    raise error
