import itertools

import numpy as np
import pytest

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.start_lines import random_positions
from othello_arena.errors import UserError
from othello_arena.evaluation.othello_features import FEATURE_COUNT, Features, border_of
from othello_arena.games.game import GAMES, OTHELLO_GAMES, Position, Side
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.learning.common.transitions import THEIR_TURN, all_action_transitions
from othello_arena.learning.genetic.fitness import (
    RANDOM,
    Pairings,
    mean_points,
    pairings,
    play_pairings,
)
from othello_arena.learning.genetic.learner import next_generation, select
from othello_arena.learning.genetic.model import OUTPUT_POINTS, FeatureNet
from othello_arena.learning.genetic.settings import CLASSIC, INPUT_FEATURES, GeneticSettings
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.settings import changed
from tests.learning.practice import Practice

OTHELLO = GAMES["othello"]


def random_weights(rng, networks, units=16):
    return rng.standard_normal((networks, FEATURE_COUNT + 1, units), np.float32) / 4


def plain_features(game, own, theirs):
    """The same counts, cell by cell."""
    last = game.rows - 1
    board = {game.locate(cell): (own >> cell & 1) - (theirs >> cell & 1) for cell in game.cells}
    corners = list(itertools.product((0, last), repeat=2))
    edges = {place for place in board if {0, last} & {*place}}

    def touching(places):
        steps = list(itertools.product((-1, 0, 1), repeat=2))
        return {(x + dx, y + dy) for x, y in places for dx, dy in steps} & board.keys()

    def lead(places):
        return sum(board[place] for place in places)

    stable = set()
    for x, y in corners:
        across, down = (range(last, -1, -1) if end else range(last + 1) for end in (x, y))
        for line in ([(n, y) for n in across], [(x, n) for n in down]):
            stable |= {*next(itertools.groupby(line, board.get))[1]}
    empty = [place for place in board if not board[place]]
    risky = touching({*corners} & {*empty})
    own_moves, their_moves = (
        len({*game.legal_moves(Position(*sides, Side.FIRST))} & {*game.cells})
        for sides in ((own, theirs), (theirs, own))
    )
    return Features(
        own_corners=sum(board[corner] > 0 for corner in corners),
        their_corners=sum(board[corner] < 0 for corner in corners),
        discs=lead(board),
        empties=len(empty),
        centre=lead(itertools.product((last // 2, last // 2 + 1), repeat=2)),
        own_moves=own_moves,
        their_moves=their_moves,
        frontier=lead(touching(empty)),
        x_squares=lead(risky - edges),
        c_squares=lead(risky & edges),
        edges=lead(edges),
        stable_edges=lead(stable),
        parity=(-1) ** len(empty),
    )


@pytest.mark.parametrize("id", OTHELLO_GAMES)
def test_a_move_scores_what_the_plain_formula_gives(id, rng):
    game, weights = GAMES[id], random_weights(rng, 1, units=32)[0]
    boards = random_positions(game, 40, rng.integers(len(game.cells) - 4, size=40), rng)
    player = AlphaBetaPlayer(game, FeatureNet(weights, border_of(game)), SearchLimits(depth=1))
    origins, moves = all_action_transitions(game, boards)
    no_pass = moves.signs == THEIR_TURN
    scores = player.score_moves(boards, Cancel())[origins, moves.moves][no_pass]
    inputs = [
        plain_features(game, own, theirs) for theirs, own in moves.next_states[no_pass].tolist()
    ]
    expected = (1 / (1 + np.exp(-np.array(inputs) @ weights[:-1])) - 0.5) @ weights[-1]
    np.testing.assert_allclose(scores / OUTPUT_POINTS, expected, atol=0.001)


def test_the_switches_cover_each_feature_once():
    assert sorted(GeneticSettings().inputs()) == list(range(FEATURE_COUNT))


def test_the_classic_network_has_sixty_weights_and_plays_a_double_round_robin(rng):
    practice = Practice("genetic", "othello4", "classic").run(1)
    assert practice.learner.state()["genes"].shape == (50, 60)
    assert np.count_nonzero(practice.learner.snapshot().weights) == 60
    pairs = pairings(OTHELLO, 50, CLASSIC.rivals, 0, 0, rng).players.tolist()
    assert sorted(map(tuple, pairs)) == list(itertools.permutations(range(50), 2))
    assert practice.step.games == len(pairs)


def test_fitness_is_three_for_a_win_and_one_for_a_draw():
    games = Pairings(np.array([[0, 1], [1, 0], [RANDOM, 0], [1, RANDOM]]), None, None)
    scores = np.int8([64, 0, -32, -64])
    assert mean_points(OTHELLO, games, scores, 0.0) == pytest.approx([7 / 3, 1 / 3])
    assert mean_points(OTHELLO, games, scores, 1.0) == pytest.approx([(3 + 1.5 + 2.25) / 3, 0.5])


class FirstBest(AlphaBetaPlayer):
    """Breaks a tie as fitness games do."""

    def choose(self, boards, rng, cancel):
        return np.nanargmax(self.score_moves(boards, cancel), axis=1)


def test_fitness_games_are_the_games_that_the_players_would_play(rng):
    weights = random_weights(rng, 2) / 100  # guesses so small that any won ending outscores them
    weights[:, :-1] *= 20
    starts = random_positions(OTHELLO, 40, 12, rng)
    games = Pairings(np.array([[0, 1], [1, 0]] * 20), starts, np.zeros(40, np.uint64))
    scores = play_pairings(OTHELLO, weights, games, 1, Cancel()) * np.array([1, -1] * 20)
    players = [
        FirstBest(OTHELLO, FeatureNet(w, border_of(OTHELLO)), SearchLimits(1)) for w in weights
    ]
    played = GameBatch(OTHELLO, starts.copy())
    played.finish(players, rng, Cancel())
    np.testing.assert_array_equal(scores, played.scores)


def test_equal_networks_get_equal_fitness_on_any_number_of_threads(rng):
    weights, games = random_weights(rng, 1).repeat(5, axis=0), pairings(OTHELLO, 5, 2, 4, 9, rng)
    scores = play_pairings(OTHELLO, weights, games, 1, Cancel())
    assert len(set(scores)) > 3
    assert np.ptp(mean_points(OTHELLO, games, scores, 0.5)) < 1e-12
    np.testing.assert_array_equal(play_pairings(OTHELLO, weights, games, 3, Cancel()), scores)


def test_a_cancelled_generation_gives_no_ranking(rng):
    cancel = Cancel()
    cancel.cancel()
    with pytest.raises(CancelledError):
        play_pairings(
            OTHELLO, random_weights(rng, 4), pairings(OTHELLO, 4, 2, 0, 2, rng), 1, cancel
        )


def test_children_come_from_the_survivors_by_two_point_crossover(rng):
    genes, points = rng.standard_normal((50, 60), np.float32), rng.random(50)
    new = next_generation(genes, points, changed(CLASSIC, {"mutation_rate": 0}), 1.0, rng)
    assert new.survivors[:2].tolist() == np.argsort(-points)[:2].tolist()
    assert len(set(new.survivors)) == 10
    np.testing.assert_array_equal(new.genes[:10], genes[new.survivors])
    assert new.parents[:2].tolist() == [[0, 1], [1, 0]]
    assert new.parents.max() == 11
    for child, parents, (begin, end) in zip(new.genes[10:], new.parents, new.cuts, strict=True):
        first, second = new.genes[parents]
        assert begin < end
        assert child.tolist() == [*first[:begin], *second[begin:end], *first[end:]]


@pytest.mark.parametrize("keep_elites", [False, True])
def test_mutation_follows_both_rates(keep_elites, rng):
    settings, genes = changed(CLASSIC, {"keep_elites": keep_elites}), np.full((50, 60), 9, "f4")
    new = np.array(
        [next_generation(genes, np.ones(50), settings, 1, rng).genes for _ in range(100)]
    )
    changes = new != 9
    assert changes[:, :2].any() != keep_elites
    assert changes[:, 2:].any(axis=2).mean() == pytest.approx(0.2, abs=0.02)
    assert changes[changes.any(axis=2)].mean() == pytest.approx(0.2, abs=0.01)
    assert (new[changes].mean(), new[changes].std()) == pytest.approx((0, 1), abs=0.05)


def test_roulette_draws_in_proportion_to_fitness(rng):
    settings = changed(CLASSIC, {"elites": 1, "roulette": 1})
    drawn = [select(np.array([1.0, 9, 3, 0]), settings, rng)[1] for _ in range(2000)]
    assert np.bincount(drawn, minlength=4) / 2000 == pytest.approx([0.25, 0, 0.75, 0], abs=0.03)


def test_the_default_learns_to_beat_random():
    assert Practice("genetic", "othello6").run(25).wins_against_random(2000) > 0.9


def test_the_smallest_population_and_network_evolve():
    changes = dict.fromkeys(INPUT_FEATURES, False) | {"discs": True, "hidden": 1}
    practice = Practice("genetic", "othello4", population=4, roulette=1, **changes).run(3)
    assert practice.learner.state()["genes"].shape == (4, 2)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (dict.fromkeys(INPUT_FEATURES, "off"), "at least one input"),
        ({"rivals": 0, "random_games": 0}, "cannot both be 0"),
        ({"population": 10}, "less than 'population'"),
        ({"elites": 1, "roulette": 0}, "at least 2"),
    ],
)
def test_settings_that_cannot_work_together_say_why(changes, cause):
    with pytest.raises(UserError, match=cause):
        changed(GeneticSettings(), changes)


def test_resuming_refuses_other_inputs_of_the_same_number():
    state = Practice("genetic", "othello4", discs=False).learner.state()
    with pytest.raises(ValueError, match="'discs' cannot change"):
        Practice("genetic", "othello4", centre=False).learner.restore(state)


@pytest.mark.parametrize(
    ("id", "shape", "weight"),
    [
        ("othello", (FEATURE_COUNT + 1, 10), 0),
        ("othello", (FEATURE_COUNT + 1, 0), 0),
        ("othello", (FEATURE_COUNT, 16), 0),
        ("othello", (FEATURE_COUNT + 1, 16), 1e30),
        ("connect4", (FEATURE_COUNT + 1, 16), 0),
    ],
)
def test_a_network_that_is_unsafe_to_run_is_refused(id, shape, weight):
    with pytest.raises(ValueError, match=r"weight|only Othello"):
        FeatureNet.from_tensors(GAMES[id], {"weights": np.full(shape, weight, np.float32)})
