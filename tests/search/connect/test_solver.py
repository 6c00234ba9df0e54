import threading
from functools import cache

import pytest

from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds

FOUR, THREE = GAMES["connect4"], GAMES["connect3"]


@cache
def minimax(game, position):
    """Knows only the rules, and that nothing beats winning at once."""
    if outcome := game.outcome(position):
        return -abs(outcome.score)
    children = [game.play(position, move) for move in game.legal_moves(position)]
    won = [child for child in children if game.winning_cells(child)]
    return max(-minimax(game, child) for child in won or children)


def quiet_position(game, discs, rng):
    """Random play in which nobody takes a win."""
    while True:
        position = game.start
        for _ in range(discs):
            children = [game.play(position, move) for move in game.legal_moves(position)]
            if not (children := [child for child in children if not game.outcome(child)]):
                break
            position = children[rng.integers(len(children))]
        else:
            return position


@pytest.mark.parametrize(("game", "discs"), [(FOUR, range(28, 42)), (THREE, range(6, 20))])
def test_every_move_scores_as_plain_minimax_says(game, discs, rng):
    solver = ConnectSolver(game)
    for count in [*discs] * 15:
        position = quiet_position(game, count, rng)
        expected = {
            move: -minimax(game, game.play(position, move)) for move in game.legal_moves(position)
        }
        score, move, _nodes = solver.solve(position, Cancel())
        assert score == expected[move] == max(expected.values())
        assert solver.solve_moves(position, Cancel()) == expected


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("name", "count"),
    [("L3_R1", 1000), ("L2_R1", 1000), ("L2_R2", 300), ("L1_R1", 300), ("L1_R2", 30), ("L1_R3", 2)],
)
def test_published_scores(public_data, name, count, threads):
    solver = ConnectSolver(FOUR, threads, book=False)
    for line in (public_data / "connect4" / f"Test_{name}").read_text().splitlines()[:count]:
        position = read_position(FOUR, line)
        score, move, _nodes = solver.solve(position, Cancel())
        assert score == int(line.split()[1]), line
        assert solver.solve(FOUR.play(position, move), Cancel()).score == -score, line


def test_a_crowded_table_confuses_no_positions():
    solver = ConnectSolver(FOUR, book=False, entries=1)
    assert solver.solve(read_position(FOUR, "573154743"), Cancel()).score == 2


def test_a_finished_game_has_its_score_and_no_move():
    assert ConnectSolver(FOUR).solve(read_position(FOUR, "1212121"), Cancel()) == (-18, None, 0)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_search_can_be_cancelled(threads):
    solver, cancel = ConnectSolver(FOUR, threads, book=False), Cancel()
    threading.Timer(0.05, cancel.cancel).start()
    with pytest.raises(CancelledError):
        solver.solve(FOUR.start, cancel)


def test_a_solve_can_be_stopped_and_resumed():
    bounds = ScoreBounds(ConnectSolver(FOUR, book=False), read_position(FOUR, "32751571231557"))
    stops = 0
    while not bounds.solve(Cancel(), bounds.nodes + 500 * (stops + 1)):
        assert bounds.lower <= -3 <= bounds.upper
        stops += 1
    assert stops > 3
    assert bounds.lower == -3
