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
