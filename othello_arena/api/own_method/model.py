"""What a user's learner saved, as a model and as a player."""

import reprlib
import threading
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from othello_arena.api.own_method.packing import unpack
from othello_arena.api.own_method.user_class import UserClass
from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.board import Board
from othello_arena.games.encoding import actions, legal_cells
from othello_arena.games.game import Game
from othello_arena.games.observation import action_total
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import no_scores
from othello_arena.settings import Settings, changed
from othello_arena.storage.model_file import Tensors

MAX_SCORE = 1e30
"""An infinite score counts as this, which float32 can still add up."""


class OwnModel:
    """None of the user's code runs until the model is played."""

    def __init__(
        self, user: UserClass, game: Game, settings: Settings, saved: NDArray[np.uint8]
    ) -> None:
        self.user, self.game, self._settings, self._saved = user, game, settings, saved
        self.lock = threading.Lock()
        """The window thinks on several threads, and the user's class should not have to know."""

    @classmethod
    def from_tensors(cls, user: UserClass, game: Game, tensors: Tensors) -> OwnModel:
        text, saved = (
            validate_tensor(tensors, n, np.uint8, (None,)) for n in ("settings", "saved")
        )
        stored = msgspec.json.decode(text.tobytes(), type=dict[str, bool | int | float | str])
        # The class may have lost a setting since.
        known = {name: stored[name] for name in user.defaults.__struct_fields__ if name in stored}
        try:
            return cls(user, game, changed(user.defaults, known), saved)
        except UserError as error:
            raise ValueError(str(error).removesuffix(".")) from error

    def tensors(self) -> Tensors:
        settings = np.frombuffer(msgspec.json.encode(self._settings), np.uint8)
        return {"settings": settings, "saved": self._saved}

    @cached_property
    def agent(self) -> Any:
        """A new instance of the user's class, which has loaded what was saved."""
        agent = self.user.create(self.game, self._settings, np.random.default_rng(0))
        with self.user.calling("load"):
            agent.load(unpack(self._saved))
        return agent


class OwnPlayer:
    """Plays the legal move with the highest score, and breaks ties at random."""

    unpredictable = False

    def __init__(self, model: OwnModel) -> None:
        self._model = model

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        scores = self.score_moves(boards, cancel)
        best = scores == np.nanmax(scores, axis=1, keepdims=True)
        return np.asarray(np.where(best, rng.random(best.shape), -1).argmax(axis=1), np.int64)

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        model = self._model
        with model.lock:
            return cell_scores(model.user, model.agent, model.game, boards, cancel)


def cell_scores(
    user: UserClass, agent: Any, game: Game, boards: Boards, cancel: Cancel
) -> NDArray[np.float32]:
    """Return [position, cell]: what the agent's `scores` gives, or NaN for an illegal move."""
    scores, legal = no_scores(boards), legal_cells(game, boards)
    for row, (me, opp) in enumerate(boards.tolist()):
        cancel.check()
        with user.calling("scores"):
            answer = agent.scores(Board(game, me, opp))
        scores[row] = _numbers(user, game, answer)[actions(game)]
    if np.isnan(scores[legal]).any():
        message = _("{name}.scores gave NaN for a legal move. Try a lower learning rate.")
        raise UserError(message.format(name=user.name))
    return np.where(legal, scores, np.nan)


def _numbers(user: UserClass, game: Game, answer: Any) -> NDArray[np.float64]:
    try:
        numbers = np.asarray(answer.tolist() if hasattr(answer, "detach") else answer, float)
        return numbers.reshape(action_total(game)).clip(-MAX_SCORE, MAX_SCORE)
    except TypeError, ValueError:
        message = _("{name}.scores must return {count} numbers, one for each action, not {answer}.")
        raise UserError(
            message.format(name=user.name, count=action_total(game), answer=brief(answer))
        ) from None


def brief(value: Any) -> str:
    """Describe a wrong answer within one line."""
    if (shape := getattr(value, "shape", ())) != ():
        return f"{type(value).__name__}{list(shape)}"
    return " ".join(reprlib.repr(value).split())
