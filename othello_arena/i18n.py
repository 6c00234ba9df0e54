"""Translation of visible text. English until the window picks a language."""

import gettext
from functools import cache

from othello_arena.resources import bundled

DOMAIN = "othello_arena"

_catalogue = gettext.NullTranslations()
_language = "en"


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _catalogue, _language
    _catalogue, _language = _catalogue_of(language), language


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, bundled("assets") / "locale", [language], fallback=True)


def translate(message: str, language: str) -> str:
    """Like `_`, but into that language, whichever is in use."""
    return _catalogue_of(language).gettext(message)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Marks text in a table for extraction; whoever shows it translates it with `_`."""
    return message
