"""The three environments, against `Board` and their libraries' own checks."""

import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic import connect_four_v3
from pettingzoo.test import api_test, seed_test

from othello_arena import api
from othello_arena.api import Board, UserError


def first_move(board):
    return board.moves[0]


def random_legal(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(-1)


def after_reply(board, move):
    """The agent's next board against `first_move`."""
    board = board.play(move)
    return board.play(board.moves[0]) if board.moves else board.swapped


def episode(env, seed):
    rng, (observation, info), over = np.random.default_rng(1), env.reset(seed=seed), False
    seen = [observation.tobytes()]
    while not over:
        observation, _reward, over, _cut, info = env.step(random_legal(info["action_mask"], rng))
        seen.append(observation.tobytes())
    return seen


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(game):
    check_env(api.env(game.id))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_it(game):
    api_test(api.aec_env(game.id), 200)
    seed_test(lambda: api.aec_env(game.id), 50)


def test_a_step_is_a_move_and_the_reply(game, rng):
    env, sides, moves = api.env(game.id, first_move), set(), set()
    for seed in range(20):
        (observation, info), over = env.reset(seed=seed), False
        board, side = Board.read(game=game.id), info["side"]
        board = board.play(board.moves[0]) if side else board
        while True:
            assert (env.board, info["side"], info["illegal"]) == (board, side, False)
            assert (observation == np.dstack([board.grid == 1, board.grid == -1])).all()
            assert (info["action_mask"] == board.mask).all()
            assert (env.action_masks() == board.mask).all()
            if over:
                break
            action = random_legal(board.mask, rng)
            moves.add(move := board.move(action))
            observation, reward, over, cut, info = env.step(action)
            board = after_reply(board, move)
            assert (reward, over, cut) == (np.sign(board.score or 0), not board.moves, False)
        sides.add(side)
    assert sides == {0, 1}
    assert "pass" in moves or game.family == "connect"


@pytest.mark.parametrize("opponent", ["random", "engine:level=4", "mcts:playouts=20"])
def test_a_seed_fixes_the_episode_whatever_came_before(opponent):
    env = api.env("othello6", opponent)
    episodes = [episode(env, seed) for seed in (5, 6, 7, 5)]
    assert episodes[0] == episodes[3] != episodes[1]


def test_the_side_can_be_chosen():
    env = api.env("connect4", side=1)
    assert [env.reset(seed=seed)[0].sum() for seed in range(5)] == [1] * 5
    assert env.reset(options={"side": 0})[0].sum() == 0


@pytest.mark.parametrize("action", [0, 64])
def test_an_illegal_action_loses(action):
    env = api.env("othello", reward=lambda *_step: 5)
    start, _info = env.reset(seed=0)
    observation, reward, over, _cut, info = env.step(action)
    assert (reward, over, info["illegal"], info["action_mask"].any()) == (-1, True, True, False)
    assert (observation == start).all()
    with pytest.raises(ResetNeeded):
        env.step(19)


@pytest.mark.parametrize("action", [-1, 7, 2**63 + 1, 2**70, 1.0, "3", None])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    env, turns, batch = api.env("connect4"), api.aec_env("connect4"), api.vector_env("connect4", 2)
    env.reset(options={"side": 0})
    batch.reset()
    for step in (env.step, turns.step, lambda one: batch.step([0, one])):
        with pytest.raises(UserError, match="whole number"):
            step(action)
    assert {env.board, turns.board, *batch.boards} == {Board.read(game="connect4")}
    assert not batch.step([0, 0])[2].any()


def test_a_reward_function_sees_both_boards_as_the_agent():
    calls = []

    def reward(before, move, after):
        calls.append((before, move, after))
        return 0.25 if after.score is None else after.score

    env = api.env("connect3", first_move, reward, side=0)
    env.reset()
    assert [env.step(action)[1] for action in (1, 2, 3)] == [0.25, 0.25, 11]
    assert [after for *_step, after in calls] == [after_reply(*call[:2]) for call in calls]
    env = api.env("connect3", reward=lambda *_step: None)
    env.reset()
    with pytest.raises(UserError, match="finite number, not None"):
        env.step(0)


def test_later_steps_leave_earlier_results_alone(rng):
    for env in (api.env("othello"), api.vector_env("othello", 3)):
        results = [env.reset(seed=0)]
        copies = [copy.deepcopy(results[0])]
        for _step in range(4):
            results.append(env.step(random_legal(env.action_masks(), rng)))
            copies.append(copy.deepcopy(results[-1]))
        np.testing.assert_equal(results, copies)


@pytest.mark.parametrize("make", [api.env, lambda *args: api.vector_env(args[0], 3, args[1])])
def test_a_pickled_copy_goes_on_as_the_original_does(make, rng):
    env = make("othello6", "engine:level=1")
    env.reset(seed=3)
    env.step(random_legal(env.action_masks(), rng))
    twin = pickle.loads(pickle.dumps(env))
    for _step in range(5):
        action = random_legal(twin.action_masks(), rng)
        np.testing.assert_equal(twin.step(action), env.step(action))


def test_rendering_keeps_the_first_players_colour():
    env = api.env("connect3", first_move, side=1, render_mode="rgb_array")
    env.reset()
    env.step(4)
    pixels = env.render()
    assert (pixels.shape, pixels.dtype) == ((320, 320, 3), np.uint8)
    assert pixels[288, [32, 288]].tolist() == [[232, 68, 62], [250, 200, 56]]
    env.render_mode = "ansi"
    assert env.render().splitlines()[-2:] == ["X . . . .", "X . . . O"]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("opponent", [None, first_move])
def test_each_game_of_a_vector_follows_the_rules(game, rng, opponent, mode):
    env, start = api.vector_env(game.id, 5, opponent, autoreset_mode=mode), Board.read(game=game.id)
    starts = start, start.play(start.moves[0])
    observations, info = env.reset(seed=0)
    boards, waiting, ends = [starts[side] for side in info["side"]], [False] * 5, 0
    for _step in range(70):
        assert env.observation_space.contains(observations)
        actions = random_legal(info["action_mask"], rng)
        observations, rewards, ended, cut, info = env.step(actions)
        for index, board in enumerate(boards):
            if waiting[index]:
                board, score = starts[info["side"][index]], None
            elif opponent:
                score = (board := after_reply(board, board.move(actions[index]))).score
            else:
                score = (board := board.play(board.move(actions[index]))).swapped.score
            assert (rewards[index], ended[index]) == (np.sign(score or 0), score is not None)
            if ended[index] and mode == "SameStep":
                assert (info["final_obs"][index] == board.planes).all()
                board = starts[info["side"][index]]
            boards[index], waiting[index] = board, not board.moves
            assert (observations[index] == board.planes).all()
            assert (info["action_mask"][index] == board.mask | waiting[index]).all()
        ends += ended.sum()
        assert not (cut | info["illegal"]).any()
    assert ends >= 5


def test_in_a_vector_an_illegal_action_loses_only_its_game():
    env = api.vector_env("othello", 2, reward=lambda _before, _move, after: after.grid.sum())
    env.reset()
    _observations, rewards, ended, _cut, info = env.step([0, 37])
    assert rewards.tolist() == [-1, 3]
    assert ended.tolist() == info["illegal"].tolist() == [True, False]


def test_gymnasiums_wrappers_work_on_a_vector(rng):
    wrappers = gymnasium.wrappers.vector
    games = api.vector_env("connect3", 4, "random")
    env = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(games))
    env.reset(seed=1)
    steps = [env.step(random_legal(games.action_masks(), rng)) for _step in range(20)]
    returns = {info["episode"]["r"] for step in steps for info in step[4] if "episode" in info}
    assert returns == {-1, 1}


def test_connect_four_is_the_same_as_pettingzoos_own(rng):
    ours, theirs = api.aec_env("connect4"), connect_four_v3.env()
    for _game in range(10):
        ours.reset()
        theirs.reset()
        for agent in theirs.agent_iter():
            assert ours.observation_space(agent) == theirs.observation_space(agent)
            assert (ours.agent_selection, ours.last()[1:]) == (agent, theirs.last()[1:])
            seen, _reward, over, *_rest = theirs.last()
            for either in theirs.agents:
                for key in ["observation"] if over else seen:
                    np.testing.assert_equal(ours.observe(either)[key], theirs.observe(either)[key])
            action = None if over else random_legal(seen["action_mask"], rng)
            ours.step(action)
            theirs.step(action)
        assert not ours.agents


def test_an_illegal_action_costs_only_the_agent_that_took_it():
    env = api.aec_env("othello")
    env.step(0)
    assert env.rewards == {"player_0": -1, "player_1": 0}
    assert all(env.terminations.values())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: api.env("chess"), "Unknown game"),
        (lambda: api.env("othello", None), "a name or a function"),
        (lambda: api.env("othello", api.player("random", "connect4")), "loaded for connect4"),
        (lambda: api.env("othello", reward=1), "reward is a function"),
        (lambda: api.env("othello", side="black"), "side is 0"),
        (lambda: api.aec_env("othello", render_mode="3d"), "render_mode is"),
        (lambda: api.vector_env("othello", 0), "num_envs is"),
        (lambda: api.vector_env("othello", 2, side=1), "needs an opponent"),
        (lambda: api.vector_env("othello", 2, autoreset_mode="Disabled"), "autoreset_mode is"),
    ],
)
def test_a_bad_argument_is_named(make, cause):
    with pytest.raises(UserError, match=cause):
        make()


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "othello_arena.lab.envs.aec", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(UserError, match=r"needs PettingZoo.*othello-arena\[lab\]"):
        api.aec_env("othello")
