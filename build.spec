"""`pyinstaller build.spec` makes dist/othello-arena/. docs/building.md has the details."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import copy_metadata

ROOT = Path(SPECPATH)  # noqa: F821 - PyInstaller defines it
sys.path.insert(0, str(ROOT))

from scripts.frozen.cuda import is_cuda_library  # noqa: E402
from scripts.frozen.notices import write_notices  # noqa: E402

NAME, TITLE = "othello-arena", "Othello Arena"
PACKAGE = ROOT / "othello_arena"
ICON = ROOT / "assets" / "icon.png"

# Optional imports of our dependencies, which would come along wherever they are installed.
UNUSED_MODULES = """
    _pytest absl attr attrs babel bitbully curses hypothesis IPython jax matplotlib ml_collections
    mypy networkx numba.np.ufunc.omppool numba.np.ufunc.tbbpool numba.tests open_spiel pandas PIL
    pkg_resources pygame.docs pygame.examples pygame.tests pyspiel pytest readline scipy
    setuptools tensorboard tensorflow tkinter torch.testing._internal.distributed
    torch.testing._internal.opinfo triton yaml
""".split()  # noqa: SIM905
UNUSED_FOLDERS = ("torch/bin/", "torch/include/", "torch/share/", "torch/test/")
UNUSED_FILES = (
    "torch/lib/libaoti_custom_ops.*",
    "torch/lib/libbackend_with_compiler.*",
    "torch/lib/*_test.*",
    "*.dist-info/direct_url.json",  # it names a folder of the machine that made the build
)
CHECKED_ON_IMPORT = "torch/bin/torch_shm_manager"


def is_used(entry):
    place = Path(entry[0])
    if place.as_posix() == CHECKED_ON_IMPORT:
        return True
    if place.parts[0].partition("-")[0] in UNUSED_MODULES:  # its metadata
        return False
    return not (place.as_posix().startswith(UNUSED_FOLDERS) or any(map(place.match, UNUSED_FILES)))


def own_modules():
    """The command line imports its subcommands by name, where PyInstaller cannot see them."""
    sources = (path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__"))
    return [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources]


def executable(name, console):
    return EXE(
        archive,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # names and paths in Japanese, whatever the locale
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(ICON),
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


analysis = Analysis(
    [str(PACKAGE / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=own_modules(),
    excludes=UNUSED_MODULES,
    datas=[
        *((str(ROOT / folder), f"{PACKAGE.name}/{folder}") for folder in ("assets", "trained")),
        *copy_metadata(NAME),
    ],
    runtime_hooks=[str(ROOT / "scripts" / "frozen" / "runtime_hook.py")],
    # The compile cache is named after a digest of the sources.
    module_collection_mode={PACKAGE.name: "pyz+py"},
)
archive = PYZ(analysis.pure)
files = list(filter(is_used, analysis.binaries + analysis.datas))

notices = Path(workpath, "THIRD-PARTY-NOTICES.txt")  # noqa: F821 - PyInstaller defines it
write_notices(notices, [source for _place, source, _kind in analysis.pure + files])
papers = [notices, ROOT / "LICENSE"]

executables = [executable(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    executables.append(executable(TITLE, console=False))
collected = COLLECT(*executables, files, name=NAME, upx=False)

for paper in (*papers, ICON):
    shutil.copy(paper, collected.name)
if sys.platform == "linux":
    strip_symbols(Path(collected.name, "_internal"))
if sys.platform == "darwin":
    BUNDLE(
        collected,
        [(paper.name, str(paper), "DATA") for paper in papers],
        name=f"{TITLE}.app",
        icon=str(ICON),
        version=version(NAME),
        bundle_identifier=NAME,
        info_plist={"NSHighResolutionCapable": True},
    )
