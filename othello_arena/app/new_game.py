"""New sessions, with the kind of start and the clock that the user prefers."""

from collections.abc import Iterable

import numpy as np

from othello_arena.app.preferences import Preferences, Start
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.play.archive import person_name
from othello_arena.play.session import GameSession
from othello_arena.play.starts import balanced_opening, with_corners
from othello_arena.players.registry import HUMAN


def start_in(game: Game, preferences: Preferences) -> Start:
    """Return the preferred kind of start, or the usual one if the game has no such start."""
    start = preferences.start
    return "usual" if start == "corners" and not game.handicap_cells else start


def new_session(
    game: Game, seats: tuple[str, str], preferences: Preferences, after: GameSession | None = None
) -> GameSession:
    """Make a session. A balanced start needs the compiled rules, so make that on a worker.

    Two people go on with the series of the game that it comes `after`, with their colours swapped.
    """
    start = start_in(game, preferences)
    if start == "balanced":
        session = GameSession(game, seats, opening=balanced_opening(game, np.random.default_rng()))
    elif start == "corners":
        favoured = _favoured(game, seats, preferences, after)
        session = GameSession(game, seats, with_corners(game, preferences.corners, favoured))
    else:
        session = GameSession(game, seats)
    if seats == (HUMAN, HUMAN) and after:
        second, first = (person_name(after.names, side) for side in Side)
        session.names = first, second
        session.series = after.series.counting(after.outcome).swapped()
    elif seats == (HUMAN, HUMAN):
        session.names = preferences.people
    return _with_clocks(session, preferences)


def practice_session(
    game: Game,
    seats: tuple[str, str],
    start: Position,
    moves: Iterable[Move],
    preferences: Preferences,
) -> GameSession:
    """Make a session that goes on from a reviewed or set-up position."""
    return _with_clocks(GameSession(game, seats, start, moves, practice=True), preferences)


def _favoured(
    game: Game, seats: tuple[str, str], preferences: Preferences, after: GameSession | None
) -> Side:
    """Choose who gets the corners. In a series they stay with the person, whose colour swaps."""
    if seats == (HUMAN, HUMAN) and after:
        for side in Side:
            if after.start == with_corners(game, preferences.corners, side):
                return side.other
    user = Side(seats.index(HUMAN)) if HUMAN in seats else Side.FIRST
    return user.other if preferences.corners_to_opponent else user


def _with_clocks(session: GameSession, preferences: Preferences) -> GameSession:
    seconds, session.increment = preferences.clock
    session.clocks = [float(seconds)] * 2 if seconds and HUMAN in session.seats else None
    return session
