"""The field's words, for the window. scripts/glossary.py makes the manual's page from them."""

from othello_arena.i18n import N_

GLOSSARY: dict[str, dict[str, str]] = {
    N_("Reinforcement learning"): {
        N_("Reinforcement learning"): N_(
            "Learning by trial and error. Nobody shows the right move: the learner acts, and does "
            "more of what led to a reward."
        ),
        N_("Agent"): N_("The one that learns and acts. Here it is the opponent that you train."),
        N_("Environment"): N_(
            "All that the agent does not control: the board, the rules and the other player."
        ),
        N_("State and action"): N_(
            "A state s is a position, and an action a is a move in it. s' is the state that "
            "follows."
        ),
        N_("Reward"): N_(
            "The number r that the agent tries to collect. Here it comes at the end of a game: +1 "
            "for a win, 0 for a draw and −1 for a loss."
        ),
        N_("Episode"): N_("One whole game, from the first move to the reward."),
        N_("Policy"): N_(
            "The agent's way of choosing: for each state, a move or a chance for each move."
        ),
        N_("Q-value"): N_(
            "Q(s, a) is the reward to expect after playing a in s and playing well from there. "
            "Q-learning keeps these in a table."
        ),
        N_("Epsilon-greedy"): N_(
            "With chance ε, explore: try a random move. Otherwise, exploit: play the move that "
            "looks best. An agent that never explores may never find a better move."
        ),
        N_("Discount factor"): N_(
            "γ (gamma), from 0 to 1: what a reward is worth one turn earlier. Below 1, a quick "
            "win counts for more than a slow one."
        ),
        N_("Bellman target"): N_(
            "What a move's Q should be, judged one step later: r + γ × the best Q in the next "
            "state."
        ),
        N_("TD error"): N_(
            "The temporal-difference error: the Bellman target minus the present Q. It is the "
            "surprise that an update learns from."
        ),
        N_("Learning rate"): N_(
            "α (alpha): how far an update moves toward its target, as in Q = Q + α × TD error. "
            "Too low is slow, and too high never settles."
        ),
        N_("SARSA"): N_(
            "Like Q-learning, but its target uses the move that it really plays next, not the "
            "best one. That makes it on-policy, where Q-learning is off-policy."
        ),
        N_("Afterstate"): N_(
            "The position just after the agent's move. Learning its value lets all the moves that "
            "lead there share one number."
        ),
        N_("Self-play"): N_(
            "Training by playing against itself, so that its opponent improves as it does."
        ),
    },
    N_("Neural networks"): {
        N_("Neural network"): N_(
            "Layers of weighted sums that turn a board into numbers. Unlike a table, it can judge "
            "positions that it has never seen."
        ),
        N_("Loss function"): N_(
            "One number for how wrong a network is, such as the mean squared TD error. A falling "
            "loss does not prove that it plays better."
        ),
        N_("Gradient descent"): N_(
            "Changing every weight a little in the direction that lowers the loss, for one batch "
            "of examples after another."
        ),
        N_("Deep Q-network (DQN)"): N_(
            "Q-learning with a neural network in place of the table, steadied by experience "
            "replay and a target network."
        ),
        N_("Experience replay"): N_(
            "Keeping past transitions (s, a, r, s') in a buffer, and learning from random samples "
            "of them. Each is used again, and a batch is not all from one game."
        ),
        N_("Target network"): N_(
            "An older copy of the network that computes the Bellman targets, so that they do not "
            "move with every update."
        ),
        N_("Policy gradient"): N_(
            "Learning the policy directly, by raising the chances of moves that did better than "
            "expected. PPO is one such method."
        ),
        N_("N-tuple network"): N_(
            "Small tables, each for one group of cells, whose entries add up to a position's "
            "value. The Patterns method learns one."
        ),
    },
    N_("Evolution"): {
        N_("Genetic algorithm"): N_(
            "Improving a whole population by selection, crossover and mutation, with no "
            "gradients. Each round of that is a generation."
        ),
        N_("Fitness"): N_(
            "How well an individual does. Here it is the points that a network wins in its games."
        ),
        N_("Selection"): N_(
            "Choosing the parents. A roulette gives the fitter more chance, and elitism always "
            "keeps the very best."
        ),
        N_("Crossover"): N_(
            "Making a child from some of one parent's genes and the rest of the other's. Here the "
            "genes are the weights."
        ),
        N_("Mutation"): N_("A random change to some genes, which brings in what no parent had."),
    },
    N_("Looking ahead"): {
        N_("Ply"): N_("One move by one side. A search of depth 4 looks four plies ahead."),
        N_("Evaluation function"): N_(
            "A guess at who is ahead in a position, for where the search has to stop."
        ),
        N_("Alpha-beta search"): N_(
            "Minimax assumes that each side picks its best move. Alpha-beta finds the same "
            "answer, and skips the lines that cannot change it."
        ),
        N_("Monte Carlo tree search"): N_(
            "Growing a tree one playout at a time, mostly along the moves that have done well. "
            "AlphaZero guides it with a network, which learns from the search."
        ),
        N_("Value of the game"): N_(
            "Who wins if both sides play perfectly. A move keeps the value if a won position "
            "stays won, or a drawn one stays drawn."
        ),
    },
    N_("Experiments"): {
        N_("Hyperparameter"): N_(
            "A setting that you choose and training does not, such as the learning rate. A sweep "
            "tries several values of one."
        ),
        N_("Seed"): N_(
            "The number that decides all the luck in a run. One run proves little, so compare the "
            "means of several seeds."
        ),
        N_("Learning curve"): N_(
            "A chart of strength against the amount of training, in games or in seconds."
        ),
        N_("Standard deviation"): N_(
            "How far the seeds' results typically lie from their mean. A curve's band reaches "
            "this far either way."
        ),
        N_("Elo rating"): N_(
            "Strength as one number. Random play is 0 here, and a lead of 200 scores about three "
            "points in four."
        ),
        N_("Snapshot"): N_("A copy of a model as it was at one moment of its training."),
    },
    N_("Othello and Connect"): {
        N_("Mobility (move count)"): N_(
            "How many moves a side has. In Othello, a side that runs short must play bad ones."
        ),
        N_("Frontier disc"): N_(
            "A disc that touches an empty cell. The more you have, the more moves your opponent "
            "gets."
        ),
        N_("Stable disc"): N_("A disc that can never be flipped again, such as one in a corner."),
        N_("X-square and C-square"): N_(
            "The cells next to a corner: X diagonally, and C along the edge. Playing there early "
            "often gives the corner away."
        ),
        N_("Parity"): N_(
            "Who gets the last move in a region of empty cells. It usually pays to play first "
            "where their number is odd."
        ),
        N_("Double threat"): N_(
            "In Connect, two ways to win on the next move. Only one can be blocked."
        ),
        N_("Zugzwang"): N_(
            "Having to move when every move does harm. Connect Four is often decided by who must "
            "play under a threat."
        ),
    },
}
"""By topic, each term's meaning."""
