"""Where the program keeps things. Whoever writes there creates the folder."""

import os
from pathlib import Path

import platformdirs

APP_NAME = "othello-arena"
PROFILES_FOLDER = "profiles"
FIRST_PROFILE = "0" * 16
"""The id of the profile whose files lie directly in the data directory."""


def data_directory() -> Path:
    home = os.environ.get("OTHELLO_ARENA_HOME")
    return Path(home).absolute() if home else platformdirs.user_data_path(APP_NAME, False)


def cache_directory() -> Path:
    return platformdirs.user_cache_path(APP_NAME, False)


def profile_file(profile: str, name: str) -> str:
    """Return the path of one of a profile's files, relative to the data directory."""
    return name if profile == FIRST_PROFILE else f"{PROFILES_FOLDER}/{profile}/{name}"
