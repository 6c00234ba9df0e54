"""Past games, their review, and the position editor."""
