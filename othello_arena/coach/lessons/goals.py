"""What a step can ask for. Each goal says why a wrong move fails, and shows it on the board."""

from functools import partial

from othello_arena.analysis.analyser import analyser_for
from othello_arena.coach.exercises import Verdict
from othello_arena.coach.explain import explain_move
from othello_arena.coach.facts.connect import threats_of
from othello_arena.coach.facts.contrast import Branch
from othello_arena.coach.facts.othello_board import (
    around,
    empty_cells,
    geometry,
    mask_of,
    moves_of,
    regions,
    stable,
)
from othello_arena.coach.lessons.lesson import Miss
from othello_arena.coach.lessons.marks import count_open_lines
from othello_arena.coach.puzzles.prover import prover_for
from othello_arena.games.game import Game, Move, Position
from othello_arena.i18n import _, ngettext
from othello_arena.jit.bitboard import cells_of


def best_move(miss: Miss) -> Verdict:
    """Every other move is clearly worse, and the coach says why."""
    explain = partial(explain_move, analyser_for(miss.game), miss.position, miss.move, miss.best)
    return Verdict(False, explain=explain)


# Othello


def flip_most(miss: Miss) -> Verdict:
    count = _flips(miss.game, miss.position, miss.move).bit_count()
    words = ngettext(
        "That flips {count} disc. Another move flips more.",
        "That flips {count} discs. Another move flips more.",
        count,
    )
    return _wrong(miss, words, count)


def flip_ringed(miss: Miss) -> Verdict:
    words = _("That misses the rings. Start at a disc of yours, and follow a line through them.")
    return _wrong(miss, words)


def force_pass(miss: Miss) -> Verdict:
    return _wrong(miss, _("After {move}, {them} can still move. The numbers show where."))


def wipe_out(miss: Miss) -> Verdict:
    count = miss.after.me.bit_count()
    words = ngettext(
        "{them} still has {count} disc, so the game goes on.",
        "{them} still has {count} discs, so the game goes on.",
        count,
    )
    return _wrong(miss, words, count)


def win_ending(miss: Miss) -> Verdict:
    """Win against perfect play. After a wrong move, that is played out and counted."""
    game, position, us = miss.game, miss.position, miss.position.side
    branch = Branch(game, position, prover_for(game, miss.cancel).line(position, miss.move))
    ours, theirs = (branch.end.discs(side).bit_count() for side in (us, us.other))
    words = _("Watch how it ends: {ours} for you and {theirs} for {them}. That is no win.")
    region = next(one for one in regions(game, position) if one >> miss.move & 1)
    last = max(ply for ply, move in enumerate(branch.moves) if move in cells_of(region))
    had_odd = any(one.bit_count() % 2 for one in regions(game, position))
    if had_odd and region.bit_count() % 2 == 0 and branch.positions[last].side is not us:
        words = _("That opens an even region, and {them} gets its last move.") + "\n" + words
    return _wrong(miss, words, then=branch.moves[1:], ours=ours, theirs=theirs)


def take_corner(miss: Miss) -> Verdict:
    return _wrong(miss, _("{move} is not a corner, and there is one that you can take right now."))


def guard_corners(miss: Miss) -> Verdict:
    """Leave the opponent no corner to take."""
    corner = min(cells_of(moves_of(miss.game, miss.after) & geometry(miss.game).corners))
    words = _("After {move}, {them} jumps into the corner {corner}, and keeps it for good.")
    return _wrong(miss, words, then=(corner,), corner=miss.game.move_name(corner))


def win_corner(miss: Miss) -> Verdict:
    """Be sure of a corner on the next move, whatever the reply."""
    game, after = miss.game, miss.after
    scores = analyser_for(game).move_scores(after, miss.cancel)
    corners = geometry(game).corners
    defences = (one for one in scores if not moves_of(game, game.play(after, one)) & corners)
    reply = max(defences, key=scores.__getitem__)
    words = _("{them} can answer {move} with {reply}, and then you have no corner to take.")
    return _wrong(miss, words, then=(reply,), reply=game.move_name(reply))


def take_edge(miss: Miss) -> Verdict:
    """Flip discs on an edge, before the opponent does."""
    game, after, rim = miss.game, miss.after, geometry(miss.game).rim
    reply = next(one for one in game.legal_moves(after) if _flips(game, after, one) & rim)
    words = _("After {move}, {them} plays {reply} and takes the edge from you.")
    return _wrong(miss, words, then=(reply,), reply=game.move_name(reply))


def gain_stable(miss: Miss) -> Verdict:
    """Make as many discs stable as possible."""
    game, us = miss.game, miss.position.side
    count = (stable(game, miss.after, us) & ~stable(game, miss.position, us)).bit_count()
    if not count:
        return _wrong(miss, _("That adds no rings. Build on the discs that are stable already."))
    return _wrong(miss, _("That adds {count}. Another move adds more."), count)


def fewest_replies(miss: Miss) -> Verdict:
    words = _("That leaves {them} {count} moves to choose from. You can leave fewer.")
    return _wrong(miss, words, moves_of(miss.game, miss.after).bit_count())


def quiet_move(miss: Miss) -> Verdict:
    """Flip only discs that then touch no empty cell."""
    count = (
        around(_flips(miss.game, miss.position, miss.move)) & empty_cells(miss.game, miss.after)
    ).bit_count()
    words = ngettext(
        "What you flipped touches {count} empty cell. The quiet move makes that none.",
        "What you flipped touches {count} empty cells. The quiet move makes that none.",
        count,
    )
    return _wrong(miss, words, count)


def follow_opening(miss: Miss) -> Verdict:
    words = _("That is {move}, and this opening goes {best}. Find the letter, then the number.")
    return _wrong(miss, words, best=miss.game.move_name(miss.best))


# Connect


def connect_now(miss: Miss) -> Verdict:
    return _wrong(miss, _("That does not make four. Look for three of yours in one line."))


def survive(miss: Miss) -> Verdict:
    """Leave the opponent no win with the next disc."""
    return best_move(miss)


def stop_double(miss: Miss) -> Verdict:
    """Leave the opponent no win within two moves."""
    return best_move(miss)


def win_soonest(miss: Miss) -> Verdict:
    """Win by threats, in as many moves as the task has steps left."""
    game, after = miss.game, miss.after
    if threats_of(game, after, after.side) & mask_of(game.legal_moves(after)):
        return best_move(miss)
    threats = threats_of(game, after, miss.position.side)
    for block in game.legal_moves(after):
        if threats >> block & 1:
            words = _("{them} blocks that, and the attack is over for now. Try another threat.")
            return _wrong(miss, words, then=(block,))
    return _wrong(miss, _("{them} does not have to block that. Make a threat that cannot wait."))


def win_by_waiting(miss: Miss) -> Verdict:
    """Win by zugzwang, in as many moves as the task has steps left."""
    return best_move(miss)


def most_lines(miss: Miss) -> Verdict:
    words = _("Lines of four that you could make through that cell: {count}. Another has more.")
    return _wrong(miss, words, count_open_lines(miss.game, miss.position, miss.move))


def _flips(game: Game, position: Position, move: Move) -> int:
    return position.opp & game.play(position, move).opp


def _wrong(
    miss: Miss, words: str, count: int = 0, then: tuple[Move, ...] = (), **fields: object
) -> Verdict:
    game = miss.game
    them, move = _(game.side_names[miss.position.side.other]), game.move_name(miss.move)
    return Verdict(False, words.format(them=them, move=move, count=count, **fields), then=then)
