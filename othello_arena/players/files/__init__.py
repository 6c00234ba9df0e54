"""Players that are Python files, each run in a process of its own."""
