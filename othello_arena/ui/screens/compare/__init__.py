"""Comparing the values of a setting."""
