"""Othello Arena: play Othello and Connect, and raise your own AI."""
