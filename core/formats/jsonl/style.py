"""The dialects of span JSONL: the keys that they use, and what one file's lines have in common."""

import json
from typing import Any

import msgspec
from msgspec import Struct

from ...model import Corpus, Document
from ..parts.line_files import LineSource
from .lists import STARTS, Place, chosen, layer_name, lists_in
from .relations import new_relation

ENDS, TYPES = ("end", "end_offset", "end_char"), ("label", "type")
KNOWN = frozenset({*STARTS, *ENDS, *TYPES, "id", "kb_id", "text", "token_start", "token_end"})
OF_PLACE = ("text", "start", "end", "id", "ws")
"""The keys of a token that follow from its place."""
HAS_LINKS = (("relations", "links"),)
"""A mention's `part_ids`. Edits stored without it are from a release that did not read relations as links."""
NOTHING = (0, 0)
"""The evaluated part of a line that Prodigy's user rejected or ignored."""


class Style(Struct):
    """How the file writes spans and relations, which new ones follow."""

    places: list[Place] = []
    """A line's spans are in the first of these that it has."""
    others: list[Place] = []
    """Lists that lines have besides. Each is a layer."""
    has_rivals: bool = False
    """Spans are in more than one place."""
    names_place: bool = False
    example: Any = msgspec.field(default_factory=lambda: {"start": 0, "end": 0, "label": ""})
    relation: Any = None
    highest_id: int = 0
    highest_relation_id: int = 0

    def lists_by_layer(self, fields: dict[str, Any]) -> dict[str, tuple[Place, list[Any]]]:
        """The main list first."""
        lists = lists_in(fields)
        main = {layer_name(self.places[0]) if self.others else "": chosen(lists, self.places)}
        return main | {layer_name(place): (place, lists.get(place, [])) for place in self.others}

    def relation_for(self, document: Document) -> dict[str, Any]:
        return self.relation or new_relation(self.example, bool(document.source and document.tokens))


def style_of(corpus: Corpus | None) -> Style | None:
    details = getattr(corpus.documents[0].source, "details", None) if corpus and corpus.documents else None
    return details if isinstance(details, Style) else None


def fields_of(value: Any) -> dict[str, Any]:
    """spaCy's training data is `[text, {"entities": …}]`."""
    if isinstance(value, list):
        text, annotations = msgspec.convert(value, tuple[str, dict[str, Any]])
        return {**annotations, "text": text}
    return msgspec.convert(value, dict[str, Any])


def read_fields(source: LineSource) -> dict[str, Any]:
    return fields_of(json.loads(next(line for line in source.lines if not line.isspace())))


def is_rejected(value: Any) -> bool:
    """Of a line or a span from Prodigy."""
    return isinstance(value, dict) and value.get("answer") in ("reject", "ignore")


def key_among(span: dict[str, Any], names: tuple[str, ...]) -> str:
    return next((name for name in names if name in span), names[0])
