import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.encoding import encode, legal_cells
from othello_arena.games.game import GAMES, Position, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.alphazero.samples import turned
from othello_arena.players.engine import exact_solver
from othello_arena.search.mcts import puct
from othello_arena.search.mcts.batched import BatchedMcts, RootStats
from othello_arena.search.mcts.gumbel import sequential_halving_schedule

CONNECT4, OTHELLO = GAMES["connect4"], GAMES["othello"]


def puct_search(game, network, boards, playouts, cache_size=1 << 16):
    no_noise = np.zeros((len(boards), 64), np.float32)
    return BatchedMcts(game, network, cache_size).puct_search(boards, playouts, no_noise, Cancel())


def arbitrary_network(game):
    """Arbitrary, but always the same about one position."""

    def network(boards):
        seeds = (boards[:, 0] * np.uint64(31) + boards[:, 1]) % np.uint64(1009)
        return np.sin(seeds[:, None] * np.arange(1, len(game.cells) + 2)).astype(np.float32)

    return network


def with_no_value(logits):
    return np.pad(np.float32(logits).reshape(len(logits), -1), ((0, 0), (0, 1)))


@pytest.mark.parametrize("count", [1, 40])
def test_what_it_proves_is_what_the_solver_finds(game, count, rng):
    boards = random_positions(game, count, len(game.cells) - 10, rng)
    stats, solver = puct_search(game, arbitrary_network(game), boards, 3000), exact_solver(game, 1)
    (values, proven), moves = stats.root_values(), stats.best_moves(stats.value)
    assert proven.mean() > 0.5
    for row in np.flatnonzero(proven):
        position = Position.of(*boards[row].tolist())
        assert values[row] == np.sign(solver.solve(position, Cancel()).score)
        assert values[row] == -np.sign(
            solver.solve(game.play(position, moves[row]), Cancel()).score
        )


@pytest.mark.parametrize(
    ("values", "proven", "best"),
    [
        ([0.9, 0.1, 0.5], [False, False, False], 1),
        ([0.9, -1, 0.5], [False, True, False], 2),
        ([1, 0.9, 1], [True, False, True], 0),
        ([-1, -1, -1], [True, True, True], 1),
    ],
)
def test_it_takes_the_shortest_win_or_else_the_most_visited_move_not_lost(values, proven, best):
    legal, visits = np.ones((1, 3), bool), np.int32([[2, 90, 8]])
    stats = RootStats(legal, legal / 3, visits, np.float32([values]), np.array([proven]))
    assert stats.best_moves(tie_break=stats.prior).tolist() == [best]


def test_a_search_ends_when_its_trees_are_full(monkeypatch):
    monkeypatch.setattr(puct, "NODES_PER_PLAYOUT", 1)
    stats = puct_search(OTHELLO, arbitrary_network(OTHELLO), boards_of(OTHELLO.start), 2000)
    assert 100 < stats.visits.sum() < 1000


def test_a_position_without_a_move_is_refused():
    over = boards_of(read_position(CONNECT4, "1212121"))
    with pytest.raises(ValueError, match="no move"):
        puct_search(CONNECT4, arbitrary_network(CONNECT4), over, 10)


def test_it_makes_exactly_its_playouts(rng):
    for boards in (boards_of(OTHELLO.start), random_positions(OTHELLO, 70, 12, rng)):
        assert (
            puct_search(OTHELLO, arbitrary_network(OTHELLO), boards, 150).visits.sum(axis=1) == 150
        ).all()


def test_no_position_or_mirror_image_is_asked_about_twice(game):
    asked = []

    def listening(boards):
        asked.append(boards.copy())
        return arbitrary_network(game)(boards)

    puct_search(game, listening, boards_of(game.start).repeat(3, axis=0), 300)
    boards = np.concatenate(asked)
    images = [turned(game, boards, np.full(len(boards), n)).tolist() for n in range(8)]
    assert len({tuple(min(forms)) for forms in zip(*images, strict=True)}) == len(boards) > 50


def test_a_cache_too_small_changes_nothing(rng):
    boards = random_positions(OTHELLO, 70, 12, rng)
    roomy, cramped = (
        puct_search(OTHELLO, arbitrary_network(OTHELLO), boards, 200, cache_size)
        for cache_size in (1 << 16, 1)
    )
    np.testing.assert_equal(tuple(roomy), tuple(cramped))


def test_the_policy_is_turned_back_to_the_position_that_was_asked_about(game, rng):
    def prefers_cells_near_own_discs(boards):
        own = encode(game, boards)[:, 0].reshape(len(boards), -1)
        return with_no_value(own @ (1 / (1 + np.abs(places[:, None] - places).sum(axis=2))))

    places = np.array([game.locate(cell) for cell in game.cells])
    boards = random_positions(game, 20, 4, rng)
    odds = (
        np.exp(prefers_cells_near_own_discs(boards)[:, :-1])
        * legal_cells(game, boards)[:, game.cells]
    )
    prior = puct_search(game, prefers_cells_near_own_discs, boards, 0).prior[:, game.cells]
    np.testing.assert_allclose(prior, odds / odds.sum(axis=1, keepdims=True), atol=1e-5)


def test_a_policy_with_all_its_weight_on_illegal_moves_still_plays_by_the_rules(game, rng):
    def contrary(boards):
        return with_no_value(np.where(legal_cells(game, boards)[:, game.cells], -1e4, 1e4))

    boards = random_positions(game, 20, 3, rng)
    stats, moves = BatchedMcts(game, contrary, 1).gumbel_search(boards, 8, rng, Cancel())
    assert legal_cells(game, boards)[np.arange(20), moves].all()
    np.testing.assert_allclose(stats.prior.sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(stats.improved_policy().sum(axis=1), 1, rtol=1e-5)


def test_sequential_halving_shares_out_the_playouts_in_rounds(rng):
    assert sequential_halving_schedule(12)[3].tolist() == [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert sequential_halving_schedule(3)[0].tolist() == [0, 1, 2]
    boards = boards_of(OTHELLO.start)
    stats, (move,) = BatchedMcts(OTHELLO, arbitrary_network(OTHELLO), 1).gumbel_search(
        boards, 16, rng, Cancel()
    )
    assert sorted(stats.visits[stats.legal]) == [2, 2, 6, 6]
    assert stats.visits[0, move] == 6


def test_gumbel_search_draws_moves_as_the_policy_would_when_all_are_worth_the_same(rng):
    chances = np.array([1, 2, 3, 8, 3, 2, 1]) / 20

    def centrist(boards):
        return with_no_value(np.tile(np.log(chances), (len(boards), 6)))

    boards = boards_of(CONNECT4.start).repeat(4000, axis=0)
    _found, moves = BatchedMcts(CONNECT4, centrist, 1).gumbel_search(boards, 8, rng, Cancel())
    np.testing.assert_allclose(np.bincount(moves // 8) / 4000, chances, atol=0.025)
