"""A PettingZoo environment, in which two agents take turns."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from othello_arena.games.board import Board, checked_action
from othello_arena.games.game import Game
from othello_arena.games.observation import Bytes, action_total
from othello_arena.lab.envs.common import METADATA, checked_render_mode, planes_space, rendered
from othello_arena.lab.envs.plies import ILLEGAL, LOST, REWARDS, SingleGame

AGENTS = ("player_0", "player_1")


class TurnsEnv(AECEnv):  # type: ignore[misc]
    """Its agents, spaces and rewards are those of PettingZoo's `connect_four_v3`."""

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = METADATA | {"name": f"{game.id}_v0", "is_parallelizable": False}
        self.render_mode = checked_render_mode(render_mode)
        self._state, self._total = SingleGame(game), action_total(game)
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(self._total) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=planes_space(game),
                action_mask=spaces.Box(0, 1, (self._total,), np.int8),
            )
            for agent in AGENTS
        }
        self.reset()

    @property
    def board(self) -> Board:
        """The position as the side to move sees it."""
        return self._state.board

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The seed is unused, since the games have no chance in them."""
        self._state.restart()
        self._over = False
        self.agents, self.agent_selection = list(AGENTS), AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Bytes]:
        state = self._state
        if AGENTS.index(agent) != state.side:
            planes, mask = state.planes[..., ::-1].copy(), np.zeros_like(state.mask)
        else:
            planes = state.planes.copy()
            mask = np.zeros_like(state.mask) if self._over else state.mask.copy()
        return {"observation": planes, "action_mask": mask}

    def step(self, action: SupportsIndex) -> None:
        if self._over:
            if not self.agents:
                raise ResetNeeded("The game is over: call reset().")
            self._was_dead_step(action)
            return
        mover, other = self.agent_selection, AGENTS[1 - self._state.side]
        status = self._state.act(checked_action(action, self._total))
        self.agent_selection = other
        if status >= LOST:
            self._over = True
            self.terminations = dict.fromkeys(AGENTS, True)
            # As in PettingZoo's own games, nobody gains from an illegal action.
            self.rewards[mover] = REWARDS[status]
            self.rewards[other] -= 0.0 if status == ILLEGAL else REWARDS[status]
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return rendered(self.board, self._state.side, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""
