"""Static evaluation, shared by the engine and the learners."""
