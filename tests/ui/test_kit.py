from typing import Annotated, Literal

import pygame
import pytest

from othello_arena.arena.roster import Opponent, Roster
from othello_arena.settings import Settings, changed, option
from othello_arena.ui.boards.connect import fall_seconds, height_after
from othello_arena.ui.kit import chart
from othello_arena.ui.screens.studio.form import Form


def typed_name(user):
    return user.screen._name.value


def test_an_input_method_composes_before_it_commits(user):
    user.click("train")
    user.fill_in("name", "AI")
    user.press(pygame.K_HOME)
    user.post(pygame.TEXTEDITING, text="わたし", start=3, length=0)
    assert user.shows("わたしAI")
    user.press(pygame.K_RETURN, pygame.K_BACKSPACE, pygame.K_ESCAPE)
    assert (typed_name(user), user.context.training) == ("AI", None)
    user.post(pygame.TEXTINPUT, text="私の")
    assert typed_name(user) == "私のAI"


def test_a_field_selects_cuts_pastes_and_survives_control_characters(user):
    user.click("train")
    user.fill_in("name", "abcd")
    user.press(pygame.K_LEFT, pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    user.press(pygame.K_x, mod=pygame.KMOD_CTRL)
    user.press(pygame.K_HOME, pygame.K_DELETE)
    user.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    user.post(pygame.TEXTINPUT, text="\0")
    assert typed_name(user) == "cd b"


@pytest.mark.parametrize("clicks", [[], ["play"], ["train"], ["train", "advanced"], ["settings"]])
def test_tab_visits_every_control_and_shows_where_it_is(user, clicks):
    user.click(*clicks)
    user.until(lambda: not user.shows("Loading"))
    visited = set()
    for _ in range(60):
        user.press(pygame.K_TAB)
        user.frame(1)
        control = user.controls.declared[user.controls.focused]
        assert control.holds(control.box.centre)
        assert user.ui.shows_focus(control.key)
        visited.add(control.key)
    assert visited >= {key for key, control in user.controls.declared.items() if control.focusable}


def test_a_dialog_keeps_clicks_and_keys_from_the_screen_below(user):
    user.start_game()
    user.play("f5")
    user.click("resign")
    user.press(pygame.K_z)
    user.click_square((5, 5))
    user.press(pygame.K_ESCAPE)
    assert (user.moves, user.controller.outcome, user.controls.focused) == (["f5"], None, "resign")


def test_two_hundred_opponents_scroll_by_wheel_and_by_key(launch, monkeypatch):
    crowd = [Opponent(f"n{n}", f"n{n}", "One of many.", "user", n) for n in range(200)]
    crowd.append(Opponent("engine:level=1", "Level 1", "", "built-in", 300, level=1))
    monkeypatch.setattr("othello_arena.app.library.roster", lambda _game: Roster(crowd, []))
    user = launch()
    user.click("play")
    user.scroll_to("opponent n199", within=0)
    user.click("opponent n199")
    assert len(user.controls.declared) < 40
    user.press(*[pygame.K_UP] * 20, pygame.K_RETURN)
    assert user.context.preferences.seats == ("human", "n159")
    user.click("back", "play")
    chosen = user.controls.declared["opponent n159"]
    assert chosen.holds(chosen.box.centre)


def test_a_form_is_made_from_any_settings_class(user):
    class Recipe(Settings, frozen=True):
        shape: Annotated[Literal["ring", "star", "cross"], option("Shape", "Its outline.")] = "ring"
        warm: Annotated[bool, option("Warm", "Whether it is.")] = False
        size: Annotated[int, option("Size", "How large.", 1, 9)] = 3

    form = Form(Recipe())
    user.screen.draw = lambda ui: form.draw(ui, ui.page)
    user.window.wake()
    user.click("setting shape back", "setting warm")
    user.fill_in("setting size", "10")
    assert user.shows("a whole number from 1 to 9")
    user.fill_in("setting size", "８")
    assert changed(Recipe(), form.values) == Recipe(shape="cross", warm=True, size=8)


@pytest.mark.parametrize("size", [(960, 640), (2560, 1080), (1000, 1400), (3840, 2160)])
def test_clicks_land_after_a_resize(user, size):
    user.start_game()
    user.window.native.size = size
    user.frame()
    assert user.ui.surface.size == size
    user.play("f5")
    assert user.moves == ["f5"]


def test_full_screen_is_remembered_and_f11_leaves_it(launch):
    user = launch()
    user.click("settings", "full screen")
    assert user.window.native.size == pygame.display.get_desktop_sizes()[0]
    user = launch()
    assert user.window.native.size == pygame.display.get_desktop_sizes()[0]
    user.press(pygame.K_F11)
    assert user.window.native.size == (1200, 800)


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("one two three", ("one two", "three")),
        ("先を読む。石を", ("先を読む。", "石を")),
        ("石を裏返します。", ("石を", "裏返します。")),
        ("小さなネットワーク", ("小さな", "ネットワーク")),
    ],
)
def test_lines_break_where_the_language_allows(user, words, lines):
    assert user.ui.wrap(words, user.ui.width_of("裏返します。") + 1) == lines


def test_a_word_longer_than_the_line_is_broken_and_nothing_is_lost(user):
    lines = user.ui.wrap("x" * 100, 120)
    assert "".join(lines) == "x" * 100
    assert max(map(user.ui.width_of, lines)) <= 120


def test_a_chart_reads_out_the_point_under_the_pointer(user):
    series = chart.Series([(0, 5), (10, 1234), (20, 7)], (1, 2, 3))
    user.screen.draw = lambda ui: chart.Chart([series], 20, "{:g} s".format).draw(ui, ui.page)
    user.point_at(user.ui.page.centre)
    assert user.shows("10 s:  1234")


def test_crowded_labels_are_moved_apart_and_kept_above_the_axis():
    assert chart.spread([10, 12, 95, 99], gap=10, lowest=100) == [10, 20, 90, 100]


def test_a_dropped_disc_lands_bounces_and_comes_to_rest():
    heights = [height_after(fall_seconds(6) * step / 200, 6) for step in range(201)]
    landing = next(step for step, height in enumerate(heights) if height < 0.05)
    assert heights[0] == 6
    assert min(heights) >= 0
    assert 0.2 < max(heights[landing:]) < 1
    assert heights[-1] == pytest.approx(0, abs=1e-9)


def test_an_explanation_stays_in_the_window_when_its_subject_fills_it(launch, monkeypatch):
    user = launch((1280, 720))
    boxes, paragraph = {}, user.ui.paragraph

    def recorded(words, box, *rest, **named):
        boxes[words.split(".")[0]] = box
        return paragraph(words, box, *rest, **named)

    monkeypatch.setattr(user.ui, "paragraph", recorded)
    user.point_at(user.controls.declared["exhibition"].box.centre)
    user.see("Two AIs are playing here")
    assert boxes["Two AIs are playing here"].bottom <= user.ui.page.bottom
