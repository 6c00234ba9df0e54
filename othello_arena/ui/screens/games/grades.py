"""The names and colours of grades."""

from othello_arena.analysis.review import Grade
from othello_arena.i18n import N_
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.theme import Colour

GRADES = (N_("Best move"), N_("Good"), N_("Inaccuracy"), N_("Mistake"), N_("Blunder"))


def grade_colour(grade: Grade) -> Colour:
    return (theme.GOOD, theme.MUTED, theme.SERIES[0], theme.ACCENT, theme.BAD)[grade]
