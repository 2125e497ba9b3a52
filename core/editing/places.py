"""Where a stored edit belongs in a later reading of the gold. It is found by its text, never by position alone."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from ..model import FACTS, Corpus, Document, Fragment, Item, Link, Mention
from ..model.tokens import TokenRow
from ..text.carrying import shifted
from ..text.likeness import squeezed
from ..text.wording import quote
from .edit import Anchor, Change, DocumentEdit, Edit, EditError, Quote, references
from .outline import Finder, Outline, sentences_in

_SHORT_DOCUMENT = 2000
"""Such a document may have a twin, from which only its neighbours tell it."""


def _digest(texts: Iterable[str]) -> str:
    return sha256("\0".join(texts).encode("utf-8", "surrogatepass")).hexdigest()[:16]


def text_digest(document: Document) -> str:
    return _digest([document.text or ""])


def _mentions(part: DocumentEdit) -> list[Mention]:
    return [item for item in (*part.items(), *part.context) if isinstance(item, Mention)]


class Places:
    """Anchors edits in one reading of a gold, and finds there those that were anchored in another.

    It looks only at ids and texts. An edit of those needs the places `after` it.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._documents = corpus.documents
        self._outlines: dict[object, Outline] = {}
        self._known: dict[str | None, str] = {}
        """Digests by text, which later places share."""
        self._sentences: Counter[str] | None = None

    def after(self, corpus: Corpus) -> "Places":
        """For the gold after an edit of its texts. What is known of the unchanged ones is kept."""
        later = Places(corpus)
        later._known = self._known
        if self._sentences is not None:
            old, new = (Counter(each.text or "" for each in side) for side in (self._documents, corpus.documents))
            later._sentences = self._sentences.copy()
            later._sentences.subtract(words for text in (old - new).elements() for words in sentences_in(text))
            later._sentences.update(words for text in (new - old).elements() for words in sentences_in(text))
        return later

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        return _indexed(document.id for document in self._documents)

    @cached_property
    def _digests(self) -> list[str]:
        known = self._known
        return [known.get(each.text) or known.setdefault(each.text, text_digest(each)) for each in self._documents]

    @cached_property
    def _by_digest(self) -> dict[str, list[int]]:
        return _indexed(self._digests)

    @cached_property
    def _whole_digest(self) -> str:
        return _digest(self._digests)

    @cached_property
    def _are_numbered(self) -> bool:
        """Ids that only count the documents of a file may be counted anew when one is added."""
        ids = [document.id for document in self._documents]
        counts = (list(map(str, range(first, first + len(ids)))) for first in (0, 1))
        return not self._corpus.has_ids or (not self._corpus.text_files and ids in counts)

    def _is_named(self, document_id: str) -> bool:
        return not self._are_numbered and len(self._by_id.get(document_id, ())) <= 1

    def _outline(self, index: int | None, with_neighbours: bool = False) -> Outline:
        """Of one document, or of all."""
        key = (index, index) if with_neighbours else index
        if key not in self._outlines:
            indices = range(len(self._documents))
            indices = (
                indices if index is None else indices[max(0, index - with_neighbours) : index + 1 + with_neighbours]
            )
            self._outlines[key] = Outline({each: self._documents[each].text or "" for each in indices})
        return self._outlines[key]

    def anchored(self, part: DocumentEdit, quotes: bool = True) -> DocumentEdit:
        """A part that was made on this reading, with what finds it in another: without quotes, only hashes."""
        if part.index == FACTS or part.adds_document or not self._documents[part.index].text:
            return replace(part, anchor=None) if part.changes_text else part
        is_named, digest = self._is_named(part.document), self._digests[part.index]
        whole, is_alone = "" if is_named else self._whole_digest, len(self._by_digest[digest]) == 1
        if not quotes:
            return replace(part, anchor=Anchor(digest, whole, is_alone, ()))
        if part.changes_text:
            fragments = [self._reach(part)]
        else:
            fragments = {fragment for mention in _mentions(part) for fragment in mention.span}
        return replace(part, anchor=Anchor(digest, whole, is_alone, self._quotes(part.index, fragments, is_named)))

    def anchored_edit(self, edit: Edit, corpus: Corpus, quotes: bool = True) -> tuple[Edit, Corpus, "Places"]:
        """An edit of this gold with the anchors of its parts, and the gold and the places after it."""
        if not edit.changes_text:
            parts = tuple(self.anchored(part, quotes) for part in edit.parts)
            return replace(edit, parts=parts), edit.applied_to(corpus), self
        places, anchored = self, []
        for part in edit.parts:
            part, corpus = places.anchored(part, quotes), Edit("", (part,)).applied_to(corpus)
            if part.changes_text:
                places = places.after(corpus)
                part = replace(part, anchor_after=places.anchored(part.reversed(), quotes).anchor)
            anchored.append(part)
        return replace(edit, parts=tuple(anchored)), corpus, places

    def _reach(self, part: DocumentEdit) -> Fragment:
        """The words in which a text is changed, with a neighbour on either side."""
        text = self._documents[part.index].text or ""
        if part.regrouping:
            return 0, len(text) * (not self._is_named(part.document) and len(text) < _SHORT_DOCUMENT)
        edges = [edge for each in part.splices for edge in (each.at, each.end)]
        edges += (edge for each in (part.tokens[0] if part.tokens else ()) for edge in (each.start, each.end))
        start, end = len(text[: min(edges)].rstrip()) - 1, len(text) - len(text[max(edges) :].lstrip()) + 1
        return max(start, 0), min(end, len(text))

    def _quotes(self, index: int, fragments: Iterable[Fragment], is_named: bool) -> tuple[Quote, ...]:
        def of(outline: Outline) -> tuple[Quote, ...]:
            found = {quote.start: quote for fragment in fragments for quote in outline.quotes(index, *fragment)}
            return tuple(found[at] for at in sorted(found))

        if is_named or None in self._outlines:
            return of(self._outline(index if is_named else None))
        # Most sentences are in the corpus only once, and then their neighbours are all that has to be looked at.
        quotes, sentences = of(self._outline(index, with_neighbours=True)), self._counted_sentences()
        return quotes if all(sentences[squeezed(each.text)] == 1 for each in quotes) else of(self._outline(None))

    def _counted_sentences(self) -> Counter[str]:
        if self._sentences is None:
            self._sentences = Counter(words for each in self._documents for words in sentences_in(each.text or ""))
        return self._sentences

    def prepare(self) -> None:
        """Does beforehand what the first edit would have to wait for."""
        if self._whole_digest and self._by_digest and self._are_numbered:
            self._counted_sentences()

    def index_of(self, part: DocumentEdit) -> int | None:
        try:
            return self.find(part)[0].index
        except EditError:
            return None

    def has_same_text(self, part: DocumentEdit, index: int) -> bool:
        return part.anchor is None or part.anchor.text == self._digests[index]

    def find(self, part: DocumentEdit, has_changed: bool = False) -> list[DocumentEdit]:
        """Several parts, if its document was split. `has_changed` says that the file is known to differ."""
        if part.index == FACTS or part.adds_document:
            return [part]
        has_lost_text = any(self._documents[index].text is None for index in self._by_id.get(part.document, ()))
        if (anchor := part.anchor) is None or has_lost_text:
            return [self._in(part, self._by_words(part, has_changed))]
        if anchor.corpus == self._whole_digest and part.index < len(self._documents):
            return [self._in(part, part.index)]
        named = [] if anchor.corpus else self._by_id.get(part.document, [])
        same = self._by_digest.get(anchor.text, [])
        if len(kept := [index for index in named if self._digests[index] == anchor.text]) == 1:
            return [self._in(part, kept[0])]
        moved = [self._in(part, same[0])] if anchor.is_alone and len(same) == 1 else []
        if moved and not named:
            return moved
        if not anchor.corpus and len(named) != 1:
            raise _lost_document(part, named)
        try:
            found = self._by_quotes(part, anchor.quotes, self._outline(named[0] if named else None))
        except EditError:
            if moved:
                return moved
            raise
        if moved:
            raise _lost_document(part, same)
        return found

    def _in(self, part: DocumentEdit, index: int) -> DocumentEdit:
        return replace(part, document=self._documents[index].id, index=index, anchor=None)

    def _by_words(self, part: DocumentEdit, has_changed: bool) -> int:
        """For a document without a text, and for edits that were stored without an anchor."""
        named, mentions = self._by_id.get(part.document, []), _mentions(part)
        if part.index in named and not (has_changed and mentions):
            named = [part.index]
        fitting = [index for index in named if _has_words(self._documents[index], mentions)]
        if self._are_numbered and any(mention.text for mention in mentions) and (has_changed or not fitting):
            with_text = (index for index, document in enumerate(self._documents) if document.text or index in named)
            fitting = [index for index in with_text if _has_words(self._documents[index], mentions)]
        if len(fitting) == 1:
            return fitting[0]
        raise _lost_words(mentions[0]) if named and mentions else _lost_document(part, fitting)

    def _by_quotes(self, part: DocumentEdit, quotes: Sequence[Quote], outline: Outline) -> list[DocumentEdit]:
        if part.changes_text and quotes and not (part.scopes or part.regrouping):
            return [self._slid(part, quotes, _Mover(quotes, outline, self._documents))]
        if part.regrouping and quotes and part.anchor:
            words = "".join(each.text for each in quotes)
            index, _ = _Mover(quotes, outline, self._documents).moved(Mention(0, ((0, len(words)),), text=words))
            if self.has_same_text(part, index):
                return [self._in(part, index)]
        if part.scopes or part.regrouping or not (mentions := _mentions(part)):
            raise EditError(f"The text of the document {quote(part.document)} has changed since.")
        mover = _Mover(quotes, outline, self._documents)
        moved = {mention: mover.moved(mention) for mention in mentions}
        homes = {mention.key: index for mention, (index, _) in moved.items()}

        def now(item: Item | None) -> Item | None:
            return moved[item][1] if isinstance(item, Mention) else item

        changes: defaultdict[int, list[Change[Item]]] = defaultdict(list)
        for change in part.changes:
            items = [item for item in (change.before, change.after) if item]
            indices = {moved[item][0] for item in items if not isinstance(item, Link)}
            indices |= {homes[key] for item in items for key in references(item) if key in homes}
            if len(indices) != 1:
                raise EditError(f"What belongs with {quote(mentions[0].text)} is now in another document.")
            changes[indices.pop()].append(Change(now(change.before), now(change.after), change.position))
        context = [moved[mention] for mention in part.context]
        return [
            replace(
                self._in(part, index),
                changes=tuple(changes[index]),
                context=tuple(mention for home, mention in context if home == index),
            )
            for index in list(changes) or dict.fromkeys(homes.values())
        ]

    def _slid(self, part: DocumentEdit, quotes: Sequence[Quote], mover: "_Mover") -> DocumentEdit:
        """A change of the text fits only where its sentences are exactly as they were."""
        start, end = quotes[0].start, quotes[-1].start + len(quotes[-1].text.rstrip())
        start += len(quotes[0].text) - len(quotes[0].text.lstrip())
        index, found = mover.moved(Mention(0, ((start, end),), text="".join(each.text for each in quotes).strip()))
        move, words = found.span[0][0] - start, self._documents[index].text or ""
        if words[slice(*found.span[0])] != "".join(each.text for each in quotes).strip():
            raise _lost_words(found)

        def slid(item: Any) -> Any:
            return shifted(item, move) if isinstance(item, Mention) else item

        def rows(tokens: Iterable[TokenRow]) -> tuple[TokenRow, ...]:
            return tuple(replace(each, start=each.start + move, end=each.end + move) for each in tokens)

        return replace(
            self._in(part, index),
            changes=tuple(Change(slid(each.before), slid(each.after), each.position) for each in part.changes),
            context=tuple(map(slid, part.context)),
            splices=tuple(replace(each, at=each.at + move) for each in part.splices),
            tokens=part.tokens and (rows(part.tokens[0]), rows(part.tokens[1])),
        )


class _Mover:
    """Carries mentions from the quoted sentences over to where those are now."""

    def __init__(self, quotes: Sequence[Quote], outline: Outline, documents: Sequence[Document]) -> None:
        self._quotes, self._outline, self._documents = quotes, outline, documents
        self._starts = [quote.start for quote in quotes]
        self._finders: dict[int, Finder | None] = {}

    def moved(self, mention: Mention) -> tuple[int, Mention]:
        found = [self._fragment(fragment) for fragment in mention.span]
        span, indices = tuple(each[1] for each in found if each), {each[0] for each in found if each}
        if len(indices) != 1 or len(span) != len(found):
            raise _lost_words(mention)
        document, now = self._documents[index := indices.pop()], replace(mention, span=span)
        tokens = document.tokens.ids_touching(span) if mention.tokens and document.tokens else mention.tokens
        text = document.text_of(now)
        return index, replace(now, tokens=tokens, text=text if squeezed(text) == squeezed(now.text) else now.text)

    def _fragment(self, fragment: Fragment) -> tuple[int, Fragment] | None:
        start, end = fragment
        first, last = self._point(start), self._point(end - 1)
        if not (first and last and first[0] == last[0]):
            return None
        touched = self._quotes[bisect_right(self._starts, start) - 1 : bisect_right(self._starts, end - 1)]
        words = squeezed("".join(each.text[max(start - each.start, 0) : end - each.start] for each in touched))
        text, begins, ends = self._documents[first[0]].text or "", first[1], last[1] + 1
        return (first[0], (begins, ends)) if ends <= len(text) and squeezed(text[begins:ends]) == words else None

    def _point(self, offset: int) -> tuple[int, int] | None:
        if (number := bisect_right(self._starts, offset) - 1) < 0:
            return None
        quote = self._quotes[number]
        if number not in self._finders:
            self._finders[number] = self._outline.find(quote)
        head, finder = quote.text[: offset - quote.start + 1], self._finders[number]
        if not (finder and head.strip()) or offset >= quote.start + len(quote.text):
            return None
        if (at := finder(len(squeezed(head)) - 1)) is None:
            return None
        index, found = self._outline.point(at)
        return index, found + len(head) - len(head.rstrip())


def _indexed(keys: Iterable[str]) -> dict[str, list[int]]:
    indices: dict[str, list[int]] = {}
    for index, key in enumerate(keys):
        indices.setdefault(key, []).append(index)
    return indices


def _has_words(document: Document, mentions: Iterable[Mention]) -> bool:
    """A file may give words for a span that are not the text's, or have no text."""
    held: defaultdict[object, set[str]] = defaultdict(set)
    for mention in document.flattened().mentions:
        held[mention.span, mention.tokens].add(squeezed(mention.text))

    def fits(mention: Mention) -> bool:
        words, there = squeezed(mention.text), held[mention.span, mention.tokens]
        if document.text is None or not mention.span:
            return not there or words in there
        return words in there or words == squeezed("".join(document.text[start:end] for start, end in mention.span))

    return all(fits(mention) for mention in mentions if mention.text)


def _lost_document(part: DocumentEdit, fitting: Sequence[int]) -> EditError:
    fate = "cannot be told from another" if fitting else "is no longer there"
    return EditError(f"The document {quote(part.document)} {fate}.")


def _lost_words(mention: Mention) -> EditError:
    return EditError(f"The text around {quote(mention.text)} has changed since, or cannot be told from a copy of it.")
