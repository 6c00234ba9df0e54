from typing import Annotated

import pytest

from othello_arena.errors import UserError
from othello_arena.settings import Settings, changed, fields, option


class Rate(Settings, frozen=True):
    rate: Annotated[float, option("Rate", "How fast.", 0, 1)] = 0


type Seconds = Annotated[float, option("Seconds", "How long.", 0.5, 9)]


class Limits(Settings, frozen=True):
    depth: Annotated[int, option("Depth", "How far.", 0, 60)] | None = None
    seconds: Seconds | None = None


class Bare(Settings, frozen=True):
    size: float = 0.3


class Unbounded(Settings, frozen=True):
    size: Annotated[int, option("Size", "How big.")] = 3


def test_a_float_with_a_whole_default_takes_fractions():
    assert changed(Rate(), {"rate": "0.5"}).rate == 0.5


def test_an_optional_setting_is_described_like_any_other():
    described = [(f.label, f.kind, f.low, f.high, f.default) for f in fields(Limits)]
    assert described == [("Depth", int, 0, 60, None), ("Seconds", float, 0.5, 9, None)]


def test_an_optional_setting_stays_unset_until_it_is_given():
    assert changed(Limits(), {"depth": "0"}) == Limits(depth=0, seconds=None)
    assert changed(Limits(depth=3), {"seconds": "2"}) == Limits(depth=3, seconds=2.0)


@pytest.mark.parametrize("typed", ["-1", "61", "2.5", "null", "None", ""])
def test_an_optional_setting_keeps_its_range(typed):
    with pytest.raises(UserError, match="'depth' must be a whole number from 0 to 60, not"):
        changed(Limits(), {"depth": typed})


@pytest.mark.parametrize("settings", [Bare, Unbounded])
def test_a_field_that_could_not_be_shown_is_named(settings):
    with pytest.raises(TypeError, match=f"{settings.__name__}.size must be Annotated"):
        fields(settings)
