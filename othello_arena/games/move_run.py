"""A run of moves as it was written, and the rules that every notation shares."""

import re
from enum import Enum, auto
from typing import NamedTuple

from othello_arena.games.board_text import BoardText
from othello_arena.games.game import GAMES, Game
from othello_arena.games.line import first_moves
from othello_arena.games.tokens import Kind, Token

STANDARD_GAMES = {"othello": GAMES["othello"], "connect": GAMES["connect4"]}


class Notation(Enum):
    CELLS = auto()
    """`f5`, or in Connect `d1`."""
    NUMERIC = auto()
    """Othello's cells as row and column: `56` is f5."""
    COLUMNS = auto()


class MoveRun(NamedTuple):
    """The moves of a line as they were written, typos included, and what stands around them."""

    game: Game
    words: list[str]
    notation: Notation = Notation.CELLS
    number: int = 0
    """The move number that it starts with, if any."""
    label: bool = False
    """Whether words stand before the moves. A title is a label with no moves."""
    colon: bool = False
    """Whether a colon or a bracket closes the label."""
    remark: bool = False
    sentence: bool = False
    """Whether the remark goes on from the moves, as in `f4 looks best`."""
    board: BoardText | None = None
    is_start: bool = False
    """The word `start`, which is a game with no moves."""
    is_named: bool = False
    """Whether the line says which game it is."""

    @property
    def opens(self) -> bool:
        return not self.words or self.words[0] in first_moves(self.game)


def of_family(family: str, game: Game) -> Game:
    """Moves of the other family are plainly not a mistake in the chosen game."""
    return game if game.family == family else STANDARD_GAMES[family]


def is_sentence(rest: list[Token]) -> bool:
    if not rest:
        return False
    word = rest[0].text
    if word.isascii():
        return word.islower() and len(rest) > 1
    return not rest[0].gap or "ぁ" <= word[0] <= "ん"


def before_comment(tokens: list[Token]) -> list[Token]:
    """A `;` separates moves if only moves follow it. Otherwise it starts a comment."""
    semicolon = None
    for index, token in enumerate(tokens):
        if token.kind is Kind.COMMENT:
            return tokens[:index]
        if token.kind is Kind.SEMICOLON:
            semicolon = index
        elif semicolon is not None and token.kind in (Kind.WORD, Kind.COLON, Kind.FIGURE):
            return tokens[:semicolon]
    return tokens


def move_number(before: list[Token]) -> int:
    """The move number that a line starts with."""
    first = next((token for token in before if token.kind is not Kind.FILLER), None)
    if first and (first.kind is Kind.NUMBER or (first.kind is Kind.DIGITS and len(first.text) < 3)):
        return int(re.sub(r"\D", "", first.text))
    return 0
