"""The tour's stops in Compare and the glossary."""

from othello_arena.lab.experiment import Experiment
from othello_arena.lab.glossary import GLOSSARY
from othello_arena.lab.results import Results
from othello_arena.lab.trial import Curve, Point
from othello_arena.learning.learner import all_methods
from othello_arena.ui import routes


def comparing(user):
    user.context.navigate(routes.Train())
    user.click("compare", "game othello")
    for method in all_methods():
        yield f"compare {method.name}"
        user.click("method forward")
    user.click("page others")
    yield "compare other settings"
    user.fill_in("values", "2, many")
    user.click("start")
    yield "compare refused"

    user.open_menu()
    user.context.comparison.results = fullest_results(user.context.game)
    user.context.navigate(routes.Compare())
    user.frame()
    yield "compare curves"
    user.click("log", "y axis forward", "y axis forward", "x axis forward")
    yield "compare log scale"
    user.context.comparison.results = None

    user.click("glossary")
    for topic in GLOSSARY:
        user.click(f"topic {topic}")
        yield f"glossary {topic}"


def fullest_results(game):
    """Made-up curves for as many values and seeds as the window offers."""
    method = next(one for one in all_methods() if one.name == "q-learning")
    varied = {"learning_rate": "0.001, 0.01, 0.03, 0.1, 0.3, 1"}
    experiment = Experiment(method, game, varied, changes={"games": "16000"}, seeds=10)

    def point(variant, seed, step):
        level = step / (step + 2 + 3 * variant) * (1 - (seed * step % 7) / 30)
        measures = {"games": 10 * step**2, "seconds": step / 8, "rating": 900 * level}
        return Point(measures | {"win_rate_first": level}, {}, step / 40)

    curves = {
        trial: Curve(tuple(point(*trial, step) for step in range(41)), finished=True)
        for trial in experiment.trials
    }
    return Results(experiment, curves)
