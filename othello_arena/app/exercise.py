"""The flow of an exercise: a move, its verdict, and then the reply or the reason."""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from othello_arena.app.playback import Playback
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.exercises import Exercise, Verdict
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Game, Move
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.practice import Result

type Moves = tuple[Move, ...]
"""From the start of an exercise, passes included."""

LANDING_SECONDS = 0.5
"""No line plays on for this long after the user's move, while its discs fall or flip."""


class Phase(Enum):
    ASKING = auto()
    JUDGING = auto()
    WRONG = auto()
    SOLVED = auto()
    REVEALED = auto()


class Answer(NamedTuple):
    before: Moves
    move: Move
    verdict: Verdict

    @property
    def line(self) -> Moves:
        return (*self.before, self.move)


class Run:
    """One go at an exercise. `record` is told the result once, as soon as it is certain."""

    def __init__(
        self, tasks: Tasks, exercise: Exercise, record: Callable[[Result], object]
    ) -> None:
        self.exercise, self.game = exercise, exercise.game
        self.playback = Playback(exercise.start, ())
        self.answer: Answer | None = None
        self.reason: Reason | None = None
        """That of the answer, once it has been found. Its line follows `answer.before`."""
        self.shows_reason = False
        """Whether that line is the one on show."""
        self.explaining = TaskSlot(tasks)
        self.result: Result | None = None
        self._record, self._judging = record, TaskSlot(tasks)
        self._held_until: float | None = -math.inf
        self._go_on()

    def close(self) -> None:
        self._judging.cancel()
        self.explaining.cancel()

    def update(self, now: float) -> float:
        """Advance to `now`, by at most one move, and return when the next update is due."""
        if self._held_until is None:
            self._held_until = now + LANDING_SECONDS
        if now < self._held_until:
            return self._held_until
        if self.phase is Phase.WRONG and not self.shows_reason:
            self.explain()
        return self.playback.update(now)

    @property
    def shown(self) -> Moves:
        return self.playback.line[: self.playback.played]

    @property
    def over(self) -> bool:
        return self.phase in (Phase.SOLVED, Phase.REVEALED)

    @property
    def choices(self) -> list[Move]:
        """The legal moves, while the user's turn is on show."""
        asking = self.phase is Phase.ASKING and self.shown == self.made
        return self._legal_moves if asking else []

    def play(self, move: Move) -> None:
        if move not in self.choices:
            return
        before = self.made
        self._drop_answer(Phase.JUDGING)
        self._held_until = None
        self._show((*before, move), at_once=True)
        self._judging.submit(
            lambda cancel: Answer(before, move, self.exercise.play(move, cancel)), self._take_answer
        )

    def hint(self) -> None:
        if self.choices:
            self.hints += 1
            self._conclude("hinted")

    def retry(self) -> None:
        if self.phase is Phase.WRONG:
            self._drop_answer(Phase.ASKING)
            self._show(self.made, at_once=True)

    def reveal(self) -> None:
        """Give up, and have the rest of the solution played."""
        exercise = self.exercise

        def solve(cancel: Cancel) -> Answer:
            while (move := exercise.best) is not None:
                before = self._moves_to(exercise.node)
                answer = Answer(before, move, exercise.play(move, cancel))
            return answer

        def show(answer: Answer) -> None:
            self._take_answer(answer)
            self.phase = Phase.REVEALED

        self.retry()
        if self.phase is Phase.ASKING:
            self._conclude("failed")
            self._drop_answer(Phase.JUDGING)
            self._judging.submit(solve, show)

    def explain(self) -> None:
        """Play the line of the last answer's reason, if it has one."""
        if self.answer and self.reason:
            line = (*self.answer.before, *self.reason.line)
            if self.shows_reason or line[: len(self.shown)] != self.shown:
                self._show(self.answer.before, at_once=True)
            self.shows_reason = True
            self._show(line)

    def replay(self) -> None:
        """Play the moves that were made once more, from the start."""
        self._show((), at_once=True)
        self._show(self.made)

    @property
    def can_browse(self) -> bool:
        return self.over or self.phase is Phase.WRONG

    def _take_answer(self, answer: Answer) -> None:
        self.answer = answer
        if answer.verdict.right:
            self._go_on()
        else:
            self.phase = Phase.WRONG
            self._show((*answer.line, *answer.verdict.then))
            self._conclude("failed")
        if answer.verdict.explain:
            self.explaining.submit(answer.verdict.reason, partial(setattr, self, "reason"))

    def _drop_answer(self, phase: Phase) -> None:
        self.explaining.cancel()
        self.phase, self.answer, self.reason, self.shows_reason = phase, None, None, False

    def _go_on(self) -> None:
        """Copy the exercise's state, which a worker may be changing at any other time."""
        self.turn, self.best = self.exercise.node, self.exercise.best
        self.made = self._moves_to(self.turn)
        self.hints = 0
        """How many have been asked for at this turn."""
        self.phase = Phase.SOLVED if self.best is None else Phase.ASKING
        self._legal_moves = self.game.legal_moves(self.turn.position)
        self._show(self.made)
        if self.best is None:
            self._conclude("solved")

    def _moves_to(self, node: GameNode) -> Moves:
        return tuple(node.moves[self.exercise.start.ply :])

    def _show(self, line: Moves, at_once: bool = False) -> None:
        """Show the end of a line, or play on along one that continues what is on show."""
        played = len(line) if at_once else self.playback.played
        self.playback = Playback(self.exercise.start, line)
        self.playback.played, self.playback.running = played, played < len(line)

    def _conclude(self, result: Result) -> None:
        if self.result is None:
            self.result = result
            self._record(result)


class ExerciseController:
    """Sets one exercise after another. Subclasses say which, and store the results."""

    def __init__(self, tasks: Tasks, game: Game) -> None:
        self.game = game
        self.run: Run | None = None
        """None until the first exercise has been made."""
        self.loading = TaskSlot(tasks)
        self._tasks = tasks

    @property
    def choices(self) -> list[Move]:
        return self.run.choices if self.run and not self.loading.busy else []

    def update(self, now: float) -> float:
        return self.run.update(now) if self.run else math.inf

    def _begin(self, exercise: Exercise, record: Callable[[Result], object]) -> None:
        if self.run:
            self.run.close()
        self.run = Run(self._tasks, exercise, record)
