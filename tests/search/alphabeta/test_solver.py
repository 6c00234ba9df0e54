import re
from functools import cache

import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import GAMES, OTHELLO_GAMES, Position, Side, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.players.registry import create_player
from othello_arena.search.alphabeta.solver import OthelloSolver

OTHELLO = GAMES["othello"]


def endings(game, count, empties, rng):
    boards = random_positions(game, count, len(game.cells) - 4 - empties, rng)
    return [Position(me, opp, Side.FIRST) for me, opp in boards.tolist()]


@cache
def brute_force(game, position):
    if outcome := game.outcome(position):
        return outcome.score if position.side == Side.FIRST else -outcome.score
    return max(-brute_force(game, game.play(position, m)) for m in game.legal_moves(position))


@pytest.mark.parametrize("id", OTHELLO_GAMES)
def test_it_agrees_with_brute_force(id, rng):
    game = GAMES[id]
    solver = exact_solver(game, 1)
    for empties in range(1, 9):
        for position in endings(game, 8, empties, rng):
            score, move, _nodes = solver.solve(position, Cancel())
            assert score == brute_force(game, position)
            assert score == -brute_force(game, game.play(position, move))


def test_white_wins_4x4_by_eleven_to_three():
    game = GAMES["othello4"]
    assert exact_solver(game, 1).solve(game.start, Cancel()).score == -(11 - 3 + 2)


def test_a_pass_and_a_finished_game_have_scores():
    solver = exact_solver(OTHELLO, 1)
    finished = read_position(OTHELLO, "e6f4e3f6g5d6e7f5c5")
    assert solver.solve(finished, Cancel())[:2] == (-64, None)
    stuck = read_position(OTHELLO, "X" * 62 + "O- O")
    assert solver.solve(stuck, Cancel())[:2] == (-64, PASS)


def test_neither_the_model_nor_the_threads_change_a_score(rng):
    solvers = exact_solver(OTHELLO, 2), OthelloSolver(OTHELLO, NTupleNetwork.zeros(OTHELLO))
    player = create_player("engine:depth=1,exact=18", OTHELLO)
    for position in endings(OTHELLO, 6, 18, rng):
        best = max(
            player.score_moves(boards_of(position), Cancel())[0, OTHELLO.legal_moves(position)]
        )
        assert [solver.solve(position, Cancel()).score for solver in solvers] == [best, best]


@pytest.mark.parametrize("threads", [1, 2])
def test_the_public_problems_come_out_exact(threads, public_data):
    files = sorted((public_data / "othello").glob("*.obf"))
    lines = [line for file in files for line in file.read_text().splitlines() if line.strip()]
    for line in lines[:28] + lines[39:41]:
        scores = {m.lower(): int(score) for m, score in re.findall(r"(\w\d):([-+]\d+)", line)}
        score, move, _ = exact_solver(OTHELLO, threads).solve(
            read_position(OTHELLO, line), Cancel()
        )
        assert score == max(scores.values()) == scores[OTHELLO.move_name(move)]


@pytest.mark.parametrize("spec", ["patterns:exact=14", "engine:seconds=600"])
def test_eval_noise_never_costs_a_disc_of_a_solved_ending(spec, rng):
    solver, positions = exact_solver(OTHELLO, 1), endings(OTHELLO, 150, 12, rng)
    moves = create_player(spec, OTHELLO).choose(boards_of(*positions), rng, Cancel())
    for position, move in zip(positions, moves, strict=True):
        after = solver.solve(OTHELLO.play(position, move), Cancel())
        assert -after.score == solver.solve(position, Cancel()).score
