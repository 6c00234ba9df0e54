import gettext
from itertools import product
from string import Formatter
from traceback import walk_stack

import pygame
import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from othello_arena.i18n import DOMAIN
from othello_arena.resources import PACKAGE, bundled
from othello_arena.ui.kit import text, theme
from othello_arena.ui.kit.canvas import Canvas
from tests.ui.contrast import faint_texts
from tests.ui.driver import SCREENS
from tests.ui.tour import tour

LOCALES = bundled("assets") / "locale"


@pytest.fixture(scope="module")
def japanese():
    with (LOCALES / "ja" / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as source:
        messages = [message for message in read_po(source) if message.id and not message.fuzzy]
    return {m.id: m.string[0] if m.pluralizable else m.string for m in messages}


def placeholders(message):
    return {tuple(field) for _words, *field in Formatter().parse(message) if field[0]}


def test_every_string_in_the_package_has_japanese(japanese):
    used = {message for _file, _line, message, *_rest in extract_from_dir(PACKAGE)}
    assert len(used) > 300
    assert sorted(map(str, used - {message for message in japanese if japanese[message]})) == []


def test_the_compiled_catalogue_is_current_and_keeps_every_placeholder(japanese):
    compiled = gettext.translation(DOMAIN, LOCALES, ["ja"])
    for message, translation in japanese.items():
        if isinstance(message, tuple):
            assert compiled.ngettext(*message, 2) == translation
            message = message[1]
        else:
            assert compiled.gettext(message) == translation
        assert placeholders(translation) == placeholders(message)


def test_the_font_has_every_letter(japanese, user):
    letters = {letter for words in japanese.values() for letter in words if letter.isprintable()}
    font = user.ui.font(theme.BODY)

    def picture(letter):
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA")

    assert [letter for letter in letters if picture(letter) == picture("\u0e01")] == []


def test_the_language_follows_the_system_until_the_user_chooses(launch, monkeypatch):
    locales = [{"language": "fr", "country": None}, {"language": "ja", "country": "JP"}]
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: locales)
    user = launch()
    user.click("play")
    user.see("ランダム")
    user.click("back", "settings", "language en", "reduced motion")
    assert user.shows("Settings")
    user.click("back", "play")
    user.see("Random")
    user = launch()
    assert user.shows("Play")
    assert user.ui.reduced_motion


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", [(960, 640), (1500, 1000)])
def test_no_text_is_cut_short_or_faint_on_any_screen(launch, monkeypatch, language, size):
    cut, faint, visited, shorten = set(), set(), set(), text.shorten
    user = launch(size)

    def shorten_and_note(words, *rest):
        if not any(frame.f_code is Canvas.name.__code__ for frame, _line in walk_stack(None)):
            cut.add(words)
        return shorten(words, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(text, "shorten", shorten_and_note)
        user.click("settings", f"language {language}", "back")
        for _stop in tour(user):
            visited.add(type(user.screen).__name__)
            if (language, size) == ("en", (960, 640)):  # colours depend on neither
                faint |= faint_texts(user)
    assert cut == set()
    assert faint == set()
    assert visited == SCREENS


def test_thin_letters_show_at_every_size(user):
    for pixels, bold, letter in product(range(10, 48), (False, True), "_−–-+"):
        sprite = text.render(letter, text.font(pixels, bold), theme.WHITE)
        assert pygame.surfarray.array_alpha(sprite).max() > 50
