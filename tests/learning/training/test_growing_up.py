"""Ages from the newborn on, training to a rating, and what a run finds out."""

from itertools import pairwise

import numpy as np
import pytest

from othello_arena.arena.match import play_match
from othello_arena.arena.roster import measured_ratings, spec_at
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.blocking import train_to_end
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.discoveries import new_discoveries
from othello_arena.learning.training.goal import missed_goal
from othello_arena.learning.training.rating_schedule import count_points
from othello_arena.learning.training.skills import SKILLS
from othello_arena.learning.training.snapshots import MAX_GAP, NEWBORN, SnapshotHistory
from othello_arena.players.registry import create_player
from othello_arena.storage.model_file import CurvePoint, ModelInfo, read_tensors
from othello_arena.storage.snapshots import MAX_SNAPSHOT_BYTES

CONNECT4 = GAMES["connect4"]


def train(game=CONNECT4, method="patterns", games=0, name="Pip", seed=1, **options):
    changes = {"games": games, "threads": 1}
    return train_to_end(
        RunConfig(get_method(method), game, name, changes=changes, seed=seed, **options)
    )


def share(game, spec, opponent):
    players = create_player(spec, game), create_player(opponent, game)
    return play_match(game, players, 400, np.random.default_rng(1), Cancel(), "start").share


def widest_gap(info):
    ratings = [*(age.rating for age in info.ages), info.rating]
    return max(later - earlier for earlier, later in pairwise(ratings))


def point(seconds, rating):
    return CurvePoint(seconds, int(seconds), int(seconds), rating, 0, {})


@pytest.mark.parametrize(("game", "level"), [("connect4", 1), ("connect4", 4), ("othello", 2)])
def test_trained_to_a_level_it_is_just_above_that_level(game, level):
    game, spec = GAMES[game], f"engine:level={level}"
    info = train(game, rating=measured_ratings(game)[spec].value).info
    assert 0.45 <= share(game, "Pip", spec) <= 0.70
    assert not info.interrupted
    assert missed_goal(info) is None


def test_it_studies_on_to_a_higher_goal_and_a_limit_ends_one_out_of_reach():
    young = train(rating=200).info
    older = train(rating=young.rating + 30, resume=True).info
    assert 65 <= older.rating - young.rating < 200
    assert older.ages[: len(young.ages)] == young.ages
    assert missed_goal(train(rating=5000, games=50, resume=True).info) == 5000


@pytest.mark.parametrize("rating", [float("nan"), float("inf"), -1e6])
def test_an_impossible_rating_is_refused(rating):
    with pytest.raises(UserError, match="rating"):
        train(rating=rating)


def test_the_ages_lead_from_a_random_mover_in_small_steps():
    info = train(games=3000).info
    assert info.ages[0] == NEWBORN
    assert info.rating > 900
    assert widest_gap(info) <= MAX_GAP
    assert 0.42 < share(CONNECT4, "Pip:age=0", "random") < 0.58
    middle = min(info.ages, key=lambda age: abs(age.rating - 440))
    assert 0.25 < share(CONNECT4, spec_at("Pip", middle), "engine:level=2") < 0.75
    assert {"wins", "blocks", "middle"} <= {found.skill for found in info.discoveries}


def test_a_chosen_depth_replaces_an_infant_s_search():
    train(games=1)
    assert share(CONNECT4, "Pip", "random") < 0.7 < 0.9 < share(CONNECT4, "Pip:depth=4", "random")


def test_blends_fill_a_gap_and_play_the_same_after_further_training(monkeypatch):
    monkeypatch.setattr("othello_arena.learning.training.rating_schedule.COUNT_POINTS", 1)
    game = GAMES["connect3"]
    info = train(game, "q-learning", 30_000).info
    blends = [age for age in info.ages if age.blend]
    assert blends
    assert widest_gap(info) <= MAX_GAP
    spec = spec_at("Pip", blends[-1])
    before = share(game, spec, "random")
    assert 0.55 < before < share(game, "Pip", "random")
    train(game, "q-learning", 5000, resume=True)
    assert share(game, spec, "random") == before


def test_snapshots_are_kept_by_rating_and_not_on_a_plateau():
    history = SnapshotHistory((NEWBORN,), {})
    for seconds in range(1, 100):
        history.offer(point(seconds, min(70 * seconds, 700)), {"w": np.full(1, seconds)})
    assert [age.rating for age in history.ages] == [0, 140, 280, 420, 560]
    assert history.weights_of(history.ages[2])["w"] == 4


def test_a_large_model_keeps_no_weights():
    history = SnapshotHistory((NEWBORN,), {})
    for seconds in (1, 10):
        history.offer(point(seconds, 100 * seconds), {"w": np.zeros(MAX_SNAPSHOT_BYTES + 1, "u1")})
    assert (history.ages, history.packed) == ((NEWBORN,), {})


@pytest.mark.parametrize(("first", "count"), [(0, 20), (0, 10_000), (10**6, 30), (500, 10**9)])
def test_a_count_has_at_least_20_points_closest_at_the_start(first, count):
    points = sorted(set(count_points(first, first + count)))
    assert len(points) >= 20
    assert points[-1] == first + count
    assert points[0] - first <= points[-1] - points[-2]


def test_runs_that_are_not_kept_line_up_and_leave_no_file(home):
    first, second = (
        train(GAMES["connect3"], "q-learning", 2000, "random", seed, keep=False).info
        for seed in (1, 2)
    )
    counts = [point.games for point in first.curve]
    assert counts == [point.games for point in second.curve] == [0, *count_points(0, 2000)]
    assert not list(home.rglob("*"))


def test_pacing_changes_nothing_that_is_learned(monkeypatch):
    monkeypatch.setattr("othello_arena.learning.training.runner.PACE_SECONDS", 0.02)
    paced, plain = train(games=100, name="a", paced=True), train(games=100, name="b")
    np.testing.assert_equal(read_tensors(paced.path, "state"), read_tensors(plain.path, "state"))


@pytest.mark.parametrize(
    ("game", "line", "skill", "expected"),
    [
        ("connect4", "121212", "wins", {"1"}),
        ("connect4", "12121", "blocks", {"1"}),
        ("connect4", "12121", "no-gifts", set()),
        ("connect4", "3344", "forks", {"2", "5"}),
        ("connect4", "12233", "middle", {"3", "4", "5"}),
        ("connect4", "1223371", "no-gifts", set("123567")),
        ("othello", "d3c3", "x-squares", {"b3", "c4", "f5", "e6"}),
        ("othello", "d3c3b3b2b1", "corners", {"a1"}),
    ],
)
def test_the_moves_that_show_a_skill(game, line, skill, expected):
    game = GAMES[game]
    position = read_position(game, line)
    (good,) = SKILLS[game.family][skill].moves(game, boards_of(position))
    assert {game.move_name(move) for move in game.legal_moves(position) if good[move]} == expected


@pytest.mark.parametrize("game", ["othello", "connect4"])
def test_a_random_mover_finds_out_nothing_and_a_good_player_much(game):
    def found(spec, seed):
        info = ModelInfo(name="", game=game, method="", settings={}, seed=seed)
        return list(new_discoveries(info, create_player(spec, GAMES[game]), point(1, 0)))

    assert not any(found("random", seed) for seed in range(30))
    discoveries = found("engine:level=6", 0)
    assert len(discoveries) >= 4
    assert all(one.share > one.chance for one in discoveries)
