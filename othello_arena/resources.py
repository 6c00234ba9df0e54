"""Finds the folders that ship with the program."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent


def bundled(folder: Literal["assets", "trained"]) -> Path:
    """A wheel and a frozen build hold the folder inside the package, a checkout beside it."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder
