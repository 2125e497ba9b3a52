"""Whether a patch is for this gold, and which of its documents the patch means."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from heapq import nsmallest

from msgspec.structs import replace

from ...formats import format_named
from ...model import FACTS, Corpus, Document, Link, Mention, Statement
from ...text.wording import plural, quote
from ..edit import DocumentEdit
from . import Fingerprint, Patch

_SAMPLED_LABELS = 16
_LEAST_FOUND = 0.25


def short_hash(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:12]


def place_of(label: Mention | Statement) -> Hashable:
    return label.triple if isinstance(label, Statement) else label.tokens or label.span


def spot_of(label: Mention | Link | Statement, statements: str) -> Hashable:
    """Two labels on one spot contradict each other, unless that is meant. `statements` is the gold's kind."""
    if isinstance(label, Link):
        return label.kind, label.type, label.ends
    if isinstance(label, Statement):
        return (
            frozenset((label.subject, label.object)) if statements == "mappings" else (label.triple, label.attributes)
        )
    return (label.layer, place_of(label)) if label.layer else place_of(label)


def _label_hashes(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield from (short_hash((document.id, each.triple)) for each in document.statements)
        # An entity's id depends on the tables that the file is read with.
        yield from (
            short_hash((document.id, place_of(each), each.node.iri if each.node else each.type))
            for each in document.flattened().mentions
        )


def _around(hashes: Sequence[str], index: int) -> str:
    return short_hash((hashes[index - 1 : index], hashes[index + 1 : index + 2]))


def fingerprint(old: Corpus, new: Corpus, changed: Iterable[str]) -> Fingerprint:
    ids, hashes = set(changed), [short_hash(each.text) for each in old.documents]
    own = {each.id: n for n, each in enumerate(old.documents) if each.id in ids and each.text is not None}
    kept = set(_label_hashes(old.documents)).intersection(_label_hashes(new.documents))
    found = Fingerprint(
        old.name, old.format, {name: hashes[n] for name, n in own.items()}, tuple(nsmallest(_SAMPLED_LABELS, kept))
    )
    if old.has_ids:
        return found
    counts = Counter(hashes)
    neighbours = {name: _around(hashes, n) for name, n in own.items() if counts[hashes[n]] > 1}
    return replace(found, order=short_hash(hashes), neighbours=neighbours)


class OtherGoldError(Exception):
    """The patch is not for this gold. The text says why."""


def fitted(patch: Patch, gold: Corpus) -> Patch:
    """With the ids that its documents have in this gold, or an OtherGoldError."""
    own, wanted = format_named(gold.format), patch.gold
    if wanted.format != own.name:
        raise OtherGoldError(f"it changes a gold in the format “{wanted.format}”, and this one is {own.title}")
    hashes, by_id = [short_hash(each.text) for each in gold.documents], defaultdict[str, set[str]](set)
    for document, text in zip(gold.documents, hashes, strict=True):
        by_id[document.id].add(text)
    if not gold.has_ids and wanted.texts and _have_moved(wanted, by_id, hashes):
        return _by_text(patch, gold, hashes)
    changed = dict.fromkeys(part.document for each in patch.changes for part in each.parts if not _is_anchored(part))
    if lacking := [name for name in changed if name not in by_id and not own.stand_in(gold, name)]:
        raise OtherGoldError(
            f"this gold lacks {plural(len(lacking), 'document')} that it changes, first {quote(lacking[0])}"
        )
    texts = [name for name in wanted.texts if by_id.get(name, set()) - {short_hash(None)}]
    if other := next((name for name in texts if wanted.texts[name] not in by_id[name]), None):
        raise OtherGoldError(f"the document {quote(other)} has another text")
    found = len(set(wanted.labels).intersection(_label_hashes(gold.documents)))
    # With the right texts, a few labels that differ may just have been edited.
    if found < _LEAST_FOUND * len(wanted.labels) and not (texts and len(wanted.labels) < _SAMPLED_LABELS // 2):
        raise OtherGoldError(
            f"of {plural(len(wanted.labels), 'label')} that it expects besides its changes, this gold has {found}"
        )
    return patch


def _have_moved(wanted: Fingerprint, by_id: Mapping[str, set[str]], hashes: list[str]) -> bool:
    if wanted.order:
        return wanted.order != short_hash(hashes)
    return any(text not in by_id.get(name, ()) for name, text in wanted.texts.items())


def _by_text(patch: Patch, gold: Corpus, hashes: list[str]) -> Patch:
    """Without ids, a document is named by its number, which says nothing once others have come or gone."""
    places: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for index, text in enumerate(hashes):
        places[text, None].append(index)
        places[text, _around(hashes, index)].append(index)
    indices = {}
    for name, text in patch.gold.texts.items():
        if not places[text, None]:
            raise OtherGoldError(f"the document {quote(name)} has another text, or is gone")
        if len(found := places[text, patch.gold.neighbours.get(name)]) != 1:
            raise OtherGoldError(f"documents have moved, and {quote(name)} cannot be told from another with its text")
        indices[name] = found[0]

    def moved(part: DocumentEdit) -> DocumentEdit:
        index = indices.get(part.document)
        return part if index is None else replace(part, document=gold.documents[index].id, index=index)

    return replace(patch, changes=tuple(replace(each, parts=tuple(map(moved, each.parts))) for each in patch.changes))


def _is_anchored(part: DocumentEdit) -> bool:
    """Such a part finds its document for itself, when its turn comes."""
    return part.index == FACTS or part.anchor is not None or part.changes_text
