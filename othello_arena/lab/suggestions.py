"""Values that are worth comparing, to fill the form with."""

from othello_arena.lab.experiment import PRESET, as_text
from othello_arena.learning.common.settings import SELF, SIMPLE
from othello_arena.learning.learner import Method
from othello_arena.settings import Field


def suggested_values(method: Method, setting: Field, usual: object) -> str:
    """Return the usual value among a few others that the setting allows, as one would type them."""
    values: list[object]
    if setting is PRESET:
        values = [*method.presets]
    elif setting.kind is bool:
        values = [True, False]
    elif setting.kind is str:
        opponents = ("random", SIMPLE, SELF) if setting.name == "opponent" else ()
        values = [*(setting.choices or opponents or [usual or ""])]
    else:
        values = [*_numbers(setting, usual if isinstance(usual, int | float) else 0)]
    return ", ".join(map(as_text, values))


def _numbers(setting: Field, usual: float) -> list[float]:
    low, high = setting.low or 0, setting.high or 0
    if setting.name.endswith("learning_rate") and usual:
        near = [usual / 10, usual * 10] if usual > 0.001 else [usual * 10, usual * 100]
    elif high == 1 and usual >= 0.9:
        near = [0.5, 0.9 if usual > 0.9 else 1]
    elif usual:
        near = [usual / 4, usual * 4]
    else:
        near = [low, min(high, 1000) / 2, min(high, 1000)]
    rounded = (int(one) if setting.kind is int else float(f"{one:.2g}") for one in near)
    allowed = (min(max(one, low), high) for one in rounded)
    return sorted({usual, *allowed})
