"""A Gymnasium vector environment: many games in one array, with one kernel call for all."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from othello_arena.errors import UserError
from othello_arena.games.board import Board, Reward, checked_action, reward_of
from othello_arena.games.encoding import actions as actions_by_cell
from othello_arena.games.game import Game, boards_of
from othello_arena.games.observation import Bytes, layout_of, observe
from othello_arena.lab.envs.common import (
    METADATA,
    checked_render_mode,
    checked_reward,
    checked_side,
    planes_space,
    rendered,
)
from othello_arena.lab.envs.plies import (
    GOES_ON,
    ILLEGAL,
    LOST,
    REWARDS,
    act_in_each,
    action_cells,
)
from othello_arena.players.function_player import Function
from othello_arena.players.loaded import loaded

type Flags = NDArray[np.bool_]
type Info = dict[str, Any]

MAX_ENVS = 1 << 20
MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
REWARD_BY_STATUS = np.array(REWARDS, np.float32)


class BatchEnv(VectorEnv[Bytes, Any, Any]):
    """With an opponent, each game is as in `OpponentEnv`.

    Without one a step is one ply. Its reward is for the side that made it, and its observation
    is for the other, which moves next.
    """

    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponent: Function | str | None = None,
        reward: Reward | None = None,
        side: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(num_envs, int | np.integer) or not 1 <= num_envs <= MAX_ENVS:
            raise UserError(f"num_envs is a whole number from 1 to {MAX_ENVS}, not {num_envs!r}.")
        if autoreset_mode not in (*MODES, *(mode.value for mode in MODES)):
            raise UserError(f"autoreset_mode is 'NextStep' or 'SameStep', not {autoreset_mode!r}.")
        if opponent is None and side is not None:
            raise UserError("side needs an opponent: without one, the agent plays both sides.")
        self.num_envs, self.render_mode = int(num_envs), checked_render_mode(render_mode)
        self.metadata = METADATA | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self._same_step = AutoresetMode(autoreset_mode) is AutoresetMode.SAME_STEP
        self._game, self._total, self._start = game, layout_of(game).actions, boards_of(game.start)
        self._reward, self._side = checked_reward(reward), checked_side(side)
        self._opponent = None if opponent is None else loaded(opponent, game)
        self.single_observation_space = planes_space(game)
        self.single_action_space = spaces.Discrete(self._total)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._boards = self._start.repeat(self.num_envs, axis=0)
        self._first_moves = sum(1 << move for move in game.legal_moves(game.start))
        self._moves = np.full(self.num_envs, self._first_moves, np.uint64)
        self._sides = np.zeros(self.num_envs, np.int8)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._ready = False

    @property
    def boards(self) -> list[Board]:
        """Each game's position, as in its last observation."""
        return [Board(self._game, me, opp) for me, opp in self._boards.tolist()]

    def action_masks(self) -> Flags:
        """Return `info["action_mask"]` as booleans."""
        return self._observe()[1]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        super().reset(seed=seed)
        if seed is not None and self._opponent:
            self._opponent.forget()
        self._ready = False
        self._restart(np.ones(self.num_envs, np.bool_))
        self._ended, self._ready = np.zeros(self.num_envs, np.bool_), True
        return self._observation(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Bytes, NDArray[np.float32], Flags, Flags, Info]:
        if not self._ready:
            raise ResetNeeded("No games are in progress: call reset().")
        numbers, acting = self._checked(actions), ~self._ended
        before = self.boards if self._reward else []
        self._ready = False  # it stays so if the opponent raises, and leaves the games half done
        statuses = self._act(acting, numbers)
        rewards, ended = REWARD_BY_STATUS.take(statuses), statuses >= LOST
        illegal = statuses == ILLEGAL
        moved = acting & ~illegal
        if self._opponent:
            self._turn(moved & ended)
            replies = self._reply(moved & ~ended, statuses == GOES_ON)
            rewards -= REWARD_BY_STATUS.take(replies)
            ended |= replies >= LOST
        else:
            self._sides ^= moved.view(np.int8)
        if self._reward:
            after = self.boards if self._opponent else [board.swapped for board in self.boards]
            for game in np.flatnonzero(moved):
                move = before[game].move(numbers[game])
                rewards[game] = reward_of(self._reward, before[game], move, after[game])
        finals = self._finals(ended) if self._same_step else {}
        self._restart(ended if self._same_step else self._ended)
        if not self._same_step:
            self._ended = ended.copy()
        self._ready = True
        observations, info = self._observation(illegal)
        return observations, rewards, ended, np.zeros(self.num_envs, np.bool_), info | finals

    def render(self) -> tuple[Any, ...]:
        seen = zip(self.boards, self._sides.tolist(), strict=True)
        return tuple(rendered(board, side, self.render_mode) for board, side in seen)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise UserError(f"A step takes {self.num_envs} whole numbers, not {found}.")
        numbers = np.ascontiguousarray(given, np.int64)
        worst = numbers.view(np.uint64).argmax()  # a negative one is then the largest
        checked_action(given.item(worst), self._total)
        return numbers

    def _act(self, acting: Flags, actions: NDArray[np.int64]) -> NDArray[np.int8]:
        rules, cells = self._game.rules, action_cells(self._game)
        statuses = np.zeros(self.num_envs, np.int8)  # GOES_ON
        act_in_each(rules, cells, self._boards, self._moves, acting, actions, statuses)
        return statuses

    def _reply(self, replying: Flags, has_move: Flags) -> NDArray[np.int8]:
        """Let the opponent move in these games, or else pass, which is the last action."""
        assert self._opponent
        actions = np.full(self.num_envs, self._total - 1, np.int64)
        if len(games := np.flatnonzero(replying & has_move)):
            moves = self._opponent.choose(self._boards.take(games, axis=0), self.np_random)
            actions[games] = actions_by_cell(self._game)[moves]
        return self._act(replying, actions)

    def _turn(self, games: Flags) -> None:
        self._boards[games] = self._boards[games, ::-1]

    def _restart(self, games: Flags) -> None:
        rows = games.nonzero()[0]
        self._boards[rows], self._moves[rows], self._sides[rows] = self._start, self._first_moves, 0
        if self._opponent and len(rows):
            side = self._side
            self._sides[rows] = self.np_random.integers(2, size=len(rows)) if side is None else side
            self._reply(games & (self._sides == 1), games)

    def _finals(self, ended: Flags) -> Info:
        """The last observations of the games that have ended, under Gymnasium's keys."""
        if not len(rows := ended.nonzero()[0]):
            return {}
        planes = np.zeros((self.num_envs, self._game.rows, self._game.columns, 2), np.int8)
        planes[rows] = observe(self._game, self._boards.take(rows, axis=0))[0]
        info = {"side": self._sides.copy(), "_side": ended.copy()}
        return {
            "final_obs": planes,
            "_final_obs": ended.copy(),
            "final_info": info,
            "_final_info": ended.copy(),
        }

    def _observe(self) -> tuple[Bytes, Flags]:
        planes, masks = observe(self._game, self._boards, self._moves)
        # The next action there is ignored, and a policy cannot sample from an empty mask.
        masks[self._ended.nonzero()[0]] = True
        return planes, masks

    def _observation(self, illegal: Flags) -> tuple[Bytes, Info]:
        if self.render_mode == "human":
            self.render()
        planes, masks = self._observe()
        info = {"action_mask": masks.view(np.int8), "side": self._sides.copy(), "illegal": illegal}
        return planes, info
