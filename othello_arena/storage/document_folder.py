"""Any number of JSON documents of one type, each in a file that is named after its id."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from othello_arena.storage.directories import FIRST_PROFILE, data_directory, profile_file
from othello_arena.storage.documents import Document, Migration, set_aside
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report


class Identified(Protocol):
    @property
    def id(self) -> Id: ...


class DocumentFolder[T: Identified]:
    """`older_files` are globs for those that an older format kept outside the folder.

    Such a file stays where it is until its content is saved again, and is removed only then.
    """

    def __init__(
        self,
        folder: str,
        content_type: type[T],
        migrations: Sequence[Migration] = (),
        *older_files: str,
    ) -> None:
        self._folder, self._older_files = folder, older_files
        self._content_type, self._migrations = content_type, migrations

    def of(self, profile: Id) -> DocumentFolder[T]:
        """Return a profile's own folder of this name. Only the first profile has older files."""
        if profile == FIRST_PROFILE:
            return self
        folder = profile_file(profile, self._folder)
        return DocumentFolder(folder, self._content_type, self._migrations)

    def load(self, id: Id, report: Report) -> T | None:
        """None if there is none. An unusable file is set aside, and `report` is told."""
        older = (document.load(report) for document in self._older(id))
        return self._document(id).load(report) or next(older, None)

    def load_all(self, report: Report) -> list[T]:
        """The last one saved comes first."""
        return [content for _saved_at, content in self.load_dated(report)]

    def load_dated(self, report: Report) -> list[tuple[float, T]]:
        """As `load_all`, each after the Unix time of its last save."""
        found: dict[Id, tuple[float, T]] = {}
        for saved_at, document in self._documents(f"{self._folder}/*.json", *self._older_files):
            if content := document.load(report):
                found.setdefault(content.id, (saved_at, content))
        return list(found.values())

    def save(self, content: T) -> None:
        self._document(content.id).save(content)
        for document in self._older(content.id):
            document.remove()

    def remove(self, id: Id) -> None:
        for document in (*self._older(id), self._document(id)):
            document.remove()

    def set_aside(self, id: Id, reason: str) -> str:
        """For content that was read and then proved unusable. Returns the notice."""
        own = self._document(id)
        return set_aside((own if own.path.exists() else (*self._older(id), own)[0]).path, reason)

    def _document(self, id: Id) -> Document[T]:
        return Document(f"{self._folder}/{id}.json", self._content_type, self._migrations)

    def _older(self, id: Id) -> list[Document[T]]:
        return [
            document
            for _saved_at, document in self._documents(*self._older_files)
            if (content := document.load(lambda _notice: None)) and content.id == id
        ]

    def _documents(self, *globs: str) -> list[tuple[float, Document[T]]]:
        home, saved_at = data_directory(), dict[Path, float]()
        for path in (path for pattern in globs for path in home.glob(pattern)):
            with suppress(OSError):  # another copy of the program has just removed it
                saved_at[path] = path.stat().st_mtime
        kind = self._content_type, self._migrations
        return [
            (saved_at[path], Document(str(path.relative_to(home)), *kind))
            for path in sorted(saved_at, key=saved_at.__getitem__, reverse=True)
        ]
