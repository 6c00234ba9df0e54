"""SARSA, from Sutton and Barto, "Reinforcement Learning: An Introduction", section 6.4.

Run this file to open the window with SARSA among the methods, or add a command:
python sarsa.py train sarsa --game connect3 --name Sally --games 20000
"""

from collections import defaultdict

import numpy as np

from othello_arena import api


class Sarsa:
    """A table of Q(s, a) that learns from the move it really plays next, exploration and all."""

    title = "SARSA"

    def __init__(self, board, rng, learning_rate=0.2, exploration=0.1, discount=0.95):
        self.rng = rng
        self.alpha, self.epsilon, self.gamma = learning_rate, exploration, discount
        self.unseen = np.zeros(len(board.mask))
        self.q = defaultdict(self.unseen.copy)  # for each board, a Q for each action

    def epsilon_greedy(self, board):
        actions = self.rng.permutation(board.actions)  # so that ties fall at random
        if self.rng.random() < self.epsilon:
            return actions[0]
        return actions[self.q[board][actions].argmax()]

    def learn(self, env):
        """Play one episode, and move each Q(s, a) toward r + gamma * Q(s', a')."""
        env.reset()
        state, errors, over = env.board, [], False
        action = self.epsilon_greedy(state)
        while not over:
            _, target, over, _, _ = env.step(action)
            next_state, next_action = env.board, None
            if not over:
                next_action = self.epsilon_greedy(next_state)
                target += self.gamma * self.q[next_state][next_action]
            errors.append(target - self.q[state][action])
            self.q[state][action] += self.alpha * errors[-1]
            state, action = next_state, next_action
        return {"TD error": np.abs(errors).mean(), "positions": len(self.q)}

    def scores(self, board):
        return self.q.get(board, self.unseen)

    def save(self):
        return self.q

    def load(self, saved):
        self.q.update(saved)


if __name__ == "__main__":
    api.add_method(Sarsa, games=["connect3", "othello4"])
    api.main()
