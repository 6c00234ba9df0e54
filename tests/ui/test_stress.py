from tests.ui.driver import SCREENS
from tests.ui.monkey import monkey_in

MAX_EVENTS = 20_000  # about a thousand are enough, unless training is still being compiled


def test_random_input_on_every_screen_breaks_and_loses_nothing(launch, tmp_path):
    with monkey_in(tmp_path, seed=0) as monkey:
        while set(monkey.visits) < SCREENS or monkey.events["while training"] < 100:
            assert monkey.visits.total() < MAX_EVENTS, monkey.visits
            monkey.act()
            if monkey.visits.total() % 100 == 0:
                monkey.check()
        monkey.finish()
