"""BioC in JSON: a collection, or PubTator's array or lines of documents."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from ..model.corpus import Document
from .bioc.base import Bioc
from .bioc.records import Record
from .bioc.writing import changes_in
from .parts.json_records import records_in, shaped, with_records
from .parts.source_files import SourceFile
from .parts.spliced import Found


class BiocJson(Bioc):
    name = "bioc_json"
    title = "BioC JSON"
    suffix = ".json"

    def records_in(self, file: SourceFile, found: Found) -> Iterator[tuple[Record, int, Any]]:
        for place, value in records_in(file, ("documents", "PubTator3")):
            yield shaped(value, Record, "a BioC document", file, place), place.line, place

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        return with_records(file, edited, _change)

    def unlabelled(self, documents: Sequence[Document]) -> str:
        empty: dict[str, Any] = {"infons": {}, "annotations": [], "relations": []}
        records = [
            {"id": each.id, "passages": [{"offset": 0, "text": each.text, "sentences": [], **empty}], **empty}
            for each in documents
        ]
        collection = {"source": "", "date": "", "key": "", "infons": {}, "documents": records}
        return json.dumps(collection, ensure_ascii=False, indent=1) + "\n"


def _change(fields: dict[str, Any], document: Document) -> None:
    holders = [fields, *(each for own in fields["passages"] for each in (own, *own.get("sentences", ())))]
    # From the back, so that a removal does not move what is still to change.
    for change in sorted(changes_in(document), key=lambda each: 1 if each.place is None else -each.place):
        entries, new = holders[change.holder].setdefault(change.kind, []), to_builtins(change.new)
        if change.place is None:
            entries.append(new)
        elif new is None:
            del entries[change.place]
        else:
            entries[change.place] |= {key: value for key, value in new.items() if value or key in entries[change.place]}


FORMAT = BiocJson()
