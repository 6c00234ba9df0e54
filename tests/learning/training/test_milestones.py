import dataclasses

import numpy as np
import pytest

from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import Tally
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.patterns.learner import PatternLearner
from othello_arena.learning.training import milestones
from othello_arena.learning.training.milestones import MilestoneMatches, z_score
from othello_arena.learning.training.run import Run
from othello_arena.players.registry import create_player
from othello_arena.storage.model_file import CurvePoint, read_info, read_tensors
from tests.learning.training.test_runner import PATTERNS, train

GAME = GAMES["othello4"]
OVERRATED = CurvePoint(1.0, 50, 50, 5000.0, 10.0, {})


def overtaken_by(spec, seconds=np.inf):
    matches = MilestoneMatches(GAME, 1, (), Cancel())
    matches.challenge(create_player(spec, GAME), OVERRATED)
    return {milestone.opponent for milestone in matches.play(seconds)}


def test_the_sign_test_ignores_draws_and_needs_nine_clear_wins():
    assert z_score(Tally(9, 100, 0)) == milestones.SIGNIFICANCE_SIGMAS
    assert z_score(Tally(160, 0, 160)) == z_score(Tally(0, 10, 0)) == 0


def test_a_rating_alone_overtakes_nobody_and_an_even_match_neither():
    overtaken = overtaken_by("engine:depth=12")  # perfect, as the top level is
    assert {"random", "count-stone"} <= overtaken
    assert not overtaken & {"mcts", "engine:level=3"}
    assert overtaken_by("random") <= {"count-stone"}


def test_a_stronger_snapshot_takes_over_a_match_that_the_weaker_one_cannot_win():
    matches = MilestoneMatches(GAME, 1, (), Cancel())
    matches.challenge(create_player("random", GAME), CurvePoint(0.5, 5, 5, 20.0, 10.0, {}))
    matches.challenge(create_player("engine:depth=12", GAME), CurvePoint(1, 50, 50, 60.0, 10, {}))
    assert ("random", 50) in [(one.opponent, one.games) for one in matches.play(np.inf)]


def test_no_game_is_played_without_time_for_it():
    assert not overtaken_by("engine:depth=12", seconds=0)


def test_milestones_are_stored_once_each_and_change_nothing_that_is_learned(monkeypatch):
    path = train(PATTERNS, GAME, "a", 2000, seed=1).path
    weights, info = read_tensors(path, "state"), read_info(path)
    (first,) = (one for one in info.milestones if one.opponent == "random")
    assert first.wins > first.losses
    assert (first.games, first.rating) in [(point.games, point.rating) for point in info.curve]

    later = train(PATTERNS, GAME, "a", 500, resume=True).info.milestones
    assert later[: len(info.milestones)] == info.milestones
    assert len({one.opponent for one in later}) == len(later)

    monkeypatch.setattr(Run, "play_milestone_matches", lambda *_: None)
    unchallenged = train(PATTERNS, GAME, "b", 2000, seed=1)
    np.testing.assert_equal(read_tensors(unchallenged.path, "state"), weights)
    assert [p.rating for p in unchallenged.info.curve] == [p.rating for p in info.curve]


@pytest.mark.parametrize("learns", [True, False])
def test_nobody_is_overtaken_before_the_first_update(monkeypatch, learns):
    class Collecting(PatternLearner):
        """Its games are counted, but its model stays as it began."""

        def __init__(self, *arguments):
            super().__init__(*arguments)
            untrained = self.snapshot()
            self.snapshot = lambda: untrained

    def always_won(*_arguments):
        yield
        return Tally(10, 0, 0)

    monkeypatch.setattr(milestones, "sequential_match", always_won)
    monkeypatch.setattr(Ladder, "rate", lambda *_: (50.0, 10.0))
    method = PATTERNS if learns else dataclasses.replace(PATTERNS, create=Collecting)
    for resume in (False, True):
        reached = train(method, GAME, "a", resume=resume).info.milestones
        assert bool(reached) == learns
        assert all(milestone.games for milestone in reached)
