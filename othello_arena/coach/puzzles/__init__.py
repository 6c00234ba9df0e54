"""Puzzles with exactly one winning first move: how they are made, proved and rated."""
