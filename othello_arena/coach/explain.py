"""Says why a move is worse than the best one, by the facts in which their two lines differ."""

from collections.abc import Sequence
from operator import attrgetter

from othello_arena.analysis.analyser import Analyser
from othello_arena.analysis.review import Grade, Review, grade
from othello_arena.coach.facts.contrast import Branch, Contrast, Fact
from othello_arena.coach.facts.families import FAMILIES
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel

MAX_REASONS = 3
MIN_WEIGHT = 3
MIN_SHARE = 0.55
"""A further reason must weigh this share of the first."""
ALTERNATIVES = 3
"""A hint is compared with at most this many moves."""
BARE_LINE_PLIES = 8


def explain_review(
    review: Review, analyser: Analyser, cancel: Cancel
) -> dict[GameNode, list[Reason]]:
    """Explain each inaccuracy or worse of an analysed game, by the node that it leads to."""
    # Backwards, as the review went, so that each search finds the later ones in its tables.
    return {
        review.nodes[ply + 1]: explain_move(
            analyser, review.nodes[ply].position, reviewed.move, reviewed.best_move, cancel
        )
        for ply, reviewed in reversed(review.flagged_moves().items())
    }


def explain_move(
    analyser: Analyser, position: Position, move: Move, best: Move, cancel: Cancel
) -> list[Reason]:
    """Explain why `move` is worse than `best`, which the caller has established."""
    played_line, best_line = (_branch(analyser, position, first, cancel) for first in (move, best))
    return _reasons(Contrast(analyser.game, played_line, best_line))


def explain_lines(
    game: Game, position: Position, played: Sequence[Move], best: Sequence[Move]
) -> list[Reason]:
    """Explain a move without searching, from perfect play after it and after the best move."""
    return _reasons(Contrast(game, Branch(game, position, played), Branch(game, position, best)))


def explain_hint(
    analyser: Analyser, position: Position, best: Move, cancel: Cancel
) -> list[Reason]:
    """Explain why `best` is good, against the most natural move that is clearly worse."""
    game = analyser.game
    scores, appeal = analyser.move_scores(position, cancel), FAMILIES[game.family].appeal
    worse = [move for move in scores if grade(game, scores[best], scores[move]) > Grade.GOOD]
    # Failing those, any move that is proved worse, such as a slower win.
    worse = worse or [move for move, one in scores.items() if one.exact and one < scores[best]]
    worse.sort(key=lambda move: (appeal(game, position, move), scores[move].value), reverse=True)
    best_line = _branch(analyser, position, best, cancel)
    for move in worse[:ALTERNATIVES]:
        alternative = _branch(analyser, position, move, cancel)
        contrast = Contrast(game, alternative, best_line, is_hint=True)
        if facts := _telling_facts(contrast):
            return [contrast.reason(fact) for fact in facts]
    return [_bare_line(Contrast(game, best_line, best_line, is_hint=True))]


def compile_explanations(game: Game) -> None:
    FAMILIES[game.family].kernel_fact(game, game.start, game.start.side)


def _branch(analyser: Analyser, start: Position, first: Move, cancel: Cancel) -> Branch:
    game = analyser.game
    return Branch(game, start, FAMILIES[game.family].line(analyser, start, first, cancel))


def _reasons(contrast: Contrast) -> list[Reason]:
    return [contrast.reason(fact) for fact in _telling_facts(contrast)] or [_bare_line(contrast)]


def _telling_facts(contrast: Contrast) -> list[Fact]:
    weight = attrgetter("weight")
    found = (list(find(contrast)) for find in FAMILIES[contrast.game.family].finders)
    facts = sorted((max(alike, key=weight) for alike in found if alike), key=weight, reverse=True)
    least = max(MIN_WEIGHT, MIN_SHARE * facts[0].weight) if facts else 0
    return [fact for fact in facts[:MAX_REASONS] if fact.weight >= least]


def _bare_line(contrast: Contrast) -> Reason:
    plies = min(len(contrast.best.moves), BARE_LINE_PLIES)
    return contrast.reason(Fact(0, FAMILIES[contrast.game.family].bare_line, contrast.best, plies))
