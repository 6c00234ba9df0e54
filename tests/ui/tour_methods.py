"""The tour's stops for the slow motion of the DQN and of AlphaZero."""

from othello_arena.app.slow_motion import scene_count
from othello_arena.learning.training.runner import Stage


def start_slowly(user, game, method):
    user.open_menu()
    user.click("train", f"game {game}", f"method {method}", "seconds 1800.0", "slowly", "start")
    user.until(lambda: user.progress.single_steps)


def slow_networks(user):
    for game, method in (("othello6", "dqn"), ("connect4", "alphazero")):
        start_slowly(user, game, method)
        scenes = scene_count(user.progress.trace)
        for scene in range(scenes):
            if scene in (0, scenes // 2, scenes - 1):
                yield f"slow motion {method} {scene + 1}"
            user.click("step")
        user.click("stop")
        user.until_stage(Stage.FINISHED)
