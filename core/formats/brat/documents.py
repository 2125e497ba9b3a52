"""Adding, removing and renaming the documents of a brat folder."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import Corpus, Document
from ...model.ordering import natural_order
from ..base import NotStorableError, ReadOptions
from ..text_editing import Record
from .reading import AnnReader, AnnSource
from .writing import FILE_NAME, ann_of


def record_of(corpus: Corpus, document: Document) -> Record:
    """The .ann file's place in the folder, the text and the annotations."""
    source: AnnSource = document.source
    place = source.path.relative_to(corpus.path).as_posix()
    return place, source.skipped_start + (document.text or ""), ann_of(document).decode()


def from_record(corpus: Corpus, name: str, record: Record) -> Document:
    place, text, annotations = (*record, "", "", "")[:3]
    path = _free_path(corpus, place)
    data = annotations.encode(errors="replace")
    return AnnReader(path, name, []).read(data, text, path.with_suffix(".txt"), None, ReadOptions())


def renamed(corpus: Corpus, document: Document, name: str) -> Document:
    """It stays in its subfolder. Its text goes beside it."""
    source: AnnSource = document.source
    if document.tokens:
        raise NotStorableError("its token table goes by its name, and Goldsmith does not change token tables")
    folder = source.path.parent.relative_to(corpus.path) if corpus.path in source.path.parents else Path()
    path = _free_path(corpus, (folder / f"{name.rpartition('/')[2]}.ann").as_posix())
    return replace(document, id=name, source=replace(source, path=path, text_path=path.with_suffix(".txt")))


def _free_path(corpus: Corpus, place: str) -> Path:
    if corpus.path in corpus.digests:
        raise NotStorableError("one .ann file is open; open its folder to add or rename documents")
    if not (all(map(FILE_NAME.fullmatch, place.split("/"))) and place.endswith(".ann")) or len(place.encode()) > 240:
        raise NotStorableError(f"“{place.removesuffix('.ann')}” cannot be the name of a file")
    if any(str(each.source.path).casefold() == str(corpus.path / place).casefold() for each in corpus.documents):
        raise NotStorableError(f"another document is in {place}")
    return corpus.path / place


def place_for(documents: Sequence[Document], document: Document) -> int:
    def order(each: Document) -> tuple[list[list[str | int]], list[str | int]]:
        path: Path = each.source.path
        return list(map(natural_order, path.parent.parts)), natural_order(path.stem)

    return next((n for n, each in enumerate(documents) if order(each) > order(document)), len(documents))
