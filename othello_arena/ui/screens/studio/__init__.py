"""TrainingController, and the user's own opponents."""
