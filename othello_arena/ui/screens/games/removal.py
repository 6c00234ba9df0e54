"""Taking games off the list of past games, and bringing back those that were played here."""

from functools import partial

import pygame

from othello_arena.i18n import _, ngettext
from othello_arena.play.archive import Archive, is_analysis
from othello_arena.storage.ids import Id
from othello_arena.storage.imported import ListedGame
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog


class Removal:
    """What can be undone is done at once. Anything else asks first."""

    def __init__(self, context: AppContext) -> None:
        self.just_deleted: list[Id] = []
        self._context = context

    def button(self, entry: ListedGame, archive: Archive) -> widgets.Button:
        id = entry.game_id
        if entry.source or id is None:
            return (
                "remove",
                _("Remove"),
                partial(self._ask_to_remove, entry.source, archive),
                "trash",
            )
        if is_analysis(entry):
            return "remove", _("Delete"), partial(self._ask_to_delete, id), "trash"
        if entry in archive.deleted:
            return "restore", _("Restore"), partial(self._restore, id), "undo"
        return "remove", _("Delete"), partial(self._delete, id), "trash"

    def _delete(self, id: Id) -> None:
        if id not in self.just_deleted:
            self.just_deleted.append(id)
            self._context.library.set_deleted(id, True)

    def _restore(self, id: Id) -> None:
        self.just_deleted = [one for one in self.just_deleted if one != id]
        self._context.library.set_deleted(id, False)

    def _ask_to_remove(self, source: str, archive: Archive) -> None:
        count = sum(entry.source == source for entry in archive.games)
        message = ngettext(
            "The {count:,} game from {name} leaves this list. No file of yours is changed.",
            "The {count:,} games from {name} leave this list. No file of yours is changed.",
            count,
        ).format(count=count, name=source)
        remove = partial(self._context.library.remove_imported, source)
        self._context.overlays.show(Dialog(_("Remove these games?"), message, _("Remove"), remove))

    def _ask_to_delete(self, id: Id) -> None:
        message = _("The moves that you entered are deleted for good, with every variation.")
        delete = partial(self._context.library.analyses.remove, id)
        self._context.overlays.show(
            Dialog(_("Delete this analysis?"), message, _("Delete"), delete)
        )

    def draw_undo(self, ui: Frame, box: Box) -> None:
        label, restore = _("Bring it back"), partial(self._restore, self.just_deleted[-1])
        ui.fill(box, theme.RAISED)
        button, words = box.inset(4).cut_right(widgets.button_width(ui, label), theme.GAP)
        notice = _("Deleted. It no longer counts for your rank and stars.")
        ui.text(notice, words.inset(12, 0))
        widgets.button(ui, "undo", button, label, restore, "undo", "primary")
        ui.controls.shortcut(pygame.K_z, restore, command=True)
