"""What the two formats of INCEpTION and WebAnno share: layers with features, and the folders of a project's export."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...io.text_files import stem_of
from ...model.corpus import Document
from ...model.items import Item
from ...model.problems import InputError
from ...options import Option
from ...text.wording import quote
from ..base import Capabilities, Parts, ReadOptions
from ..parts.source_files import SourceFile
from ..parts.spliced import SplicedFormat
from .exports import CURATION, annotators_in

ANNOTATOR = Option(
    "annotator", str, "Annotator", "Whose work in a project's export is the gold, if not the curator's or the first"
)


class Inception(SplicedFormat):
    """Each source's details have the file's `layers`."""

    suffix = ""
    has_file_per_document = has_parts = True
    declared_options: tuple[Option[Any], ...] = (ANNOTATOR,)
    capabilities = Capabilities(
        text=True, plain_mentions=True, entities=True, entity_names=False, attributes={}, relations=True
    )

    def capabilities_for(self, document: Document) -> Capabilities:
        return replace(self.capabilities, attributes=None, clusters=True)

    def storable_item(self, document: Document, item: Item) -> Item:
        return document.source.details.layers.storable(document, item)

    def files_in(self, path: Path, reading: ReadOptions) -> list[SourceFile]:
        if not (work := annotators_in(path)):
            return super().files_in(path, reading)
        name = reading.part or (not reading.as_system and reading.options[ANNOTATOR]) or next(iter(work))
        if name not in work:
            raise InputError("bad-option", f"it has no annotator {quote(name)}; it has {', '.join(work)}", path)
        return [each.read(reading.encodings) for each in work[name]]

    def parts_in(self, path: Path, reading: ReadOptions) -> Parts:
        return Parts(tuple(name for name in annotators_in(path) if name != CURATION))

    def name_of(self, file: SourceFile) -> str:
        """In a project's export, the file is named after the annotator and its folder after the document."""
        folders = (each for each in file.path.parents[:2] if each.parent.name in ("annotation", CURATION))
        return next((each.name for each in folders), None) or stem_of(file.path)
