"""Gathers the licences of all that a frozen build contains, from where each file came."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.py)", re.IGNORECASE)
COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")

type Section = tuple[str, str]


def write_notices(path: Path, sources: Iterable[str | None]) -> None:
    shipped = {os.path.realpath(source) for source in sources if source}
    libraries = list(_system_libraries(shipped))
    sections = [_python(), *_packages(shipped), *_assets(), *libraries, *_cited(libraries)]
    rule = "=" * 80
    text = "".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n\n" for title, body in sections)
    path.write_text(text, "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python() -> Section:
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    return f"Python {sys.version.split()[0]}", _read(next(filter(Path.exists, places)))


def _packages(shipped: set[str]) -> Iterator[Section]:
    for package in sorted(importlib.metadata.distributions(), key=lambda each: each.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        used = [file for file in files if os.path.realpath(file) in shipped]
        # PyInstaller's part is the launcher, which is not among the collected files.
        if package.name == "othello-arena" or not (used or package.name == "pyinstaller"):
            continue
        keys = ("License-Expression", "License", "Home-page", "Project-URL")
        parts = ["\n".join(line for key in keys for line in package.metadata.get_all(key, []))]
        if carried := [file.name for file in used if file.parent.suffix in (".libs", ".dylibs")]:
            parts.append("Carries these libraries, unchanged: " + ", ".join(sorted(carried)))
        texts = [_read(file) for file in files if LICENCE_FILE.match(file.name)]
        yield f"{package.name} {package.version}", "\n\n".join(parts + list(dict.fromkeys(texts)))


def _assets() -> Iterator[Section]:
    yield "BIZ UDPGothic", _read(ROOT / "assets" / "fonts" / "OFL.txt")


def _system_libraries(shipped: set[str]) -> Iterator[Section]:
    """Debian and Ubuntu can say whose a library is. Windows and macOS keep theirs."""
    names = [Path(path).name for path in shipped if re.match(r"(/usr)?/lib[^/]*/[^/]+/lib", path)]
    if not names or not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{name}" for name in names]
    found = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True)
    for package in sorted({line.partition(":")[0] for line in found.stdout.splitlines()}):
        if (terms := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read(terms)


def _cited(libraries: list[Section]) -> Iterator[Section]:
    """Debian's notices give the common licences by path only."""
    paths = {Path(path) for _title, text in libraries for path in COMMON_LICENCE.findall(text)}
    for path in sorted(filter(Path.exists, paths)):
        yield str(path), _read(path)
