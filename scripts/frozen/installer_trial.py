"""Installs, upgrades, uses and uninstalls the Windows program, under Wine."""

import json
import re
import subprocess
import time
from pathlib import Path

from othello_arena import __version__
from scripts.frozen import checks
from scripts.frozen.installer import make_installer
from scripts.frozen.launcher import PATIENCE, require
from scripts.frozen.product import GAME_FILES, NAME, TITLE
from scripts.frozen.wine import WindowsPC, windows_pc

MAX_MB = 230
PROG_ID = '"OthelloArena.Games"'
CLASSES = r"Software\Classes"
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
WINDOWS_10_LIBRARIES = r"""(?ix) api-ms-win-.* | (
    advapi32 | bcrypt | bcryptprimitives | comctl32 | crypt32 | dbghelp | gdi32 | imagehlp | imm32
    | iphlpapi | kernel32 | msvcrt | ntdll | ole32 | oleaut32 | pdh | powrprof | propsys | psapi
    | rpcrt4 | setupapi | shell32 | shlwapi | user32 | userenv | usp10 | version | winmm
    | wintrust | ws2_32
) \.dll"""


def try_installer(installer: Path, scratch: Path) -> None:
    print(f"The installer has {(size := installer.stat().st_size / 1e6):.1f} MB")
    require(size <= MAX_MB, f"it is larger than {MAX_MB} MB")
    with windows_pc(scratch) as pc:
        folder = pc.executable.parent
        pc.call("reg", "add", rf"HKCU\{CLASSES}\.wtb", "/ve", "/d", "Another.Program")
        before = own_keys(pc)

        old_file = install_an_old_version(pc, scratch)
        install(pc, installer)
        require(not old_file.parent.exists(), "the upgrade left the old version's files")
        check_registration(pc)
        checks.check_size_and_notices(folder)
        check_libraries(folder)
        checks.first_launches(pc)

        with pc.window():
            require(pc.call(installer, "/S") != 0, "it was replaced while it ran")
        (note := folder / "_internal" / "my notes.txt").write_text("mine")
        data = contents(pc.data)
        install(pc, installer)
        require(contents(pc.data) == data, "the upgrade changed the user's data")
        checks.later_launches(pc)

        data = contents(pc.data)
        uninstall(pc)
        require(contents(pc.data) == data, "the uninstall changed the user's data")
        require(set(folder.rglob("*")) == {note.parent, note}, "the uninstall took or left files")
        require(not shortcuts(pc), "the uninstall left a shortcut")
        require((after := own_keys(pc)) == before, f"the uninstall left {after}, not {before}")


def install(pc: WindowsPC, installer: Path) -> None:
    require(pc.call(installer, "/S") == 0, f"{installer.name} failed")


def uninstall(pc: WindowsPC) -> None:
    """It hands over to a copy of itself and returns, so wait for its last step."""
    command = json.loads(pc.registry("HKCU")[UNINSTALL_KEY]['"quietuninstallstring"'])
    pc.call(*re.fullmatch(r'"(.*)" (.*)', command).groups())
    deadline = time.monotonic() + PATIENCE
    while UNINSTALL_KEY in pc.registry("HKCU"):
        require(time.monotonic() < deadline, "the uninstall did not finish")


def install_an_old_version(pc: WindowsPC, scratch: Path) -> Path:
    """Install a stand-in, and return a file that only it has."""
    (file := scratch / "old" / "_internal" / "retired" / "library.dll").parent.mkdir(parents=True)
    file.touch()
    make_installer(scratch / "old", scratch / "old.exe", "0.0.1")
    install(pc, scratch / "old.exe")
    installed = pc.executable.parent / file.relative_to(scratch / "old")
    require(installed.exists(), f"there is no {installed}")
    return installed


def check_registration(pc: WindowsPC) -> None:
    keys = pc.registry("HKCU")
    require(keys[UNINSTALL_KEY]['"displayversion"'] == f'"{__version__}"', "a wrong version")
    command = json.loads(keys[rf"{CLASSES}\{PROG_ID[1:-1]}\shell\open\command"]["@"])
    require(command == f'"{pc.spelled(pc.window_executable)}" "%1"', f"files open with {command}")
    for suffix in GAME_FILES:
        require(PROG_ID.lower() in keys[rf"{CLASSES}\.{suffix}\OpenWithProgids"], f"no .{suffix}")
    defaults = [keys[rf"{CLASSES}\.{suffix}"]["@"] for suffix in ("ggf", "wtb")]
    require(defaults == [PROG_ID, '"Another.Program"'], f"the defaults are {defaults}")
    require(shortcuts(pc) == ["Programs"], f"there are shortcuts in {shortcuts(pc)}")
    require("othello" not in str(pc.registry("HKLM")).lower(), "it needs an administrator")
    for executable in (pc.executable, pc.window_executable):
        resource = f"ProductVersion\0{__version__}".encode("utf-16-le")
        require(resource in executable.read_bytes(), f"{executable.name} has no version")


def check_libraries(folder: Path) -> None:
    """Wine has libraries, such as Visual C++'s, that a new Windows lacks: we must bring those."""
    binaries = [path for path in folder.rglob("*") if path.suffix in (".dll", ".pyd", ".exe")]
    brought = {path.name.lower() for path in binaries}
    for binary in binaries:
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", binary])
        for name in re.findall(r"DLL Name: (\S+)", headers.decode("latin-1")):
            found = name.lower() in brought or re.fullmatch(WINDOWS_10_LIBRARIES, name)
            require(found, f"{binary.name} needs {name}")
        with binary.open("rb") as file:
            require(b"Wine builtin DLL" not in file.read(128), f"{binary.name} is Wine's own")


def own_keys(pc: WindowsPC) -> dict[str, dict[str, str]]:
    ours = re.compile("|".join(("othello", *(rf"\.{suffix}" for suffix in GAME_FILES))), re.I)
    return {key: values for key, values in pc.registry("HKCU").items() if ours.search(key)}


def shortcuts(pc: WindowsPC) -> list[str]:
    """Name the folder of each."""
    return [path.parent.name for path in pc.profile.rglob(f"{TITLE}.lnk")]


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
