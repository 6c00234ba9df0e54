"""Othello Arena: play Othello and Connect, and raise your own AI."""

__version__ = "0.1.0"
