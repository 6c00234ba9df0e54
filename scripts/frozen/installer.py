"""Makes the Windows installer of a frozen build, with NSIS. It runs on any system."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from PIL import Image, ImageDraw, ImageFont, ImageOps

from othello_arena import __version__
from othello_arena.resources import bundled
from scripts.frozen.product import COPYRIGHT, GAME_FILES, ICON, NAME, TITLE, version_numbers

SCRIPT = Path(__file__).with_name("installer.nsi")
SIDE_SIZE = (328, 628)
"""Of the picture beside the first and last pages: twice NSIS's own, for dense screens."""


def make_installer(build: Path, output: Path, version: str = __version__) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "files.nsh").write_text("\n".join(_macros(build.absolute())), "utf-8")
        Image.open(ICON).save(work / "icon.ico")
        _side_picture().save(work / "side.bmp")
        constants = {
            "NAME": NAME,
            "TITLE": TITLE,
            "VERSION": version,
            "VERSION_NUMBERS": ".".join(map(str, version_numbers(version))),
            "COPYRIGHT": COPYRIGHT,
            "KILOBYTES": sum(path.stat().st_size for path in build.rglob("*")) // 1024,
            "WORK": work,
            "OUTPUT": output.absolute(),
        }
        defines = [f"-D{key}={value}" for key, value in constants.items()]
        options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
        subprocess.run(["makensis", *options, *defines, SCRIPT], check=True)


def _macros(build: Path) -> Iterator[str]:
    """Yield the lines of NSIS that name each file, so that an uninstall removes only those."""
    paths = sorted(build.rglob("*"))
    # Files of a kind pack better side by side.
    files = sorted(filter(Path.is_file, paths), key=lambda file: file.suffix)

    def installed(path: Path) -> str:
        return str(PureWindowsPath("$INSTDIR", path.relative_to(build)))

    yield "\ufeff!macro InstallFiles"
    for file in files:
        yield f'SetOutPath "{installed(file.parent)}"\nFile "{file}"'
    yield "!macroend\n!macro RemoveFiles"
    for path in reversed(paths):
        yield f'{"RMDir" if path.is_dir() else "Delete"} "{installed(path)}"'
    yield "!macroend\n!macro ForEachSuffix do"
    for suffix in GAME_FILES:
        yield f"!insertmacro ${{do}} .{suffix}"
    yield "!macroend\n"


def _side_picture() -> Image.Image:
    gradient = Image.linear_gradient("L").resize(SIDE_SIZE)
    picture = ImageOps.colorize(gradient, "#181E27", "#0C0F15")
    icon = Image.open(ICON).resize((240, 240), Image.Resampling.LANCZOS)
    picture.paste(icon, (44, 112), icon)
    font = ImageFont.truetype(bundled("assets") / "fonts" / "BIZUDPGothic-Bold.ttf", 48)
    ImageDraw.Draw(picture).multiline_text(
        (164, 384), TITLE.replace(" ", "\n"), "white", font, "ma", spacing=16, align="center"
    )
    return picture
