"""The environments, imported only when asked for, since their libraries are an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from othello_arena.errors import UserError
from othello_arena.games.board import Reward
from othello_arena.games.game import get_game
from othello_arena.players.function_player import Function

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from othello_arena.lab.envs.aec import TurnsEnv
    from othello_arena.lab.envs.single import OpponentEnv
    from othello_arena.lab.envs.vector import BatchEnv

LIBRARIES = {"gymnasium": "Gymnasium", "pettingzoo": "PettingZoo"}


def env(
    game: str,
    opponent: Function | str = "random",
    reward: Reward | None = None,
    *,
    side: int | None = None,
    render_mode: str | None = None,
) -> OpponentEnv:
    """A Gymnasium environment against any player. An illegal action loses the game.

    `reward(before, move, after)` replaces the usual 1, 0 or -1 at the end. The agent moves first
    if `side` is 0 and second if it is 1; otherwise each game draws its side.
    """
    with _lab_extra():
        from othello_arena.lab.envs.single import OpponentEnv
    return OpponentEnv(get_game(game), opponent, reward, side, render_mode)


def vector_env(
    game: str,
    num_envs: int,
    opponent: Function | str | None = None,
    *,
    reward: Reward | None = None,
    side: int | None = None,
    autoreset_mode: AutoresetMode | str = "NextStep",
    render_mode: str | None = None,
) -> BatchEnv:
    """A Gymnasium `VectorEnv`. With no opponent a step is one ply, seen by the side to move."""
    with _lab_extra():
        from othello_arena.lab.envs.vector import BatchEnv
    return BatchEnv(get_game(game), num_envs, opponent, reward, side, autoreset_mode, render_mode)


def aec_env(game: str, *, render_mode: str | None = None) -> TurnsEnv:
    """A PettingZoo environment, in which `player_0` and `player_1` take turns."""
    with _lab_extra():
        from othello_arena.lab.envs.aec import TurnsEnv
    return TurnsEnv(get_game(game), render_mode)


@contextmanager
def _lab_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if not (library := LIBRARIES.get((error.name or "").partition(".")[0])):
            raise
        raise UserError(
            f"This needs {library}, which comes with the lab extra: "
            "pip install 'othello-arena[lab]', or pip install gymnasium pettingzoo."
        ) from None
