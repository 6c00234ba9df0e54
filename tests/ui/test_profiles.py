import errno
import threading

import pygame

from othello_arena.games.game import GAMES
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.ui import routes
from tests.ui.tour_profiles import finish_game, make_profile, switch_to

OTHELLO = GAMES["othello"]


def index_of(user):
    user.context.library.refresh()
    user.context.library.opponent_index(OTHELLO)
    settle(user)
    return user.context.library.opponent_index(OTHELLO)


def settle(user):
    user.context.saves.wait()
    user.until(lambda: not user.context.tasks.running, 0)
    user.frame()


def open_profiles(user):
    user.context.navigate(routes.Profiles())
    settle(user)


def test_each_person_has_their_own_and_the_last_one_is_back_at_the_next_launch(launch):
    finish_game(winner=0)
    user = launch()
    user.context.prefer(theme="light", coach=True)
    user.context.practice.add_lesson_stars("corners", 2)
    hana = make_profile(user, " はな ", face=2)
    assert (user.context.preferences.theme, user.context.preferences.coach) == ("light", False)
    assert index_of(user).user_rating is None
    assert user.context.practice.lesson_stars == {}
    user.context.practice.add_lesson_stars("corners", 1)
    user.context.prefer(language="ja")

    user = launch()
    assert (user.context.profiles.current.name, user.context.profiles.current.face) == ("はな", 2)
    open_profiles(user)
    assert user.shows("だれが遊びますか")
    assert user.context.practice.lesson_stars == {"corners": 1}
    switch_to(user, FIRST_PROFILE)
    assert index_of(user).standings == {"engine:level=1": (1, 0, 0)}
    assert user.context.practice.lesson_stars == {"corners": 2}
    assert user.context.preferences.coach
    open_profiles(user)
    assert user.shows("Who is playing?")
    assert user.has(f"profile {hana}")


def test_a_game_on_the_board_and_its_waiting_saves_stay_with_their_profile(launch):
    user = launch()
    hana = make_profile(user, "Hana")
    switch_to(user, FIRST_PROFILE)
    go = threading.Event()
    user.context.start_game(OTHELLO, ("human", "human"))
    user.context.saves.in_turn(lambda: go.wait(60))
    user.play("f5", "d6")
    user.context.prefer(coach=True)
    user.context.switch_profile(hana)
    user.context.prefer(evaluation=True)
    go.set()

    user = launch()
    settle(user)
    assert user.context.library.unfinished.games == []
    assert (user.context.preferences.coach, user.context.preferences.evaluation) == (False, True)
    switch_to(user, FIRST_PROFILE)
    settle(user)
    assert [one.saved.moves for one in user.context.library.unfinished.games] == [("f5", "d6")]
    assert (user.context.preferences.coach, user.context.preferences.evaluation) == (True, False)


def test_a_name_must_be_free_and_a_child_can_do_without_one(user):
    make_profile(user, "Hana")
    open_profiles(user)
    user.click("new")
    user.post(pygame.TEXTINPUT, text="ＨＡＮＡ")
    user.press(pygame.K_RETURN)
    assert user.shows("already has that name")
    assert not user.has("create")
    make_profile(user, "")
    open_profiles(user)
    user.click(f"edit {FIRST_PROFILE}", "face 10")
    user.fill_in("name", "Grandma")
    user.click("back")
    assert [one.name for one in user.context.profiles.everyone] == ["Grandma", "Hana", "Player 2"]


def test_a_deleted_profile_comes_back_whole_even_after_a_launch(launch):
    finish_game(winner=0)
    user = launch()
    user.context.prefer(game="connect4")
    open_profiles(user)
    user.see("Othello  ·  1 game")
    user.click("delete", "dialog confirm")
    user.until(lambda: user.has(f"restore {FIRST_PROFILE}"))
    assert index_of(user).results == []

    user = launch()
    assert index_of(user).results == []
    open_profiles(user)
    user.press(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert len({one.title for one in user.context.profiles.everyone}) == 2
    switch_to(user, FIRST_PROFILE)
    assert len(index_of(user).results) == 1


def test_on_a_full_disk_profiles_work_in_memory_and_are_saved_later(launch, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    user = launch()
    context = user.context
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        hana = context.profiles.create("Hana", 1).id
        context.switch_profile(hana)
        settle(user)
        context.prefer(coach=True)
        context.switch_profile(FIRST_PROFILE)
        open_profiles(user)
        assert user.shows("No space left")
        assert [one.name for one in context.profiles.everyone] == ["", "Hana"]
    user.click("dialog confirm")
    user = launch()
    switch_to(user, hana)
    assert (user.context.profiles.current.name, user.context.preferences.coach) == ("Hana", True)


def test_a_deleted_game_stops_counting_until_it_is_brought_back(launch):
    finish_game(winner=1)
    finish_game(winner=0)
    user = launch()
    user.context.navigate(routes.Games())
    user.click("remove")
    user.see("1 game ")
    assert index_of(user).stars == {}
    user.click("undo")
    user.see("2 games")
    assert sum(index_of(user).stars["engine:level=1"]) == 2
    user.press(pygame.K_DELETE)

    user = launch()
    assert len(index_of(user).results) == 1
    user.context.navigate(routes.Games())
    user.click("imported deleted", "restore")
    user.see("2 games")
    assert not user.has("imported deleted")


def test_the_progress_page_leads_to_the_drills_of_the_commonest_mistake(launch):
    for _game in range(2):
        finish_game(winner=1, game="connect4", moves=tuple("4141417"))
    user = launch()
    user.context.navigate(routes.Progress())
    user.see("Your climb starts here")
    user.click("game connect4")
    user.see("Missing a win")
    settle(user)
    assert user.shows("Newcomer")
    assert not any("±" in text or text.startswith(("-", "−")) for text in user.texts)
    user.click("number")
    assert user.shows("±")
    user.click("mistake drills")
    user.until(lambda: user.controller.drill)
    assert (user.controller.drill.kind, user.controller.waiting) == ("missed_win", [])
    user.click("back")
    assert isinstance(user.context.route, routes.Progress)


def test_a_profile_is_made_and_left_by_keyboard_alone(user):
    def tab_to(key):
        for _press in user.controls.declared.copy():
            if user.controls.focused != key:
                user.press(pygame.K_TAB)
        assert user.controls.focused == key
        user.press(pygame.K_RETURN)

    open_profiles(user)
    tab_to("new")
    user.post(pygame.TEXTEDITING, text="はな")
    user.press(pygame.K_RETURN)  # this one is the input method's
    user.post(pygame.TEXTINPUT, text="花")
    tab_to("face 5")
    tab_to("name")
    user.until(lambda: isinstance(user.context.route, routes.Menu))
    assert (user.context.profiles.current.name, user.context.profiles.current.face) == ("花", 5)
    open_profiles(user)
    user.press(pygame.K_LEFT, pygame.K_RETURN)
    assert user.context.profiles.current.id == FIRST_PROFILE
