"""A project's export: `annotation/DOCUMENT/ANNOTATOR.xmi`, and the same under `curation`. Each may be zipped."""

from pathlib import Path
from typing import NamedTuple

from ...io.archives import is_archive, on_disk
from ...io.encodings import Encodings
from ...io.text_files import list_files, stem_of, suffix_of
from ..parts.source_files import SourceFile
from ..parts.subfolders import subfolders_of

CURATION = "curation"
_SUFFIXES = (".xmi", ".tsv")


class Work(NamedTuple):
    """One annotator's file for one document."""

    path: Path
    member: str = ""

    @property
    def on_disk(self) -> Path:
        return on_disk(self.path / self.member) if self.member else self.path

    def read(self, encodings: Encodings) -> SourceFile:
        return SourceFile.read_member(self.path, self.member) if self.member else SourceFile.read(self.path, encodings)


def annotators_in(export: Path) -> dict[str, list[Work]]:
    """The curator first, and then those who have the most documents. Empty for any other folder."""
    found: dict[str, list[Work]] = {}
    for stage in (export / name for name in (CURATION, "annotation") if (export / name).is_dir()):
        for document in subfolders_of(stage):
            for file in (each for folder in (document, *subfolders_of(document)) for each in list_files(folder)):
                inside = list_files(on_disk(file)) if is_archive(file) else [file]
                own = next((each for each in inside if suffix_of(each) in _SUFFIXES), None)
                if own and stem_of(own) != "INITIAL_CAS":
                    name = CURATION if stage.name == CURATION else stem_of(own)
                    found.setdefault(name, []).append(Work(file, own.name * (own != file)))
    return dict(sorted(found.items(), key=lambda each: (each[0] != CURATION, -len(each[1]), each[0])))
