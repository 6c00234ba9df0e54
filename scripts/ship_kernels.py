"""Compiles every kernel for the baseline processor, for a frozen build to ship.

    python -m scripts.ship_kernels FOLDER

FOLDER goes into the build as `othello_arena/kernels`. Compiling runs the kernels, so this machine
must have the baseline's instructions.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from othello_arena.jit.baseline import baseline
from othello_arena.jit.cache import folder_name
from othello_arena.storage.directories import cache_directory


def ship_kernels(folder: Path) -> None:
    _triple, cpu, features = processor = baseline()
    environment = os.environ | {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": features}
    command = [sys.executable, "-m", "othello_arena", "compile"]
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    name = folder_name(processor)
    shutil.copytree(cache_directory() / "kernels" / name, folder / name, dirs_exist_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    ship_kernels(parser.parse_args().folder)
