"""Runs first in the frozen build, and gives child processes the user's own environment.

PyInstaller points LD_LIBRARY_PATH at the bundle, whose libraries would break an outside engine or
a file dialog. This process has already read the variable, and a copy of it sets it afresh.

On Windows it sets the DLL directory instead, which `ChildProcess` clears while it starts a child.
"""

import os
import sys

from othello_arena.storage.directories import cache_directory

os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
elif sys.platform == "win32":
    # Children do not inherit this one. It serves an import on another thread during such a start.
    os.add_dll_directory(sys._MEIPASS)

# matplotlib's list of fonts is kept apart from that of a matplotlib which the user has installed.
os.environ["MPLCONFIGDIR"] = str(cache_directory() / "matplotlib")
