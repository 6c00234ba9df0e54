"""How long the pages that read a long history take to open, and then to draw.

    python -m benchmarks.progress [--games 10000] [--size 1920x1080]

Every game has been assessed, so no search runs. Times are processor time: of the whole process
until the page is complete, and of the window's thread for a frame.
"""

import argparse
import os
import sqlite3
import statistics
import time
from contextlib import closing

import numpy as np

from benchmarks.common import empty_home
from benchmarks.review import played
from othello_arena.games.game import GAMES
from othello_arena.storage.directories import data_directory
from othello_arena.storage.history import HISTORY_FILE, History
from othello_arena.storage.practice import PRACTICE_FILE, Assessment, PracticeStore
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes
from tests.ui.driver import Driver

GAME = GAMES["othello"]
HOUR = 3600
KINDS = ("corner", "corner", "x_square", "mobility", "mobility", "mobility", "parity", "wall")


def fill_history(count: int) -> None:
    """Store the games of someone who climbs from level 1 to level 6, a game an hour."""
    rng = np.random.default_rng(0)
    moves = tuple(map(GAME.move_name, played(GAME, rng).moves))
    seats = ("human", "engine:level=1")
    first = SavedGame(game=GAME.id, seats=seats, moves=moves, termination="finished", winner=1)
    History(print).add(first)
    PracticeStore(print).add_assessment(Assessment(first.id))
    games, assessments = [], []
    for number in range(1, count):
        id, share = f"{number:016x}", number / count
        opponent, winner = f"engine:level={1 + int(6 * share)}", int(rng.random() < 0.45)
        games.append((id, time.time() - (count - number) * HOUR, opponent, winner))
        accuracies = (40 + 35 * share + rng.normal((0, 8, -10, 2), 5)).clip(0, 100).tolist()
        assessments.append((id, *accuracies, " ".join(rng.choice(KINDS, 3))))
    with closing(sqlite3.connect(data_directory() / HISTORY_FILE)) as history, history:
        history.execute("UPDATE games SET finished_at = finished_at - ?", (count * HOUR,))
        same = "game, first, start, moves, opening, practice, assisted, termination"
        history.executemany(
            f"INSERT INTO games (game_id, finished_at, second, winner, {same})"
            f" SELECT ?, ?, ?, ?, {same} FROM games WHERE id = 1",
            games,
        )
    with closing(sqlite3.connect(data_directory() / PRACTICE_FILE)) as practice, practice:
        practice.executemany("INSERT INTO assessments VALUES (?, ?, ?, ?, ?, ?)", assessments)


def measure(user: Driver, route: routes.Route) -> tuple[float, float]:
    """Return the milliseconds to open a page, and those of its median frame."""
    began = time.process_time()
    user.context.navigate(route)
    user.frame()
    while user.context.tasks.running:
        time.sleep(0.05)
        user.frame()
    opening, frames = time.process_time() - began, []
    for _frame in range(60):
        user.window.wake()
        began = time.thread_time()
        user.frame(1 / 60)
        frames.append(time.thread_time() - began)
    return 1000 * opening, 1000 * statistics.median(frames)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with empty_home():
        fill_history(options.games)
        with closing(Driver(tuple(map(int, options.size.split("x"))))) as user:
            measure(user, routes.Settings())  # so that what the launch began has ended
            print(f"{'ms':<12}{'open':>8}{'frame':>8}")
            for route in (routes.Progress(), routes.Profiles(), routes.Games()):
                opening, frame = measure(user, route)
                print(f"{type(route).__name__:<12}{opening:8.0f}{frame:8.1f}")


if __name__ == "__main__":
    main()
