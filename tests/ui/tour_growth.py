"""The tour's stops for an opponent that grows with the user."""

from othello_arena.learning.training.runner import Stage
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame


def add_result(user, winner):
    """Stores a game in which the user moved first against the opponent that was last trained."""
    training = user.context.training
    seats, game = ("human", training.spec), training.config.game
    saved = SavedGame(game=game.id, seats=seats, moves=(), termination="finished", winner=winner)
    History(print).add(saved, user.progress.info.rating)
    user.context.library.refresh()
    user.window.wake()


def raise_to_my_level(user):
    user.click("train", "game connect4")
    user.until(lambda: not user.context.tasks.running)
    user.click("my level")
    user.until(lambda: user.has("hurry"))


def growth(user):
    raise_to_my_level(user)
    yield "paced run"
    user.click("hurry")
    user.until_stage(Stage.FINISHED)
    user.frame(5)
    yield "goal reached"
    user.click("story")
    user.until(lambda: user.has("event 0"))
    yield "new story"
    for winner in (1, 0):
        add_result(user, winner)
    user.until(lambda: user.has("study"))
    yield "story"
