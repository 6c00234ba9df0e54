"""Progress, profiles, and an opponent that grows with the user."""

from functools import partial
from pathlib import Path

from benchmarks.progress import fill_history
from benchmarks.wide.inputs import CONNECT4, OTHELLO, Rng, insert_rows, new_seed
from benchmarks.wide.scaling import Cost, Job, cost_of, page_cost, page_job, window
from othello_arena.app.keeping_up import LIMIT_SECONDS, MIN_STEP
from othello_arena.games.game import Game
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.blocking import train_to_end
from othello_arena.learning.training.config import RunConfig
from othello_arena.storage.directories import FIRST_PROFILE, profile_file
from othello_arena.storage.history import HISTORY_FILE, History
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.storage.profiles import Profile, save_profile
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes
from tests.players.own_models import store_opponent

GAMES_A_PROFILE = 50
BEGINNER = 200.0
"""A rating."""


def _add_results(profile: Id, opponent: str, count: int, rng: Rng) -> None:
    seats, ending = ("human", opponent), {"termination": "finished", "winner": 0}
    History(print, profile).add(
        SavedGame(game="othello", seats=seats, moves=(), **ending), BEGINNER
    )
    same = (
        "finished_at, opponent_rating, game, first, second, start, moves, opening, practice,"
        " assisted, termination"
    )
    insert_rows(
        Path(profile_file(profile, HISTORY_FILE)),
        f"INSERT INTO games (game_id, winner, {same}) SELECT ?, ?, {same} FROM games WHERE id = 1",
        ((new_id(), winner) for winner in rng.integers(2, size=count - 1).tolist()),
    )


def _play(count: int, _rng: Rng) -> None:
    fill_history(count)


def _add_profiles(count: int, rng: Rng) -> None:
    for number in range(count):
        save_profile(profile := Profile(id=new_id(), name=f"Pupil {number}", face=number % 8))
        _add_results(profile.id, "engine:level=1", GAMES_A_PROFILE, rng)


def _add_opponents(count: int, _rng: Rng) -> None:
    for number in range(count):
        store_opponent(f"Model {number}", number)


def _train_to(game: Game, name: str, rating: float, **more: object) -> ModelInfo:
    config = RunConfig(get_method("patterns"), game, name, LIMIT_SECONDS, rating=rating, **more)
    info = train_to_end(config).info
    assert info
    return info


def _train_to_level(game: Game, count: int, rng: Rng) -> Cost:
    train = partial(_train_to, game, rating=BEGINNER)
    return cost_of(lambda: [train(f"AI {n}", seed=new_seed(rng)) for n in range(count)])


def _study(count: int, rng: Rng) -> Cost:
    def study(info: ModelInfo) -> None:
        for _time in range(count):
            info = _train_to(OTHELLO, info.name, info.rating + MIN_STEP, resume=True)

    return cost_of(partial(study, _train_to(OTHELLO, "AI", BEGINNER, seed=new_seed(rng))))


def _open_story(count: int, rng: Rng) -> Cost:
    spec = model_spec(_train_to(OTHELLO, "AI", BEGINNER, seed=new_seed(rng)).id)
    _add_results(FIRST_PROFILE, spec, count, rng)
    with window() as user:
        return page_cost(user, routes.Story(OTHELLO, spec))


JOBS = {
    "progress": [
        page_job(f"open {type(route).__name__}, after N games", 1000, _play, route)
        for route in (routes.Menu(), routes.Select(), routes.Progress(), routes.Games())
    ],
    "profiles": [
        page_job("open Profiles, with N", 5, _add_profiles, routes.Profiles()),
        page_job("open the menu, with N profiles", 5, _add_profiles, routes.Menu()),
    ],
    "growth": [
        *(
            Job(f"train N to a beginner's level in {game.id}", 1, partial(_train_to_level, game))
            for game in (OTHELLO, CONNECT4)
        ),
        Job("let one study N times", 2, _study),
        Job("open its story, after N games against it", 200, _open_story),
        page_job("open the gallery, with N", 20, _add_opponents, routes.Gallery(), "othello4"),
    ],
}
