"""The people who share the computer, and their progress."""
