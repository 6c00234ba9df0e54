import pytest

from othello_arena.app.profiles import Profiles
from othello_arena.storage.directories import FIRST_PROFILE


def launch(app):
    app.saves.wait()
    return Profiles(app.tasks, app.saves, pytest.fail)


def names(app, profiles):
    app.saves.wait()
    app.tasks.deliver()
    profiles.refresh()
    app.finish_tasks()
    return [one.name for one in profiles.everyone]


def test_two_copies_see_each_other_s_profiles_and_each_plays_as_its_own(app):
    one, two = launch(app), launch(app)
    one.choose(one.create("Hana", 1).id)
    two.create("Taro", 2)
    assert names(app, one) == names(app, two) == ["", "Hana", "Taro"]
    assert (one.current.name, two.current.id) == ("Hana", FIRST_PROFILE)
    assert launch(app).current.name == "Hana"


def test_a_profile_that_another_copy_deletes_while_it_is_playing_is_kept(app):
    one, two = launch(app), launch(app)
    one.choose(one.create("Hana", 1).id)
    names(app, two)
    two.delete(one.current.id)
    assert names(app, two) == [""]
    assert names(app, one) == names(app, two) == ["", "Hana"]


def test_a_restored_profile_whose_name_has_been_taken_gets_a_number(app):
    profiles = launch(app)
    hana = profiles.create("Hana", 1)
    profiles.delete(hana.id)
    profiles.create(profiles.checked_name("hana"), 2)
    profiles.restore(hana.id)
    assert names(app, profiles) == ["", "Hana 2", "hana"]
