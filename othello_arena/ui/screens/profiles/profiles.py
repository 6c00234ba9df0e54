"""Choosing who is playing, and making, naming, deleting and restoring profiles."""

from functools import partial

import pygame

from othello_arena.app.tasks import TaskSlot
from othello_arena.i18n import _, ngettext
from othello_arena.play.summary import Summary, summaries
from othello_arena.storage.history import KEPT_DAYS
from othello_arena.storage.ids import Id
from othello_arena.storage.profiles import Profile
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.screens.profiles.editor import NAME, ProfileEditor
from othello_arena.ui.screens.profiles.faces import draw_face
from othello_arena.ui.screens.profiles.rank import draw_medal
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen

NOTE_HEIGHT = 72
NEXT_ROW_SHOWN = 48
LARGEST_FACE = 248


class ProfilesScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._profiles = context.profiles
        self.first_focus = f"profile {self._profiles.current.id}"
        self._editor = ProfileEditor(context, self._profiles.current, self._ask_to_delete)
        self._scroll, self._reading = Scroll(), TaskSlot(context.tasks)
        self._summaries: dict[Id, Summary] = {}
        self._summarised: list[Id] = []

    def enter(self) -> None:
        self._profiles.refresh()

    def leave(self) -> None:
        self._editor.keep_name()
        self._reading.cancel()

    def update(self, now: float) -> float:
        context, ids = self.context, [one.id for one in self._profiles.everyone]
        if ids != self._summarised:
            self._summarised = ids
            read = partial(summaries, ids, context.game, context.errors.notify)
            self._reading.submit(lambda _cancel: read(), self._summaries.update)
        if self._editor.id not in (None, *ids):  # it has been deleted
            self._editor = ProfileEditor(context, self._profiles.current, self._ask_to_delete)
        return super().update(now)

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Who is playing?"))
        aside, main = page.cut_right(BADGE_WIDTH, theme.PAD)
        note, view = main.cut_bottom(NOTE_HEIGHT, theme.GAP)
        everyone, deleted = self._profiles.everyone, self._profiles.deleted
        cards = [*everyone, None, *deleted]
        columns, rows = 3 if len(cards) > 4 else 2, 2 if len(cards) > 2 else 1
        height = (view.height - theme.GAP * (rows - 1) - NEXT_ROW_SHOWN * (len(cards) > 6)) / rows
        for profile, box in widgets.grid(ui, "cards", self._scroll, view, cards, columns, height):
            if profile is None:
                self._draw_new(ui, box)
            elif profile.deleted_at is None:
                self._draw_card(ui, box, profile)
            else:
                self._draw_deleted(ui, box, profile)
        if deleted:
            ui.controls.shortcut(pygame.K_z, partial(self._restore, deleted[0].id), command=True)
        self._editor.draw(ui, aside)
        ui.panel(note)
        sign, words = note.inset(theme.PAD, 12).cut_left(28, theme.GAP)
        ui.icon("people", sign.centre, theme.ACCENT, 28)
        own = _("Each player has their own rank, stars, games, lessons, puzzles and settings.")
        shared = _("The opponents that you train and the games that you import are shared.")
        for line, box in zip((own, shared), words.rows(2), strict=True):
            ui.text(line, box, theme.SMALL, theme.MUTED)

    def _draw_card(self, ui: Frame, box: Box, profile: Profile) -> None:
        id, playing = profile.id, profile.id == self._profiles.current.id
        widgets.card(ui, f"profile {id}", box, partial(self.context.switch_profile, id), playing)
        rank_line, games_line = _draw_person(ui, box, profile).rows(2)
        corner = box.inset(8).cut_top(44)[0]
        edit = partial(self._edit, profile)
        look: widgets.Look = "plain" if id == self._editor.id else "quiet"
        widgets.button(ui, f"edit {id}", corner.cut_right(44)[0], "", edit, "edit", look)
        ui.explain(corner.cut_right(44)[0], _("Name and picture"), f"edit {id}")
        if playing:
            width = ui.width_of(_("Playing"), theme.LABEL) + 24
            widgets.tag(ui, corner.inset(6, 10).cut_left(width)[0], _("Playing"))
        if summary := self._summaries.get(id):
            title = _(summary.rank.title)
            row = rank_line.centred(ui.width_of(title, theme.STRONG) + 40, 32)
            medal, words = row.cut_left(32, 8)
            draw_medal(ui, medal.centre, 32, summary.rank.number)
            ui.text(title, words, theme.STRONG)
            count = ngettext("{count:,} game", "{count:,} games", summary.games)
            games = f"{_(summary.game.title)}  ·  {count.format(count=summary.games)}"
            ui.text(games, games_line, theme.SMALL, theme.MUTED, CENTRE)

    def _draw_new(self, ui: Frame, box: Box) -> None:
        widgets.card(ui, "new", box, partial(self._edit, None), self._editor.id is None)
        face, name, _below = _layout(box)
        ui.circle(face.centre, face.width, theme.LINE)
        ui.icon("plus", face.centre, theme.ACCENT, face.width / 2)
        ui.text(_("New player"), name, theme.COUNT, align=CENTRE)

    def _draw_deleted(self, ui: Frame, box: Box, profile: Profile) -> None:
        ui.panel(box, theme.WELL)
        remark, button = _draw_person(ui, box, profile, theme.MUTED).cut_top(24, 4)
        ui.text(_("Deleted"), remark, theme.SMALL, theme.MUTED, CENTRE)
        label, restore = _("Bring it back"), partial(self._restore, profile.id)
        button = button.centred(widgets.button_width(ui, label), 44)
        widgets.button(ui, f"restore {profile.id}", button, label, restore, "undo")

    def _edit(self, profile: Profile | None) -> None:
        self._editor.keep_name()
        self._editor = ProfileEditor(self.context, profile, self._ask_to_delete)
        self.context.focus(NAME)

    def _restore(self, id: Id) -> None:
        self._profiles.restore(id)
        self.context.focus(f"profile {id}")

    def _ask_to_delete(self, profile: Profile) -> None:
        message = _(
            "The rank, stars, games, lessons and puzzles of {name} go too. "
            "You can bring it all back for {days} days."
        ).format(name=profile.title, days=KEPT_DAYS)
        delete = partial(self._delete, profile.id)
        self.context.overlays.show(Dialog(_("Delete this player?"), message, _("Delete"), delete))

    def _delete(self, id: Id) -> None:
        """If it is playing, another takes over, or a new one if there is no other."""
        profiles = self._profiles
        if id == profiles.current.id:
            others = [one for one in profiles.everyone if one.id != id]
            heir = others[0] if others else profiles.create("", 0)
            self.context.switch_profile(heir.id, partial(self._delete, id))
        else:
            profiles.delete(id)
            self._scroll.wanted = len(profiles.everyone) + 1
            self.context.focus(f"restore {id}")


def _layout(card: Box) -> tuple[Box, Box, Box]:
    """Return the boxes of the face, the name and what comes below it."""
    size = min(max(card.height - 180, 96), card.width - 112, LARGEST_FACE)
    stage, rest = card.centred(card.width - 24, size + 116).moved(0, 12).cut_top(size, 8)
    name, below = rest.cut_top(36)
    return stage.centred(size, size), name, below


def _draw_person(ui: Frame, card: Box, profile: Profile, ink: theme.Colour | None = None) -> Box:
    """Draw the face and the name, and return the room below them."""
    face, name, below = _layout(card)
    draw_face(ui, face, profile.face)
    ui.name(profile.title, name, theme.COUNT, ink, CENTRE)
    return below
