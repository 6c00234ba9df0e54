"""How the program presents itself to the system: names, icon, file types and version."""

import re
from typing import Any

from othello_arena import __version__
from othello_arena.resources import PACKAGE, bundled

NAME, TITLE = "othello-arena", "Othello Arena"
ICON = bundled("assets") / "icon.png"
GAME_FILES = ["ggf", "wtb"]
COPYRIGHT = re.findall("Copyright.*", (PACKAGE.parent / "LICENSE").read_text("utf-8"))[0]
US_ENGLISH, UTF_16 = 0x0409, 1200


def version_numbers(version: str) -> tuple[int, ...]:
    """Return the four numbers that Windows wants."""
    return (*map(int, re.findall(r"\d+", version)[:3]), 0)


def version_resource(file_name: str) -> Any:
    """Describe an executable for Explorer's Properties, "Open with" and the Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info  # it imports only on Windows

    texts = {
        "FileDescription": TITLE,
        "FileVersion": __version__,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": file_name,
        "ProductName": TITLE,
        "ProductVersion": __version__,
    }
    numbers = version_numbers(__version__)
    strings = [info.StringStruct(*pair) for pair in texts.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([info.StringTable(f"{US_ENGLISH:04X}{UTF_16:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [US_ENGLISH, UTF_16])]),
        ],
    )
