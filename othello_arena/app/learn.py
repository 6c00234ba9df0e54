"""What Learn shows before anything is chosen, made off the window's thread."""

from contextlib import suppress
from functools import partial

from othello_arena.app.practice import Practice
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.drills import Mistake
from othello_arena.coach.game_search import TO_HIRAGANA
from othello_arena.coach.lessons.course import Course
from othello_arena.coach.opening_names import Opening, openings
from othello_arena.coach.puzzles.generator import make_puzzle, nearest_puzzle_game
from othello_arena.coach.puzzles.puzzle import Puzzle, PuzzleId
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.games.notation import normalise
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.practice import Drill

OPENINGS_GAME = GAMES["othello"]
"""The only one whose openings have names."""
PREVIEWED_DRILLS = 3


class OpeningList:
    def __init__(self, tasks: Tasks, game: Game) -> None:
        self.openings: tuple[Opening, ...] = ()
        """Empty until they have been read."""
        self._game, self._found = game, dict[str, list[Opening]]()
        TaskSlot(tasks).submit(lambda _cancel: openings(game), partial(setattr, self, "openings"))

    def search(self, query: str) -> list[Opening]:
        """List those with each word in a name of any language, or that begin with those moves.

        One whose name is exactly the query comes first.
        """
        if query not in self._found:
            self._found = {query: self._matches(_folded(query))}
        return self._found[query]

    def _matches(self, query: str) -> list[Opening]:
        def matches(opening: Opening) -> bool:
            names = _folded(" ".join(opening.all_names))
            moves = "".join(map(self._game.move_name, opening.moves))
            words = query.split()
            return all(word in names for word in words) or moves.startswith("".join(words))

        found = filter(matches, self.openings)
        return sorted(found, key=lambda one: query not in map(_folded, one.all_names))


class Covers:
    """A position from each lesson of a course, to show on its card."""

    def __init__(self, tasks: Tasks, course: Course) -> None:
        def find(_cancel: Cancel) -> dict[str, Position]:
            return {one.id: one.cover.start(course.game).position for one in course.lessons}

        self.course = course
        self.positions: dict[str, Position] = {}
        """By the lesson's id. Empty until they have been found."""
        TaskSlot(tasks).submit(find, partial(setattr, self, "positions"))


class LearnController:
    """Between `open` and `close`, it also has the user's new games searched for mistakes."""

    def __init__(self, tasks: Tasks, practice: Practice) -> None:
        self.puzzle_game = OPENINGS_GAME
        self.daily: Puzzle | None = None
        self.drill_positions: list[Position] = []
        """Of the first few drills that are due."""
        self.opening_list = OpeningList(tasks, OPENINGS_GAME)
        self._game, self._practice = OPENINGS_GAME, practice
        self._making, self._previewing = TaskSlot(tasks), TaskSlot(tasks)
        self._daily_id: PuzzleId | None = None
        self._previewed: list[Drill] = []

    def open(self, game: Game) -> None:
        if game is not self._game:
            self._previewing.cancel()
            self.drill_positions, self._previewed = [], []
        self._game, self.puzzle_game = game, nearest_puzzle_game(game)
        self._practice.refresh()
        self._practice.search_games(game)
        self.update()

    def close(self) -> None:
        self._practice.stop_searching()

    def update(self) -> None:
        """Start whatever has gone out of date, as the daily puzzle does at midnight."""
        if (id := PuzzleId.daily(self.puzzle_game, self._practice.today)) != self._daily_id:
            self._daily_id, self.daily = id, None
            self._making.submit(partial(make_puzzle, id), partial(setattr, self, "daily"))
        if (drills := self._practice.drills(self._game)[:PREVIEWED_DRILLS]) != self._previewed:
            self._previewed = drills
            keep = partial(setattr, self, "drill_positions")
            self._previewing.submit(partial(_positions, drills), keep)


def _folded(text: str) -> str:
    return normalise(text).translate(TO_HIRAGANA)


def _positions(drills: list[Drill], _cancel: Cancel) -> list[Position]:
    positions = []
    for drill in drills:
        with suppress(UserError):
            positions.append(Mistake.of(drill).position)
    return positions
