"""Where the program keeps things. Whoever writes there creates the folder."""

import os
from pathlib import Path

import platformdirs

APP_NAME = "othello-arena"


def data_directory() -> Path:
    home = os.environ.get("OTHELLO_ARENA_HOME")
    return Path(home).absolute() if home else platformdirs.user_data_path(APP_NAME, False)


def cache_directory() -> Path:
    return platformdirs.user_cache_path(APP_NAME, False)
