"""A person's games: the one in progress, the finished ones, and their rating."""
