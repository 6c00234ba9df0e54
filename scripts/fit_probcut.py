"""Fits an 8x8 evaluator's ProbCut parameters by regression, and stores them in its file.

    python -m scripts.fit_probcut FILE [--positions N]

Positions come from its own play with random moves mixed in, as they are in a search tree. Each is
searched at full width to every depth, and the late ones to the end. Least squares then fits the
formulas of `ProbCutParams` to the differences between deep scores and shallow ones.
"""

import argparse
import itertools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, Evaluator, ProbCutParams
from othello_arena.evaluation.loader import read_evaluator
from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.rules import PASS, Boards
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams
from othello_arena.search.alphabeta.parallel import search_batch
from othello_arena.search.alphabeta.probcut import phase_scale, probe_depth
from othello_arena.search.alphabeta.pvs import static_score
from othello_arena.search.alphabeta.score import WIN
from othello_arena.storage.model_file import read_info, read_tensors, write_model

OTHELLO = GAMES["othello"]
MAX_DEPTH = 8
MIDGAME_EMPTIES = (15, 20, 25, 30, 35, 40, 45, 50)
ENDGAME_EMPTIES = (12, 13, 14, 15, 16, 17)
RANDOM_SHARE = 0.1
MAX_LEAD = 24
"""In discs. Bounds are seldom further from even, so no cut depends on such positions."""
POSITIONS = 200
SLOPES = [step / 200 for step in range(21)]

type Table = NDArray[np.float64]
type Pairs = set[tuple[int, int]]
"""Of depths that ProbCut compares: the deep one, and the shallow one."""


def sample_positions(model: Evaluator, count: int, rng: np.random.Generator) -> dict[int, Boards]:
    """Return `count` positions for each number of empty cells."""
    (context,) = SearchTables(OTHELLO.rules, model, 1 << 10).contexts(Cancel(), False)
    found: dict[int, list[Boards]] = {e: [] for e in {*MIDGAME_EMPTIES, *ENDGAME_EMPTIES}}
    while min(map(len, found.values())) < count:
        position = OTHELLO.start
        while moves := OTHELLO.legal_moves(position):
            move, board = int(rng.choice(moves)), boards_of(position)
            if moves != [PASS]:
                params = RootParams(2, eval_noise=2 * POINT, seed=u64(rng.integers(2**63)))
                ((best, score, _depth),) = search_batch(context, board, params).tolist()
                if abs(score) <= MAX_LEAD * POINT:
                    found.get(OTHELLO.empty_count(position), []).append(board)
                move = move if rng.random() < RANDOM_SHARE else best
            position = OTHELLO.play(position, move)
    return {empties: np.concatenate(boards[:count]) for empties, boards in found.items()}


def scores_at(model: Evaluator, boards: Boards, depth: int) -> Table:
    """In discs. Each depth has a new table, which holds no deeper results."""
    tables = SearchTables(OTHELLO.rules, model, 1 << 18, enhanced=True)
    (context,) = tables.contexts(Cancel(), False)
    if depth == 0:
        return np.array([static_score(context, me, opp) for me, opp in boards]) / POINT
    return np.fmod(search_batch(context, boards, RootParams(depth))[:, 1], WIN) / POINT


def midgame_pairs(empties: int) -> Pairs:
    depths = range(1, MAX_DEPTH + 1)
    return {(d, s) for d in depths for s in (0, probe_depth(d, empties)) if s < d}


def endgame_pairs(empties: int) -> Pairs:
    """With the deeper probes too that longer endings get, which take too long to solve here."""
    return {(empties, s) for s in (0, *range(empties % 2, empties - MAX_DEPTH + 1, 2))}


def differences(model: Evaluator, boards: Boards, empties: int, pairs: Pairs) -> Table:
    """Return a row of e, d, s, mean and deviation for each pair."""
    scores = {depth: scores_at(model, boards, depth) for depth in set().union(*pairs)}
    gaps = {(deep, shallow): scores[deep] - scores[shallow] for deep, shallow in pairs}
    return np.array([(empties, *pair, gap.mean(), gap.std()) for pair, gap in gaps.items()])


def least_squares(target: Table, *terms: Any) -> tuple[list[float], float]:
    """Return the terms' coefficients, and the sum of squared errors."""
    design = np.column_stack([np.broadcast_to(term, target.shape) for term in terms])
    coefficients = np.linalg.lstsq(design, target)[0]
    return coefficients.tolist(), float(np.square(design @ coefficients - target).sum())


def scale_at(empties: Table, lateness: float, earliness: float) -> Table:
    params = ProbCutParams(lateness=lateness, earliness=earliness)
    return np.array([phase_scale(params, e) for e in empties.tolist()])


def regress(midgame: Table, endgame: Table) -> ProbCutParams:
    """Fit to rows of `differences`. The two slopes are not linear, so each pair is tried."""
    e, d, s, mean, deviation = midgame.T
    fits = []
    for slopes in itertools.product(SLOPES, repeat=2):
        scale = scale_at(e, *slopes)
        linear, error = least_squares(deviation, scale, scale * (d - s), scale / (s + 1.5))
        fits.append((error, linear, slopes))
    _error, linear, (lateness, earliness) = min(fits)
    scale = scale_at(e, lateness, earliness)
    (odd_ply, static_bias), _error = least_squares(mean, scale * (d % 2 - s % 2), -scale * (s == 0))

    e, _d, s, mean, deviation = endgame.T
    to_the_end, _error = least_squares(deviation, 1, -s)
    bias = scale_at(e, lateness, earliness) * np.where(s == 0, static_bias, odd_ply * (s % 2))
    sigma = np.maximum([*linear, lateness, *to_the_end, earliness], 0).tolist()
    values = *sigma, odd_ply, static_bias, float(np.mean(mean + bias))
    return ProbCutParams(*(round(value, 3) for value in values))


def fit(model: Evaluator, count: int = POSITIONS) -> ProbCutParams:
    boards = sample_positions(model, count, np.random.default_rng(1))
    midgame = [differences(model, boards[e], e, midgame_pairs(e)) for e in MIDGAME_EMPTIES]
    endgame = [differences(model, boards[e], e, endgame_pairs(e)) for e in ENDGAME_EMPTIES]
    return regress(np.concatenate(midgame), np.concatenate(endgame))


def store_fit(path: Path, count: int = POSITIONS) -> None:
    print(params := fit(read_evaluator(OTHELLO, path), count))
    write_model(path, read_info(path), read_tensors(path, "model") | params.tensors(), {})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="a file of play weights; training state is dropped")
    parser.add_argument("--positions", type=int, default=POSITIONS)
    arguments = parser.parse_args()
    store_fit(arguments.file, arguments.positions)
