"""`pyinstaller build.spec` makes dist/othello-arena/. docs/building.md has the details."""

import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.archive.writers import ZlibArchiveWriter
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import copy_metadata

ROOT, WORK = Path(SPECPATH), Path(workpath)  # noqa: F821 - PyInstaller defines them
sys.path.insert(0, str(ROOT))

from othello_arena import __version__  # noqa: E402
from scripts.frozen.contents import is_used, unwanted_modules, wanted_modules  # noqa: E402
from scripts.frozen.cuda import is_cuda_library  # noqa: E402
from scripts.frozen.notices import write_notices  # noqa: E402
from scripts.frozen.product import GAME_FILES, ICON, NAME, TITLE, version_resource  # noqa: E402
from scripts.ship_kernels import ship_kernels  # noqa: E402

PACKAGE = ROOT / "othello_arena"
WINDOWS = sys.platform == "win32"
PYTHON_OPTIONS = (
    "X utf8",  # names and paths in Japanese, whatever the locale
    "hash_seed=0",  # a class tournament sets PYTHONHASHSEED, which a frozen build ignores
)


def executable(name, console):
    return EXE(
        archive,
        # matplotlib's hook would list the system's fonts anew at each launch. Ours replaces it.
        [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"],
        [(option, None, "OPTION") for option in PYTHON_OPTIONS],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(ICON),
        version=version_resource(f"{name}.exe") if WINDOWS else None,
        upx=False,
    )


def strip_symbols(folder):
    """Skips CUDA's libraries, which may not be modified, and a wheel's `.libs`, whose headers
    were patched in a way that strip can break."""
    for library in folder.rglob("*.so*"):
        target = library.resolve().relative_to(folder.resolve())
        skipped = is_cuda_library(target) or ".libs" in target.parent.suffixes
        if ".so" in library.suffixes and not skipped:
            subprocess.run(["strip", library], check=True)


kernels = WORK / "kernels"
shutil.rmtree(kernels, ignore_errors=True)
ship_kernels(kernels)

data_folders = (ROOT / "assets", ROOT / "trained", kernels)
analysis = Analysis(
    [str(PACKAGE / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=wanted_modules(),
    excludes=unwanted_modules(),
    datas=[
        *((str(folder), f"{PACKAGE.name}/{folder.name}") for folder in data_folders),
        # Kernels are filed under a digest of all the sources, even of modules that are left out.
        *((str(file), str(file.parent.relative_to(ROOT))) for file in PACKAGE.rglob("*.py")),
        *copy_metadata(NAME),
    ],
    runtime_hooks=[str(ROOT / "scripts" / "frozen" / "runtime_hook.py")],
    hooksconfig={"matplotlib": {"backends": ["agg", "pdf", "svg"]}},
)
if WINDOWS:  # the installer packs plain bytecode to half the size that zlib does
    ZlibArchiveWriter._COMPRESSION_LEVEL = 0
archive = PYZ(analysis.pure)
files = [file for file in analysis.binaries + analysis.datas if is_used(Path(file[0]), file[1])]

notices = WORK / "THIRD-PARTY-NOTICES.txt"
write_notices(notices, [source for _place, source, _kind in analysis.pure + files])
papers = [notices, ROOT / "LICENSE"]

executables = [executable(NAME, console=sys.platform != "darwin")]
if WINDOWS:
    executables.append(executable(TITLE, console=False))
collected = COLLECT(*executables, files, name=NAME, upx=False)

for paper in papers:
    shutil.copy(paper, collected.name)
if sys.platform == "linux":
    for extra in (ICON, ROOT / "scripts" / "frozen" / "add-to-menu"):
        shutil.copy(extra, collected.name)
    strip_symbols(Path(collected.name, "_internal"))
if sys.platform == "darwin":
    documents = {
        "CFBundleTypeName": "Othello games",
        "CFBundleTypeExtensions": GAME_FILES,
        "CFBundleTypeRole": "Viewer",
    }
    BUNDLE(
        collected,
        [(paper.name, str(paper), "DATA") for paper in papers],
        name=f"{TITLE}.app",
        icon=str(ICON),
        version=__version__,
        bundle_identifier=NAME,
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [documents]},
    )
