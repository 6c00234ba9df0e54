from collections import Counter

import pytest

from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import create_player


def choices(id, spec, line, rng, times=400):
    game = GAMES[id]
    boards = boards_of(read_position(game, line)).repeat(times, 0)
    return Counter(map(game.move_name, create_player(spec, game).choose(boards, rng, Cancel())))


def test_random_is_uniform(rng):
    counts = choices("connect4", "random", "start", rng, 70_000)
    assert list(counts.values()) == pytest.approx([10_000] * 7, rel=0.04)


def test_count_stone_takes_any_move_that_flips_the_most(rng):
    game = GAMES["othello"]
    position = read_position(game, "f5d6c3d3c4f4c5b3c2")
    gains = {m: game.play(position, m).opp.bit_count() for m in game.legal_moves(position)}
    best = {game.move_name(move) for move, gain in gains.items() if gain == max(gains.values())}
    assert len(best) < len(gains)
    assert set(choices("othello", "count-stone", "f5d6c3d3c4f4c5b3c2", rng)) == best


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        pytest.param("171717", "1", id="wins before it blocks"),
        pytest.param("17171", "1", id="blocks a win"),
        pytest.param("2737", "4", id="makes a fork"),
        pytest.param("273", "4", id="stops a fork"),
        pytest.param("12317273", "35", id="avoids a column under their win"),
        pytest.param("start", "4", id="prefers the centre"),
    ],
)
def test_rules_follows_its_checklist(line, expected, rng):
    assert set(choices("connect4", "rules", line, rng)) == set(expected)


def test_noise_makes_rules_play_at_random_that_often(rng):
    counts = choices("connect4", "rules:noise=0.35", "171717", rng, 10_000)
    assert 1 - counts["1"] / 10_000 == pytest.approx(0.35 * 6 / 7, abs=0.02)


def test_mcts_finds_a_win_and_a_block(rng):
    assert set(choices("connect4", "mcts", "171717", rng, 10)) == {"1"}
    assert set(choices("connect4", "mcts", "17171", rng, 10)) == {"1"}
