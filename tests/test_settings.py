from typing import Annotated

import pytest

from othello_arena.settings import Settings, changed, fields, option


class Rate(Settings, frozen=True):
    rate: Annotated[float, option("Rate", "How fast.", 0, 1)] = 0


class Bare(Settings, frozen=True):
    size: float = 0.3


class Unbounded(Settings, frozen=True):
    size: Annotated[int, option("Size", "How big.")] = 3


def test_a_float_with_a_whole_default_takes_fractions():
    assert changed(Rate(), {"rate": "0.5"}).rate == 0.5


@pytest.mark.parametrize("settings", [Bare, Unbounded])
def test_a_field_that_could_not_be_shown_is_named(settings):
    with pytest.raises(TypeError, match=f"{settings.__name__}.size must be Annotated"):
        fields(settings)
