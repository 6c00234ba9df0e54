"""The time that `convert` takes for a year of WTHOR and for ten times as many games.

    python -m benchmarks.convert WTH_2024.wtb [--runs N]

Each figure is the median wall time of the whole process, with the kernels already compiled.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from othello_arena.records.files import FORMATS
from othello_arena.records.wthor import GAME, HEADER

TIMES = 10


def convert(source: Path, to: str, target: Path) -> float:
    command = [sys.executable, "-m", "othello_arena", "convert", str(source), "--to", to]
    with target.open("wb") as output:
        began = time.perf_counter()
        subprocess.run(command, stdout=output, check=True)
        return time.perf_counter() - began


def repeated(year: bytes, times: int) -> bytes:
    games, *rest = HEADER.unpack_from(year)
    date, header = year[:4], HEADER.pack(games * times, *rest)
    return date + header[len(date) :] + year[HEADER.size :] * times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("year", type=Path, help="a .wtb file")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    year = arguments.year.read_bytes()
    games = (len(year) - HEADER.size) // GAME.size
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for names in arguments.year.parent.glob("WTH*.[JT][OR][UN]", case_sensitive=False):
            shutil.copyfile(names, folder / names.name)
        for times in (1, TIMES):
            (folder / f"{times}.wthor").write_bytes(repeated(year, times))
        convert(arguments.year, "transcript", folder / "warm-up")

        def median(times: int, source: str, to: str) -> float:
            files = folder / f"{times}.{source}", folder / f"{times}.{to}"
            return statistics.median(convert(files[0], to, files[1]) for _ in range(arguments.runs))

        print(f"| From | To | {games:,} games | {games * TIMES:,} games | Ratio |")
        print("|---|---|---|---|---|")
        rows = [("wthor", to) for to in FORMATS]
        rows += [(source, "transcript") for source in FORMATS if source != "transcript"]
        for source, to in rows:
            once, more = median(1, source, to), median(TIMES, source, to)
            print(f"| {source} | {to} | {once:.2f} s | {more:.2f} s | {more / once:.1f} |")


if __name__ == "__main__":
    main()
