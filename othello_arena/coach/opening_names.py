"""The names of openings, looked up by position and so through symmetry and transposition.

A game's names are in `assets/<game>-opening-names.csv`: a line of moves, and a column for each
language, in which slashes separate the usual name from any others.
"""

import csv
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.notation import move_words, replay
from othello_arena.i18n import current_language
from othello_arena.resources import bundled

FALLBACK_LANGUAGE = "en"
"""Players everywhere use the English name where their language has none."""


class Opening(NamedTuple):
    names: tuple[str, ...]
    """In one language, the usual name first."""
    all_names: tuple[str, ...]
    """In every language."""
    moves: tuple[Move, ...]
    """One way to reach it from the start."""
    position: Position

    @property
    def name(self) -> str:
        return self.names[0]


def openings(game: Game) -> tuple[Opening, ...]:
    """List those named in the current language, each followed by its branches."""
    return tuple(opening for opening in catalogue(game) if opening.names)


def catalogue(game: Game) -> tuple[Opening, ...]:
    """List every opening. `names` is empty for one that only another language names."""
    return _read(game, current_language())


def opening_at(game: Game, position: Position) -> Opening | None:
    """Find the opening that is exactly this position."""
    return _by_position(game, current_language()).get(position)


def last_opening(game: Game, positions: Iterable[Position]) -> Opening | None:
    """Find the opening of a game, given its positions in order: the last that has a name."""
    named = _by_position(game, current_language())
    return next((named[one] for one in reversed(list(positions)) if one in named), None)


def opening_of(game: Game, start: Position, moves: Iterable[Move]) -> Opening | None:
    """As `last_opening`, given legal moves that include any passes."""
    positions = [start]
    for move in moves:
        positions.append(game.play(positions[-1], move))
    return last_opening(game, positions)


@cache
def _read(game: Game, language: str) -> tuple[Opening, ...]:
    path = bundled("assets") / f"{game.id}-opening-names.csv"
    if not path.exists():
        return ()
    found = []
    for row in csv.DictReader(path.read_text("utf-8").splitlines()):
        line = replay(game, game.start, move_words(game, row.pop("moves")))
        names = {code: tuple(text.split("/")) for code, text in row.items() if text}
        shown = names.get(language) or names.get(FALLBACK_LANGUAGE, ())
        found.append(Opening(shown, sum(names.values(), ()), line.moves, line.end))
    return tuple(found)


@cache
def _by_position(game: Game, language: str) -> dict[Position, Opening]:
    return {
        symmetry.image(opening.position): opening
        for opening in _read(game, language)
        if opening.names
        for symmetry in symmetries(game)
    }
