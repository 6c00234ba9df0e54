"""tests/fixtures/home-2 is a data directory of 0.2.0's. It never changes, and must always open."""

import shutil

import pytest
from torch import nn

from examples.sarsa import Sarsa
from othello_arena import api
from othello_arena.analysis.review import Review
from othello_arena.app.preferences import PREFERENCES
from othello_arena.app.stored_review import restore
from othello_arena.app.story import first_win, games_at
from othello_arena.app.window_size import WINDOW_SIZE
from othello_arena.arena.tournament_file import list_tables, load_table
from othello_arena.coach.drills import Mistake
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.lab import finished_runs
from othello_arena.play.archive import Archive, record_of
from othello_arena.play.results import results_of
from othello_arena.play.session import GameSession
from othello_arena.play.standings import standings
from othello_arena.players import collection
from othello_arena.players.outside import ENGINES
from othello_arena.storage.analyses import ANALYSES, SETUPS
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported
from othello_arena.storage.model_file import read_info
from othello_arena.storage.model_store import bin_directory, own_models
from othello_arena.storage.practice import PracticeStore
from othello_arena.storage.profiles import current_profile, load_profiles
from othello_arena.storage.reviews import REVIEWS
from othello_arena.storage.saved_game import UNFINISHED_GAMES
from tests.api.examples import added_methods
from tests.players.own_models import path_of
from tests.processes import ROOT

pytestmark = pytest.mark.usefixtures(added_methods.__name__)

GAME = GAMES["othello4"]
GUEST, HANA = "7bc842c660ab2a2a", "6ac70a17299a3deb"
MOCHI = "@05550ea1a84a0ba8"
MODELS = {
    "もち": ("patterns", 318, 465),
    "table": ("q-learning", 60, 83),
    "brood": ("genetic", 3744, 289),
    "deep": ("nnue", 6, 314),
    "net": ("dqn", 8, 5),
    "zero": ("alphazero", 8, 226),
    "greedy": ("q-learning", 20, 16),
    "custom": ("dqn", 8, 106),
    "sally": ("sarsa", 10, 79),
}
"""Each one's method, games and rating."""


@pytest.fixture(autouse=True)
def _stored_home(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "home-2", home)


def test_the_profiles():
    profiles = load_profiles(pytest.fail)
    assert [(one.id, one.name, one.face, bool(one.deleted_at)) for one in profiles] == [
        (FIRST_PROFILE, "Aki", 3, False),
        (GUEST, "Guest", 5, True),
        (HANA, "はな", 2, False),
    ]
    assert current_profile(profiles, pytest.fail).id == HANA


def test_the_settings():
    aki, hana = (PREFERENCES.of(id).load(pytest.fail) for id in (FIRST_PROFILE, HANA))
    assert (aki.theme, aki.dots, aki.reactions, aki.rating_number) == ("light", False, False, True)
    assert (aki.people, aki.beaten_by) == (("Aki", "Ben"), ("othello4 patterns 1",))
    assert (hana.language, hana.clock, hana.last_played) == ("ja", (600, 5), "connect4")
    (engine,) = ENGINES.load(pytest.fail)
    assert (engine.name, engine.protocol, engine.command) == ("rhino", "gtp", "gtp-rhino -l 1")
    assert WINDOW_SIZE.load(pytest.fail) == (1200, 800)
    assert SETUPS.load(pytest.fail) == {"othello4": "O----OX--XO----- X"}


def test_the_unfinished_games():
    def only_game(profile):
        (saved,) = UNFINISHED_GAMES.of(profile).load_all(pytest.fail)
        return GameSession.from_record(saved).record()

    second, timed = only_game(FIRST_PROFILE), only_game(HANA)
    assert (second.names, second.series, second.aid) == (("Ben", "Aki"), (0, 1, 0), "undo")
    assert (second.moves, second.variations) == (("f5", "d6", "c5"), ("f5 d6 c3",))
    assert (timed.moves, timed.clocks, timed.increment) == (tuple("1617"), (608, 600), 5)


def test_each_profiles_results_and_the_deleted_game():
    def record(profile):
        return standings(results_of(History(pytest.fail, profile).games()))

    won, lost = (1, 0, 0), (0, 0, 1)
    assert record(FIRST_PROFILE) == {MOCHI: lost, f"{MOCHI}:age=0": won, "engine:level=3": lost}
    assert (record(GUEST), record(HANA)) == ({"engine:level=1": won}, {"engine:level=1": lost})
    history = History(pytest.fail)
    assert [GameSession.from_record(one.saved).outcome.winner for one in history.games()] == [
        1,
        1,
        1,
        0,
    ]
    (deleted,) = history.deleted_games()
    assert (deleted.saved.moves, deleted.saved.termination) == (tuple("1213"), "resigned")
    history.set_deleted(deleted.saved.id, None)
    assert record(FIRST_PROFILE)["engine:level=2"] == lost


def test_imported_and_entered_games_with_their_analyses():
    (imported,) = Imported(pytest.fail).games()
    assert (imported.event, record_of(imported).outcome.score) == ("Club night", 64)
    annotated = ANALYSES.load("7318b0e2206caaed", pytest.fail)
    assert annotated.lines == ("e6 f4 e3 d6 c5 f3", "e6 f4 e3 d6 c4")
    assert (annotated.comments["e6 f4 e3 d6 c4"], annotated.marks) == (
        "私の案",
        {"e6 f4 e3 d6 c4": "!?"},
    )
    (entered,) = Archive(pytest.fail).search("chie")
    assert (entered.second, entered.date, entered.moves) == ("Dan", "2026-03-07", "f5 f6 e6")


def test_a_review():
    assert len(REVIEWS.load_all(pytest.fail)) == 3
    review = Review(record_of(Imported(pytest.fail).games()[0]))
    reasons = restore(REVIEWS.load("1bf867543e46a1ca", pytest.fail), review)
    assert list(review.flagged_moves()) == [3, 4, 6, 7]
    assert any(reasons.values())


def test_lessons_puzzles_drills_and_openings():
    aki, hana = PracticeStore(pytest.fail), PracticeStore(pytest.fail, HANA)
    lessons = [{one.id: one.stars for one in store.lesson_stars()} for store in (aki, hana)]
    assert lessons == [{"flipping": 3, "mobility": 0}, {"four-in-a-row": 3}]
    assert [(one.level, one.result) for one in aki.attempts()] == [(1, "solved"), (3, "failed")]
    drills = [(Mistake.of(one).game.id, one.played, one.kind, one.streak) for one in aki.drills()]
    assert drills == [
        ("othello", "b6", "quiet_move", 1),
        ("othello", "f2", "mobility", 0),
        ("othello", "b2", "x_square", 0),
        ("othello", "c8", "wall", 0),
    ]
    assert [(one.moves, one.side) for one in aki.known_openings()] == [("f5 d6 c3 d3 c4", 0)]
    (assessment,) = aki.assessments()
    assert (round(assessment.accuracy), round(assessment.opening)) == (91, 77)


def test_the_tournament_and_the_sweep(home):
    (summary,) = list_tables(GAME, pytest.fail)
    table = load_table(GAME, summary.id, pytest.fail, Cancel())
    assert (table.players, len(table.games)) == ((MOCHI, "random", "engine:level=1"), 6)
    curves = [finished_runs.recall(path.stem) for path in (home / "experiments").iterdir()]
    assert sorted(round(one.points[-1].measures["rating"]) for one in curves) == [204, 205]


def test_the_models_and_the_deleted_one():
    models, problems = own_models()
    found = {one.name: (one.method, one.games, round(one.rating)) for one in models.values()}
    assert (found, problems) == (MODELS, [])
    (binned,) = bin_directory().iterdir()
    restored = collection.restore(binned)
    assert (restored.name, restored.id) == ("gone", "ebf92663e16b3e6e")


def test_a_story():
    info = read_info(path_of(GAME.id, "もち"))
    assert (info.former_names, info.infancy) == (("Pip",), 10_000)
    assert [age.games for age in info.ages] == [0, 13, 81, 226]
    found = [(one.skill, one.games) for one in info.discoveries]
    assert found == [("mobility", 13), ("corners", 20), ("no-gifts", 60)]
    assert [one.opponent for one in info.milestones] == ["random", "count-stone", "engine:level=1"]
    results = results_of(History(pytest.fail).games(GAME.id))
    assert first_win(results) == results[0]
    assert games_at(info, results[1]) == 0


def own_parts(name):
    """What a model that was trained from Python needs again, in order to resume."""
    layers = nn.Flatten(), nn.Linear(48, 8), nn.ReLU(), nn.Linear(8, 16)
    return {
        "greedy": {"reward": lambda before, _move, _after: len(before.moves)},
        "custom": {"network": nn.Sequential(*layers)},
    }.get(name, {})


@pytest.mark.parametrize("name", MODELS)
def test_a_model_plays_at_every_age_and_trains_further(name):
    api.add_method(Sarsa, games=[GAME.id])
    before = read_info(path_of(GAME.id, name))
    count = {"generations" if before.method == "genetic" else "games": 1}
    api.train(before.method, GAME.id, name=name, resume=True, **count, **own_parts(name))
    after = read_info(path_of(GAME.id, name))
    assert (after.id, after.rounds) == (before.id, before.rounds + 1)
    assert after.curve[: len(before.curve)] == before.curve
    assert after.discoveries[: len(before.discoveries)] == before.discoveries
    board = api.Board.read(game=GAME.id)
    for spec in (name, *(f"{name}:age={age.seconds}" for age in before.ages)):
        assert api.ask(spec, board) in board.moves
