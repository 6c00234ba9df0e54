"""Drives a user's class as a Learner: gives it an environment, and counts and checks its work."""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any

import numpy as np

from othello_arena.api import environments
from othello_arena.api.own_method.model import OwnModel, brief, cell_scores
from othello_arena.api.own_method.packing import pack, unpack
from othello_arena.api.own_method.user_class import UserClass
from othello_arena.arena.start_lines import random_positions
from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.episodes import opponent_spec
from othello_arena.learning.learner import Metrics, StepContext, StepResult
from othello_arena.storage.model_file import Tensors

MOVES_PER_STEP = 500
MAX_CALLS_PER_STEP = 64
"""A step calls `learn` until either of these is reached."""
MAX_IDLE_CALLS = 1000
"""Calls in a row that finish no game, after which a run by count is taken to be endless."""
CHECKED_STEPS = (1, 4, 16, 64)
"""After these steps, `save` and `load` are checked against the learner itself."""
CHECKED_POSITIONS = 12
COUNTERS = ("seconds", "rating", "rating_error", "seed")
"""A curve has these columns already."""


class Counts:
    """What has happened in an environment, single or vector."""

    def __init__(self) -> None:
        self.moves = self.games = self.illegal = 0
        self.reward = 0.0
        self.cancel = Cancel()

    def counting(self, step: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def counted_step(action: Any) -> Any:
            self.cancel.check()
            _planes, reward, over, _truncated, info = result = step(action)
            self.moves += np.size(over)
            if ended := int(np.count_nonzero(over)):
                self.games += ended
                self.reward += float(np.sum(reward))
                self.illegal += int(np.count_nonzero(info.get("illegal", False)))
            return result

        return counted_step


class OwnLearner:
    def __init__(
        self, user: UserClass, game: Game, settings: Any, rng: np.random.Generator
    ) -> None:
        self._user, self._game, self._settings = user, game, settings
        if (opponent := opponent_spec(game, settings.opponent)) is None:
            raise UserError(_("This method needs an opponent other than 'self', such as random."))
        self._env = (
            environments.vector_env(game.id, user.num_envs, opponent, autoreset_mode="SameStep")
            if user.num_envs
            else environments.env(game.id, opponent)
        )
        self._counts = Counts()
        # A Gymnasium wrapper would hide `board` and `action_masks` from the user.
        self._env.step = self._counts.counting(self._env.step)  # type: ignore[method-assign, assignment]
        self._seed = int(rng.integers(2**32))
        _seed_libraries(self._seed)
        self._agent = user.create(game, settings, rng)
        self._steps = self._idle_calls = 0
        self._metrics: Metrics = {}

    def step(self, context: StepContext) -> StepResult:
        counts, games, measures = self._counts, 0, defaultdict(list)
        if not self._steps:  # only now has a resumed run its generator back
            self._seed = int(context.rng.integers(2**32))
            self._env.reset(seed=int(context.rng.integers(2**63)))
        # At every step, since the copies that are rated in between draw from them too.
        _seed_libraries((self._seed + self._steps) % 2**32)
        counts.moves, counts.cancel = 0, context.cancel
        for _call in range(1 if context.traced else MAX_CALLS_PER_STEP):
            context.cancel.check()
            measured = self._learn()
            games += int(measured.pop("games"))
            for name, value in measured.items():
                measures[name].append(value)
            if counts.moves >= MOVES_PER_STEP or games >= context.rounds_left:
                break
        self._steps += 1
        if self._steps in CHECKED_STEPS:
            self._check_saving(context.cancel)
        self._metrics = self._metrics | {name: fmean(values) for name, values in measures.items()}
        return StepResult(games, games, self._metrics, notice=self._notice())

    def _learn(self) -> Metrics:
        """Call `learn` once. Returns its measures, with `games` and any `reward`."""
        counts, name = self._counts, self._user.name
        counts.games, counts.reward = 0, 0.0
        with self._user.calling("learn"):
            answer = self._agent.learn(self._env)
        measured: Metrics = {"games": counts.games}
        if counts.games:
            measured["reward"] = counts.reward / counts.games
        measured |= _measures(name, answer)
        self._idle_calls = 0 if measured["games"] >= 1 else self._idle_calls + 1
        if self._idle_calls >= MAX_IDLE_CALLS:
            message = _(
                "{name}.learn never finishes a game. Call env.step until the game is over, or "
                'return the number of games played as "games".'
            )
            raise UserError(message.format(name=name))
        return measured

    def _notice(self) -> str | None:
        if not self._counts.illegal:
            return None
        return _("It has lost games by illegal actions. Choose among those in the action mask.")

    def _check_saving(self, cancel: Cancel) -> None:
        """A copy that forgot what was learned would otherwise show only as a flat rating."""
        plies = np.arange(CHECKED_POSITIONS) % (len(self._game.cells) // 4)
        boards = random_positions(self._game, len(plies), plies, np.random.default_rng(0))
        live, again, loaded = (
            np.nan_to_num(cell_scores(self._user, agent, self._game, boards, cancel))
            for agent in (self._agent, self._agent, self.snapshot().agent)
        )
        # Scores that are random, as with dropout, cannot be compared.
        if np.array_equal(live, again) and not np.allclose(live, loaded, rtol=1e-2, atol=1e-3):
            message = _(
                "{name} scores moves differently after save() and load(). They must carry all "
                "that scores() uses."
            )
            raise UserError(message.format(name=self._user.name))

    def snapshot(self) -> OwnModel:
        return OwnModel(self._user, self._game, self._settings, self.state()["saved"])

    def state(self) -> Tensors:
        with self._user.calling("save"):
            saved = self._agent.save()
        if saved is None:
            message = _("{name}.save must return what it has learned, not write a file.")
            raise UserError(message.format(name=self._user.name))
        return {"saved": pack(saved)}

    def restore(self, state: Tensors) -> None:
        saved = unpack(validate_tensor(state, "saved", np.uint8, (None,)))
        with self._user.calling("load"):
            self._agent.load(saved)


def _seed_libraries(seed: int) -> None:
    """Seed the global generators too, so that a seed fixes a run that draws from them."""
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _measures(name: str, answer: object) -> Metrics:
    if answer is None:
        return {}
    try:
        if not isinstance(answer, Mapping) or not all(
            key and isinstance(key, str) for key in answer
        ):
            raise TypeError
        measures = {k: float(v.item() if hasattr(v, "item") else v) for k, v in answer.items()}
        if not 0 <= measures.get("games", 0) < 2**32:
            raise ValueError
    except TypeError, ValueError, RuntimeError:
        message = _(
            "{name}.learn must return nothing, or a dict of names and numbers, not {answer}."
        )
        raise UserError(message.format(name=name, answer=brief(answer))) from None
    for key, value in measures.items():
        if key in COUNTERS:
            message = _("{name}.learn cannot name a measure '{key}', which the curve already has.")
            raise UserError(message.format(name=name, key=key))
        if not np.isfinite(value):
            message = _("{name}.learn returned {value} for '{key}'. Try a lower learning rate.")
            raise UserError(message.format(name=name, key=key, value=value))
    return measures
