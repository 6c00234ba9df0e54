"""Other programs' game files."""
