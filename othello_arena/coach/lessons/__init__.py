"""Lessons that are learned by playing: short tasks on a live board, in a course for each family."""
