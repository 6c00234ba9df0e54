"""The Player protocol, the registry, and one module for each kind of player."""
