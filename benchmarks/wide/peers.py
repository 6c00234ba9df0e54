"""The solvers and MCTS, beside other programs."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

import numpy as np

from benchmarks import connect_solver, endgame
from benchmarks.common import seconds
from benchmarks.wide.inputs import CONNECT4, OTHELLO, engine_games
from benchmarks.wide.table import Options, Row
from othello_arena.games.game import boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.records.record import Record


def peers(options: Options) -> Iterator[Row]:
    """One thread and no book. The floor is the peer's speed."""
    rng = np.random.default_rng(options.seed)
    yield f"{'ms a position':<40}{'ours':>9}  peer", True
    for empties, count in ((14, 40), (20, 10)) if options.ntest else ():
        yield _beside_ntest(options.ntest, empties, engine_games(OTHELLO, 2 * count, 6, rng)[::2])
    solvers = {"Pons": partial(connect_solver.pons, options.pons)} if options.pons else {}
    solvers |= {"BitBully": connect_solver.bitbully} if options.bitbully else {}
    for plies, count in ((20, 200), (12, 20)) if solvers else ():
        records = engine_games(CONNECT4, 2 * count, 6, rng)[::2]
        moves = [record.moves[:plies] for record in records if len(record.moves) > plies + 2]
        lines = ["".join(map(CONNECT4.move_name, line)) for line in moves]
        solve = partial(exact_solver(CONNECT4, 1).solve, cancel=Cancel())
        problems = [[line, str(solve(read_position(CONNECT4, line)).score)] for line in lines]
        ours = connect_solver.mean_seconds(partial(connect_solver.ours, 1), problems)
        for name, start in solvers.items():
            theirs = connect_solver.mean_seconds(start, problems)
            yield _beside(f"solve {len(lines)} of connect4, {plies} plies in", ours, name, theirs)
    if options.openspiel:
        from benchmarks import rules

        for id in rules.OPEN_SPIEL_NAMES:
            ours, theirs = rules.mcts_seconds(id)
            yield _beside(f"{rules.SIMULATIONS} playouts in {id}", ours, "OpenSpiel", theirs)


def _beside_ntest(command: str, empties: int, records: list[Record]) -> Row:
    positions = [found for record in records if (found := endgame.ending_of(record, empties))]
    solver = exact_solver(OTHELLO, 1)
    ours = seconds(lambda: [solver.solve(position, Cancel()) for position in positions])
    engine = OutsideEngine("NTest", "nboard", command, depth=endgame.NTEST_DEPTH)
    with closing(OutsidePlayer(OTHELLO, engine)) as ntest:
        ntest.choose(boards_of(*positions), np.random.default_rng(), Cancel())
    count = len(positions)
    task = f"solve {count} of othello, {empties} empty"
    return _beside(task, ours / count, "NTest", ntest.seconds / count)


def _beside(task: str, ours: float, peer: str, theirs: float) -> Row:
    figures = f"{1000 * ours:9.2f}  {peer} {1000 * theirs:.2f}, ratio {theirs / ours:.1f}"
    return f"{task:<40}{figures}", ours <= theirs
