"""The faces of players, painted from simple shapes."""
