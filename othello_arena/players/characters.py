"""Who stands for each of the engine's levels, and a true line on how that level plays."""

from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.players import cast
from othello_arena.players.cast import Character
from othello_arena.players.levels import ENGINE_LEVELS

# A line may quote {depth} and {exact} from its level's limits. Tests measure each one's claim.
GREEDY = N_("Loves flipping lots of discs, and hardly thinks ahead.")
ERRATIC = N_("Still greedy for discs, and often picks a poor move.")
TEMPTED = N_("Knows some good moves, but a big flip still tempts it.")
GUESSES = N_("Guesses a lot, and hardly thinks ahead.")
CORNERS = N_("Likes corners, but looks only one move ahead.")
SENSIBLE = N_("Picks sensible moves, but looks only one move ahead.")
CAREFUL = N_("Checks your reply before it moves.")
FINISHES = N_("Looks {depth} moves ahead, and is perfect from {exact} empty cells.")
FULL = N_("Full strength: searches as far as it can in a second.")
CHAMPION = N_("The champion. It even thinks on your time.")
PERFECT = N_("Sees to the end of the game. One slip is enough for it.")
NEVER_BLOCKS = N_("Takes a win when it has one, but blocks you only by luck.")
HALF_BLOCKS = N_("Blocks your line about half the time.")
MOSTLY_BLOCKS = N_("Usually blocks your line, but sometimes forgets.")
NEARLY_BLOCKS = N_("Nearly always blocks you, but looks only one move ahead.")
ALWAYS_BLOCKS = N_("Always blocks one threat. Try making two at once.")
CENTRAL = N_("Always blocks you, and likes the middle columns.")
FORKS = N_("Never misses a chance to make two threats at once.")
SEES_FORKS = N_("Looks {depth} moves ahead, and sees your double threats coming.")
FAR_SIGHTED = N_("Looks {depth} moves ahead, and misses no trap that near.")

LADDERS: dict[str, dict[Character, str]] = {
    "othello": {
        cast.CHICK: GREEDY,
        cast.PIGLET: ERRATIC,
        cast.RABBIT: TEMPTED,
        cast.CAT: SENSIBLE,
        cast.DOG: CAREFUL,
        cast.TANUKI: FINISHES,
        cast.PANDA: FINISHES,
        cast.FOX: FINISHES,
        cast.OWL: FINISHES,
        cast.TIGER: FULL,
        cast.DRAGON: CHAMPION,
    },
    "othello6": {
        cast.CHICK: GREEDY,
        cast.PIGLET: ERRATIC,
        cast.RABBIT: TEMPTED,
        cast.CAT: CORNERS,
        cast.DOG: SENSIBLE,
        cast.TANUKI: CAREFUL,
        cast.PANDA: FINISHES,
        cast.FOX: FINISHES,
        cast.OWL: FINISHES,
        cast.TIGER: FULL,
    },
    "othello4": {cast.CHICK: GUESSES, cast.CAT: CORNERS, cast.TIGER: PERFECT},
    "connect4": {
        cast.PUFFER: NEVER_BLOCKS,
        cast.JELLYFISH: HALF_BLOCKS,
        cast.CRAB: MOSTLY_BLOCKS,
        cast.FROG: NEARLY_BLOCKS,
        cast.TURTLE: ALWAYS_BLOCKS,
        cast.PENGUIN: CENTRAL,
        cast.SEAL: FORKS,
        cast.OCTOPUS: SEES_FORKS,
        cast.SHARK: FAR_SIGHTED,
        cast.WHALE: PERFECT,
    },
    "connect3": {cast.PUFFER: NEVER_BLOCKS, cast.JELLYFISH: HALF_BLOCKS, cast.WHALE: PERFECT},
}
"""By game, from level 1."""


def character_of(game: Game, level: int) -> Character:
    return list(LADDERS[game.id])[level - 1]


def style_of(game: Game, level: int) -> str:
    """Say how the level plays, in the user's language."""
    line, limits = LADDERS[game.id][character_of(game, level)], ENGINE_LEVELS[game.id][level - 1][1]
    return _(line).format(depth=limits.depth, exact=limits.exact)
