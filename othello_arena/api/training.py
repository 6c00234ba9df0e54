"""`train`: any learning method as one call, which returns the learning curve."""

import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from othello_arena.api.own_method import method_of
from othello_arena.errors import UserError
from othello_arena.games.board import Board, Reward, reward_of
from othello_arena.games.game import Game, get_game
from othello_arena.games.rules import Boards, Moves
from othello_arena.learning.common.episodes import MAX_REWARD
from othello_arena.learning.learner import Method, all_methods, get_method
from othello_arena.learning.training.blocking import train_to_end
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.progress import Progress
from othello_arena.players.loaded import LoadedPlayer
from othello_arena.players.methods import METHODS


class Curve(list[dict[str, float]]):
    """A dict for each time that the run was rated, ready for `pandas.DataFrame`.

    Its keys are `games`, `seconds`, `rating`, `rating_error` and the method's own measures.
    """

    def __init__(self, game: Game, progress: Progress) -> None:
        info, player = progress.info, progress.player
        assert info, "a finished run has been rated"
        assert player
        super().__init__(
            {"games": p.games, "seconds": p.seconds, "rating": p.rating, "rating_error": p.error}
            | p.metrics
            for p in info.curve
        )
        self.rating = info.rating
        """Of the snapshot that was kept."""
        self.player = LoadedPlayer(player, game)
        """That snapshot, as `api.player` would give it."""
        self.path: Path | None = progress.path
        """The model's file, if the run had a name."""


def train(
    method: str | type,
    game: str = "othello",
    *,
    name: str | None = None,
    seconds: float | None = None,
    preset: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    reward: Reward | None = None,
    network: object = None,
    **settings: object,
) -> Curve:
    """Trains by a method, or by a class as `add_method` takes. Only a named model is saved.

    `settings` are the method's own, such as `games=10_000` or `learning_rate=0.1`. Q-learning and
    the DQN take `reward(before, move, after)`, and the DQN takes an `nn.Module` as `network`.
    """
    rules, chosen = get_game(game), _method(method)
    if resume and name is None:
        raise UserError("resume=True needs the name= of the model to train further.")
    if seed is not None and not (isinstance(seed, int | np.integer) and 0 <= seed <= 2**62):
        raise UserError(f"seed= must be a whole number from 0 to 2**62, not {seed!r}.")
    if chosen.rounds == "episodes" and "games" in settings:
        settings["episodes"] = settings.pop("games")
    settings = {k: v.item() if isinstance(v, np.generic) else v for k, v in settings.items()}

    extras: dict[str, Any] = {} if network is None else {"network": network}
    if reward is not None:
        if not callable(reward):
            raise UserError(f"reward= takes a function (before, move, after), not {reward!r}.")
        extras["reward"] = partial(_rewards, rules, reward)
    for extra in extras:
        if extra not in chosen.extras:
            takers = " and ".join(each.name for each in all_methods() if extra in each.extras)
            raise UserError(f"{extra}= is for {takers}, not {chosen.name}.")
        if preset or not resume:  # else the run has its settings from the first time
            settings = {**chosen.extras[extra], **settings}

    config = RunConfig(
        replace(chosen, create=partial(chosen.create, **extras)),
        rules,
        "unsaved" if name is None else name,
        seconds,
        preset,
        settings,
        None if seed is None else int(seed),
        resume,
        keep=name is not None,
    )
    progress = train_to_end(config)
    if progress.notice:
        warnings.warn(progress.notice, stacklevel=2)
    return Curve(rules, progress)


def _method(method: str | type) -> Method:
    if not isinstance(method, str):
        for added in all_methods():  # it keeps the name and the games that it was added with
            if isinstance(added.add_again, partial) and added.add_again.args[0] is method:
                return cast(Method, added.add_again())
        return method_of(method)
    if method not in METHODS:
        raise UserError(f"There is no method {method!r}. Methods: {', '.join(METHODS)}.")
    return get_method(method)


def _rewards(
    game: Game, reward: Reward, states: Boards, moves: Moves, next_states: Boards
) -> NDArray[np.float32]:
    steps = zip(states.tolist(), moves.tolist(), next_states.tolist(), strict=True)
    rewards = np.array(
        [
            reward_of(reward, Board(game, *before), game.move_name(move), Board(game, *after))
            for before, move, after in steps
        ]
    )
    if (largest := np.abs(rewards).max()) > MAX_REWARD:
        raise UserError(f"A reward must lie within ±{MAX_REWARD:,}, and one was {largest:g}.")
    return rewards.astype(np.float32)
