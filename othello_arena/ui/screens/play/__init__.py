"""Choosing an opponent, and the game itself."""
