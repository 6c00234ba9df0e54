"""Alpha-beta, exact solvers and Monte Carlo tree search."""
