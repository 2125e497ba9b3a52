"""Where a stored edit belongs in a later reading of the gold. It is found by its text, never by position alone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256

from msgspec.structs import replace

from ..model import FACTS, Corpus, Document, Fragment, Item, Link, Mention
from ..text.likeness import squeezed
from ..text.wording import quote
from .edit import Anchor, Change, DocumentEdit, Edit, EditError, Quote, references
from .outline import Finder, Outline


def _digest(texts: Iterable[str]) -> str:
    return sha256("\0".join(texts).encode("utf-8", "surrogatepass")).hexdigest()[:16]


def _mentions(part: DocumentEdit) -> list[Mention]:
    return [item for item in (*part.items(), *part.context) if isinstance(item, Mention)]


class Places:
    """Anchors edits in one reading of a gold, and finds there those that were anchored in another.

    It looks at ids and texts, which no edit changes, so it serves for as long as the reading does.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._documents = corpus.documents
        self._outlines: dict[int | None, Outline] = {}

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        return _indexed(document.id for document in self._documents)

    @cached_property
    def _digests(self) -> list[str]:
        return [_digest([document.text or ""]) for document in self._documents]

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

    def _outline(self, index: int | None) -> Outline:
        """Of one document, or of all."""
        if index not in self._outlines:
            indices = range(len(self._documents)) if index is None else (index,)
            self._outlines[index] = Outline({each: self._documents[each].text or "" for each in indices})
        return self._outlines[index]

    def anchored(self, part: DocumentEdit) -> DocumentEdit:
        """A part that was made on this reading, with what finds it in another."""
        if part.index == FACTS or not self._documents[part.index].text:
            return part
        is_named, digest = self._is_named(part.document), self._digests[part.index]
        outline = self._outline(part.index if is_named else None)
        fragments = {fragment for mention in _mentions(part) for fragment in mention.span}
        quotes = {quote.start: quote for fragment in fragments for quote in outline.quotes(part.index, *fragment)}
        whole, is_alone = "" if is_named else self._whole_digest, len(self._by_digest[digest]) == 1
        return replace(part, anchor=Anchor(digest, whole, is_alone, tuple(quotes[at] for at in sorted(quotes))))

    def follow(self, edit: Edit) -> Edit:
        """With the documents and spans that its words have in this reading, or an EditError."""
        return replace(edit, parts=tuple(found for part in edit.parts for found in self.find(part)))

    def index_of(self, part: DocumentEdit) -> int | None:
        try:
            return self.find(part)[0].index
        except EditError:
            return None

    def has_same_text(self, part: DocumentEdit, index: int) -> bool:
        return part.anchor is None or part.anchor.text == self._digests[index]

    def find(self, part: DocumentEdit, has_changed: bool = False) -> list[DocumentEdit]:
        """Several parts, if its document was split. `has_changed` says that the file is known to differ."""
        if part.index == FACTS:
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
        if part.scopes or not (mentions := _mentions(part)):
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
    for mention in document.mentions:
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
