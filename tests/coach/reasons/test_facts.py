"""Every fact that is found, told or not, must hold on an independent board."""

from collections import Counter

import numpy as np
import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.coach.facts.contrast import Branch, Contrast
from othello_arena.coach.facts.families import FAMILIES
from othello_arena.coach.wordings import connect, othello
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position, replay
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import ConnectSolver
from tests.coach.reasons import connect_claims, othello_claims
from tests.coach.reasons.plain_boards import Claim, ConnectBoard, OthelloBoard
from tests.coach.seeded_games import positions, random_game

CHECKS_OF_EACH = 12
SACRIFICE = "--OOOO-- --XOOO-- XXOXXXXX XOOXXOXX OOXXXOXX O-XXXOXX ---XXO-- ----XO--"


def found(game, start, played, best):
    is_hint = played[0] % 2 == 1  # a hint shows some facts in the other line
    contrast = Contrast(game, Branch(game, start, played), Branch(game, start, best), is_hint)
    for find in FAMILIES[game.family].finders:
        yield from map(contrast.reason, find(contrast))


def random_lines(game, rng, games):
    """Othello's facts are about the two lines alone, so any lines will do."""
    for _ in range(games):
        for start in positions(random_game(game, game.start, rng))[::3]:
            plies = 12 if game.empty_count(start) > 20 else 99
            played, best = (random_game(game, start, rng, plies).moves for _ in range(2))
            if played[:1] != best[:1]:
                yield game, start, played, best


def othello_lines(rng):
    for name, games in (("othello", 25), ("othello6", 20), ("othello4", 60)):
        yield from random_lines(GAMES[name], rng, games)
    game = GAMES["othello"]  # random play hardly ever makes a sacrifice
    start = read_position(game, SACRIFICE.replace(" ", "") + " X")
    lines = (replay(game, start, line.split()).moves for line in ("b6 a2 g2", "b2 a1 b1"))
    yield game, start, *lines


def test_every_othello_claim_holds():
    checked = Counter()
    for game, *lines in othello_lines(np.random.default_rng(1)):
        for reason in found(game, *lines):
            checked[reason.wording, game] += 1
            if checked[reason.wording, game] <= CHECKS_OF_EACH:
                othello_claims.CHECKS[reason.kind](Claim(OthelloBoard, game, *lines, reason))
    assert {wording for wording, _game in checked} == set(othello.WORDINGS) - {"line"}


def solved_lines(game, rng, games, first_ply):
    """Each move that loses something, in games whose players make few blunders."""
    analyser, solver = analyser_for(game), ConnectSolver(game)
    line = FAMILIES["connect"].line
    for _ in range(games):
        start = positions(random_game(game, game.start, rng, first_ply))[-1]
        while scores := solver.solve_moves(start, Cancel()):
            best, move = max(scores, key=scores.get), int(rng.choice(list(scores)))
            if scores[move] < scores[best]:
                lines = [line(analyser, start, first, Cancel()) for first in (move, best)]
                for moves in lines:
                    if outcome := Branch(game, start, moves).outcome:
                        score = outcome.score * (-1 if start.side else 1)
                        assert np.sign(score) == np.sign(scores[moves[0]])
                yield start, *lines
            start = game.play(start, move if rng.random() < 0.15 else best)


@pytest.mark.parametrize(("name", "games", "first_ply"), [("connect4", 80, 13), ("connect3", 9, 1)])
def test_every_connect_claim_holds(name, games, first_ply):
    game, seen = GAMES[name], set()
    for lines in solved_lines(game, np.random.default_rng(1), games, first_ply):
        for reason in found(game, *lines):
            connect_claims.CHECKS[reason.kind](Claim(ConnectBoard, game, *lines, reason))
            seen.add(reason.wording)
    assert seen >= {"missed_win", "missed_block", "double_given", "open_lines"}
    assert name == "connect3" or seen == set(connect.WORDINGS) - {"column_line"}
