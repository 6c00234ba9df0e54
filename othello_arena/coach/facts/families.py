"""The one table of what each family of games can say about a move."""

from collections.abc import Callable
from typing import NamedTuple

from othello_arena.analysis.analyser import Analyser, OthelloAnalyser
from othello_arena.coach.facts import connect, othello_edges, othello_endgame, othello_midgame
from othello_arena.coach.facts.contrast import Finder
from othello_arena.coach.facts.othello_board import geometry, risky_cells
from othello_arena.games.game import Game, Move, Position


class Family(NamedTuple):
    finders: tuple[Finder, ...]
    plies: int
    """The length of a line whose result is not proved. A proved one goes on to the end."""
    line_analyser: Callable[[Analyser], Analyser]
    """Gives the analyser for an unproved line's later moves."""
    appeal: Callable[[Game, Position, Move], tuple[float, ...]]
    """Ranks a move by how natural it looks."""


class _ShallowOthelloAnalyser(OthelloAnalyser):
    """A weak game has thirty mistakes, and their lines hold ten times the game's positions."""

    depth = 8


def _othello_appeal(game: Game, position: Position, move: Move) -> tuple[float, ...]:
    """A corner, or else the move away from the corners that flips most."""
    is_corner, is_risky = (
        geometry(game).corners >> move & 1,
        risky_cells(game, position) >> move & 1,
    )
    return is_corner, -is_risky, game.play(position, move).opp.bit_count()


def _connect_appeal(game: Game, _position: Position, move: Move) -> tuple[float, ...]:
    """The nearer the middle, the better."""
    return (-abs(2 * game.locate(move)[0] - (game.columns - 1)),)


FAMILIES = {
    "othello": Family(
        (
            othello_endgame.wipe_outs,
            othello_edges.corners,
            othello_edges.squares,
            othello_edges.edges,
            othello_midgame.mobility,
            othello_midgame.shape,
            othello_midgame.replies,
            othello_endgame.passes,
            othello_endgame.parity,
            othello_endgame.stable_discs,
        ),
        12,
        lambda analyser: _ShallowOthelloAnalyser(analyser.game),
        _othello_appeal,
    ),
    "connect": Family(
        (connect.immediate, connect.spoiled_threats, connect.wins),
        4,
        lambda analyser: analyser,
        _connect_appeal,
    ),
}
