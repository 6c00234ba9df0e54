"""The Python interfaces: the environments, `api.train` and `api.player`."""

from collections.abc import Callable
from functools import partial

from benchmarks.wide.inputs import CONNECT4, OTHELLO, Rng, new_seed, positions
from benchmarks.wide.scaling import Cost, Job, cost_of
from examples.sarsa import Sarsa
from othello_arena import api
from othello_arena.games.game import Game
from othello_arena.games.notation import board_string
from othello_arena.learning.learner import get_method

VECTOR_STEPS = 100


def _first_move(board: api.Board) -> str:
    return board.moves[0]


def _any_of(masks, rng: Rng):
    """A random legal action for each mask. Choosing it is part of the cost."""
    return ((1 + rng.random(masks.shape)) * masks).argmax(-1)


def _step(opponent: Callable[[api.Board], str] | str, steps: int, rng: Rng) -> Cost:
    env = api.env("othello", opponent)
    env.reset(seed=new_seed(rng))

    def play() -> None:
        for _step in range(steps):
            if env.step(_any_of(env.action_masks(), rng))[2]:
                env.reset()

    return cost_of(play)


def _step_vector(opponent: str | None, width: int, rng: Rng) -> Cost:
    def play() -> None:
        env = api.vector_env("othello", width, opponent)
        _observations, info = env.reset(seed=new_seed(rng))
        for _step in range(VECTOR_STEPS):
            info = env.step(_any_of(info["action_mask"], rng))[-1]

    return cost_of(play)


def _take_turns(steps: int, rng: Rng) -> Cost:
    env = api.aec_env("connect4")
    env.reset()

    def play() -> None:
        for _step in range(steps):
            if not env.agents:
                env.reset()
            seen, _reward, over, _cut, _info = env.last()
            env.step(None if over else _any_of(seen["action_mask"], rng))

    return cost_of(play)


def _train(method: str | type, game: str, rounds: int, rng: Rng, **options: object) -> Cost:
    count = {get_method(method).rounds if isinstance(method, str) else "games": rounds}
    return cost_of(partial(api.train, method, game, seed=new_seed(rng), **count, **options))


def _final_score(_before: api.Board, _move: str, after: api.Board) -> float:
    return (after.score or 0) / 16


def _ask(game: Game, question: Callable[[api.Board], object], count: int, rng: Rng) -> Cost:
    texts = (board_string(game, one) for one in positions(game, count, rng))
    boards = [api.Board.read(text, game.id) for text in texts]
    return cost_of(lambda: [question(board) for board in boards if board.moves])


def _ask_loaded(game: Game, spec: str, question: str, count: int, rng: Rng) -> Cost:
    return _ask(game, getattr(api.player(spec, game.id), question), count, rng)


def _training(method: str, game: str, usual: int) -> Job:
    return Job(
        f"{method} in {game}, N {get_method(method).rounds}", usual, partial(_train, method, game)
    )


JOBS = {
    "environments": [
        Job("env against random, N steps", 5000, partial(_step, "random")),
        Job("env against engine:level=3, N steps", 2000, partial(_step, "engine:level=3")),
        Job("env against a function, N steps", 2000, partial(_step, _first_move)),
        Job(f"vector_env of N, {VECTOR_STEPS} steps", 1024, partial(_step_vector, None)),
        Job("the same against patterns:depth=1", 256, partial(_step_vector, "patterns:depth=1")),
        Job("aec_env, N steps", 5000, _take_turns),
    ],
    "api.train": [
        _training("patterns", "othello", 2000),
        _training("nnue", "othello", 500),
        _training("q-learning", "othello6", 10_000),
        _training("genetic", "othello", 3),
        _training("dqn", "connect3", 500),
        _training("alphazero", "connect3", 100),
        Job(
            "q-learning in othello4 with reward=, N games",
            2000,
            partial(_train, "q-learning", "othello4", reward=_final_score),
        ),
        Job("examples/sarsa.py in connect3, N games", 1000, partial(_train, Sarsa, "connect3")),
    ],
    "api.player": [
        *(
            Job(
                f"{spec}, {question} on N boards", usual, partial(_ask_loaded, game, spec, question)
            )
            for game, spec, usual in (
                (OTHELLO, "patterns:depth=1", 1000),
                (OTHELLO, "engine:depth=4", 100),
                (CONNECT4, "dqn", 100),
            )
            for question in ("move", "scores")
        ),
        Job(
            "ask patterns:depth=1 on N boards",
            1000,
            partial(_ask, OTHELLO, partial(api.ask, "patterns:depth=1")),
        ),
    ],
}
