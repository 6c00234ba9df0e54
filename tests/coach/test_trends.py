import pytest

from othello_arena.coach.assessment import NO_KIND, assess
from othello_arena.coach.drills import Mistake, drill_phase
from othello_arena.coach.phases import Phase, phase_at, phase_of
from othello_arena.coach.reason import WORDINGS
from othello_arena.coach.trends import RECENT_GAMES, trends
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.play.results import results_of
from othello_arena.storage.practice import Assessment
from othello_arena.ui.screens.profiles.advice import KINDS
from tests.play.test_user_rating import game

CONNECT = GAMES["connect4"]


def test_the_phases_of_othello_are_twenty_moves_each():
    phases = [phase_at(GAMES["othello"], discs) for discs in range(4, 64)]
    assert phases == [Phase.OPENING] * 20 + [Phase.MIDGAME] * 20 + [Phase.ENDGAME] * 20


def test_every_kind_of_mistake_has_a_name():
    assert set(KINDS) == {wording.kind for wording in WORDINGS.values()} - {NO_KIND}


def test_a_missed_win_is_counted_and_becomes_a_drill_of_its_kind():
    saved = game("human", "weak").saved.__replace__(game=CONNECT.id, moves=tuple("4141417"))
    assessment, drills = assess(saved, 0, Cancel())
    assert assessment.mistakes.split()[0] == drills[0].kind == "missed_win"
    assert assessment.accuracy == assessment.opening < 90
    assert assessment.endgame is None
    assert drill_phase(CONNECT, drills[0]) is phase_of(CONNECT, Mistake.of(drills[0]).position)


def test_only_recent_games_say_what_to_practise_and_all_are_on_the_curve():
    games = [game("human", "weak", at=at) for at in range(2 * RECENT_GAMES + 1)]
    old, recent = games[:RECENT_GAMES], games[RECENT_GAMES:-1]  # the last is not assessed yet
    assessed = [Assessment(one.saved.id, 30, 0, 90, 90, "edge edge edge") for one in old]
    assessed += [Assessment(one.saved.id, 70, 80, 60, None, "wall corner corner") for one in recent]
    found = trends(results_of(games), {one.game_id: one for one in assessed}, 2)
    assert found.accuracies == [(0, 30), (39, 70)]
    assert found.phases == pytest.approx({Phase.OPENING: 80, Phase.MIDGAME: 60})
    assert found.weakest_phase is Phase.MIDGAME
    assert found.kinds == [("corner", 40), ("wall", 20)]
