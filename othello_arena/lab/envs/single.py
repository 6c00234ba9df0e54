"""A Gymnasium environment: one game against a fixed opponent."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from othello_arena.games.board import Board, Reward, checked_action, reward_of
from othello_arena.games.game import Game
from othello_arena.games.observation import Bytes, action_numbers, action_total
from othello_arena.games.rules import PASS
from othello_arena.lab.envs.common import (
    METADATA,
    checked_render_mode,
    checked_reward,
    checked_side,
    planes_space,
    rendered,
)
from othello_arena.lab.envs.plies import ILLEGAL, LOST, MUST_PASS, REWARDS, SingleGame
from othello_arena.players.function_player import Function
from othello_arena.players.loaded import loaded


class OpponentEnv(gymnasium.Env[Bytes, Any]):
    """A step is the agent's action and the opponent's reply. The agent sees every board."""

    metadata = METADATA

    def __init__(
        self,
        game: Game,
        opponent: Function | str,
        reward: Reward | None = None,
        side: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._reward, self._side = checked_reward(reward), checked_side(side)
        self._opponent, self._state = loaded(opponent, game), SingleGame(game)
        self._numbers, self._total = action_numbers(game), action_total(game)
        self._over = True
        self.observation_space = planes_space(game)
        self.action_space = gymnasium.spaces.Discrete(self._total)
        arguments = {"game": game, "opponent": opponent, "reward": reward, "side": side}
        self.spec = EnvSpec(
            f"othello_arena/{game.id}-v0",
            f"{__name__}:{type(self).__name__}",
            kwargs=arguments | {"render_mode": render_mode},
        )

    @property
    def board(self) -> Board:
        """The position as the agent sees it."""
        return self._state.board

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal. sb3-contrib's MaskablePPO calls this."""
        return np.array(self._state.mask, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        """Start a game. If the agent moves second, the opponent has made its first move."""
        side = checked_side((options or {}).get("side", self._side))
        super().reset(seed=seed)
        if seed is not None:
            self._opponent.forget()
        self._over = True
        self._state.restart()
        if self.np_random.random() < 0.5 if side is None else side:
            self._reply()
        self._over = False
        return self._observation(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise ResetNeeded("No game is in progress: call reset().")
        state, number = self._state, checked_action(action, self._total)
        before = self._reward and state.board
        self._over = True  # it stays so if the opponent raises, and leaves the game half done
        status = state.act(number)
        reward, illegal = REWARDS[status], status == ILLEGAL
        if status < LOST:
            status = state.act(self._numbers[PASS]) if status == MUST_PASS else self._reply()
            reward -= REWARDS[status]
        elif not illegal:
            state.turn()
        self._over = status >= LOST
        if self._over:
            state.mask.fill(0)
        if self._reward and before and not illegal:
            reward = reward_of(self._reward, before, before.move(number), state.board)
        observation, info = self._observation(illegal)
        return observation, reward, self._over, False, info

    def render(self) -> Any:
        return rendered(self.board, self._state.side, self.render_mode)

    def _reply(self) -> int:
        move = self._opponent.choose(self._state.boards, self.np_random).item()
        return self._state.act(self._numbers[move])

    def _observation(self, illegal: bool) -> tuple[Bytes, dict[str, Any]]:
        state = self._state
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": state.mask.copy(), "side": state.side, "illegal": illegal}
        return state.planes.copy(), info
