"""The one table of what each family of games can say about a move."""

from collections.abc import Callable
from typing import NamedTuple

from othello_arena.analysis.analyser import Analyser
from othello_arena.coach.facts import connect, othello_edges, othello_endgame, othello_midgame
from othello_arena.coach.facts.contrast import Finder
from othello_arena.coach.facts.lines import connect_line, othello_line
from othello_arena.coach.facts.othello_board import geometry, risky_cells, stable
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.jit.cancel import Cancel


class Family(NamedTuple):
    finders: tuple[Finder, ...]
    bare_line: str
    """The wording where no fact fits."""
    line: Callable[[Analyser, Position, Move, Cancel], list[Move]]
    """Gives a move and the best play after it."""
    appeal: Callable[[Game, Position, Move], tuple[float, ...]]
    """Ranks a move by how natural it looks."""
    kernel_fact: Callable[[Game, Position, Side], int]
    """The one fact that a kernel finds, so that it can be compiled ahead of need."""


def _othello_appeal(game: Game, position: Position, move: Move) -> tuple[float, ...]:
    """A corner, or else the move away from the corners that flips most."""
    is_corner = geometry(game).corners >> move & 1
    is_risky = risky_cells(game, position) >> move & 1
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
            othello_edges.good_x_squares,
            othello_edges.edges,
            othello_midgame.mobility,
            othello_midgame.shape,
            othello_midgame.replies,
            othello_midgame.tempo,
            othello_endgame.passes,
            othello_endgame.parity,
            othello_endgame.stable_discs,
        ),
        bare_line="line",
        line=othello_line,
        appeal=_othello_appeal,
        kernel_fact=stable,
    ),
    "connect": Family(
        (connect.immediate, connect.spoiled_threats, connect.wins, connect.open_lines),
        bare_line="column_line",
        line=connect_line,
        appeal=_connect_appeal,
        kernel_fact=connect.threats_of,
    ),
}
