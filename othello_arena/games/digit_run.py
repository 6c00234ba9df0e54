"""Finds moves written as digits among a line's tokens: Connect's columns, or Othello's cells.

Numbers are common in titles, so the less a run looks like a game, the longer it must be.
"""

import math
import re
from collections.abc import Iterator
from itertools import batched

from othello_arena.games.game import Game
from othello_arena.games.line import is_legal
from othello_arena.games.move_run import (
    MoveRun,
    Notation,
    before_comment,
    is_sentence,
    move_number,
    of_family,
)
from othello_arena.games.tokens import Kind, Token

MAX_PONS_SCORE = 21
_LONG = 9
"""More digits than a date or a rating has."""
_COLUMNS = re.compile("[1-7]+")
_RATING = re.compile(r"[12]\d{3}")
_AFTER = (Kind.WORD, Kind.FILLER, Kind.DIGITS, Kind.FIGURE)
_CELL = re.compile("[1-8]{2}")


def digit_run(tokens: list[Token], game: Game, *, after_board: bool = False) -> MoveRun | None:
    """The first run of numbers that is likely to be a game."""
    if after_board:
        tokens = before_comment(tokens)
    for count, (start, end) in enumerate(_spans(tokens)):
        if count == 8:  # no label has so many numbers
            break
        body = before_comment(tokens[start:])
        groups = [token for token in body[: end - start] if token.kind is Kind.DIGITS]
        before = [token for token in tokens[:start] if token.kind is not Kind.SEMICOLON]
        rest = [t for t in body[end - start :] if t.kind in _AFTER]
        coloured = len(groups[0].text) == 1  # `Red 4` is a move, and `Red 21` is not
        label_kinds = (Kind.WORD, Kind.CELLS) if coloured else (Kind.WORD, Kind.CELLS, Kind.FILLER)
        run = MoveRun(
            game,
            [],
            number=move_number(before[:1]) if before and before[0].kind is Kind.NUMBER else 0,
            label=any(token.kind in label_kinds for token in before),
            colon=bool(before) and before[-1].kind is Kind.COLON,
            remark=any(token.kind in (Kind.WORD, Kind.FILLER) for token in rest),
            sentence=is_sentence(rest),
        )
        if found := _as_cells(run, groups) or _as_columns(run, groups, before, rest, after_board):
            return found
    return None


def _spans(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Of numbers that nothing parts but move numbers, passes and the colours of single moves."""
    start = end = 0
    for index, token in enumerate(tokens):
        if token.kind is Kind.DIGITS:
            start, end = start if end else index, index + 1
        elif end and not (
            token.kind in (Kind.NUMBER, Kind.SEMICOLON, Kind.PASS)
            or (token.kind is Kind.FILLER and len(tokens[start].text) == 1)
        ):
            yield start, end
            end = 0
    if end:
        yield start, end


def _as_cells(run: MoveRun, groups: list[Token]) -> MoveRun | None:
    """Othello's moves as row and column, which is how WTHOR numbers the cells."""
    numbers = [group.text for group in groups]
    joined = len(numbers) == 1 and len(numbers[0]) > 2
    if joined:
        numbers = ["".join(pair) for pair in batched(numbers[0], 2, strict=False)]
    elif any(len(number) != 2 for number in numbers):
        return None
    words = [_cell_name(number) for number in numbers]
    cells = run._replace(
        game=of_family("othello", run.game), words=words, notation=Notation.NUMERIC
    )
    if joined or run.game.family == "connect":  # these could as well be columns
        likely = not (joined and run.game.family == "connect") and len(words) > 3
        return cells if likely and cells.opens and is_legal(cells.game, words) else None
    if run.label or run.remark:
        return cells if cells.opens and len(words) > 2 else None
    return cells if cells.opens or all(map(_CELL.fullmatch, numbers)) else None


def _cell_name(number: str) -> str:
    return f"{'abcdefgh'[int(number[1]) - 1]}{number[0]}" if _CELL.fullmatch(number) else number


def _as_columns(
    run: MoveRun, groups: list[Token], before: list[Token], rest: list[Token], after_board: bool
) -> MoveRun | None:
    digits, indexed = _columns(groups)
    indexed |= run.colon and len(before) > 1 and before[-2].kind is Kind.DIGITS
    words = list(digits.lower())
    if len(rest) > 1 and rest[1].kind is Kind.DIGITS:
        spaced = len(groups) == len(digits) and len(rest[1].text) == 1 and len(groups) > 1
        if spaced or len(rest[0].text) == 1:  # a word among the moves
            words.append(rest[0].text.lower())
    if not after_board and len(digits) < _fewest_digits(run, digits, rest, indexed and run.label):
        return None
    whole = len(groups[0].text) > 2  # a numbered list of games, not of moves
    return run._replace(
        game=of_family("connect", run.game),
        words=words,
        notation=Notation.COLUMNS,
        number=0 if whole else run.number,
    )


def _columns(groups: list[Token]) -> tuple[str, bool]:
    """The digits that are columns, and whether a number before them counts the games."""
    texts = [group.text for group in groups]
    if len(groups) > 1 and "," not in groups[1].gap and _is_pons_line(texts):
        return texts[0], False
    longest = max(texts, key=len)
    others = [text for text in texts if text is not longest]
    if len(longest) > 3 and all(len(text) < 3 or "0" in text for text in others):
        return longest, texts[0] is not longest
    return "".join(texts), False


def _is_pons_line(texts: list[str]) -> bool:
    """Columns, then the score, as in Pascal Pons' test sets. His solver adds further figures."""
    moves, score = texts[:2]
    if len(score) > 2 or not score.isdecimal() or int(score) > MAX_PONS_SCORE:
        return False
    return len(moves) > 2 or (len(texts) == 2 and (len(moves) == 2 or score == "0"))


def _fewest_digits(run: MoveRun, digits: str, rest: list[Token], indexed: bool) -> float:
    """How many digits make a game. `indexed` says that a label numbers it, as `Game 5:` does."""
    in_connect, bare = run.game.family == "connect", not (run.label or run.remark)
    if in_connect and (bare or (indexed and not run.remark)):
        return 1
    if not _COLUMNS.fullmatch(digits):  # a game with a typo, or some other number
        return _LONG if "0" not in digits and (in_connect or bare) else math.inf
    if not in_connect and not (bare or indexed):
        return _LONG
    if run.number and not run.label and (in_connect or (run.number, len(digits)) == (1, 2)):
        return 1
    if in_connect and run.colon:
        return 3
    if in_connect and not run.label:  # `44 Centre`, but not `12 games` or `12 March 2025`
        named = len(rest) == 1 and not (rest[0].text.islower() or run.sentence)
        return 2 if named or len(rest[0].text) == 1 < len(rest) else 4
    return 5 if _RATING.fullmatch(digits) and not indexed else 4
