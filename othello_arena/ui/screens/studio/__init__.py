"""Training, and the user's own opponents."""
