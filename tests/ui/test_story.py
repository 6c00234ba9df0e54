"""An opponent that grows up with the user, as the window shows it."""

import time

import pytest

from othello_arena.app.keeping_up import MAX_STEP
from othello_arena.games.game import GAMES
from othello_arena.learning.training.goal import MARGIN
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.model_file import copy_model
from othello_arena.ui import routes
from tests.players.own_models import path_of, spec_of, store_opponent
from tests.players.test_collection import names
from tests.ui.tour_growth import add_result, raise_to_my_level


@pytest.fixture
def parent(user):
    raise_to_my_level(user)
    user.click("hurry")
    user.until_stage(Stage.FINISHED)
    return user


def test_it_stops_above_a_newcomer_and_after_a_loss_studies_a_little_more(parent):
    young = parent.progress.info
    assert young.planned_rating + MARGIN <= young.rating < 300
    parent.see("Reached")
    parent.click("story")
    parent.see("Still to come")
    assert not parent.has("study")

    add_result(parent, winner=0)
    parent.click("study")
    parent.context.training.runner.hurry()
    parent.until_stage(Stage.FINISHED)
    older = parent.progress.info
    assert (older.id, older.planned_rating) == (young.id, young.rating + MAX_STEP)
    assert older.rating > older.planned_rating

    add_result(parent, winner=1)
    parent.click("story")
    parent.see(f"The day it overtook you {time.strftime('%Y-%m-%d')}")
    assert parent.shows(f"It overtook you {older.games} games")
    assert parent.shows(f"You won {young.games} games")
    assert parent.shows("Finish a line when you can")
    assert not parent.has("study")
    parent.click(f"age {parent.context.training.spec}:age=0")
    parent.see("newborn")
    parent.context.navigate(routes.Story(GAMES["connect4"], parent.context.training.spec))
    parent.click("result 0")
    parent.until(lambda: isinstance(parent.context.route, routes.Review))


def test_only_a_first_opponent_is_paced(user):
    for name, paced in (("Pip", True), ("Max", False)):
        user.start_training(name, games=2)
        assert user.context.training.config.paced == paced
        user.until_stage(Stage.FINISHED)
        user.until(lambda: not user.context.tasks.running)


def test_an_older_model_and_a_deleted_one_have_a_page(user):
    store_opponent("Pip")
    story = routes.Story(GAMES["othello4"], spec_of("Pip"))
    user.context.navigate(story)
    user.until(lambda: user.has(f"age {story.spec}:age=3"))
    path_of("othello4", "Pip").unlink()
    user.context.navigate(story)
    user.see("'Pip' is no longer among your opponents.")


def test_one_whose_method_is_not_loaded_is_listed_and_can_be_deleted(user):
    store_opponent("Pip")
    copy_model(path_of("othello4", "Pip"), path_of("othello4", "Pip"), method="sarsa")
    user.context.prefer(game="othello4")
    user.context.navigate(routes.Gallery())
    user.until(lambda: user.has("delete") or user.has("dialog close"), patient=True)
    while user.has("dialog close"):
        user.click("dialog close")
    user.see("It cannot play or train")
    assert not user.has("play")
    user.click("delete")
    user.see("Nobody here yet")
    assert names() == []
