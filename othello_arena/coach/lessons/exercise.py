"""A lesson's task as an exercise."""

from othello_arena.coach.exercises import Exercise, Verdict
from othello_arena.coach.lessons.lesson import Miss, Task
from othello_arena.coach.lessons.marks import Mark
from othello_arena.games.game import Game, Move
from othello_arena.games.notation import read_move
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel


class TaskExercise(Exercise):
    """The right moves and the replies are written in the task, so only a reason needs a search."""

    def __init__(self, game: Game, task: Task) -> None:
        start = task.start(game)
        super().__init__(start, start.position.side, None)
        self.task = task
        self.steps = {start: task.steps[0]}
        """The step of each turn that has been reached."""
        self.best = self.right_moves[0]
        for node in (start, start.play(self.best)):  # loads their kernels off the window's thread
            self.marks(node)

    @property
    def right_moves(self) -> list[Move]:
        right = self.steps[self.node].right
        return [read_move(self.game, self.node.position, name) for name in right.split()]

    def marks(self, node: GameNode) -> list[Mark]:
        """Of two marks on one cell, the later marker's is kept."""
        found = (mark for marker in self.task.markers for mark in marker(node, self.side))
        return list({mark.cell: mark for mark in found}.values())

    def play(self, move: Move, cancel: Cancel) -> Verdict:
        game, step, right = self.game, self.steps[self.node], self.right_moves
        if move not in right:
            return step.goal(Miss(game, self.node.position, move, right[0], cancel))
        node = self.node.play(move)
        for name in step.reply.split():
            node = node.play(read_move(game, node.position, name))
        self.node, self.best = node, None
        if later := self.task.steps[len(self.steps) :]:
            self.steps[node] = later[0]
            self.best = self.right_moves[0]
        return Verdict(True)
