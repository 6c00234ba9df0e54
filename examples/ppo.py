"""PPO, from Schulman et al., "Proximal policy optimization algorithms" (2017).

    1. Play a few moves in many games at once, sampling from the policy.
    2. Estimate each move's advantage: how much better it turned out than the critic expected.
    3. Make good moves likelier and bad ones rarer, but only by a little.

Run this file to open the window with PPO among the methods, or add a command:
python ppo.py train ppo --game connect4 --name Polly --seconds 60
"""

from typing import Annotated

import torch
from torch import nn
from torch.distributions import Categorical

from othello_arena import api

ROLLOUT = 16  # moves in each game between updates
EPOCHS, MINIBATCH = 3, 512
GAMMA, LAMBDA = 0.99, 0.9
ILLEGAL = -1e9  # a logit that is never sampled

Rate = Annotated[float, api.option("Learning rate", "The step size of Adam.", 0, 1)]
Clip = Annotated[float, api.option("Clip", "How far one update may move the policy.", 0, 1)]
Bonus = Annotated[float, api.option("Entropy bonus", "Keeps the policy exploring.", 0, 1)]
Width = Annotated[int, api.option("Hidden units", "The size of each hidden layer.", 1, 2048)]

torch.set_num_threads(1)  # the batches are too small to share


class ActorCritic(nn.Module):
    """The actor gives the policy, and the critic the value of a position."""

    def __init__(self, inputs, hidden, actions):
        super().__init__()
        self.body = nn.Sequential(
            nn.Flatten(), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU()
        )
        self.actor, self.critic = nn.Linear(hidden, actions), nn.Linear(hidden, 1)

    def forward(self, planes, masks):
        features = self.body(planes.float())
        logits = self.actor(features).masked_fill(~masks, ILLEGAL)
        return Categorical(logits=logits, validate_args=False), self.critic(features).squeeze(1)


def generalised_advantages(rewards, values, over):
    """A[t] = delta[t] + gamma * lambda * A[t+1], where delta is the TD error.

    Each argument is [time, game]. `values` has one row more, for the last position.
    """
    advantages, later = torch.zeros_like(rewards), 0.0
    for t in reversed(range(len(rewards))):
        discount = GAMMA * ~over[t]
        delta = rewards[t] + discount * values[t + 1] - values[t]
        advantages[t] = later = delta + discount * LAMBDA * later
    return advantages


class PPO:
    """A neural network makes the moves that turned out well a little likelier, step by step."""

    num_envs = 64

    def __init__(
        self,
        board,
        rng,
        learning_rate: Rate = 0.001,
        clip: Clip = 0.2,
        entropy_bonus: Bonus = 0.02,
        hidden: Width = 128,
    ):
        self.network = ActorCritic(board.planes.size, hidden, len(board.mask))
        self.optimiser = torch.optim.Adam(self.network.parameters())
        self.learning_rate, self.clip, self.entropy_bonus = learning_rate, clip, entropy_bonus
        self.state = None  # the planes and masks of the games in progress

    def learn(self, envs):
        rollout = self.collect(envs)
        self.optimiser.param_groups[0]["lr"] = self.learning_rate
        for _ in range(EPOCHS):
            for rows in torch.randperm(ROLLOUT * self.num_envs).split(MINIBATCH):
                measures = self.update(*(column[rows] for column in rollout))
        return measures

    @torch.no_grad()
    def collect(self, envs):
        """Play ROLLOUT moves in every game. A game that ends starts again by itself."""
        if self.state is None:
            planes, _ = envs.reset()
            self.state = torch.tensor(planes), torch.tensor(envs.action_masks())
        steps = []
        for _ in range(ROLLOUT):
            policy, value = self.network(*self.state)
            action = policy.sample()
            planes, reward, over, _, _ = envs.step(action.numpy())
            outcome = torch.tensor(reward).float(), torch.tensor(over)
            steps.append((*self.state, action, policy.log_prob(action), value, *outcome))
            self.state = torch.tensor(planes), torch.tensor(envs.action_masks())

        *played, values, rewards, over = map(torch.stack, zip(*steps, strict=True))
        _, last_value = self.network(*self.state)
        advantages = generalised_advantages(rewards, torch.vstack([values, last_value]), over)
        return [column.flatten(0, 1) for column in (*played, advantages, advantages + values)]

    def update(self, planes, masks, actions, old_log_probs, advantages, returns):
        """Take one gradient step on the clipped objective."""
        policy, values = self.network(planes, masks)
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        ratio = (policy.log_prob(actions) - old_log_probs).exp()
        clipped = ratio.clamp(1 - self.clip, 1 + self.clip)
        policy_loss = -torch.min(ratio * advantages, clipped * advantages).mean()
        value_loss = (values - returns).square().mean()
        entropy = policy.entropy().mean()

        self.optimiser.zero_grad()
        (policy_loss + 0.5 * value_loss - self.entropy_bonus * entropy).backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 0.5)
        self.optimiser.step()
        return {"value loss": value_loss, "entropy": entropy}

    @torch.no_grad()
    def scores(self, board):
        policy, _ = self.network(torch.tensor(board.planes[None]), torch.tensor(board.mask[None]))
        return policy.probs[0]

    def save(self):
        return {"network": self.network.state_dict(), "adam": self.optimiser.state_dict()}

    def load(self, saved):
        self.network.load_state_dict(saved["network"])
        self.optimiser.load_state_dict(saved["adam"])


if __name__ == "__main__":
    api.add_method(PPO)
    api.main()
