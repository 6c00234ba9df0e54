import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.lab.experiment import Experiment, Trial, variable_fields
from othello_arena.lab.suggestions import suggested_values
from othello_arena.learning.learner import all_methods, get_method


def experiment(varied, method="q-learning", **rest):
    return Experiment(get_method(method), GAMES["othello4"], varied, **rest)


def test_several_settings_give_every_combination_from_the_same_seeds():
    made = experiment({"initial_q": "-1, 5e-1", "merge": "ON、off"}, seeds=2, first_seed=7)
    assert [one.values for one in made.variants] == [
        (-1, "on"),
        (-1, "off"),
        (0.5, "on"),
        (0.5, "off"),
    ]
    assert made.trials == [Trial(variant, seed) for seed in (7, 8) for variant in range(4)]
    config = made.config(Trial(3, 8))
    assert (config.settings().initial_q, config.settings().merge, config.seed) == (0.5, False, 8)
    assert made.label(made.variants[1]) == "initial-q=-1, merge=off"


def test_a_player_keeps_its_own_commas():
    made = experiment({"opponent": "random,engine:depth=2,exact=4,mcts:playouts=9"})
    assert [one.values[0] for one in made.variants] == [
        "random",
        "engine:depth=2,exact=4",
        "mcts:playouts=9",
    ]


def test_presets_are_varied_with_the_other_settings_on_top():
    made = experiment({"preset": "classic,default"}, changes={"games": "50"})
    settings = [made.config(Trial(variant, 1)).settings() for variant in (0, 1)]
    assert [(one.discount, one.games) for one in settings] == [(0.9, 50), (0.999, 50)]


def test_a_run_has_one_thread_unless_it_is_given_more():
    def threads(**changes):
        return experiment({}, "genetic", changes=changes).config(Trial(0, 1)).settings().threads

    assert (threads(), threads(threads="2")) == (1, 2)


@pytest.mark.parametrize(
    ("varied", "rest", "cause"),
    [
        ({"speed": "1"}, {}, "no setting 'speed'.*learning-rate"),
        ({"discount": "0.5,2"}, {}, "from 0 to 1, not '2'"),
        ({"discount": "0.5,nan"}, {}, "not 'nan'"),
        ({"discount": "0.5,"}, {}, "commas"),
        ({"discount": "0.5,.50"}, {}, "discount=0.5 is there twice"),
        ({"discount": "1"}, {"changes": {"discount": "0"}}, "both set and varied"),
        ({"preset": "classic"}, {"preset": "default"}, "both set and varied"),
        ({"preset": "best"}, {}, "no preset 'best'"),
        ({"games": "10,20"}, {}, "cannot be varied"),
        (dict.fromkeys(("memory", "exploration_span"), "1,2,3,4,5,6,7,8,9"), {}, "81 combin"),
    ],
)
def test_a_bad_experiment_is_refused(varied, rest, cause):
    with pytest.raises(UserError, match=cause):
        experiment(varied, **rest)


@pytest.mark.parametrize("method", all_methods(), ids=lambda method: method.name)
def test_the_suggested_values_make_an_experiment(method):
    for preset, usual in method.presets.items():
        for setting in variable_fields(method):
            value = getattr(usual, setting.name, preset)
            if value == "":
                continue
            varied = {setting.name: suggested_values(method, setting, value)}
            chosen = None if setting.name == "preset" else preset
            made = Experiment(method, GAMES[method.games[0]], varied, preset=chosen)
            assert 2 <= len(made.variants) <= 6, varied
