"""The engine's scores for positions, and the review of a game."""
