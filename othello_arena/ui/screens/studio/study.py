"""Starting the runs by which an opponent keeps up with the user."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from othello_arena.app.keeping_up import LIMIT_SECONDS, comeback_rating, level_of
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit.controls import Action

REQUESTS = (
    N_("You got me! May I study some more?"),
    N_("Well played. Let me practise, and then try me again!"),
    N_("I want to catch up with you. May I study?"),
)


class StudyOffer(NamedTuple):
    """A beaten opponent's request to train further. Its text is translated."""

    words: str
    label: str
    action: Action


def users_level(context: AppContext, game: Game) -> float:
    index = context.library.opponent_index(game)
    return level_of(game, index.user_rating if index else None)


def at_my_level(context: AppContext, config: RunConfig) -> RunConfig:
    goal = users_level(context, config.game)
    return replace(config, seconds=LIMIT_SECONDS, rating=goal, paced=True)


def train_further(
    context: AppContext, info: ModelInfo, seconds: float | None, rating: float | None = None
) -> None:
    """Resume a model's training. Without `seconds`, finish what was planned."""
    method, game, paced = get_method(info.method), GAMES[info.game], rating is not None
    context.train(
        RunConfig(
            method, game, info.name, seconds, resume=True, id=info.id, rating=rating, paced=paced
        )
    )


def study_offer(context: AppContext, game: Game, spec: str) -> StudyOffer | None:
    """What an opponent asks after losing. None unless it is the user's own, and can train now."""
    index = context.library.opponent_index(game)
    opponent = index.opponents.get(spec) if index else None
    info = opponent.model if opponent else None
    if not (index and info and model_spec(info.id) == spec) or context.active_training:
        return None
    goal = comeback_rating(info, index.user_rating)
    study = partial(train_further, context, info, LIMIT_SECONDS, goal)
    return StudyOffer(_(REQUESTS[len(info.curve) % len(REQUESTS)]), _("Let it study"), study)
