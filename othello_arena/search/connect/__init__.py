"""The exact Connect solver."""
