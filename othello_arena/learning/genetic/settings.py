"""The settings of the genetic algorithm and of its network."""

from typing import Annotated

from othello_arena.errors import UserError
from othello_arena.evaluation.othello_features import Features
from othello_arena.i18n import N_, _
from othello_arena.learning.common.settings import thread_option
from othello_arena.learning.genetic.model import MAX_UNITS
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.settings import Settings, option

MAX_NETWORKS = 500
_INPUT_NAMES = {
    "corners": ("own_corners", "their_corners"),
    "discs": ("discs",),
    "empties": ("empties",),
    "centre": ("centre",),
    "mobility": ("own_moves", "their_moves"),
    "frontier": ("frontier",),
    "x_squares": ("x_squares", "c_squares"),
    "edges": ("edges", "stable_edges"),
    "parity": ("parity",),
}
INPUT_FEATURES = {
    setting: [Features._fields.index(name) for name in names]
    for setting, names in _INPUT_NAMES.items()
}
"""The indices of the features that each setting turns on."""


class GeneticSettings(Settings, frozen=True):
    generations: Annotated[
        int,
        option(
            N_("Generations"),
            N_("Stop after this many generations. 0 is no limit."),
            0,
            MAX_ROUNDS,
        ),
    ] = 0
    population: Annotated[
        int, option(N_("Population"), N_("Networks in a generation."), 4, MAX_NETWORKS)
    ] = 50
    elites: Annotated[
        int,
        option(
            N_("Elites"), N_("Elitism: how many of the fittest always survive."), 0, MAX_NETWORKS
        ),
    ] = 2
    roulette: Annotated[
        int,
        option(
            N_("Roulette selection"),
            N_("Roulette wheel: how many more survive by a weighted draw."),
            0,
            MAX_NETWORKS,
        ),
    ] = 8
    by_rank: Annotated[
        bool,
        option(
            N_("Rank selection"), N_("Rank selection: the roulette goes by rank, not by fitness.")
        ),
    ] = True
    mutation_rate: Annotated[
        float, option(N_("Mutation rate"), N_("The chance that a network mutates."), 0, 1)
    ] = 1.0
    gene_rate: Annotated[
        float,
        option(
            N_("Gene mutation rate"),
            N_("The chance that each weight of a mutating network changes."),
            0,
            1,
        ),
    ] = 0.2
    mutation_size: Annotated[
        float, option(N_("Mutation size"), N_("How far a weight changes. 1 draws it anew."), 0, 1)
    ] = 0.4
    cooling: Annotated[
        bool, option(N_("Mutation decay"), N_("Shrinks mutations toward the end of the run."))
    ] = True
    keep_elites: Annotated[bool, option(N_("Keep elites"), N_("Elites never mutate."))] = True
    rivals: Annotated[
        int,
        option(N_("Rivals"), N_("Games with each colour against other networks."), 0, MAX_NETWORKS),
    ] = 4
    opening: Annotated[
        int, option(N_("Opening"), N_("Random plies that begin the games between networks."), 0, 20)
    ] = 4
    random_games: Annotated[
        int, option(N_("Random games"), N_("Games that each plays against Random."), 0, 5000)
    ] = 100
    margin: Annotated[
        float,
        option(
            N_("Margin"),
            N_("The share of fitness that goes by the disc margin, not the result."),
            0,
            1,
        ),
    ] = 0.3
    hidden: Annotated[
        int, option(N_("Hidden units"), N_("The size of the hidden layer."), 1, MAX_UNITS)
    ] = 16
    scaled: Annotated[
        bool, option(N_("Scaled inputs"), N_("Brings every input to about the same size."))
    ] = True
    corners: Annotated[bool, option(N_("Corners"), N_("It sees each side's corners."))] = True
    discs: Annotated[bool, option(N_("Discs"), N_("It sees who has more discs."))] = True
    empties: Annotated[bool, option(N_("Empty cells"), N_("It sees how many are left."))] = True
    centre: Annotated[bool, option(N_("Centre"), N_("It sees who holds the middle four."))] = True
    mobility: Annotated[bool, option(N_("Mobility"), N_("It sees each side's moves."))] = True
    frontier: Annotated[
        bool, option(N_("Frontier"), N_("It sees the discs that touch an empty cell."))
    ] = True
    x_squares: Annotated[
        bool, option(N_("X-squares"), N_("It sees the discs next to an empty corner."))
    ] = True
    edges: Annotated[
        bool, option(N_("Edges"), N_("It sees the edge discs, and which of them are safe."))
    ] = True
    parity: Annotated[bool, option(N_("Parity"), N_("It sees who would move last."))] = True
    threads: Annotated[int, thread_option(N_("Cores to use. 0 is all."))] = 0

    def __post_init__(self) -> None:
        if not self.inputs():
            raise UserError(_("The network needs at least one input, such as 'corners'."))
        if not self.rivals and not self.random_games:
            raise UserError(_("'rivals' and 'random_games' cannot both be 0."))
        if not 2 <= self.elites + self.roulette < self.population:
            raise UserError(
                _("'elites' and 'roulette' must add up to at least 2 and less than 'population'.")
            )

    def inputs(self) -> list[int]:
        """Return the indices of the features that are on."""
        enabled = (indices for name, indices in INPUT_FEATURES.items() if getattr(self, name))
        return [index for indices in enabled for index in indices]


CLASSIC = GeneticSettings(
    generations=100,
    population=50,
    elites=2,
    roulette=8,
    by_rank=False,
    mutation_rate=0.2,
    gene_rate=0.2,
    mutation_size=1.0,
    cooling=False,
    keep_elites=False,
    rivals=49,
    opening=0,
    random_games=0,
    margin=0.0,
    hidden=10,
    scaled=False,
    mobility=False,
    frontier=False,
    x_squares=False,
    edges=False,
    parity=False,
)
