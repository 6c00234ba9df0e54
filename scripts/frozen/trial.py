"""Tries a build or an install as a user would, with real keys in a real window.

xvfb-run -a python -m scripts.frozen.trial installed ENVIRONMENT
xvfb-run -a python -m scripts.frozen.trial frozen dist/othello-arena
xvfb-run -a python -m scripts.frozen.trial installer dist/othello-arena-*-setup.exe
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from othello_arena.resources import PACKAGE
from scripts.frozen import checks
from scripts.frozen.installer_trial import try_installer
from scripts.frozen.launcher import BARE, Launcher
from tests.processes import read_only


def try_installed(environment: Path, scratch: Path) -> None:
    launcher = Launcher(environment / "bin" / "othello-arena", scratch, BARE)
    (package,) = environment.glob(f"lib/*/site-packages/{PACKAGE.name}")
    checks.check_contents(launcher, package)
    with checks.playing(launcher, checks.ENGINE):
        pass


def try_frozen(build: Path, scratch: Path) -> None:
    checks.check_size_and_notices(build)
    folder = Path(shutil.copytree(build, scratch / "オセロ の 箱" / "game", symlinks=True))
    launcher = Launcher(folder / "othello-arena", scratch / "私の home", BARE)
    with read_only(folder):
        checks.first_launches(launcher)

    folder = folder.parent.rename(scratch / "moved again") / folder.name
    launcher.executable = folder / "othello-arena"
    with read_only(folder):
        checks.later_launches(launcher)


def main() -> None:
    trials = {"installed": try_installed, "frozen": try_frozen, "installer": try_installer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=trials)
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trials[arguments.kind](arguments.path.absolute(), Path(scratch))
    print("The trial passed.")


if __name__ == "__main__":
    main()
