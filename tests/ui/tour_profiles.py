"""The tour's stops among the profiles, on the progress page and with a deleted game."""

from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes

MOVES = ("f5", "d6", "c6", "f6", "d7", "d8", "e8", "f8", "c5", "f4")  # e8 is a mistake


def finish_game(winner, profile=FIRST_PROFILE, game="othello", moves=MOVES, level=1):
    seats = ("human", f"engine:level={level}")
    saved = SavedGame(game=game, seats=seats, moves=moves, termination="resigned", winner=winner)
    History(print, profile).add(saved)
    return saved


def make_profile(user, name, face=1):
    """Returns its id, once it is playing and the menu is back."""
    user.context.navigate(routes.Profiles())
    user.click("new", f"face {face}")
    user.fill_in("name", name)
    user.click("create")
    user.until(lambda: isinstance(user.context.route, routes.Menu))
    return user.context.profiles.current.id


def switch_to(user, id):
    user.context.navigate(routes.Profiles())
    user.click(f"profile {id}")
    user.until(lambda: isinstance(user.context.route, routes.Menu))


def profiles_and_progress(user):
    before = user.context.profiles.current.id
    make_profile(user, "Wolfgang Amadeus Moz", face=6)
    user.context.prefer(game="othello")
    user.context.navigate(routes.Progress())
    user.until(lambda: user.has("lessons"))
    yield "no progress yet"
    for winner in (1, 0):
        finish_game(winner, user.context.profiles.current.id)
    user.context.navigate(routes.Progress())
    user.until(lambda: user.has("mistake drills") and user.has("phase drills"))
    yield "progress"
    user.click("number")
    yield "progress in numbers"
    user.context.navigate(routes.Games())
    user.click("imported False")
    user.until(lambda: not user.context.tasks.running, 0)
    user.click("remove", "imported deleted")
    yield "deleted game"
    user.context.navigate(routes.Profiles())
    user.click("new")
    yield "new profile"
    user.click(f"edit {user.context.profiles.current.id}", "delete")
    yield "deleting a profile"
    user.click("dialog confirm")
    user.until(lambda: user.context.profiles.deleted)
    yield "deleted profile"
    switch_to(user, before)
