import pygame
import pytest

from othello_arena.learning.training.runner import Stage
from othello_arena.storage.model_store import last_known_names, locked
from tests.arena.test_tournament import read_csv
from tests.players.own_models import spec_of, store_opponent
from tests.players.test_collection import names


def card(name):
    """Its control's key, or None while there is no such model."""
    return f"opponent {spec_of(name)}" if name in names() else None


def age(name, seconds=None):
    return card(name) and f"age {spec_of(name)}{f':age={seconds}' if seconds else ''}"


@pytest.fixture
def user(launch):
    store_opponent("Pip")
    user = launch()
    user.click("gallery", "game othello4", card("Pip"))
    return user


def test_a_snapshot_is_played_and_its_result_follows_a_renaming(user):
    user.click(age("Pip", 1))
    user.see("Pip at 1 s")
    user.play_on()
    user.until(lambda: user.context.library.opponent_index(user.context.game).standings)
    (results,) = user.context.library.opponent_index(user.context.game).standings.values()
    if user.context.overlays.sheet:  # it won, and that is celebrated
        assert user.shows("Trained for 1 s")
        user.click("dialog close")
    user.click("back", "gallery", "rename")
    user.fill_in("name", "Max")
    user.press(pygame.K_RETURN)
    user.until(lambda: user.has(age("Max", 1)))
    assert names() == ["Max"]
    assert user.shows(f"You {results.wins}–{results.losses}")


def test_copy_delete_and_undo(user):
    user.click("copy")
    user.until(lambda: user.has(age("Pip 2")))
    copy = card("Pip 2")
    user.click("delete")
    user.until(lambda: not user.has(copy))
    user.click("delete")
    user.see("Nobody here yet")
    user.click("undo")
    user.press(pygame.K_z, mod=pygame.KMOD_CTRL)
    user.until(lambda: user.has(card("Pip")) and user.has(card("Pip 2")))
    assert names() == ["Pip", "Pip 2"]


def test_one_that_another_copy_trains_is_not_deleted(user):
    with locked(spec_of("Pip").removeprefix("@"), "Pip"):
        user.click("delete")
        user.see("is being trained right now")
    assert names() == ["Pip"]


def test_export_and_then_import_by_dialog_and_by_drop(user, tmp_path, choose):
    choose(gift := tmp_path / "gift.safetensors")
    user.click("export")
    user.see("Saved as gift.safetensors.")
    for bring in (lambda: user.click("import"), lambda: user.post(pygame.DROPFILE, file=str(gift))):
        user.click("delete")
        user.see("Nobody here yet")
        bring()
        user.until(lambda: user.has(card("Pip")))
    assert names() == ["Pip"]


def test_the_curve_is_exported(user, tmp_path, choose):
    choose(tmp_path / "curve.csv")
    user.click("csv")
    user.see("Saved as curve.csv.")
    ratings = [row[4] for row in read_csv(tmp_path / "curve.csv")]
    assert ratings == ["rating", "100.0", "200.0", "300.0"]


def test_train_more_goes_on_from_where_it_was(user):
    user.start_training("Max", games=10)
    user.until_stage(Stage.FINISHED)
    user.click("back", "gallery", card("Max"), "seconds 1800.0", "more")
    user.until(lambda: user.progress.info and user.progress.info.games > 10)
    user.click("back", "gallery", card("Max"))
    assert user.has("copy")
    assert not user.has("delete")


def listed(user):
    specs = [key.partition(" ")[2] for key in user.controls.declared if key.startswith("opponent ")]
    return [last_known_names().get(spec, spec) for spec in specs]


def test_one_of_many_is_found_by_name_and_a_copy_comes_into_sight(launch):
    for number in range(30):
        store_opponent(f"Pip {number}")
    user = launch()
    user.click("gallery", "game othello4")
    user.until(lambda: user.has("delete"))
    assert len(listed(user)) < 12
    user.fill_in("search", "PATTERNS 17")
    assert listed(user) == ["Pip 17"]
    user.click(card("Pip 17"))
    user.fill_in("search", "nobody")
    assert user.shows("Nobody matches")
    user.click("copy")
    user.until(lambda: user.has(card("Pip 17 2")))
    user.click("back", "play", "view Built-in")
    assert listed(user)[:2] == ["count-stone", "random"]  # by rating, on this board
    user.click("view Yours")
    assert {name.split()[0] for name in listed(user)} == {"Pip"}
    user.click("back", "arena", "search")
    user.press(pygame.K_p)
    assert not user.screen.watch.controller.paused


def test_renaming_keeps_the_face(user):
    def face():
        box = user.controls.declared[card(names()[0])].box
        return pygame.image.tobytes(
            user.ui.surface.subsurface(user.ui.area(box.inset(24).cut_left(36)[0])), "RGB"
        )

    before = face()
    user.click("rename")
    user.fill_in("name", "Max")
    user.press(pygame.K_RETURN)
    user.until(lambda: user.has(card("Max")))
    assert face() == before


def test_a_new_opponent_does_not_inherit_a_deleted_namesakes_record_or_game(user):
    user.start_game("othello4", "human", spec_of("Pip"))
    user.click("resign", "dialog confirm")
    user.until(lambda: user.context.library.opponent_index(user.context.game).standings)
    user.start_game("othello4", spec_of("Pip"), "human")
    user.play_on(1)
    user.click("back", "gallery", "delete")
    user.see("Nobody here yet")
    store_opponent("Pip")
    user.click("back", "gallery", card("Pip"))
    assert spec_of("Pip") not in user.context.library.opponent_index(user.context.game).standings
    user.click("back", "continue")
    user.until(lambda: user.controller.choices)
    user.click_square(min(user.view.squares(user.controller.choices)))
    user.see("'Pip' is no longer among your opponents.")
