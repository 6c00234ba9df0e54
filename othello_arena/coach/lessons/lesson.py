"""What a lesson is made of. Its texts are untranslated, and its moves are names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from othello_arena.coach.exercises import Verdict
from othello_arena.coach.lessons.marks import Marker
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.notation import move_words, replay
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.practice import Result

MAX_STARS = 3


class Miss(NamedTuple):
    """A wrong move, and a right one."""

    game: Game
    position: Position
    move: Move
    best: Move
    cancel: Cancel

    @property
    def after(self) -> Position:
        return self.game.play(self.position, self.move)


type Goal = Callable[[Miss], Verdict]
"""Names what a step asks for, and says how a wrong move falls short of it."""


class Step(NamedTuple):
    """One move of the user's."""

    goal: Goal
    right: str
    """Every right move. A hint shows the first. Only a task's last step may have several."""
    ask: str
    reply: str = ""
    """The moves up to the user's next turn, passes included."""


class Task:
    """`moves` lead from the start of the game to its position, and `praise` follows its steps."""

    def __init__(
        self, moves: str, *steps: Step, praise: str, markers: Sequence[Marker] = ()
    ) -> None:
        self.moves, self.steps, self.praise, self.markers = moves, steps, praise, markers

    def start(self, game: Game) -> GameNode:
        line = replay(game, game.start, move_words(game, self.moves))
        return GameNode(game, game.start).play_line(line.moves)


class Lesson(NamedTuple):
    id: str
    """Progress is stored under it, so it is unique across the courses and never changes."""
    title: str
    motto: str
    """What to remember, in one short sentence."""
    idea: str
    """What it teaches, on show during every task."""
    tasks: tuple[Task, ...]
    kinds: tuple[str, ...] = ()
    """The kinds of the coach's reasons that it teaches."""

    @property
    def cover(self) -> Task:
        """The task whose position stands for the lesson: the one with the most discs."""
        return max(self.tasks, key=lambda task: len(task.moves))


class Chapter(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]


def stars_for(results: Sequence[Result | None]) -> int:
    """Three if every task was solved unaided at the first try, two if half were, and else one."""
    solved = results.count("solved")
    return 1 + (2 * solved >= len(results)) + (solved == len(results))
