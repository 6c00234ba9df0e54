"""What the three environments share: spaces, checks of their arguments, and rendering."""

from typing import Any

import numpy as np
from gymnasium import spaces

from othello_arena.errors import UserError
from othello_arena.games.board import Board, Reward
from othello_arena.games.game import Game, Side
from othello_arena.lab.envs.picture import picture

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}


def planes_space(game: Game) -> spaces.Box[Any]:
    return spaces.Box(0, 1, (game.rows, game.columns, 2), np.int8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise UserError(f"render_mode is 'ansi', 'rgb_array' or 'human', not {mode!r}.")
    return mode


def checked_side(side: int | None) -> int | None:
    if side is not None and side not in tuple(Side):
        raise UserError(f"side is 0 to move first, 1 to move second or None, not {side!r}.")
    return None if side is None else int(side)


def checked_reward(reward: Reward | None) -> Reward | None:
    if reward is not None and not callable(reward):
        raise UserError(f"reward is a function of (before, move, after), not {reward!r}.")
    return reward


def rendered(board: Board, side: int, mode: str | None) -> Any:
    """Draw a board that `side` sees as its own. The first player is always X, black or red."""
    board = board.swapped if side else board
    if mode == "rgb_array":
        return picture(board)
    if mode == "human":
        return print(board, end="\n\n")
    return str(board)
