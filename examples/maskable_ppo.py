"""Someone else's algorithm on our environment: sb3-contrib's MaskablePPO.

pip install sb3-contrib
python maskable_ppo.py --game connect4 --steps 100000
"""

import argparse

import torch
from sb3_contrib import MaskablePPO

from othello_arena import api


def train(game, steps):
    """Return a player: a function from a board to a move."""
    # MaskablePPO finds the legal actions by itself, through the environment's action_masks().
    env = api.env(game, opponent="random")
    model = MaskablePPO(
        "MlpPolicy", env, learning_rate=0.001, n_steps=512, batch_size=128, n_epochs=4, seed=0
    )
    model.learn(steps)

    def play(board):
        action, _ = model.predict(board.planes, action_masks=board.mask, deterministic=True)
        return board.move(int(action))

    return play


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train MaskablePPO, and rate it.")
    parser.add_argument("--game", default="connect4")
    parser.add_argument("--steps", type=int, default=100_000, help="moves to learn from")
    options = parser.parse_args()

    torch.set_num_threads(1)  # the batches are too small to share
    player = train(options.game, options.steps)
    result = api.match(player, "random", options.game, games=200, seed=0)
    print(f"Against Random: {result.wins} wins, {result.draws} draws, {result.losses} losses.")
    print(f"Rating: {api.rate(player, options.game, seed=0).value:.0f}")
