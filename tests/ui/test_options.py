import pygame
import pytest

from othello_arena.games.game import Side
from othello_arena.learning.training.runner import Stage
from othello_arena.players.outside_list import list_engines
from othello_arena.storage.history import History
from othello_arena.ui import sounds
from othello_arena.ui.boards import discs
from othello_arena.ui.kit import theme
from tests.players.own_models import spec_of
from tests.protocols.engines import mock


def test_a_clock_runs_on_a_persons_turn_is_saved_and_ends_the_game(launch):
    user = launch()
    user.click("play", "options", "clock (60, 1)", "done", "start")
    user.until(lambda: user.controller.choices, 0)
    user.frame(20)
    user.play("f5")
    user.until(lambda: user.controller.choices)
    user.frame(10)
    user = launch()
    user.click("continue")
    user.until(lambda: user.controller.choices, 0)
    assert user.controller.session.clocks == [pytest.approx(31), 60]
    user.frame(32)
    user.see("Black ran out of time")
    user.click("undo")
    assert user.shows("0:10")


def test_a_handicap_stays_with_its_player_and_is_not_rated(user):
    user.click("play", "options", "start corners", "corners 2", "done", "start")
    assert {user.view.discs[corner] for corner in ((0, 0), (7, 7))} == {Side.FIRST}
    user.click("resign", "dialog confirm", "rematch")
    user.until(lambda: user.controller.ready)
    assert user.view.discs[0, 0] == Side.SECOND
    user.close()
    assert [game.saved.rated for game in History(pytest.fail).games()] == [False]


def test_balanced_starts_vary(user):
    user.click("play", "options", "start balanced", "done")
    openings = set()
    for _ in range(3):
        user.click("start")
        user.until(lambda: user.has("new game"), 0)
        openings.add(tuple(user.moves))
        user.click("new game")
    assert len(openings) > 1


def test_the_engines_scores_show_and_count_as_help(user):
    user.start_game("othello4")
    assert not user.controller.session.assisted
    user.press(pygame.K_e, pygame.K_s)
    user.until(lambda: user.texts.count("−10") == 4 and user.shows("+10"))
    assert user.controller.session.assisted
    user.click("scores")
    assert not user.shows("−10")


def test_an_opponent_waits_while_its_own_scores_show(user):
    user.start_game("connect3", "engine:level=2")
    user.press(pygame.K_o)
    aids = user.controller.aids
    user.until(lambda: len(aids.opponent_scores) == 5, 0)
    user.frame(1)
    assert user.moves == []
    user.until(lambda: user.moves)
    user.start_game(second="random")
    user.see("does not give its moves scores")


def test_only_the_first_defeat_by_ones_own_ai_is_marked(user):
    user.start_training("Pip", "othello4", games=3000)
    user.until_stage(Stage.FINISHED)
    for first_time in (True, False):
        user.lose_to(spec_of("Pip"))
        assert user.shows("Pip has beaten you") == first_time
        user.press(pygame.K_ESCAPE)


def test_an_outside_engine_is_tried_added_and_removed(user):
    user.click("settings", "protocol gtp")
    user.fill_in("engine name", "Mock")
    user.fill_in("engine command", "no-such-program")
    user.click("add engine")
    user.see("Mock")
    user.until(lambda: not user.context.tasks.running)
    assert list_engines(pytest.fail) == []
    user.fill_in("engine command", mock("f5"))
    user.click("add engine")
    user.until(lambda: user.has("remove Mock"))
    assert [engine.protocol for engine in list_engines(pytest.fail)] == ["gtp"]
    user.click("remove Mock", "dialog confirm")
    user.see("None added yet")
    assert list_engines(pytest.fail) == []


def luminance(colour):
    shares = [value / 255 for value in colour[:3]]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 7)])
def test_a_theme_applies_at_once_and_its_text_has_enough_contrast(user, name, least):
    user.click("settings", f"theme {name}")
    assert user.ui.surface.get_at((0, 0))[:3] == pytest.approx(theme.BACKDROP_TOP, abs=2)
    for ink in (theme.TEXT, theme.MUTED, theme.ACCENT, theme.GOOD, theme.BAD, *theme.SERIES):
        assert min(contrast(ink, theme.PANEL), contrast(ink, theme.WELL)) >= least
    assert contrast(theme.ON_ACCENT, theme.ACCENT) >= least
    assert contrast(theme.ACCENT, theme.LINE) >= 4.5


def test_connect_discs_differ_when_their_colour_is_the_same():
    red, yellow = (discs.face(one._replace(colour=(128,) * 3), 64) for one in discs.COUNTERS)
    assert contrast(red.get_at((44, 32)), yellow.get_at((44, 32))) > 3


def test_moves_and_results_sound_unless_muted(user, monkeypatch):
    heard, samples = [], sounds.samples
    monkeypatch.setattr(sounds, "samples", lambda name: heard.append(name) or samples(name))
    user.press(pygame.K_m, mod=pygame.KMOD_CTRL)
    user.start_game("othello4")
    user.play_on(1)
    user.press(pygame.K_m, mod=pygame.KMOD_CTRL)
    user.start_game("connect3")
    user.play(*"11223")
    user.until(lambda: "win" in heard)
    assert heard == ["counter", "win"]


@pytest.mark.parametrize("name", sounds.TONES)
def test_a_sound_is_soft_and_starts_and_ends_in_silence(name):
    wave = abs(sounds.samples(name) / 2**15)
    assert 0.05 < wave.max() < 0.5
    assert max(wave[0], wave[-1]) < 0.001


def test_no_audio_device_is_no_error(launch, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    user = launch()
    user.start_game("connect3")
    user.play(*"11223")
    user.see("Red wins")
    assert not pygame.mixer.get_init()
    assert not user.context.overlays.dialogs
