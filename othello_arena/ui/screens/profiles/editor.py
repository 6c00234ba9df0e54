"""The panel in which a profile is given its name and face, made or deleted."""

from collections.abc import Callable
from functools import partial

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.profiles import Profile
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.profiles.faces import FACES, draw_face

NAME = "name"
NAME_LENGTH = 20
FACE_COLUMNS = 4


class ProfileEditor:
    """Edits a profile, or with None a new one, which is made only on request."""

    def __init__(
        self, context: AppContext, profile: Profile | None, delete: Callable[[Profile], object]
    ) -> None:
        self.id = profile.id if profile else None
        self._context, self._profiles, self._delete = context, context.profiles, delete
        self._name = TextField(profile.name if profile else "", NAME_LENGTH)
        self._typed = False
        faces = [one.face for one in self._profiles.everyone]
        self._face = profile.face if profile else min(FACES[1:], key=faces.count)

    def keep_name(self) -> None:
        """Rename the profile to what has been typed, if that will do."""
        if self.id and self._profiles.get(self.id) and self._typed and not self._problem():
            self._profiles.change(self.id, name=self._name.value.strip())
            self._typed = False

    def draw(self, ui: Frame, panel: Box) -> None:
        profile = self._profiles.get(self.id) if self.id else None
        ui.panel(panel)
        title, room = panel.inset(theme.PAD).cut_top(32, 12)
        words = _("Name and picture") if profile else _("New player")
        ui.text(words, title, theme.COUNT, align=CENTRE)
        buttons, room = room.cut_bottom(56, theme.GAP)
        faces, room = room.cut_bottom(room.width * 0.75 + 28, 4)
        remark, room = room.cut_bottom(44, 4)
        field, stage = room.cut_bottom(theme.CONTROL_HEIGHT, theme.GAP)
        size = min(stage.height, 176)
        draw_face(ui, stage.centred(size, size), self._face)
        problem = self._problem()
        finish = None if problem else self._rename if profile else self._create
        self._name.draw(ui, NAME, field, finish, bool(problem), _("Type your name"), self._type)
        ui.paragraph(problem, remark, theme.SMALL, theme.BAD)
        self._draw_faces(ui, widgets.caption(ui, faces, _("Pick a picture")))
        if profile is None:
            widgets.button(ui, "create", buttons, _("Start playing"), finish, "play", "primary")
            return
        delete, save = buttons.columns(2, 8)
        widgets.button(ui, "delete", delete, _("Delete"), partial(self._delete, profile), "trash")
        widgets.button(
            ui, "save", save, _("Save"), finish if self._typed else None, "check", "primary"
        )

    def _draw_faces(self, ui: Frame, room: Box) -> None:
        rows = room.rows(len(FACES) // FACE_COLUMNS)
        cells = (cell for row in rows for cell in row.columns(FACE_COLUMNS))
        for face, cell in zip(FACES, cells, strict=True):
            key, tile = f"face {face}", cell.centred(56, 56)
            ui.declare(Control(key, tile, partial(self._choose_face, face)))
            if face == self._face or ui.hover(key):
                ring = theme.ACCENT if face == self._face else theme.MUTED
                ui.circle(tile.centre, 67, ring, 3)
            draw_face(ui, tile, face)
            ui.focus_ring(key, tile.inset(-4), 32)

    def _problem(self) -> str:
        """Say why the name cannot be used. A new profile may do without one."""
        try:
            if self._typed and (self.id or self._name.value.strip()):
                self._profiles.checked_name(self._name.value, self.id)
        except UserError as error:
            return str(error)
        return ""

    def _type(self, _text: str) -> None:
        self._typed = True

    def _choose_face(self, face: int) -> None:
        self._face = face
        if self.id:
            self._profiles.change(self.id, face=face)

    def _rename(self) -> None:
        self.keep_name()
        self._context.focus(f"profile {self.id}")

    def _create(self) -> None:
        """A child who cannot type yet is given a number."""
        profiles = self._profiles
        name = self._name.value.strip() or profiles.numbered_name()
        self.id, self._typed = profiles.create(name, self._face).id, False
        self._context.switch_profile(self.id)
