"""The environments' steps a second on one core, beside Pgx's and PettingZoo's own.

    python -m benchmarks.environments

Each side replays legal actions that it recorded beforehand, so only the environment is timed. The
sides take turns, and each figure is the best of its turns, in processor time.
"""

import os
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pettingzoo
import psutil

from benchmarks.common import empty_home
from othello_arena import api

GAMES_AT_ONCE, VECTOR_STEPS, SINGLE_STEPS, TURNS = 1024, 200, 10_000, 5

type Replay = Callable[[], object]


def random_legal(masks: np.ndarray) -> np.ndarray:
    return ((1 + np.random.default_rng().random(masks.shape)) * masks).argmax(-1)


def our_vector() -> Replay:
    env, recorded = api.vector_env("othello", GAMES_AT_ONCE), []
    _observations, info = env.reset()
    for _step in range(VECTOR_STEPS):
        recorded.append(random_legal(info["action_mask"]))
        info = env.step(recorded[-1])[-1]

    def replay() -> None:
        env.reset()
        for actions in recorded:
            env.step(actions)

    return replay


def pgx_vectors() -> dict[str, Replay]:
    """Jitted and vmapped, with its own auto-reset: a call a step, and all in one `lax.scan`."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, recorded = pgx.make("othello"), []
    keys = jax.random.split(jax.random.key(0), GAMES_AT_ONCE)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    state = start = jax.jit(jax.vmap(env.init))(keys)
    for _step in range(VECTOR_STEPS):
        recorded.append(jax.numpy.asarray(random_legal(np.asarray(state.legal_action_mask))))
        state = step(state, recorded[-1], keys)

    def replay() -> None:
        state = start
        for actions in recorded:
            state = step(state, actions, keys)
        jax.block_until_ready(state)

    def scanned(state: pgx.State, actions: jax.Array) -> tuple[pgx.State, object]:
        state = step(state, actions, keys)
        return state, (state.observation, state.legal_action_mask, state.rewards)

    scan, stacked = jax.jit(partial(jax.lax.scan, scanned)), jax.numpy.stack(recorded)
    return {"Pgx": replay, "Pgx in one scan": lambda: jax.block_until_ready(scan(start, stacked))}


def turn_taking(env: pettingzoo.AECEnv) -> Replay:
    """PettingZoo's usual loop. The steps of agents that are done count too."""
    recorded: list[int] = []

    def play(choose: Callable[[np.ndarray], int]) -> None:
        env.reset()
        for _step in range(SINGLE_STEPS):
            if not env.agents:
                env.reset()
            seen, _reward, over, _cut, _info = env.last()
            env.step(None if over else choose(seen["action_mask"]))

    def record(mask: np.ndarray) -> int:
        recorded.append(int(random_legal(mask)))
        return recorded[-1]

    play(record)
    return lambda: play(partial(next, iter(recorded)))


def against_patterns() -> Replay:
    env, recorded = api.env("othello", "patterns:depth=1"), []
    env.reset(seed=0)
    for _step in range(SINGLE_STEPS):
        recorded.append(int(random_legal(env.action_masks())))
        if env.step(recorded[-1])[2]:
            env.reset()

    def replay() -> None:
        env.reset(seed=0)
        for action in recorded:
            _observation, _reward, over, _cut, info = env.step(action)
            if over:
                assert not info["illegal"]
                env.reset()

    return replay


def compare(steps: int, replays: dict[str, Replay]) -> None:
    """The first is ours."""
    rates = dict.fromkeys(replays, 0.0)
    for _turn in range(TURNS):
        for name, replay in replays.items():
            began = time.process_time()
            replay()
            rates[name] = max(rates[name], steps / (time.process_time() - began))
    (title, ours), *peers = rates.items()
    print(f"{title}: {ours:,.0f} steps a second")
    for name, theirs in peers:
        print(f"  {name}: {theirs:,.0f}, so {ours / theirs:.1f}x")


def main() -> None:
    os.environ["JAX_PLATFORMS"] = "cpu"
    if hasattr(process := psutil.Process(), "cpu_affinity"):  # macOS has none
        process.cpu_affinity(process.cpu_affinity()[:1])
    vector = {f'vector_env("othello", {GAMES_AT_ONCE})': our_vector()}
    compare(GAMES_AT_ONCE * VECTOR_STEPS, vector | pgx_vectors())
    theirs = partial(pettingzoo.make, "aec", "classic/connect_four-v3")
    games = {
        'aec_env("connect4")': api.aec_env("connect4"),
        "PettingZoo": theirs(),
        "PettingZoo, unwrapped": theirs().unwrapped,
    }
    compare(SINGLE_STEPS, {name: turn_taking(env) for name, env in games.items()})
    compare(SINGLE_STEPS, {"env against patterns:depth=1": against_patterns()})


if __name__ == "__main__":
    with empty_home():
        main()
