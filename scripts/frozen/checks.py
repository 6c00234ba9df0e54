"""What a built copy of the program must do, on whichever system it runs."""

import json
import statistics
import sys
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

MAX_MIB = 850
ENGINE = "engine:level=2"
PUPILS = {"patterns": "私のAI", "dqn": "deep one"}
NOTICED = (
    "Python", "torch", "numba", "llvmlite", "numpy", "pygame-ce", "matplotlib", "BIZ UDPGothic"
)  # fmt: skip
STUDENTS = {
    "花子": """
import cmath, fractions, graphlib, heapq, random, statistics, sys, timeit, tomllib
assert not sys.flags.hash_randomization
def play(board):
    return random.choice(board.moves)
""",
    "taro": """
import numpy, torch
def play(board):
    values = torch.nn.Linear(1, len(board.moves))(torch.ones(1))
    return board.moves[numpy.argmax(values.tolist())]
""",
}
FIGURE_MARKS = {".svg": b"<svg", ".png": b"\x89PNG", ".pdf": b"BIZUDPGothic"}


def first_launches(launcher: Launcher) -> None:
    """Use a frozen build as a new user, whose cache is empty."""
    check_contents(launcher, launcher.executable.parent / "_internal" / PACKAGE.name)
    launcher.run("move", "engine", "-", given="f5d6\n")
    launcher.run("train", "patterns", "--name", "first", "--seconds", "1")
    require(not (new := kernel_files(launcher)), f"these kernels were not shipped: {new}")
    with playing(launcher, ENGINE) as window:
        window.wait_for("the tuned kernels", lambda: any(launcher.kernels.glob("*/complete")))
    use_the_subcommands(launcher, resume=False)


def later_launches(launcher: Launcher) -> None:
    """Go on with all that `first_launches` left, after the build was moved or replaced."""
    compiled = kernel_files(launcher)
    launcher.run("compile")
    require(kernel_files(launcher) == compiled != set(), "the second launch compiled kernels")
    use_the_subcommands(launcher, resume=True)
    seconds = [continue_game(launcher)]
    seconds += [meet_pupil(launcher, name) for name in PUPILS.values()]
    open_a_file(launcher)
    begin_a_lesson(launcher)
    draw_figures(launcher)
    hold_a_class_tournament(launcher)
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
        models = map(launcher.spelled, launcher.data.glob("models/*"))
        require(run["seconds"] > 0 and run["path"] in models, f"{method} gave {run}")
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


def open_a_file(launcher: Launcher) -> None:
    """The file is in Shift JIS, which takes chardet's data and one of Python's codecs."""
    name, file = "山田さんの対局", launcher.home / "棋譜 1.ggf"
    file.write_text(f"(;GM[Othello]PB[{name}]PW[たろう]TY[8]B[f5]W[d6];)", "cp932")
    with launcher.window(launcher.spelled(file)) as window:
        window.wait_for("the file's game", lambda: name in launcher.dump("imported.sqlite"))
    print("Opened", file.name)


def begin_a_lesson(launcher: Launcher) -> None:
    with launcher.window() as window:
        window.begin_lesson()
    print("Began a lesson")


def draw_figures(launcher: Launcher) -> None:
    """A sweep starts copies of the program as its workers, and draws with matplotlib."""
    design = ["--game", "othello4", "--games", "500", "--vary", "learning-rate=0.01,0.3"]
    outputs = [f"--plot=曲線{suffix}" for suffix in FIGURE_MARKS]
    style = ["--log-x", "--language", "ja", "--name", "学習率 α"]
    launcher.run("sweep", "q-learning", *design, "--seeds", "2", *outputs, *style)
    for suffix, mark in FIGURE_MARKS.items():
        require(mark in (launcher.home / f"曲線{suffix}").read_bytes(), f"a bad {suffix} figure")
    print("Drew a sweep as", *FIGURE_MARKS)


def hold_a_class_tournament(launcher: Launcher) -> None:
    """Each student's file runs in a copy of the program, and imports from the build."""
    for name, source in STUDENTS.items():
        (launcher.home / f"{name}.py").write_text(source)
    files = [f"{name}.py" for name in STUDENTS]
    result = launcher.ask("tournament", *files, "--games", "2", "--move-seconds", "120")
    forfeits = {row["player"]: row["forfeits"] for row in result["players"]}
    require(forfeits == dict.fromkeys(STUDENTS, 0), f"the class tournament gave {result}")
    print("Held a tournament of", *files)
