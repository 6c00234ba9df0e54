"""Gymnasium and PettingZoo environments over the games' kernels."""
