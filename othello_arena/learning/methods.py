"""Every way to learn, by name. A new one is a module and a line here."""

from othello_arena.learning import patterns
from othello_arena.learning.learner import Method

METHODS: dict[str, Method] = {method.name: method for method in (patterns.METHOD,)}
