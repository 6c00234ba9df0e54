"""Rules, positions and notation."""
