"""The gold's files on disk: what is unsaved, what others have changed, and saving."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from pathlib import Path

from ..formats.storage import name_files, write_files
from ..formats.text_files import digest
from ..model import FACTS, Document
from .project import Project

Announce = Callable[[Mapping[str, tuple[str | None, str]]], None]
_ANNOTATIONS = attrgetter("mentions", "links", "scope", "statements")


class ChangedOnDiskError(Exception):
    def __init__(self, paths: list[Path]) -> None:
        super().__init__(f"{name_files(paths)} changed on disk after Goldsmith read it.")


def hash_on_disk(path: Path) -> str | None:
    try:
        return digest(path.read_bytes())
    except OSError:
        return None


def same_annotations(first: Document, second: Document) -> bool:
    return first is second or _ANNOTATIONS(first) == _ANNOTATIONS(second)


class GoldFiles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = project.gold.path
        self.digests = dict(project.gold.digests)
        self._saved = project.gold

    def is_unsaved(self, index: int) -> bool:
        return not same_annotations(self._project.gold.at(index), self._saved.at(index))

    def unsaved_documents(self) -> list[int]:
        """FACTS is one of them."""
        return [index for index in range(FACTS, len(self._saved.documents)) if self.is_unsaved(index)]

    def hashes(self) -> dict[str, str]:
        return {path.name: value for path, value in self.digests.items()}

    def watched(self) -> dict[Path, str]:
        return dict(self._project.gold.text_files.values()) | self.digests

    def changed_on_disk(self, paths: Iterable[Path]) -> list[Path]:
        known = self.watched()
        return [path for path in paths if hash_on_disk(path) != known[path]]

    def save(self, announce: Announce, overwrite: bool = False) -> list[Path]:
        """Writes the files that lack an edit, also one that was saved before and has gone from the disk since."""
        gold = self._project.gold
        rendered = {
            path: data for path, data in self._project.format.write(gold, self.path).items() if path in self.digests
        }
        wanted = {path: digest(data) for path, data in rendered.items()}
        edited = [path for path, new in wanted.items() if new != self.digests[path] or new != gold.digests.get(path)]
        files = {path: rendered[path] for path in edited if hash_on_disk(path) != wanted[path]}
        unsaved_ids = {gold.at(index).id for index in self.unsaved_documents()}
        texts = [path for document_id, (path, _) in gold.text_files.items() if document_id in unsaved_ids]
        if not overwrite and (changed := [path for path in self.changed_on_disk([*files, *texts]) if path.exists()]):
            raise ChangedOnDiskError(changed)
        announce({path.name: (self.digests[path], wanted[path]) for path in files})
        write_files(files, lambda path: self.digests.update({path: wanted[path]}))
        self.digests.update({path: wanted[path] for path in edited})
        self._saved = gold
        return list(files)

    def move_to(self, target: Path, files: Mapping[Path, bytes]) -> None:
        """Goes on with a copy, given as the format rendered it."""
        write_files(files)
        suffixes = {path.suffix.lower() for path in self.digests}
        self.path, self._saved = target, self._project.gold
        self.digests = {
            path: digest(data) for path, data in files.items() if path == target or path.suffix.lower() in suffixes
        }
