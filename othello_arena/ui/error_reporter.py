"""Tells the user of errors, failed saves and damaged files. Any thread may call it."""

import threading
from collections.abc import Callable
from functools import partial

from othello_arena.i18n import _
from othello_arena.storage.log import earlier_crash, explain
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.overlays import Dialog, Overlays

NOTICES_AT_ONCE = 4


class ErrorReporter:
    """`post` has the window's thread make a call."""

    def __init__(self, overlays: Overlays, post: Callable[[Action], None]) -> None:
        self._overlays, self._post = overlays, post
        self._noticed: set[str] = set()
        self._notices: list[str] = []

    def catch_thread_errors(self) -> None:
        """Report every thread's uncaught errors, and an earlier crash. Call it once, at launch."""

        def caught(uncaught: threading.ExceptHookArgs) -> None:
            if uncaught.exc_value:
                self.report(uncaught.exc_value)

        threading.excepthook = caught
        if notice := earlier_crash():
            self._show(Dialog(_("That did not work"), notice))

    def report(self, error: BaseException) -> None:
        self._show(Dialog(_("That did not work"), explain(error)))

    def offer_to_save_again(self, why: str, save: Action) -> None:
        self._show(Dialog(_("Not saved"), why, _("Try again"), save))

    def notify(self, notice: str) -> None:
        """Tell the user of a damaged file, once."""
        if notice not in self._noticed:
            self._noticed.add(notice)
            self._post(partial(self._notices.append, notice))

    def show_notices(self) -> None:
        """Show the waiting notices. Call it on the window's thread, before each frame."""
        if self._notices and not self._overlays.dialogs:
            shown = self._notices[:NOTICES_AT_ONCE]
            del self._notices[:NOTICES_AT_ONCE]
            self._overlays.show(Dialog(_("Some files were skipped"), "\n\n".join(shown)))

    def _show(self, dialog: Dialog) -> None:
        self._post(partial(self._overlays.show, dialog))
