"""Packs the frozen build in dist/ into the one file that users download, and prints its path.

python -m scripts.frozen.package windows|linux|macos
"""

import argparse
import platform
import subprocess
import tarfile
import tempfile
from pathlib import Path

from othello_arena import __version__
from scripts.frozen.installer import make_installer
from scripts.frozen.product import NAME, TITLE

STEM = f"{NAME}-{__version__}"


def windows(dist: Path) -> Path:
    make_installer(dist / NAME, output := dist / f"{STEM}-windows-setup.exe")
    return output


def linux(dist: Path) -> Path:
    output = dist / f"{STEM}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(output, "w:xz") as archive:
        archive.add(dist / NAME, NAME)
    return output


def macos(dist: Path) -> Path:
    """Make a disk image with the application, and a link to drag it onto."""
    output = dist / f"{STEM}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ditto", dist / f"{TITLE}.app", f"{folder}/{TITLE}.app"], check=True)
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-quiet", "-ov", "-format", "ULMO", "-volname", TITLE, "-srcfolder", folder]
        subprocess.run(["hdiutil", "create", *options, output], check=True)
    return output


if __name__ == "__main__":
    systems = {pack.__name__: pack for pack in (windows, linux, macos)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("system", choices=systems)
    parser.add_argument("--dist", type=Path, default=Path("dist"), help="PyInstaller's --distpath")
    arguments = parser.parse_args()
    print(systems[arguments.system](arguments.dist))
