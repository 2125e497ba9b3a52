"""The gold's files on disk: what is unsaved, what others have changed, and saving."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress, count
from operator import attrgetter, is_not
from pathlib import Path

from ..io.encodings import ALL_UTF8, UTF8, Encodings
from ..io.text_files import digest, read_bytes, suffix_of
from ..io.writing import WriteError, name_files, write_files
from ..model import FACTS, Document, InputError
from ..options import Options
from ..project.project import Project

Announce = Callable[[Mapping[str, tuple[str | None, str]]], None]
_ANNOTATIONS = attrgetter("mentions", "links", "scope", "statements")


class ChangedOnDiskError(Exception):
    def __init__(self, paths: list[Path]) -> None:
        super().__init__(f"{name_files(paths)} changed on disk after Goldsmith read it.")


def hash_on_disk(path: Path, encodings: Encodings = ALL_UTF8) -> str | None:
    try:
        return digest(read_bytes(path, encodings))
    except InputError:
        return None


def stored_name(file: Path, gold: Path) -> str:
    """What the project file calls one of the gold's files."""
    return file.relative_to(gold).as_posix() if gold in file.parents else file.name


def same_annotations(first: Document, second: Document) -> bool:
    return first is second or _ANNOTATIONS(first) == _ANNOTATIONS(second)


class GoldFiles:
    """Knows a gold's files as they were last read or saved, and writes those that lack an edit."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = project.gold.path
        self.digests = dict(project.gold.digests)
        self._saved = project.gold

    @property
    def options(self) -> Options:
        """The options that read the files again. A copy is in UTF-8, whatever the original was in."""
        options = self._project.task.options
        if self.path == self._project.gold.path or options.encodings.of(self.path) == UTF8:
            return options
        return options.changed(file_encodings=(*options.file_encodings, (self.path, UTF8)))

    @property
    def _encodings(self) -> Encodings:
        return self.options.encodings

    def is_unsaved(self, index: int) -> bool:
        return not same_annotations(self._project.gold.at(index), self._saved.at(index))

    def unsaved_documents(self) -> list[int]:
        """FACTS is one of them."""
        replaced = compress(count(), map(is_not, self._project.gold.documents, self._saved.documents))
        return list(filter(self.is_unsaved, (FACTS, *replaced)))

    def hashes(self) -> dict[str, str]:
        return {stored_name(path, self.path): value for path, value in self.digests.items()}

    def watched(self) -> dict[Path, str]:
        return dict(self._project.gold.text_files.values()) | self.digests

    def changed_on_disk(self, paths: Iterable[Path]) -> list[Path]:
        known = self.watched()
        return [path for path in paths if hash_on_disk(path, self._encodings) != known.get(path)]

    def save(self, announce: Announce, overwrite: bool = False) -> list[Path]:
        """Writes the files that lack an edit, also one that was saved before and has gone from the disk since."""
        gold, encodings = self._project.gold, self._encodings
        rendered = self._annotation_files(self._project.format.write(gold, self.path), self.path)
        # Such a file was made by an earlier save, and all its labels have been taken back since.
        emptied = [path for path in self._project.format.unwritten(gold, self.path) if path in self.digests]
        wanted = {path: digest(data) for path, data in rendered.items()}
        edited = [path for path, new in wanted.items() if not new == self.digests.get(path) == gold.digests.get(path)]
        files = {
            path: encodings.as_stored(rendered[path], path)
            for path in edited
            if hash_on_disk(path, encodings) != wanted[path]
        }
        unsaved_ids = {gold.at(index).id for index in self.unsaved_documents()}
        texts = [path for document_id, (path, _) in gold.text_files.items() if document_id in unsaved_ids]
        at_stake = [] if overwrite else self.changed_on_disk([*files, *emptied, *texts])
        if changed := [path for path in at_stake if path.exists()]:
            raise ChangedOnDiskError(changed)
        announce({stored_name(path, self.path): (self.digests.get(path), wanted[path]) for path in files})
        write_files(files, lambda path: self.digests.update({path: wanted[path]}))
        self.digests.update({path: wanted[path] for path in edited})
        for path in emptied:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise WriteError(path, error.strerror or str(error)) from None
            del self.digests[path]
        self._saved = gold
        return [*files, *emptied]

    def _annotation_files(self, files: Mapping[Path, bytes], target: Path) -> dict[Path, bytes]:
        """Without the texts and settings that a copy comes with."""
        suffixes = {suffix_of(path) for path in self.digests}
        return {path: data for path, data in files.items() if path == target or suffix_of(path) in suffixes}

    def move_to(self, target: Path, files: Mapping[Path, bytes]) -> None:
        """Goes on with a copy, given as the format rendered it."""
        write_files(files)
        self.path, self._saved = target, self._project.gold
        self.digests = {path: digest(data) for path, data in self._annotation_files(files, target).items()}
