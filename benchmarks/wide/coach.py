"""Reviews, puzzles, drills, the explorer and lessons."""

import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import astuple

from benchmarks.wide.inputs import (
    CONNECT4,
    OTHELLO,
    Rng,
    engine_games,
    insert_rows,
    new_seed,
    positions,
)
from benchmarks.wide.scaling import (
    Cost,
    Job,
    command_cost,
    cost_of,
    page_cost,
    page_job,
    scratch_folder,
    window,
)
from othello_arena.coach.drills import drill_id
from othello_arena.coach.explorer import Explorer
from othello_arena.coach.lessons.course import course_for
from othello_arena.coach.lessons.exercise import TaskExercise
from othello_arena.coach.puzzles.progress import SERIES_SEED
from othello_arena.games.game import Game
from othello_arena.games.notation import board_string
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import listed
from othello_arena.play.subject import Subject
from othello_arena.records.files import write_games
from othello_arena.records.record import Note, Record
from othello_arena.storage.imported import Imported
from othello_arena.storage.practice import PRACTICE_FILE, Attempt, Drill, PracticeStore
from othello_arena.ui import routes

BOTH = (OTHELLO, CONNECT4)
VARIATION_PLIES = 4


def _review(game: Game, count: int, rng: Rng) -> Cost:
    with scratch_folder() as folder:
        (path := folder / "games.pgn").write_text(
            write_games(engine_games(game, count, 3, rng), "pgn")
        )
        return command_cost("review", path, "--game", game.id)


def _annotated(count: int, rng: Rng) -> Record:
    """A game with that many commented variations, each forking from it or from another."""
    (record,) = engine_games(OTHELLO, 1, 3, rng)
    nodes = GameNode(OTHELLO, OTHELLO.start).play_line(record.moves).path
    notes = []
    for number in range(count):
        node = nodes[rng.integers(len(nodes))]
        for _ply in range(VARIATION_PLIES):
            if moves := OTHELLO.legal_moves(node.position):
                nodes.append(node := node.play(moves[rng.integers(len(moves))]))
        notes.append(Note(tuple(node.moves), f"Comment {number}"))
    return record._replace(notes=tuple(notes))


def _reopen_annotated(count: int, rng: Rng) -> Cost:
    with window() as user:
        review = routes.Review(Subject.of(_annotated(count, rng)))
        page_cost(user, review)  # the engine's review is kept, and is timed above
        user.open_menu()
        return page_cost(user, review)


def _puzzles(game: Game, count: int, rng: Rng) -> Cost:
    options = "--game", game.id, "--level", 3, "--count", count, "--seed", new_seed(rng)
    return command_cost("puzzles", *options)


def _try_puzzles(count: int, rng: Rng) -> None:
    results = rng.choice(("solved", "hinted", "failed"), count).tolist()
    first, *others = (
        Attempt("othello", 1 + number % 5, SERIES_SEED, number // 5, "", result, number)
        for number, result in enumerate(results)
    )
    PracticeStore(print).add_attempt(first)
    statement = "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)"
    insert_rows(Path(PRACTICE_FILE), statement, map(astuple, others))


def _add_drills(count: int, rng: Rng) -> None:
    drills = []
    for position in positions(OTHELLO, count, rng):
        if len(moves := OTHELLO.legal_moves(position)) > 1:
            played, best = map(OTHELLO.move_name, moves[:2])
            board, due_at = board_string(OTHELLO, position), time.time() + rng.normal(0, 1e6)
            id = drill_id(OTHELLO, position)
            drills.append(Drill(id, "othello", board, played, best, 0, due_at))
    PracticeStore(print).add_drills(drills)


def _explore_file(count: int, rng: Rng) -> Cost:
    records = engine_games(OTHELLO, count, 1, rng)
    with scratch_folder() as folder:
        (path := folder / "games.txt").write_text(write_games(records, "transcript"))
        return command_cost("explore", "f5", "--games", path)


def _explore_stored(count: int, rng: Rng) -> Cost:
    records = engine_games(OTHELLO, count, 1, rng)
    Imported(print).add([listed(record, "club.pgn") for record in records])
    explorer, line = Explorer(print), GameNode(OTHELLO, OTHELLO.start).play_line(records[0].moves)
    return cost_of(lambda: [explorer.explore(OTHELLO, node.position) for node in line.path])


def _answer_wrongly(game: Game, count: int, rng: Rng) -> Cost:
    tasks = [task for lesson in course_for(game).lessons for task in lesson.tasks]
    misses = []
    for task in tasks:
        exercise = TaskExercise(game, task)
        wrong = set(game.legal_moves(exercise.node.position)) - set(exercise.right_moves)
        misses += [(task, move) for move in sorted(wrong)]
    rng.shuffle(misses)

    def answer() -> None:
        for task, move in islice(cycle(misses), count):
            TaskExercise(game, task).play(move, Cancel()).reason(Cancel())

    return cost_of(answer)


JOBS = {
    "review": [
        *(Job(f"review N games of {game.id}", 2, partial(_review, game)) for game in BOTH),
        Job("open a reviewed game with N variations", 30, _reopen_annotated),
    ],
    "puzzles": [
        *(Job(f"puzzles --count N in {game.id}", 10, partial(_puzzles, game)) for game in BOTH),
        page_job("open Learn, after N puzzles", 500, _try_puzzles, routes.Learn()),
        page_job("open a puzzle, after N", 500, _try_puzzles, routes.Puzzles(OTHELLO)),
        page_job("open Learn, with N drills", 500, _add_drills, routes.Learn()),
        page_job("open the menu, with N drills", 500, _add_drills, routes.Menu()),
    ],
    "explore": [
        Job("explore a file of N games", 1000, _explore_file),
        Job("explore each move of a game, among N imported", 1000, _explore_stored),
    ],
    "lessons": [
        *(
            Job(f"explain N wrong moves in {game.id}", 20, partial(_answer_wrongly, game))
            for game in BOTH
        ),
        page_job("open the lessons, after N puzzles", 500, _try_puzzles, routes.Lessons(OTHELLO)),
    ],
}
