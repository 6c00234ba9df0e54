"""Boards and score sheets as pictures to print or share."""
