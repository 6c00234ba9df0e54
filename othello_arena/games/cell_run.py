"""Finds moves written as cell names among a line's tokens, between a label and a remark."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from othello_arena.games.game import Game
from othello_arena.games.line import first_moves
from othello_arena.games.move_run import (
    MoveRun,
    Notation,
    before_comment,
    is_sentence,
    move_number,
    of_family,
)
from othello_arena.games.tokens import CELL, Kind, Token, split_moves

_TYPO = re.compile(r"[a-z]\d\d?|\d[a-z]|[a-h]\d\w+|[a-z]\d[a-h]\d|\ufffd")
_MOVES = (Kind.CELLS, Kind.PASS)


def cell_run(tokens: list[Token], game: Game, *, after_board: bool = False) -> MoveRun | None:
    """Moves written as cell names."""
    start = _first_cell(tokens, game, after_board)
    if start is None:
        return _lone_word(tokens, game)
    before, body = tokens[:start], before_comment(tokens[start:])
    if after_board and len(before_comment(tokens)) <= start:
        return None
    body = [token for token in body if token.kind in (*_MOVES, Kind.WORD)]
    moves = list(takewhile(lambda token: token.kind in _MOVES, body))
    rest = body[len(moves) :]
    while rest and moves[-1].text == "--":  # a dash before the remark
        moves.pop()
    sentence = is_sentence(rest)
    if sentence and _is_set_apart(moves):  # as in `f5d6c3, d3 is next`
        rest.insert(0, moves.pop())
        slip = False
    else:
        slip = bool(rest) and _is_slip(rest, spaced=all(len(move.text) <= 4 for move in moves))
    labels = [token for token in before if token.kind in (Kind.WORD, Kind.CELLS)]
    passes = [] if labels else [token for token in before if token.kind is Kind.PASS]
    words = _words([*passes, *moves, *rest[:slip]])
    number = move_number(before)
    if not after_board and CELL.findall(" ".join(words) + " a2")[0][1] != "1":
        game = of_family("othello", game)
    colon = any(token.kind is Kind.COLON for token in before)
    return MoveRun(game, words, Notation.CELLS, number, bool(labels), colon, bool(rest), sentence)


def _first_cell(tokens: list[Token], game: Game, after_board: bool) -> int | None:
    """Where the moves begin: at the first two in a row, since a label may name a single cell."""
    runs = list(_cell_runs(tokens))
    if not runs:
        return None
    sizes = [sum(len(CELL.findall(tokens[index].text.lower())) for index in run) for run in runs]
    run = next((run for run, size in zip(runs, sizes, strict=True) if size > 1), runs[0])
    openers = first_moves(game) | first_moves(of_family("othello", game))

    def opens(index: int) -> bool:
        return tokens[index].text[:2].lower() in openers

    between = {token.kind for token in tokens[runs[0][0] : run[0]]}
    leads = all(token.kind is not Kind.WORD for token in tokens[: runs[0][0]])
    parted = Kind.COLON in between or (opens(run[0]) and not opens(runs[0][0]))
    if leads and run is not runs[0] and (after_board or Kind.COMMENT in between or not parted):
        return runs[0][0]  # a word among the moves, which is then reported
    if len(run) > 1 and not opens(run[0]) and opens(run[1]) and len(tokens[run[1]].text) > 4:
        first = tokens[run[0]].text.lower()
        if len(first) == 2 or CELL.sub("", first):  # a table's name or an id, not a move
            return run[1]
    return run[0]


def _cell_runs(tokens: list[Token]) -> Iterator[list[int]]:
    """The indices of cells that no word parts. A colon after one cell makes it a label."""
    run: list[int] = []
    for index, token in enumerate(tokens):
        labelled = token.kind is Kind.COLON and run == [index - 1]
        if token.kind is Kind.CELLS:
            run.append(index)
        elif run and (
            token.kind in (Kind.WORD, Kind.COMMENT) or (labelled and len(tokens[run[0]].text) == 2)
        ):
            yield run
            run = []
    if run:
        yield run


def _lone_word(tokens: list[Token], game: Game) -> MoveRun | None:
    """A line with no cell may still be a pass, a mistyped move, or Connect's column letters."""
    number = move_number(tokens)
    body = [t for t in before_comment(tokens) if t.kind in (Kind.PASS, Kind.WORD)]
    words = [token.text.lower() for token in body]
    letters = "".join(words)
    if body and all(token.kind is Kind.PASS for token in body):
        return MoveRun(game, ["pass"] * len(body), number=number)
    if len(words) == 1 and (
        _TYPO.fullmatch(letters) or (number and len(letters) == 2 and letters.isascii())
    ):
        return MoveRun(of_family("othello", game), _words(body), number=number)
    if game.family == "connect":
        body = [t for t in tokens if t.kind in (Kind.WORD, Kind.FILLER, Kind.DIGITS)]
        letters = "".join(token.text.lower() for token in body)
        spelt = (len(body) == len(letters) > 1) or (len(body) == 1 and len(letters) > 4)
        if spelt and re.fullmatch("[a-g]+", letters):
            columns = [str(ord(letter) - ord("a") + 1) for letter in letters]
            return MoveRun(game, columns, Notation.COLUMNS, number)
    return None


def _is_slip(rest: list[Token], *, spaced: bool) -> bool:
    """Whether the word after the moves is a mistake among them, and not the start of a remark."""
    word = rest[0].text.lower()
    cells = [len(CELL.findall(token.text.lower())) * (token.kind is Kind.CELLS) for token in rest]
    if max(cells) > 1 or any(one and other for one, other in pairwise(cells)):
        return True
    if cells[-1]:
        return spaced or (len(rest) == 2 and (word.isascii() or len(word) == 1))
    if len(rest) > 1:
        return spaced and bool(_TYPO.fullmatch(word))
    return bool(_TYPO.fullmatch(word) or (spaced and re.fullmatch("[a-h][a-z]?", word)))


def _is_set_apart(moves: list[Token]) -> bool:
    """Whether the last move is a single cell, after another separator than the others have."""
    if len(moves) < 2 or len(moves[-1].text) > 2:
        return False
    if len(moves[-2].text) > 4:
        return True
    return len(moves) > 2 and moves[-1].gap.strip() not in (moves[-2].gap.strip(), "")


def _words(tokens: list[Token]) -> list[str]:
    words = (split_moves("othello", token.text.lower()) or [token.text] for token in tokens)
    return [word for part in words for word in part]
