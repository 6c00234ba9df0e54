"""Every way to learn, by name. A new one is a module and a line here."""

from othello_arena.learning import alphazero_method, dqn_method, genetic, patterns, q_method
from othello_arena.learning.learner import Method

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
