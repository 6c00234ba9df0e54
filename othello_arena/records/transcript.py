"""Games as plain text: transcripts, boards and score sheets.

Two rules join the passages of a text into games. `_is_prose` tells moves that were played from
moves that are only mentioned, and `_continues` tells the next line of a game from a new game.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from othello_arena.games.game import GAMES, Game, Position
from othello_arena.games.line import is_legal, play_while_legal
from othello_arena.games.move_run import STANDARD_GAMES, MoveRun, Notation
from othello_arena.games.notation import UnreadableError, board_string, read_board
from othello_arena.i18n import _
from othello_arena.records.passages import Passage, passages
from othello_arena.records.record import FaultyMoveError, Found, Heading, Record, replayed

MAX_WORDS = 256
"""Twice what a legal game can have."""
MAX_QUOTED = 3
"""Prose quotes at most this many moves."""


class Draft:
    """A game that grows as later lines continue it."""

    __slots__ = ("end", "first", "has_lines", "latest", "mentioned", "words")

    def __init__(self, first: Passage) -> None:
        self.first, self.latest, self.end = first, first.run, first.end
        self.words = first.run.words
        self.has_lines = False
        """Whether it has more than one."""
        self.mentioned: list[str] = []
        """Legal next moves from lines of prose. They count if the game goes on from them."""

    def add(self, passage: Passage) -> None:
        self.words = (self.words + self.mentioned + passage.run.words)[:MAX_WORDS]
        self.latest, self.end, self.has_lines, self.mentioned = passage.run, passage.end, True, []

    def play(self, more: list[str]) -> tuple[int, bool]:
        """How many of `more` are legal next, and whether the game is then over.

        The count is negative if the game is faulty already.
        """
        game = self.first.run.game
        try:
            line, used = play_while_legal(game, self._start(), self.words + more)
        except UnreadableError:
            return -1, False
        return used - len(self.words), game.outcome(line.end) is not None

    def fits(self, more: list[str]) -> bool:
        return self.play(more)[0] == len(more)

    def found(self, *, closed: bool) -> Found:
        """`closed` says that something has come after it."""
        complete = closed or (
            self.play([])[1] if self.has_lines else not (self.first.fault or self.first.lacks_side)
        )
        return Found(self._read, self.first.at, self.end, complete, plain=True)

    def _start(self) -> Position:
        run = self.first.run
        return read_board(run.game, run.board) if run.board else run.game.start

    def _read(self) -> Record:
        if self.first.fault:
            raise UnreadableError(self.first.fault)
        run = self.first.run
        try:
            return replayed(run.game, self._start(), self.words, Heading())
        except FaultyMoveError as error:
            if run.board or run.is_named or len(self.words) < 3:
                raise
            return _in_another_game(run.game, self.words, error)


def find(text: str, game: Game, offset: int = 0) -> Iterator[Found]:
    """`game` is for moves that do not say which they are. `offset` is where `text` starts."""
    draft: Draft | None = None
    titled = False
    for passage, following in _with_following(passages(text, game, offset)):
        run = passage.run
        if not passage.has_game:
            titled = titled or run.label
            continue
        current = draft if not titled or run.number else None
        goes_on = draft and draft.mentioned and draft.fits(draft.mentioned + run.words)
        if draft and goes_on and _confirms(draft, run):
            draft.add(passage)
        elif (goes_on and run.sentence) or _is_prose(current, passage, following):
            if draft and draft.fits(draft.mentioned + run.words):
                draft.mentioned += run.words
            titled = True
            continue
        elif current and _continues(current, passage, following):
            current.mentioned = []
            current.add(passage)
        else:
            if draft:
                yield draft.found(closed=True)
            draft = Draft(passage)
        titled = False
    if draft:
        yield draft.found(closed=text.endswith("\n\n") and not draft.first.lacks_side)


def has_othello(text: str, game: Game) -> bool:
    """Whether any line has a board or moves of Othello."""
    return any(
        passage.run.game.family == "othello"
        and passage.has_game
        and not _is_prose(None, passage, following)
        for passage, following in _with_following(passages(text, game))
    )


def write(record: Record, *, named: bool = False) -> str:
    """A set-up game starts with its board, which also says which game it is."""
    game = record.game
    moves = "".join([name for _side, name in record.turns() if name != "pass"])
    if record.start != game.start:
        return f"{board_string(game, record.start, 'xo-')} {moves}".rstrip()
    return f"{moves or 'start'} ; {game.id}" if named else moves or "start"


def _with_following(passages: Iterator[Passage]) -> Iterator[tuple[Passage, list[str]]]:
    """Each passage with the moves of the next."""
    for passage, following in pairwise(chain(passages, [None])):
        if passage:
            yield passage, following.run.words if following else []


def _is_prose(current: Draft | None, passage: Passage, following: list[str]) -> bool:
    """Whether a line only mentions its moves, as `f4 looks best here` does."""
    run, count = passage.run, len(passage.run.words)
    if run.notation is Notation.NUMERIC and count < 3:  # these may as well be scores
        listed = current and current.latest.notation is Notation.NUMERIC
        return not (listed or _opens_game(run, following))
    if count and run.words.count("pass") == count and not run.number:  # or a row of dashes
        return not (current and current.fits(run.words))
    if not (run.label or run.remark) or run.notation is not Notation.CELLS:
        return False
    if count > MAX_QUOTED and run.opens:
        return False
    if _opens_game(run, following) or (current and _is_next_in_list(current, run)):
        return False
    if count == 1:
        return run.label or run.sentence or not run.number
    if current and current.fits(run.words):
        if count > MAX_QUOTED:
            return run.sentence and not current.has_lines
        return run.label or run.sentence
    meant_as_game = run.opens or run.number or (run.colon and not run.sentence)
    return count <= MAX_QUOTED and (run.label or run.sentence) and not meant_as_game


def _opens_game(run: MoveRun, following: list[str]) -> bool:
    """Whether it has two legal moves from the start, or one that the next line answers."""
    words = run.words if len(run.words) > 1 else run.words + following
    return len(words) > 1 and is_legal(run.game, words)


def _is_next_in_list(current: Draft, run: MoveRun) -> bool:
    """Whether a line with words is numbered after the line before it, or is written like it."""
    latest = current.latest
    if latest.number and run.number:
        return run.number == latest.number + 1 or current.fits(run.words)
    if not _is_no_wordier(run, latest) or len(run.words) > len(latest.words):
        return False
    if current.has_lines:
        return len(run.words) == len(latest.words) or current.fits(run.words)
    return len(latest.words) == 1 and current.fits(run.words)


def _confirms(draft: Draft, run: MoveRun) -> bool:
    """Whether a line that goes on from mentioned moves is written like the game's others."""
    if run.board or not run.words or not _is_no_wordier(run, draft.latest):
        return False
    listed = len(run.words) < 3 and (run.label or len(run.words) == len(draft.latest.words))
    return listed or not _is_game(run)


def _is_no_wordier(run: MoveRun, other: MoveRun) -> bool:
    return run.label <= other.label and run.sentence <= other.sentence


def _continues(current: Draft, passage: Passage, following: list[str]) -> bool:
    """Whether a line's moves belong to the game before it."""
    run, first = passage.run, current.first
    if run.board or run.is_start or run.is_named or passage.fault or first.fault:
        return False
    if run.label and (len(run.words) > 2 or not _is_next_in_list(current, run)):
        return False
    if not current.words:
        return bool(first.run.board) and _follows_board(current, run)
    if run.number == 1 or (run.notation is not first.run.notation and run.words != ["pass"]):
        return False
    if run.notation is Notation.COLUMNS:
        return run.number > 1
    if run.number and current.has_lines:
        return True
    if run.opens and not set(current.words).isdisjoint(set(run.words) - {"pass"}):
        return False  # no cell is played twice in one game
    legal, over = current.play(run.words)
    fits = legal == len(run.words)
    if not run.opens:
        return bool(run.number or legal or (current.has_lines and not over))
    if not _is_game(run):
        return fits or (current.has_lines and not passage.after_blank and bool(legal or not over))
    # The line is a game by itself, which a short line of a longer game can be by chance.
    if current.has_lines:
        return fits or not (passage.after_blank or over or len(run.words) > 2)
    goes_on = following and not MoveRun(run.game, following).opens
    second_pair = run.number and first.run.number <= 1 and len(run.words) <= 2
    return fits and bool(goes_on or second_pair)


def _follows_board(board: Draft, run: MoveRun) -> bool:
    """A game by itself is the next position, unless it is numbered or follows a diagram."""
    if _is_game(run):
        return bool(run.number or not board.first.text) and board.fits(run.words)
    return board.play(run.words)[0] != 0


def _is_game(run: MoveRun) -> bool:
    return is_legal(run.game, run.words)


def _in_another_game(chosen: Game, words: list[str], error: FaultyMoveError) -> Record:
    """Cells that are a standard game are read as that. Any other game is only named."""
    for game in GAMES.values():
        if game is not chosen and is_legal(game, words):
            if game in STANDARD_GAMES.values() and not words[0].isdigit():
                return replayed(game, game.start, words, Heading())
            hint = _("{cause}, but these moves are a game of {game} (--game {id})")
            cause = hint.format(cause=error, game=_(game.title), id=game.id)
            raise FaultyMoveError(cause, error.legal_part, error.move)
    raise error
