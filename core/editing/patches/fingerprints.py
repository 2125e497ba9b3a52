"""Whether a patch is for this gold."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from hashlib import sha256
from heapq import nsmallest

from ...formats import format_named
from ...model import FACTS, Corpus, Document, Item, Link, Mention, Statement
from ...model.problems import counted, quoted
from . import Fingerprint, Patch

_SAMPLED_LABELS = 16
_LEAST_FOUND = 0.25


def _hash(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:12]


def place_of(label: Mention | Statement) -> Hashable:
    return label.triple if isinstance(label, Statement) else label.tokens or label.span


def spot_of(label: Mention | Link | Statement, statements: str) -> Hashable:
    """Two labels on one spot contradict each other, unless that is meant. `statements` is the gold's kind."""
    if isinstance(label, Link):
        return label.kind, label.type, label.members
    if isinstance(label, Statement):
        return (
            frozenset((label.subject, label.object)) if statements == "mappings" else (label.triple, label.attributes)
        )
    return place_of(label)


def left_beside(items: Sequence[Item | Statement], document: Document, statements: str) -> list[Item | Statement]:
    """What else the document has on the spots of these changed items."""
    keys, spots = {item.key for item in items}, {spot_of(item, statements) for item in items}
    held = (*document.labels, *document.links)
    return [each for each in held if each.key not in keys and spot_of(each, statements) in spots]


def _label_hashes(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield from (_hash((document.id, each.triple)) for each in document.statements)
        # An entity's id depends on the tables that the file is read with.
        yield from (
            _hash((document.id, place_of(each), each.node.iri if each.node else each.type))
            for each in document.mentions
        )


def fingerprint(old: Corpus, new: Corpus, changed: Iterable[str]) -> Fingerprint:
    ids = set(changed)
    texts = {each.id: _hash(each.text) for each in old.documents if each.id in ids and each.text is not None}
    kept = set(_label_hashes(old.documents)).intersection(_label_hashes(new.documents))
    return Fingerprint(old.name, old.format, texts, tuple(nsmallest(_SAMPLED_LABELS, kept)))


def why_not_for(patch: Patch, gold: Corpus) -> str:
    """Empty if the patch is for this gold."""
    own, wanted, documents = format_named(gold.format), patch.gold, {each.id: each for each in gold.documents}
    if wanted.format != own.name:
        return f"it changes a gold in the format “{wanted.format}”, and this one is {own.title}"
    changed = dict.fromkeys(part.document for each in patch.changes for part in each.parts if part.index != FACTS)
    if lacking := [name for name in changed if name not in documents and not own.stand_in(gold, name)]:
        return f"this gold lacks {counted(len(lacking), 'document')} that it changes, first {quoted(lacking[0])}"
    texts = {name: each.text for name, each in documents.items() if name in wanted.texts and each.text is not None}
    if other := next((name for name, text in texts.items() if _hash(text) != wanted.texts[name]), None):
        return f"the document {quoted(other)} has another text"
    found = len(set(wanted.labels).intersection(_label_hashes(gold.documents)))
    # With the right texts, a few labels that differ may just have been edited.
    if found < _LEAST_FOUND * len(wanted.labels) and not (texts and len(wanted.labels) < _SAMPLED_LABELS // 2):
        return f"of {counted(len(wanted.labels), 'label')} that it expects besides its changes, this gold has {found}"
    return ""
