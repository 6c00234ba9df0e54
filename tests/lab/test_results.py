import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from othello_arena.errors import UserError
from othello_arena.lab.experiment import Trial
from othello_arena.lab.figure import draw_figure
from othello_arena.lab.results import Results
from othello_arena.lab.statistics import band, with_spread
from othello_arena.lab.trial import Curve, Point
from tests.lab.test_experiment import experiment


def curve(*points, metrics=None, **state):
    return Curve(
        tuple(Point({"games": x, "rating": y}, metrics or {}, 0.5) for x, y in points), **state
    )


def results(*curves, varied=None):
    made = experiment(varied or {"discount": "0.5"}, seeds=len(curves))
    return Results(made, {Trial(0, seed): one for seed, one in enumerate(curves, 1)})


def test_a_band_is_the_mean_and_the_deviation_of_the_curves_that_reach_each_x():
    x, mean, deviation = band([([0, 10], [0, 10]), ([0, 5, 20], [4, 11, 7]), ([], [])])
    assert (list(x), list(mean)) == ([0, 5, 20], [2, 8, 7])
    assert deviation == pytest.approx([8**0.5, 18**0.5, 0])


def test_the_band_of_a_share_stays_within_0_and_1():
    low, high = band([([0], [0]), ([0], [1])]).edges(is_share=True)
    assert (low[0], high[0]) == (0, 1)


@pytest.mark.parametrize(
    ("numbers", "written"),
    [
        ((1234.5678, 41.6, False), "1,235 ± 42"),
        ((0.012345, 0.0011, False), "0.0123 ± 0.0011"),
        ((0, 0, False), "0.00"),
        ((0.974, 0.002, True), "97.4% ± 0.2"),
    ],
)
def test_a_mean_is_written_with_its_deviation(numbers, written):
    assert with_spread(*numbers) == written


@pytest.mark.parametrize(
    ("state", "end"),
    [({"finished": True}, 10), ({}, 30), ({"finished": True, "diverged": True}, 30)],
)
def test_a_band_ends_with_the_shortest_whole_run(state, end):
    both = results(curve((0, 0), (10, 1), **state), curve((0, 0), (30, 3), finished=True))
    assert both.band(0, "games", "rating").x[-1] == end


def test_a_measure_never_takes_the_name_of_another_column():
    metrics = {"discount": 1.0, "rating": 2.0, "steps": 3.0}
    heading, row = map(list, results(curve((0, 9), metrics=metrics)).rows())
    cells = dict(zip(heading, row, strict=True))
    assert len(cells) == len(heading)
    assert (cells["discount"], cells["rating"], cells["epsilon"]) == (0.5, 9, "")
    assert (cells["measured_discount"], cells["measured_rating"], cells["steps"]) == (1, 2, 3)


def test_an_unknown_axis_is_refused_with_the_known_ones():
    with pytest.raises(UserError, match=r"no axis 'loss'.*keeps_value, entries, epsilon"):
        results(curve()).plot("games", ["loss"])


@pytest.fixture
def plot():
    curves = curve((0, 0), (10, 100), (20, 150)), curve((0, 0), (10, 200), (20, 250))
    varied = {"opponent": r"_$\x$,なし"}  # the second has not begun
    return results(*curves, varied=varied).plot("games", ["rating", "epsilon"], True, "学習率")


def test_a_figure_has_its_text_as_typed_in_a_font_that_can_show_it(plot):
    drawn = draw_figure(plot, ".svg")
    ElementTree.fromstring(drawn)
    for text in ("学習率", r"_$\x$", "なし", "Training games", "BIZUDPGothic-Bold-"):
        assert text in drawn.decode()
    assert "LastResort" not in drawn.decode()


def test_a_figure_shows_the_line_and_its_band(plot):
    picture = Image.open(io.BytesIO(draw_figure(plot, ".png"))).convert("RGB")
    pixels = {colour: count for count, colour in picture.getcolors(10**6)}
    assert pixels[0x00, 0x72, 0xB2] > 1000
    assert max(count for (r, _g, b), count in pixels.items() if 200 < r < b - 20) > 50_000
