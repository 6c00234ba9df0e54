"""Tries a frozen build or an install on Linux, with real keys in a real window.

xvfb-run -a python -m scripts.frozen.trial frozen dist/othello-arena
xvfb-run -a python -m scripts.frozen.trial installed ENVIRONMENT
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from othello_arena.cli.main import COMMANDS
from othello_arena.games.game import GAMES
from othello_arena.players.methods import METHODS
from othello_arena.resources import PACKAGE, bundled
from othello_arena.storage.model_store import model_spec
from scripts.frozen.cuda import is_cuda_library
from scripts.frozen.launcher import Launcher, Window, require
from tests.processes import read_only

MAX_MIB = 850
ENGINE = "engine:level=2"
PUPILS = {"patterns": "私のAI", "dqn": "deep one"}
NOTICED = ("Python", "torch", "numba", "llvmlite", "numpy", "pygame-ce", "BIZ UDPGothic")
BARE = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}


def try_installed(environment: Path, scratch: Path) -> None:
    launcher = Launcher(environment / "bin" / "othello-arena", scratch, BARE)
    (package,) = environment.glob(f"lib/*/site-packages/{PACKAGE.name}")
    check_contents(launcher, package)
    with playing(launcher, ENGINE):
        pass


def try_frozen(build: Path, scratch: Path) -> None:
    check_size_and_notices(build)
    folder = Path(shutil.copytree(build, scratch / "オセロ の 箱" / "game", symlinks=True))
    launcher = Launcher(folder / "othello-arena", scratch / "私の home", BARE)
    with read_only(folder):
        check_contents(launcher, folder / "_internal" / PACKAGE.name)
        with playing(launcher, ENGINE) as window:
            window.wait_for(
                "the background compile", lambda: any(launcher.kernels.glob("*/complete"))
            )
        use_the_subcommands(launcher, resume=False)

    folder = folder.parent.rename(scratch / "moved again") / folder.name
    launcher.executable = folder / "othello-arena"
    with read_only(folder):
        compiled = kernel_files(launcher)
        launcher.run("compile")
        require(kernel_files(launcher) == compiled, "the second launch compiled kernels")
        use_the_subcommands(launcher, resume=True)
        seconds = [continue_game(launcher)]
        seconds += [meet_pupil(launcher, name) for name in PUPILS.values()]
        # What these do depends on the clock, so one may be the first to need some kernel.
        require(compiled <= kernel_files(launcher), "kernels were compiled again")
        print(f"Reused {len(compiled)} kernels; {len(kernel_files(launcher) - compiled)} were new")
    print(f"Window on screen in {statistics.median(seconds):.2f} s (median of {len(seconds)})")


def check_size_and_notices(build: Path) -> None:
    sizes = {path.relative_to(build): path.lstat().st_size / 2**20 for path in build.rglob("*")}
    cuda = sum(size for path, size in sizes.items() if is_cuda_library(path))
    mib = sum(sizes.values()) - cuda
    print(f"Size {mib:.0f} MiB, and {cuda:.0f} MiB of CUDA libraries")
    require(mib <= MAX_MIB, f"it is larger than {MAX_MIB} MiB")
    notices = (build / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    for name in NOTICED:
        require(f"==\n{name}" in notices, f"there is no notice for {name}")


def check_contents(launcher: Launcher, package: Path) -> None:
    for folder in (bundled("assets"), bundled("trained")):
        for original in filter(Path.is_file, folder.rglob("*")):
            copy = package / original.relative_to(folder.parent)
            require(copy.is_file() and copy.read_bytes() == original.read_bytes(), f"no {copy}")
    for game in GAMES:
        offered = {player["method"] for player in launcher.ask("players", "--game", game)} - {None}
        shipped = list(bundled("trained").glob(f"{game}-*.safetensors"))
        require(len(offered) == len(shipped) > 0, f"{game} offers only {offered}")
    usage = launcher.run("--help")  # it imports every subcommand
    require(all(command in usage for command in COMMANDS), f"a subcommand is missing\n{usage}")
    print(launcher.run("--version").strip())


@contextmanager
def playing(launcher: Launcher, opponent: str) -> Iterator[Window]:
    """The window offers the remembered opponent only if it can find and load it."""
    launcher.store(launcher.data / "settings.json", {"seats": [opponent, "human"]})
    for path in launcher.unfinished():
        path.unlink()
    with launcher.window() as window:
        window.start_game()
        window.play_move()
        yield window
    require(launcher.saved_game()["seats"][0] == opponent, f"{opponent} was not on offer")
    print(f"Window in {window.seconds_to_open:.2f} s; played {opponent}:", *launcher.saved_moves())


def use_the_subcommands(launcher: Launcher, resume: bool) -> None:
    """Every method is trained, but only PUPILS go on to the window."""
    for method in METHODS:
        name = PUPILS.get(method, f"my {method}")
        options = ["--name", name, "--seconds", "1", *(["--resume"] if resume else [])]
        run = launcher.ask("train", method, *options)
        require(run["seconds"] > 0 and Path(run["path"]).is_file(), f"{method} gave {run}")
        print(f"Trained {name}: {run['games']:,} games in all")
    names = {player["name"] for player in launcher.ask("players")}
    require(names >= set(PUPILS.values()), f"the pupils are not among {names}")
    tally = launcher.ask("match", *PUPILS.values(), "--games", "2")
    require(tally["wins"] + tally["draws"] + tally["losses"] == 2, f"the match gave {tally}")
    solved = launcher.run("solve", "-", "--game", "othello4", "--json", given="start\n")
    require(json.loads(solved)["score"] == -10, f"4x4 Othello was solved as {solved}")


def continue_game(launcher: Launcher) -> float:
    game = launcher.saved_game()
    earlier = game["moves"][:2]  # as if it had been closed while the opponent was thinking
    launcher.store(launcher.unfinished()[0], game | {"moves": earlier})
    with launcher.window() as window:
        window.continue_game()
        window.play_move()
    require(launcher.saved_moves()[:2] == earlier, "Continue lost the game")
    print("Continued:", *launcher.saved_moves())
    return window.seconds_to_open


def meet_pupil(launcher: Launcher, name: str) -> float:
    index = json.loads((launcher.data / "models.json").read_bytes())["content"]
    (id,) = (id for id, model in index.items() if model["name"] == name)
    with playing(launcher, model_spec(id)) as window:
        mapped = window.mapped_files()
    pythons = {Path(prefix, "lib").resolve() for prefix in (sys.prefix, sys.base_prefix)}
    borrowed = [p for p in mapped if "python" in str(p) and pythons.intersection(p.parents)]
    require(not borrowed, f"it uses this machine's Python: {borrowed}")
    return window.seconds_to_open


def kernel_files(launcher: Launcher) -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in launcher.kernels.glob("*/*-*")}


def main() -> None:
    trials = {"frozen": try_frozen, "installed": try_installed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=trials)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trials[arguments.kind](arguments.folder.absolute(), Path(scratch))
    print("The trial passed.")


if __name__ == "__main__":
    main()
