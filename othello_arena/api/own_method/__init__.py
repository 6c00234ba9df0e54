"""`add_method`: a user's class as a learning method. docs/own-learner.md is the contract."""

import hashlib
import inspect
import re
from collections.abc import Iterable
from functools import partial

from othello_arena.api.own_method.learner import OwnLearner
from othello_arena.api.own_method.model import OwnModel, OwnPlayer
from othello_arena.api.own_method.user_class import UserClass
from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, get_game
from othello_arena.jit.sources import plugin_digest
from othello_arena.learning.learner import Method
from othello_arena.players.methods import BUILT_IN_METHODS, register_method
from othello_arena.storage.names import MAX_NAME_LENGTH

GENERATED = "<string>"
"""The file name of the methods that `dataclass` writes."""


def add_method[T: type](learner: T, name: str = "", games: Iterable[str] = ALL_GAMES) -> T:
    """Makes the class a method of training, in the window too, for as long as this process runs.

    Its name is by default the class's, as `monte-carlo` for `MonteCarlo`. Returns the class.
    """
    method_of(learner, name, games)
    return learner


def method_of(
    learner: type, name: str = "", games: Iterable[str] = ALL_GAMES, version: str = ""
) -> Method:
    """Check the class, and register it."""
    user = UserClass(learner)
    name = name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", learner.__name__).strip("-").lower()
    if not re.fullmatch(r"\w[\w-]*", name) or len(name) > MAX_NAME_LENGTH:
        raise UserError(
            f"A method's name is up to {MAX_NAME_LENGTH} letters, digits and hyphens, not {name!r}."
        )
    if name in BUILT_IN_METHODS:
        raise UserError(f"There is already a method named {name!r}. Give yours another name=.")
    ids = tuple(get_game(id).id for id in ([games] if isinstance(games, str) else games))
    title = str(getattr(learner, "title", learner.__name__))
    description = " ".join((inspect.getdoc(learner) or title).split("\n\n")[0].split())
    version = version or _version(learner)
    method = Method(
        name=name,
        title=title,
        description=description,
        games=ids,
        presets={"default": user.defaults},
        rounds="games",
        charts=(),
        create=partial(OwnLearner, user),
        read_model=partial(OwnModel.from_tensors, user),
        create_player=lambda _game, model, _settings: OwnPlayer(model),
        player_description=description,
        add_again=partial(method_of, learner, name, ids, version),
        version=version,
    )
    register_method(method)
    return method


def _version(learner: type) -> str:
    """Hash the files around the class's methods. It is empty if one has none, as in a notebook."""
    by_file = {
        function.__code__.co_filename: function
        for name, function in inspect.getmembers(learner, inspect.isfunction)
        if not (name.startswith("__") and function.__code__.co_filename == GENERATED)
    }
    digests = list(map(plugin_digest, by_file.values()))
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:16] if all(digests) else ""
