"""Decides what a frozen build holds. The trial shows that nothing needed is left out."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

from othello_arena.resources import PACKAGE

UNUSED_MODULES = """
    _pytest absl attr attrs babel bitbully gymnasium hypothesis IPython jax markdown_it
    ml_collections mypy networkx open_spiel othello_arena.lab.envs pandas pettingzoo pkg_resources
    pygments pyspiel pytest scipy setuptools tensorboard tensorflow triton tzdata yaml

    numba.np.ufunc.omppool numba.np.ufunc.tbbpool numba.tests numpy.f2py
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL._webp
    pygame.docs pygame.examples pygame.pypm pygame.tests
    pythoncom pywin pywintypes win32api win32com win32con win32evtlog win32evtlogutil win32pdh

    _pyrepl _ssl _tkinter antigravity curses ensurepip idlelib pydoc_data readline ssl test this
    tkinter turtle turtledemo venv
""".split()  # noqa: SIM905
"""What our dependencies and Python import only on request, or only where it is installed."""

TRIMMED_PACKAGES = """
    fsspec jinja2 mpmath sympy torchgen torch._dynamo torch._export torch._functorch
    torch._inductor torch._vendor torch.ao torch.distributed torch.onnx torch.testing
""".split()  # noqa: SIM905
"""torch's compiler, exporters and their libraries. Only the modules that training imports stay."""

UNUSED_FILES = (
    "*.dist-info/direct_url.json",  # it names a folder of the machine that made the build
    "**/*.pyi",
    "torch/bin/**",
    "torch/include/**",
    "torch/share/**",
    "torch/test/**",
    "torch/lib/libaoti_custom_ops.*",
    "torch/lib/libbackend_with_compiler.*",
    "torch/lib/*_test.*",
    "matplotlib/mpl-data/images/**",
    "matplotlib/mpl-data/sample_data/**",
    "matplotlib/mpl-data/fonts/afm/**",
    "matplotlib/mpl-data/fonts/ttf/DejaVuSansMono*",
    "matplotlib/mpl-data/fonts/ttf/DejaVuSerif*",
    "matplotlib/mpl-data/fonts/ttf/*Oblique.ttf",
    # Windows 10 has its own C runtime, and ignores a copy.
    "api-ms-win-*.dll",
    "ucrtbase.dll",
    # On Windows SDL loads a decoder when it meets the format, and we have only PNG.
    *(f"**/lib{name}*.dll" for name in ("jpeg", "ogg", "opus", "tiff", "wavpack", "webp", "xmp")),
)
CHECKED_ON_IMPORT = "torch/bin/torch_shm_manager"


def wanted_modules() -> list[str]:
    """List what PyInstaller cannot see: the subcommands, which are imported by name, and the
    standard library, which a student's player may import."""
    sources = (path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__"))
    own = (".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in sources)
    standard = (name for name in sys.stdlib_module_names if name[0] != "_" and find_spec(name))
    unused = tuple(f"{name}." for name in UNUSED_MODULES)
    return sorted(name for name in (*own, *standard) if not f"{name}.".startswith(unused))


def unwanted_modules() -> list[str]:
    unwanted = list(UNUSED_MODULES)
    for name in TRIMMED_PACKAGES:
        top, *rest = name.split(".")
        unwanted += _never_imported(name, Path(find_spec(top).origin).parent.joinpath(*rest))
    return unwanted


def is_used(place: Path, source: str) -> bool:
    """`place` is a file's path in the build, and `source` is where it comes from."""
    if place.as_posix() == CHECKED_ON_IMPORT:
        return True
    if place.parts[0].partition("-")[0] in UNUSED_MODULES:  # its metadata
        return False
    if place.full_match("torch/**/*.py"):  # the bytecode is in the executable
        return Path(source) in map(Path, _torch_needs()["sources"])
    return not any(map(place.full_match, UNUSED_FILES))


def _never_imported(name: str, folder: Path) -> Iterator[str]:
    if name not in _torch_needs()["modules"]:
        yield name
        return
    for module in iter_modules([folder]):
        yield from _never_imported(f"{name}.{module.name}", folder / module.name)


@cache
def _torch_needs() -> dict[str, list[str]]:
    command = [sys.executable, "-m", "scripts.frozen.torch_probe"]
    return json.loads(subprocess.check_output(command, cwd=PACKAGE.parent))
