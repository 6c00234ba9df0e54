"""Tells which files of a frozen build are there only because torch is a CUDA build."""

from pathlib import PurePath

CUDA_FILES = ("**/nvidia/**", "**/cuda/**/*.so", "**/torch/lib/*cuda*", "**/torch/lib/*nv*")


def is_cuda_library(path: PurePath) -> bool:
    """`path` is relative to the build's folder."""
    return any(map(path.full_match, CUDA_FILES))
