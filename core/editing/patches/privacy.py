"""Taking the corpus's text out of a patch, since it is often licensed, and putting it back from the gold."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...model import Corpus, Document, Mention
from ...model.rdf_terms import ANCHOR, D0, DUL, ITSRDF, NIF, OWL, RDF, RDFS, literal, text_of
from ...model.spans import covered_text, extent, fits
from ...model.splices import spliced
from ..edit import Change, DocumentEdit
from . import Patch
from .fingerprints import OtherGoldError, short_hash
from .quoting import Words, shown

_LABELS = frozenset({"layer", "type", "kind", "roles", "tokens"})
"""The only fields of an item that stay as they are. The corpus's words are replaced in every other string."""
_VOCABULARIES = (RDF, RDFS, OWL, NIF, ITSRDF, DUL, D0)
_QUOTATION = re.compile("“[^“]*”")
HIDDEN = "\0"
"""Stands for each character that a splice removes."""
_OFFSETS = re.compile(r"\[text ([0-9]{1,9})-([0-9]{1,9})\]")


def _alias(document_id: str) -> str:
    return f"#{short_hash(document_id)}"


def without_text(patch: Patch, gold: Corpus) -> Patch:
    texts = {document.id: document.text or "" for document in gold.documents}
    parts = [part for change in patch.changes for part in change.parts]
    # The changed documents come first, so that the patch depends on few others. A mention may be part of a word.
    changed = (texts.get(name, "") for name in dict.fromkeys(part.document for part in parts))
    whole = [
        (text, (0, len(text))) for text in dict.fromkeys((*changed, *(each.text or "" for each in gold.documents)))
    ]
    mentions = ((texts.get(part.document, ""), m) for part in parts for m in (*part.items(), *part.context))
    words = Words([*whole, *((text, extent(m.span)) for text, m in mentions if isinstance(m, Mention))])

    def name(document_id: str) -> str:
        return _alias(document_id) if document_id in texts and words.has_any(document_id) else document_id

    def bare(item: Any) -> Any:
        return _strings(replace(item, text="") if isinstance(item, Mention) else item, words.hidden)

    patch = _mapped(patch, name, bare, lambda reason: words.hidden(_QUOTATION.sub("“…”", reason)))
    patch = replace(
        patch, changes=tuple(replace(c, parts=tuple(map(_without_removed, c.parts))) for c in patch.changes)
    )
    return replace(patch, has_text=False, quoted=tuple(map(short_hash, words.quoted)))


def _without_removed(part: DocumentEdit) -> DocumentEdit:
    splices = tuple(replace(each, removed=HIDDEN * len(each.removed)) for each in part.splices)
    change = part.regrouping and (part.regrouping if part.adds_document else replace(part.regrouping, record=()))
    return replace(part, splices=splices, regrouping=change)


def with_words(patch: Patch, gold: Corpus) -> Patch:
    """With what `without_text` has replaced. The mentions' own words follow from their spans; see `with_text`."""
    if patch.quoted is None:
        return patch
    by_hash, ids = {short_hash(d.text): d.text for d in gold.documents}, {_alias(d.id): d.id for d in gold.documents}
    texts = [by_hash.get(each) for each in patch.quoted]
    try:
        patch = _mapped(
            patch,
            lambda name: ids.get(name, name),
            lambda item: _strings(item, lambda string: shown(string, texts)),
            lambda reason: shown(reason, texts, "…"),
        )
    except LookupError:
        raise OtherGoldError("it takes words from a document that has another text here, or is gone") from None
    return replace(patch, quoted=None)


def _mapped(
    patch: Patch, name: Callable[[str], str], item: Callable[[Any], Any], reason: Callable[[str], str]
) -> Patch:
    def part(old: DocumentEdit) -> DocumentEdit:
        """Made anew, so that it holds only what is named here."""
        changes, statements = (
            tuple(Change[Any](item(each.before), item(each.after), each.position) for each in own)
            for own in (old.changes, old.statements)
        )
        new = DocumentEdit(
            name(old.document), old.index, changes, tuple(map(item, old.context)), old.scopes, statements
        )
        anchors = (each and replace(each, quotes=()) for each in (old.anchor, old.anchor_after))
        change = old.regrouping and replace(
            old.regrouping,
            ids=tuple(each and name(each) for each in old.regrouping.ids),
            record=item(old.regrouping.record) if old.adds_document else (),
        )
        new = replace(new, **dict(zip(("anchor", "anchor_after"), anchors, strict=True)))
        return replace(new, splices=old.splices, tokens=item(old.tokens), regrouping=change)

    texts, neighbours = (
        {name(key): value for key, value in each.items()} for each in (patch.gold.texts, patch.gold.neighbours)
    )
    changes = (replace(each, reason=reason(each.reason), parts=tuple(map(part, each.parts))) for each in patch.changes)
    return replace(patch, gold=replace(patch.gold, texts=texts, neighbours=neighbours), changes=tuple(changes))


def _strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, Struct):
        # A type that is derived is named after a class, which may be made from a word.
        kept = _LABELS - {"type"} if isinstance(value, Mention) and value.node else _LABELS
        fields = (field for field in value.__struct_fields__ if field not in kept)
        return replace(value, **{field: _strings(getattr(value, field), change) for field in fields})
    if isinstance(value, tuple):
        return tuple(_strings(each, change) for each in value)
    return change(value) if isinstance(value, str) and not value.startswith(_VOCABULARIES) else value


def with_text(part: DocumentEdit, document: Document) -> DocumentEdit:
    """With the words that a patch without the text leaves out, from the document as it is before the part."""
    if (old := document.text) is None:
        return part
    splices = tuple(
        replace(e, removed=old[e.at : e.end]) if not e.removed.strip(HIDDEN) and e.end <= len(old) else e
        for e in part.splices
    )
    new = spliced(old, splices) if splices else old
    changes = tuple(
        replace(each, before=_whole(each.before, old), after=_whole(each.after, new)) for each in part.changes
    )
    return replace(part, changes=changes, context=tuple(_whole(each, old) for each in part.context), splices=splices)


def _whole(item: Any, text: str) -> Any:
    def anchor(value: str) -> str:
        """A patch of version 1 has its offsets."""
        found = _OFFSETS.fullmatch(text_of(value))
        return literal(text[int(found[1]) : int(found[2])], value) if found else value

    if not isinstance(item, Mention) or item.text or not fits(text, item.span):
        return item
    said = tuple(
        (name, anchor(value) if name == ANCHOR else value)
        for name, value in (item.node.properties if item.node else ())
    )
    return replace(item, text=covered_text(text, item.span), node=item.node and replace(item.node, properties=said))
