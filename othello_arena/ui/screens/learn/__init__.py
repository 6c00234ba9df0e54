"""Learning: puzzles, drills of the user's own mistakes, and openings."""
