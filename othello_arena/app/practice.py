"""The user's puzzle results and drills, and the search of their finished games for mistakes."""

import datetime
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from othello_arena.analysis.review import Review
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.assessment import assess
from othello_arena.coach.drills import drills_from, rescheduled
from othello_arena.coach.opening_names import Opening
from othello_arena.coach.puzzles.progress import Progress
from othello_arena.coach.puzzles.puzzle import Puzzle
from othello_arena.coach.trends import RECENT_GAMES
from othello_arena.games.game import GAMES, Game, Side
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import HUMAN
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.files import SaveError
from othello_arena.storage.history import History
from othello_arena.storage.ids import Id
from othello_arena.storage.practice import (
    Assessment,
    Attempt,
    Drill,
    KnownOpening,
    LessonStars,
    PracticeStore,
    Result,
)
from othello_arena.storage.saved_game import SavedGame

OLDER_GAMES = 32
"""Of the games before the recent ones, at most so many are assessed at a time."""


class Stored(NamedTuple):
    attempts: list[Attempt]
    drills: list[Drill]
    known_openings: list[KnownOpening]
    lessons: list[LessonStars]


class Practice:
    """Reads and writes on other threads. `notify` is told of a damaged file, from any thread.

    What is changed here shows at once, and stays in memory even if it cannot be saved.
    """

    def __init__(
        self,
        tasks: Tasks,
        saves: SaveQueue,
        notify: Callable[[str], None],
        profile: Id = FIRST_PROFILE,
    ) -> None:
        self.loaded = False
        self.progress = {game: Progress(game, ()) for game in GAMES.values()}
        self.lesson_stars: dict[str, int] = {}
        """The most so far, by the lesson's id: 0 if it is only begun, and else 1 to 3."""
        self.assessments: dict[Id, Assessment] = {}
        """By the game's id, as read by `search_games`. It is replaced, and never changed."""
        self.unsearched: list[SavedGame] = []
        """The games that are still to be searched for mistakes, the newest last."""
        self.clock = time.time
        self._tasks, self._saves = tasks, saves
        self._store, self._history = PracticeStore(notify, profile), History(notify, profile)
        self._drills: dict[Id, Drill] = {}
        self._changed_drills: dict[Id, Drill] = {}
        self._new_attempts: list[Attempt] = []
        self._known_openings: set[KnownOpening] = set()
        self._reading, self._searching = TaskSlot(tasks), TaskSlot(tasks)

    def refresh(self) -> None:
        """Read what is stored, which another copy of the program may have added to."""

        def read(_cancel: Cancel) -> Stored:
            store = self._store
            return Stored(
                store.attempts(), store.drills(), store.known_openings(), store.lesson_stars()
            )

        def take(stored: Stored) -> None:
            attempts, drills, known_openings, lessons = stored
            attempts += self._new_attempts
            self.progress = {game: Progress(game, attempts) for game in GAMES.values()}
            self._drills = {drill.id: drill for drill in drills} | self._changed_drills
            self._known_openings.update(known_openings)
            for lesson in lessons:
                self._raise_stars(lesson)
            self.loaded = True

        self._reading.submit(read, take)

    def add_result(self, puzzle: Puzzle, result: Result) -> None:
        """Count a try at a puzzle, unless it has been tried before."""
        game, level, seed, number = puzzle.id
        attempt = Attempt(game.id, level, seed, number, puzzle.theme.id, result, self.clock())
        self._new_attempts.append(attempt)
        self.progress[game].add(puzzle.id, result)
        self._saves.write((self, attempt), partial(self._store.add_attempt, attempt))

    @property
    def today(self) -> datetime.date:
        return datetime.date.fromtimestamp(self.clock())

    # Lessons

    def add_lesson_stars(self, id: str, stars: int) -> None:
        """Keep them, unless the lesson has earned more before."""
        self._raise_stars(lesson := LessonStars(id, stars))
        self._saves.write((self, lesson), partial(self._store.add_lesson_stars, lesson))

    def _raise_stars(self, lesson: LessonStars) -> None:
        self.lesson_stars[lesson.id] = max(lesson.stars, self.lesson_stars.get(lesson.id, 0))

    # Openings

    def knows(self, game: Game, opening: Opening, side: Side) -> bool:
        return _known(game, opening, side) in self._known_openings

    def add_known_opening(self, game: Game, opening: Opening, side: Side) -> None:
        self._known_openings.add(known := _known(game, opening, side))
        self._saves.write((self, known), partial(self._store.add_known_opening, known))

    # Drills

    def drills(self, game: Game) -> list[Drill]:
        """List those that are not dismissed, the first due first."""
        own = (one for one in self._drills.values() if one.game == game.id and not one.dismissed)
        return sorted(own, key=attrgetter("due_at"))

    def due(self, game: Game) -> list[Drill]:
        now = self.clock()
        return [drill for drill in self.drills(game) if drill.due_at <= now]

    def add_review(self, review: Review, side: Side) -> None:
        """Make drills of the worst mistakes of the user, who played `side`, in a finished review.

        It returns at once. A position that has been a drill, under any symmetry, is left out.
        """
        self._add_drills(drills_from(review, side, self.clock()))

    def answer(self, drill: Drill, right: bool) -> Drill:
        return self._change(rescheduled(drill, right, self.clock()))

    def dismiss(self, drill: Drill, dismissed: bool = True) -> Drill:
        return self._change(replace(drill, dismissed=1 if dismissed else 0))

    def search_games(self, game: Game, older: bool = False) -> None:
        """Assess the user's recent games that have not been, one after another, and make drills.

        With `older`, go on to earlier games at even steps, which give no drills.
        """

        def list_games(_cancel: Cancel) -> tuple[list[SavedGame], int, dict[Id, Assessment]]:
            self._saves.wait()  # for the game that has just ended
            saved = (finished.saved for finished in self._history.games(game.id))
            own = [one for one in saved if one.seats.count(HUMAN) == 1]
            done = {one.game_id: one for one in self._store.assessments()} | self.assessments
            earlier = own[:-RECENT_GAMES] if older else []
            step = 1 << (len(earlier) // OLDER_GAMES).bit_length()  # so the sample seldom changes
            sample = [one for one in earlier[::step] if one.id not in done]
            recent = [one for one in own[-RECENT_GAMES:] if one.id not in done]
            return sample + recent, len(sample), done

        def take(found: tuple[list[SavedGame], int, dict[Id, Assessment]]) -> None:
            games, without_drills, self.assessments = found
            self._search(games, without_drills)

        self.stop_searching()
        self._searching.submit(list_games, take)

    @property
    def searching(self) -> bool:
        return self._searching.busy

    def stop_searching(self) -> None:
        self._searching.cancel()
        self.unsearched = []

    def _search(self, games: list[SavedGame], without_drills: int) -> None:
        """Assess the last of the games, and go on backwards."""

        def take(found: tuple[Assessment, list[Drill]]) -> None:
            assessment, drills = found
            if len(games) > without_drills:
                self._add_drills(drills)
            self.assessments = self.assessments | {assessment.game_id: assessment}
            self._saves.write((self, assessment), partial(self._keep_assessment, assessment))
            self._search(games[:-1], without_drills)

        self.unsearched = games
        if games:
            self._searching.submit(partial(assess, games[-1], self.clock()), take)

    def _keep_assessment(self, assessment: Assessment) -> None:
        with suppress(SaveError):  # it can be made again, so it is no reason to ask or warn
            self._store.add_assessment(assessment)

    def _add_drills(self, drills: list[Drill]) -> None:
        def add() -> None:
            self._store.add_drills(drills)
            self._tasks.post(self.refresh)

        if drills:
            self._saves.write(add, add)

    def _change(self, drill: Drill) -> Drill:
        self._drills[drill.id] = self._changed_drills[drill.id] = drill
        self._saves.write((self, Drill, drill.id), partial(self._store.update_drill, drill))
        return drill


@cache
def _known(game: Game, opening: Opening, side: Side) -> KnownOpening:
    return KnownOpening(game.id, " ".join(map(game.move_name, opening.moves)), 1 if side else 0)
