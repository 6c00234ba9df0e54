"""Names for a new opponent."""

from itertools import count

from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.storage.names import name_key
from othello_arena.ui.context import AppContext

NAMES = (N_("Pebble"), N_("Mochi"), N_("Comet"), N_("Sprout"), N_("Domino"), N_("Maple"))


def is_taken(context: AppContext, game: Game, name: str, formerly: bool = False) -> bool:
    index = context.library.opponent_index(game)
    models = index.user_models if index else []
    names = (n for one in models for n in (one.name, *(one.former_names if formerly else ())))
    return name_key(name) in map(name_key, names)


def free_name(context: AppContext, game: Game) -> str:
    names = (f"{_(name)} {n}" if n > 1 else _(name) for n in count(1) for name in NAMES)
    return next(name for name in names if not is_taken(context, game, name, formerly=True))
