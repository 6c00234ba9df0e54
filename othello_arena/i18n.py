"""Translation of visible text. English until the window picks a language."""

import gettext

from othello_arena.resources import bundled

DOMAIN = "othello_arena"

_catalogue = gettext.NullTranslations()
_language = "en"


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _catalogue, _language
    _language = language
    locales = bundled("assets") / "locale"
    _catalogue = gettext.translation(DOMAIN, locales, [language], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Marks text in a table for extraction; whoever shows it translates it with `_`."""
    return message
