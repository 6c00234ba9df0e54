"""Which exercise comes next: among puzzles or drills, or in an opening or a lesson."""

import datetime
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import numpy as np

from othello_arena.app.exercise import ExerciseController
from othello_arena.app.practice import Practice
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.drills import Mistake
from othello_arena.coach.exercises import DrillExercise, OpeningExercise, PuzzleExercise
from othello_arena.coach.lessons.course import course_for
from othello_arena.coach.lessons.exercise import TaskExercise
from othello_arena.coach.lessons.lesson import stars_for
from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.opening_names import Opening, opening_at
from othello_arena.coach.puzzles.generator import make_puzzle
from othello_arena.coach.puzzles.progress import Progress
from othello_arena.coach.puzzles.puzzle import Puzzle, PuzzleId
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Side
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.ids import Id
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
    """Goes through the drills in `only`, or else those that are due, or else them all."""

    def __init__(
        self, tasks: Tasks, practice: Practice, game: Game, only: Collection[Id] = ()
    ) -> None:
        super().__init__(tasks, game)
        chosen = [drill for drill in practice.drills(game) if drill.id in only]
        self.waiting = chosen or practice.due(game) or practice.drills(game)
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


class LessonController(ExerciseController):
    """Goes through a lesson's tasks. The stars are kept as soon as the last one is over."""

    def __init__(self, tasks: Tasks, practice: Practice, game: Game, id: str) -> None:
        self.course = course_for(game)
        super().__init__(tasks, self.course.game)
        self.lesson = self.course.lesson(id)
        self.results: list[Result | None] = []
        """Of each task that has been shown. None until it is answered."""
        self.stars = 0
        """Earned this time, and so 0 until the end."""
        self._practice = practice
        self.next()

    @property
    def at_last_task(self) -> bool:
        return len(self.results) == len(self.lesson.tasks)

    def next(self) -> None:
        def make(_cancel: Cancel) -> TaskExercise:
            self.game.prepare()
            return TaskExercise(self.game, task)

        task = self.lesson.tasks[len(self.results)]
        self.loading.submit(make, self._set)

    def update(self, now: float) -> float:
        if self.run and self.run.over and self.at_last_task and not self.stars:
            self.stars = stars_for(self.results)
            self._practice.add_lesson_stars(self.lesson.id, self.stars)
        return super().update(now)

    def _set(self, exercise: TaskExercise) -> None:
        self.exercise = exercise
        self.results.append(None)
        self._begin(exercise, self._record)

    def _record(self, result: Result) -> None:
        self.results[-1] = result
        self._practice.add_lesson_stars(self.lesson.id, 0)
