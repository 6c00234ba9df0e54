"""Compiles kernels with Numba, and gives them the few primitives that Numba lacks."""
