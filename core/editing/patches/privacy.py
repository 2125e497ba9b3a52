"""Taking the corpus's text out of a patch, since it is often licensed, and putting it back from the gold."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ...formats.nif.terms import ANCHOR, literal, text_of
from ...model import Corpus, Item, Mention
from ...model.spans import covered_text, extent, fits
from ..edit import DocumentEdit
from . import Patch

_QUOTATION = re.compile("“[^“]*”")
_OFFSETS = re.compile(r"\[text ([0-9]{1,9})-([0-9]{1,9})\]")


def without_text(patch: Patch, gold: Corpus) -> Patch:
    """Labels stay, and with them entities' names and notes."""
    texts = {document.id: document.text or "" for document in gold.documents}

    def bare(part: DocumentEdit) -> DocumentEdit:
        text = texts.get(part.document, "")
        return _mapped(part, lambda m: replace(_with_anchors(m, lambda said: _as_offsets(said, text, m)), text=""))

    changes = (
        replace(each, reason=_QUOTATION.sub("“…”", each.reason), parts=tuple(map(bare, each.parts)))
        for each in patch.changes
    )
    return replace(patch, changes=tuple(changes), has_text=False)


def with_text(part: DocumentEdit, text: str | None) -> DocumentEdit:
    if text is None:
        return part

    def from_offsets(said: str) -> str:
        return text[int(found[1]) : int(found[2])] if (found := _OFFSETS.fullmatch(said)) else said

    def whole(mention: Mention) -> Mention:
        if mention.text or not fits(text, mention.span):
            return mention
        return replace(_with_anchors(mention, from_offsets), text=covered_text(text, mention.span))

    return _mapped(part, whole)


def _as_offsets(anchor: str, text: str, mention: Mention) -> str:
    """An anchor that the text lacks is none of its words, and could not be restored from it."""
    start = text.find(anchor, extent(mention.span)[0])
    start = text.find(anchor) if start < 0 else start
    return anchor if start < 0 else f"[text {start}-{start + len(anchor)}]"


def _with_anchors(mention: Mention, change: Callable[[str], str]) -> Mention:
    if mention.node is None:
        return mention
    properties = tuple(
        (name, literal(change(text_of(value)), value) if name == ANCHOR else value)
        for name, value in mention.node.properties
    )
    return replace(mention, node=replace(mention.node, properties=properties))


def _mapped(part: DocumentEdit, change: Callable[[Mention], Mention]) -> DocumentEdit:
    def item(held: Item | None) -> Item | None:
        return change(held) if isinstance(held, Mention) else held

    changes = tuple(replace(each, before=item(each.before), after=item(each.after)) for each in part.changes)
    return replace(part, changes=changes, context=tuple(map(change, part.context)))
