"""Othello Arena: play Othello and Connect, and raise your own AI."""

__version__ = "0.2.0"
