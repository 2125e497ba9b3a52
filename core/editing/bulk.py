"""Making one change at every place with the same string, type or entity."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from ..model import Document, Mention, Span
from ..model.spans import overlap
from ..text.words import snapped
from . import mentions


class Same(StrEnum):
    STRING = "string"
    TYPE = "type"
    ENTITY = "entity"


class Place(Struct, frozen=True):
    index: int
    span: Span
    mention: Mention | None
    """None where the string stands unlabelled."""
    overlaps_another: bool = False


def concordance(documents: Sequence[Document], same: Same, value: str) -> list[Place]:
    places = []
    for index, document in enumerate(documents):
        found = [
            Place(index, mention.span, mention)
            for mention in document.mentions
            if (document.text_of(mention) if same is Same.STRING else getattr(mention, same)) == value
        ]
        if same is Same.STRING:
            labelled = {place.span for place in found}
            found += [
                Place(index, span, None, any(overlap(span, mention.span) for mention in document.mentions))
                for span in _whole_words(document, value)
                if span not in labelled
            ]
        places += sorted(found, key=lambda place: place.span)
    return places


def _whole_words(document: Document, string: str) -> Iterator[Span]:
    text = document.text or ""
    start, limit = document.scope or (0, len(text))
    while string and (start := text.find(string, start, limit)) >= 0:
        fragment = (start, start + len(string))
        is_whole = snapped(text, fragment) == fragment
        if is_whole:
            yield (fragment,)
        start += len(string) if is_whole else 1


def apply(
    documents: Sequence[Document], places: Iterable[Place], changed: dict[str, Any] | None, added: dict[str, Any]
) -> dict[int, Document]:
    """Gives mentions the changed fields and unlabelled places the added ones. With None it deletes the mentions."""
    revised: dict[int, Document] = {}
    for place in places:
        document = revised.get(place.index, documents[place.index])
        if place.mention is None:
            revised[place.index] = document if changed is None else mentions.add(document, place.span, **added)
        elif changed is None:
            revised[place.index] = mentions.delete(document, place.mention.key)
        else:
            revised[place.index] = mentions.update(document, place.mention.key, **changed)
    return revised
