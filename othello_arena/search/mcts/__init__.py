"""Monte Carlo tree search: UCT with rollouts, and PUCT and Gumbel search with a network."""
