"""Directories, atomic writes, locks and stored formats. Knows no game."""
