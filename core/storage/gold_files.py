"""The gold's files on disk: what is unsaved, what others have changed, and saving."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from itertools import compress, count
from operator import attrgetter, call, is_not
from pathlib import Path
from typing import Any

from ..io.encodings import ALL_UTF8, UTF8, Encodings
from ..io.text_files import digest, read_bytes, suffix_of
from ..io.writing import name_files, write_files
from ..model import FACTS, Corpus, Document, InputError
from ..options import Options
from ..project.answers import have_same_texts
from ..project.project import Project

Announce = Callable[[Mapping[str, tuple[str | None, str]]], None]
Aside = Callable[[Callable[[], Any]], Any]
"""Does a piece of work, perhaps on another thread, and gives its result. No edit may be made meanwhile."""
_ANNOTATIONS = attrgetter("mentions", "links", "scope", "statements", "others", "text", "tokens")
WHOLE = ""
"""Among the names of a gold's files, it stands for all of them together."""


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
    return first is second or _ANNOTATIONS(first.showing(second.shown)) == _ANNOTATIONS(second)


class GoldFiles:
    """Knows a gold's files as they were last read or saved, and writes those that lack an edit."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = project.gold.path
        self.digests = dict(project.gold.digests)
        self._texts = dict(project.gold.text_files.values())
        """The hash of each text file as it was read or saved."""
        self._saved = project.gold
        self._saved_by_source: tuple[Corpus | None, dict[Hashable, Document]] = None, {}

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
        gold, saved = self._project.gold, self._saved
        document, old = gold.at(index), saved.at(index) if index < len(saved.documents) else None
        if old is None or old.source is not document.source or old.text != document.text:
            old = self._by_source().get((id(document.source), document.text))
        return old is None or not same_annotations(old, document) or (gold.has_ids and old.id != document.id)

    def _by_source(self) -> dict[Hashable, Document]:
        """A document keeps its source wherever it moves."""
        if self._saved_by_source[0] is not self._saved:
            self._saved_by_source = self._saved, {(id(each.source), each.text): each for each in self._saved.documents}
        return self._saved_by_source[1]

    def unsaved_documents(self) -> list[int]:
        """FACTS is one of them. For a document that was removed or moved, the one in its place is."""
        now, saved = self._project.gold.documents, self._saved.documents
        replaced = [*compress(count(), map(is_not, now, saved)), *range(len(saved), len(now))]
        if (found := list(filter(self.is_unsaved, (FACTS, *replaced)))) or not (replaced or len(saved) > len(now)):
            return found
        moved = [
            index
            for index in replaced
            if index >= len(saved)
            or now[index].text != saved[index].text
            or now[index].source is not saved[index].source
        ]
        return moved[:1] or [len(now) - 1] * (len(saved) > len(now))

    def hashes(self) -> dict[str, str]:
        return self._named(self.digests, self._texts)

    def _named(self, digests: Mapping[Path, str], texts: Mapping[Path, str]) -> dict[str, str]:
        named = {stored_name(path, self.path): value for path, value in digests.items()}
        return named | {WHOLE: digest(json.dumps([sorted(named.items()), sorted(texts.values())]).encode())}

    def watched(self) -> dict[Path, str]:
        return self._texts | self.digests

    def changed_on_disk(self, paths: Iterable[Path]) -> list[Path]:
        known = self.watched()
        return [path for path in paths if hash_on_disk(path, self._encodings) != known.get(path)]

    def save(self, announce: Announce, overwrite: bool = False, aside: Aside = call) -> list[Path]:
        """Writes the files that lack an edit, also one that was saved before and has gone from the disk since."""
        announced, write = aside(partial(self._planned, overwrite))
        announce(announced)
        return aside(write)

    def _planned(self, overwrite: bool) -> tuple[dict[str, tuple[str | None, str]], Callable[[], list[Path]]]:
        """Each file's old and new hash, and the work of writing them."""
        gold, own, encodings = self._project.gold, self._project.format, self._encodings
        rendered = self._annotation_files(own.write(gold, self.path), self.path)
        # Such a file was made by an earlier save, and all its labels have been taken back since.
        emptied = [path for path in own.unwritten(gold, self.path) if path in self.digests]
        texts, dropped = self._text_changes(rendered)
        wanted = {path: digest(data) for path, data in (rendered | texts).items()}
        edited = [path for path in rendered if not wanted[path] == self.digests.get(path) == gold.digests.get(path)]
        files = {
            path: encodings.as_stored(rendered[path] if path in rendered else texts[path], path)
            for path in (*texts, *edited)
            if hash_on_disk(path, encodings) != wanted[path]
        }
        removed = [*emptied, *(path for path in dropped if path in self.digests or own.owns_text(self.path, path))]
        unsaved_ids = {gold.at(index).id for index in self.unsaved_documents()}
        relied_on = [path for name, (path, _) in gold.text_files.items() if name in unsaved_ids and path in self._texts]
        at_stake = [] if overwrite else self.changed_on_disk([*files, *removed, *relied_on])
        if changed := [path for path in dict.fromkeys(at_stake) if path.exists()]:
            raise ChangedOnDiskError(changed)
        gone = {*emptied, *dropped}
        digests = {p: h for p, h in (self.digests | {path: wanted[path] for path in edited}).items() if p not in gone}
        text_hashes = {p: h for p, h in (self._texts | {path: wanted[path] for path in texts}).items() if p not in gone}
        announced = {
            stored_name(path, self.path): (self.digests.get(path), wanted[path]) for path in files if path in rendered
        }

        def note(path: Path) -> None:
            (self.digests if path in rendered else self._texts)[path] = wanted[path]

        def write() -> list[Path]:
            write_files(files, note, list(dict.fromkeys(removed)), self.path if texts or dropped else None)
            self.digests, self._texts, self._saved = digests, text_hashes, gold
            return [*files, *removed]

        return announced | {WHOLE: (None, self._named(digests, text_hashes)[WHOLE])}, write

    def _text_changes(self, rendered: Mapping[Path, bytes]) -> tuple[dict[Path, bytes], list[Path]]:
        """The text files to write, and the files of documents that are gone."""
        gold, own = self._project.gold, self._project.format
        if have_same_texts(self._saved.documents, gold.documents) and self.digests.keys() == rendered.keys():
            return {}, []
        before, now = (own.write_texts(each, self.path) for each in (self._saved, gold))
        dropped = [
            *(path for path in self.digests if path not in rendered),
            *(path for path in before if path not in now),
        ]
        return {path: data for path, data in now.items() if before.get(path) != data}, dropped if before else []

    def _annotation_files(self, files: Mapping[Path, bytes], target: Path) -> dict[Path, bytes]:
        """Without the texts and settings that a copy comes with."""
        suffixes = {suffix_of(path) for path in (*self.digests, *self._project.gold.digests)}
        return {path: data for path, data in files.items() if path == target or suffix_of(path) in suffixes}

    def move_to(self, target: Path, files: Mapping[Path, bytes]) -> None:
        """Goes on with a copy, given as the format rendered it."""
        write_files(files)
        self.path, self._saved = target, self._project.gold
        self.digests = {path: digest(data) for path, data in self._annotation_files(files, target).items()}
        texts = self._project.format.write_texts(self._saved, target)
        self._texts = {path: digest(data) for path, data in texts.items()} or self._texts
