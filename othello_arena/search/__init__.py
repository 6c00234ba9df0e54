"""Game-tree search: alpha-beta, exact solvers, Monte Carlo tree search and opening books."""
