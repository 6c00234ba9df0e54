"""Runs any method: times, rates, checkpoints and stops it."""
