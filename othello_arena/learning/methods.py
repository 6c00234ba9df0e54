"""Every way to learn, by name. A new one is a module and a line here."""

from othello_arena.learning.alphazero import settings as alphazero_method
from othello_arena.learning.dqn import settings as dqn_method
from othello_arena.learning.genetic import learner as genetic
from othello_arena.learning.learner import Method
from othello_arena.learning.patterns import learner as patterns
from othello_arena.learning.q_learning import learner as q_method

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        patterns.METHOD,
        q_method.METHOD,
        genetic.METHOD,
        dqn_method.METHOD,
        alphazero_method.METHOD,
    )
}
