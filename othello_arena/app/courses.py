"""Which exercise comes next: among puzzles, among the drills that are due, or in an opening."""

import datetime
from contextlib import suppress
from functools import partial

import numpy as np

from othello_arena.app.exercise import ExerciseController
from othello_arena.app.practice import Practice
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.drills import Mistake
from othello_arena.coach.exercises import DrillExercise, OpeningExercise, PuzzleExercise
from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.opening_names import Opening, opening_at
from othello_arena.coach.puzzles.generator import make_puzzle
from othello_arena.coach.puzzles.progress import Progress
from othello_arena.coach.puzzles.puzzle import Puzzle, PuzzleId
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Side
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.practice import Drill, Result


class PuzzleController(ExerciseController):
    """Begins with the daily puzzle of `day`, if one is given. Makes each next puzzle ahead."""

    def __init__(
        self, tasks: Tasks, practice: Practice, game: Game, day: datetime.date | None = None
    ) -> None:
        super().__init__(tasks, game)
        self.day = day
        self.level: int | None = None
        """The user's choice. With None, their rating picks the level."""
        self.puzzle: Puzzle | None = None
        self.rating_change = 0
        self._practice, self._prefetching = practice, TaskSlot(tasks)
        self._ahead: Puzzle | None = None
        self._load(PuzzleId.daily(game, day) if day else self._next_id())

    @property
    def progress(self) -> Progress:
        return self._practice.progress[self.game]

    def next(self) -> None:
        self.day = None
        self._load(self._next_id())

    def choose_level(self, level: int | None) -> None:
        self.level = level
        if not self.puzzle or self.puzzle.id.level != (level or self.progress.level):
            self.next()

    def _next_id(self) -> PuzzleId:
        progress = self.progress
        return progress.next_puzzle(self.level or progress.level, self.puzzle and self.puzzle.id)

    def _load(self, id: PuzzleId) -> None:
        def make(cancel: Cancel) -> Puzzle:
            self.game.prepare()
            return make_puzzle(id, cancel)

        if self._ahead and self._ahead.id == id:
            self.loading.cancel()
            self._set(self._ahead)
        else:
            self.loading.submit(make, self._set)

    def _set(self, puzzle: Puzzle) -> None:
        self.puzzle, self.rating_change = puzzle, 0
        self._begin(PuzzleExercise(puzzle), partial(self._record, puzzle))
        self._prefetch()

    def _record(self, puzzle: Puzzle, result: Result) -> None:
        before = self.progress.rating
        self._practice.add_result(puzzle, result)
        self.rating_change = self.progress.rating - before
        self._prefetch()  # the level may have changed

    def _prefetch(self) -> None:
        id = self._next_id()
        if not self._ahead or self._ahead.id != id:
            self._prefetching.submit(partial(make_puzzle, id), partial(setattr, self, "_ahead"))


class DrillController(ExerciseController):
    """Goes through the drills that are due, or through them all if none is."""

    def __init__(self, tasks: Tasks, practice: Practice, game: Game) -> None:
        super().__init__(tasks, game)
        self.waiting = practice.due(game) or practice.drills(game)
        self.drill: Drill | None = None
        """The one on show, as it is now scheduled."""
        self.results: list[Result | None] = []
        """Of each drill that has been shown. None until it is answered."""
        self._practice = practice
        self.next()

    def next(self) -> None:
        """Show the next drill that is a legal position, if there is one."""
        waiting = self.waiting

        def read(_cancel: Cancel) -> tuple[int, Mistake | None]:
            self.game.prepare()
            for place, drill in enumerate(waiting):
                with suppress(UserError):
                    return place, Mistake.of(drill)
            return len(waiting), None

        self.loading.submit(read, lambda found: self._set(*found))

    def toggle_dismissed(self) -> None:
        if self.drill:
            self.drill = self._practice.dismiss(self.drill, not self.drill.dismissed)

    def _set(self, place: int, mistake: Mistake | None) -> None:
        if mistake:
            self.drill = self.waiting[place]
            self.results.append(None)
            self._begin(DrillExercise(mistake), self._record)
        self.waiting = self.waiting[place + 1 :]

    def _record(self, result: Result) -> None:
        assert self.drill
        self.results[-1], right = result, result == "solved"
        # Remembering it early says nothing of how long it will be remembered.
        if not right or self.drill.due_at <= self._practice.clock():
            self.drill = self._practice.answer(self.drill, right)


class OpeningController(ExerciseController):
    def __init__(
        self, tasks: Tasks, practice: Practice, game: Game, opening: Opening, side: Side
    ) -> None:
        super().__init__(tasks, game)
        self.opening, self._practice = opening, practice
        self.start(side)

    def start(self, side: Side) -> None:
        def make(_cancel: Cancel) -> OpeningExercise:
            self.game.prepare()
            opening_at(self.game, self.game.start)  # indexes the names, which the screen looks up
            rng = np.random.default_rng()
            return OpeningExercise(OpeningDrill(self.game, self.opening, side, rng))

        def record(result: Result) -> None:
            if result == "solved":
                self._practice.add_known_opening(self.game, self.opening, side)

        self.side = side
        self.loading.submit(make, partial(self._begin, record=record))
