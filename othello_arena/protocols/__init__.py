"""The NBoard and GTP wire formats."""
