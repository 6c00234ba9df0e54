"""The champion's techniques, and that the other levels go without them."""

import time

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.games.game import GAMES, boards_of, positions_of
from othello_arena.games.notation import read_position
from othello_arena.jit.bitboard import hash_pair, u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.clock import perf_counter_ns
from othello_arena.jit.compiler import kernel
from othello_arena.players.engine import engine_model
from othello_arena.players.registry import create_player
from othello_arena.search.alphabeta.context import NEVER, Deadlines, SearchTables
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams
from othello_arena.search.alphabeta.parallel import search_batch
from othello_arena.search.alphabeta.probcut import EXACT_DEPTH_OFFSET, margin, mean
from othello_arena.search.alphabeta.transposition import new_table, probe, store
from scripts import fit_probcut

OTHELLO = GAMES["othello"]
LINES = ("f5d6c3d3c4f4f6f3e6e7", "f5f6e6f4e3c5c4e7c6e2", "f5d6c5f4e3c6d3f6e6d7g3c4")
OPENINGS = boards_of(*(read_position(OTHELLO, line) for line in LINES))


def search(boards, depth, *, selective, enhanced):
    """Returns the scores, and the number of nodes."""
    tables = SearchTables(OTHELLO.rules, engine_model(OTHELLO), 1 << 14, enhanced=enhanced)
    (context,) = tables.contexts(Cancel(), selective)
    return search_batch(context, boards, RootParams(depth))[:, 1], context.nodes[0]


def test_level_10_searches_the_very_nodes_that_it_was_rated_with():
    (context,) = create_player("engine:level=10", OTHELLO).tables.contexts(Cancel(), True)
    scores = search_batch(context, OPENINGS, RootParams(11))[:, 1].tolist()
    assert (scores, context.nodes[0]) == ([-28, 406, -10], 181130)


@pytest.mark.parametrize(("plies", "depth", "selective"), [(20, 6, False), (42, TO_THE_END, True)])
def test_no_score_changes_at_full_width_or_in_a_solve(plies, depth, selective, rng):
    boards = random_positions(OTHELLO, 10, plies, rng)
    plain, _nodes = search(boards, depth, selective=False, enhanced=False)
    enhanced, _nodes = search(boards, depth, selective=selective, enhanced=True)
    assert enhanced.tolist() == plain.tolist()


def test_a_selective_search_finds_nearly_the_same_scores_in_far_fewer_nodes(rng):
    boards = random_positions(OTHELLO, 20, 16, rng)
    plain, plain_nodes = search(boards, 12, selective=True, enhanced=False)
    enhanced, nodes = search(boards, 12, selective=True, enhanced=True)
    assert nodes < 0.7 * plain_nodes
    assert np.median(abs(enhanced - plain)) < POINT


@kernel
def depth_after_shallow_stores(table, generation):
    """Store a deep entry, then two shallow ones in its bucket, and look for the first."""
    store(table, u64(1 << 40), 20, 0, 1, 0, 0, 0)
    for key in (u64(2 << 40), u64(3 << 40)):
        store(table, key, 3, 0, 1, 0, 0, generation)
    return probe(table, u64(1 << 40)).depth


def test_a_deep_entry_outlasts_the_next_move_and_then_gives_way():
    assert [depth_after_shallow_stores(new_table(4), age) for age in range(4)] == [20, 20, 0, 0]


@kernel
def now():
    return perf_counter_ns()


def test_kernels_read_python_s_clock():
    now()
    assert time.perf_counter_ns() <= now() <= time.perf_counter_ns()


def depths_by(deadlines, boards):
    tables = SearchTables(OTHELLO.rules, engine_model(OTHELLO), 1 << 14, enhanced=True)
    (context,) = tables.contexts(Cancel(), True, deadlines=deadlines)
    return search_batch(context, boards, RootParams(9, timed=True))[:, 2].tolist()


def test_a_past_deadline_stops_the_search():
    assert depths_by(Deadlines(), OPENINGS) == [9] * 3
    assert depths_by(Deadlines(soft=0, extended=0), OPENINGS) == [1] * 3
    assert depths_by(Deadlines(NEVER, NEVER, hard=0), OPENINGS) == [1] * 3


def test_the_search_goes_on_to_the_extended_deadline_only_while_its_move_changes(rng):
    depths = depths_by(Deadlines(soft=NEVER, extended=0), random_positions(OTHELLO, 30, 20, rng))
    assert min(depths) == 4  # the first iteration changed the move, so the extended one applied
    assert max(depths) == 9


@kernel
def stored_depth(table, me, opp):
    return probe(table, hash_pair(me, opp)).depth


def test_pondering_fills_only_the_champion_s_table(rng):
    """An ending, so that it stops by itself. The table then knows the reply to the best move."""
    (position,) = positions_of(random_positions(OTHELLO, 1, 42, rng))
    replies = [OTHELLO.play(position, move) for move in OTHELLO.legal_moves(position)]
    known = []
    for level in (10, 11):
        player = create_player(f"engine:level={level},threads=1,book=off", OTHELLO)
        player.ponder(boards_of(position), Cancel())
        (context,) = player.tables.contexts(Cancel(), True)
        known.append(max(stored_depth(context.table, *board) for board in boards_of(*replies)))
    assert known == [0, 17 + EXACT_DEPTH_OFFSET]


def test_cancelled_pondering_returns():
    (cancel := Cancel()).cancel()
    assert create_player("engine", OTHELLO).ponder(OPENINGS, cancel) is None


def test_the_regression_recovers_the_parameters_that_made_its_data():
    params = ProbCutParams(1, 0.1, 2, 0.05, 7, 0.4, 0.03, 1.5, -0.5, 0.7)

    def rows(all_empties, pairs):
        return np.array(
            [
                (e, d, s, mean(params, d, s, e) / POINT, margin(params, d, s, e, 1.0) / POINT)
                for e in all_empties
                for d, s in pairs(e)
            ]
        )

    fitted = fit_probcut.regress(
        rows(fit_probcut.MIDGAME_EMPTIES, fit_probcut.midgame_pairs),
        rows(fit_probcut.ENDGAME_EMPTIES, fit_probcut.endgame_pairs),
    )
    assert fitted == pytest.approx(params, abs=0.01)
    assert ProbCutParams.from_tensors(fitted.tensors()) == fitted
