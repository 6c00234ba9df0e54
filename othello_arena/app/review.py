"""A game under review: where in it the user stands, and what the engine says there."""

from functools import cache, partial
from itertools import accumulate

from othello_arena.analysis.analyser import Score, analyser_for
from othello_arena.analysis.review import MoveReview, Review
from othello_arena.app.game import discs_of, view_of
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Move, Position
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record


class ReviewController:
    """`moves` is the game itself, or a side line that leaves it at the ply `fork`."""

    def __init__(self, tasks: Tasks, record: Record) -> None:
        self.record, self.game = record, record.game
        self.view = view_of(self.game, labelled=True)
        self.review: Review | None = None  # None until the rules are compiled
        self.moves, self.ply = list(record.moves), len(record.moves)
        self.fork: int | None = None
        self.position = record.start
        self.choices: list[Move] = []
        self.values: dict[Move, Score] = {}  # of the choices, once they are known
        self.best_line: list[Move] = []
        self._tasks = tasks
        self._analysing, self._looking = TaskSlot(tasks), TaskSlot(tasks)
        self._analyser = cache(partial(analyser_for, self.game))
        self._moved = False

    def start(self) -> None:
        if self.review and self.review.done:
            self._look()
        else:
            self._analysing.submit(lambda _cancel: self._prepare(), self._analyse)

    def stop(self) -> None:
        self._analysing.cancel()
        self._looking.cancel()
        self._analyser.cache_clear()  # its tables are large

    @property
    def value(self) -> Score | None:
        """Of the position on show, for the first player."""
        if self.review and self.fork is None:
            return self.review.values[self.ply]
        if not self.choices and (outcome := self.review and self.game.outcome(self.position)):
            return Score(outcome.score, True)
        best = max(self.values.values(), default=None)
        return -best if best and self.position.side else best

    @property
    def move_review(self) -> MoveReview | None:
        """Of the move that was played from the position on show."""
        on_record = self.fork is None and self.ply < len(self.moves)
        return self.review.move_reviews[self.ply] if self.review and on_record else None

    def go_to(self, ply: int) -> None:
        """In the game itself."""
        self.moves, self.fork = list(self.record.moves), None
        self._stand_at(ply)

    def step(self, plies: int) -> None:
        if self.fork is not None and self.ply + plies <= self.fork:
            self.go_to(self.fork)
        else:
            self._stand_at(self.ply + plies)

    def play(self, *line: Move) -> None:
        """Makes the first move, and lays out the others to be stepped through."""
        if self.moves[self.ply : self.ply + len(line)] != list(line):
            self.fork = self.ply if self.fork is None else self.fork
            self.moves[self.ply :] = line
        self._stand_at(self.ply + 1)
        if self.fork is not None and self.choices == [PASS]:
            self.play(PASS)

    def _prepare(self) -> Review:
        self.game.prepare()
        return Review(self.record)

    def _analyse(self, review: Review) -> None:
        def work(cancel: Cancel) -> None:
            for _ply in review.analyse(self._analyser(), cancel):
                self._tasks.post(lambda: None)  # a frame, to show it

        def finish(_none: None) -> None:
            if not self._moved and review.turning_point is not None:
                self.ply = review.turning_point
            self._look()

        self.review = review
        self._analysing.submit(work, finish)
        self._look()

    def _stand_at(self, ply: int) -> None:
        ply, self._moved = min(max(ply, 0), len(self.moves)), True
        if self.review:
            self.ply = ply
            self._look()

    def _look(self) -> None:
        game, made = self.game, self.moves[: self.ply]
        *_earlier, self.position = accumulate(made, game.play, initial=self.record.start)
        self.choices, self.values, self.best_line = game.legal_moves(self.position), {}, []
        self._looking.cancel()
        if self.choices and not self._analysing.busy:
            self._looking.submit(partial(self._values_in, self.position), self._take_values)

    def show(self, now: float | None) -> None:
        """Brings the view up to date, by an animation if it is one move behind."""
        discs = discs_of(self.game, self.position)
        if discs != self.view.discs:
            placed = [move for move in self.moves[: self.ply] if move != PASS]
            last = self.game.locate(placed[-1]) if placed and self.review else None
            one_more = discs.keys() - self.view.discs.keys() == {last}
            self.view.show(discs, last, now if one_more else None)

    def _values_in(self, position: Position, cancel: Cancel) -> dict[Move, Score]:
        return self._analyser().move_values(position, cancel)

    def _take_values(self, values: dict[Move, Score]) -> None:
        position, best = self.position, max(values, key=values.__getitem__)
        if judged := self.move_review:
            # Two searches may differ by a disc, and the board must not contradict the grade.
            best = judged.best_move
            values = {move: min(value, judged.best) for move, value in values.items()}
            values |= {self.moves[self.ply]: judged.played, best: judged.best}
        self.values = values
        self._looking.submit(
            lambda cancel: self._analyser().principal_variation(position, best, cancel),
            partial(setattr, self, "best_line"),
        )
