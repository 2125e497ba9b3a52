"""Edits of which documents there are, and edits of a text that may lead to them."""

from msgspec.structs import replace

from ..formats import format_named
from ..model import Corpus, Document
from ..model.tokens import RowTable, TokenRow
from ..text.carrying import shifted
from ..text.wording import quote
from . import text
from .edit import DocumentEdit, Edit, EditError, Regrouping
from .recording import make_edit, storing


class Steps:
    """Builds an edit of several parts, each made on what the earlier ones have left."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._format = corpus, format_named(corpus.format)
        self.parts: list[DocumentEdit] = []

    def edit(self, name: str) -> Edit:
        return Edit(name, tuple(self.parts))

    def take(self, *parts: DocumentEdit) -> "Steps":
        self.parts += parts
        self.corpus = Edit("", parts).applied_to(self.corpus)
        return self

    def revise(self, index: int, document: Document) -> "Steps":
        with storing():
            revised = self._format.before_edit(self.corpus, {index: document})
        return self.take(*make_edit(self.corpus, "", revised).parts)

    def rewrite(self, index: int, document: Document) -> "Steps":
        """For a new text. Where each sentence is a document, a line break divides it."""
        self.revise(index, document)
        while self._format.sentences_are_documents(self.corpus) and "\n" in (
            left := self.corpus.documents[index].text or ""
        ):
            self.cut(index, left.rindex("\n"))
        return self

    def join_sentences(self, index: int, offset: int) -> "Steps":
        """The offset's sentence and the next."""
        has_next = self._format.sentences_are_documents(self.corpus) and index + 1 < len(self.corpus.documents)
        document = (self.close_cut(index) if has_next else self).corpus.documents[index]
        if (gap := text.line_break_after(document, offset)) is None:
            raise EditError("This is the document's last sentence.")
        return self.rewrite(index, text.correct(document, gap, " ", self._format))

    def add(self, index: int, name: str, words: str) -> "Steps":
        """In a format that sorts its documents, the name decides the place."""
        if not words.strip():
            raise EditError("A document needs a text.")
        earlier = self.corpus
        with storing():
            return self.restore(index, name, self._format.new_record(self.corpus, name, words)).with_facts(earlier)

    def with_facts(self, earlier: Corpus) -> "Steps":
        """Adds what the format says elsewhere about the documents that have come, gone or been renamed since."""
        return self.take(*make_edit(self.corpus, "", self._format.after_regrouping(earlier, self.corpus)).parts)

    def restore(self, index: int, name: str, record: tuple[str, ...]) -> "Steps":
        """Adds a document from its record."""
        self._check_name(name)
        with storing():
            document = self._format.from_record(self.corpus, name, record)
        index = self._format.place_for(self.corpus.documents, document, min(index, len(self.corpus.documents)))
        change = Regrouping((None, document.id), record, documents=((), (document,)))
        self.take(DocumentEdit(document.id, index, regrouping=change))
        return self

    def remove(self, index: int) -> "Steps":
        document = self.corpus.documents[index]
        if len(self.corpus.documents) == 1:
            raise EditError("A gold needs at least one document.")
        with storing():
            record = self._format.record_of(self.corpus, document)
        change = Regrouping((document.id, None), record, documents=((document,), ()))
        return self.take(DocumentEdit(document.id, index, regrouping=change))

    def rename(self, index: int, name: str) -> "Steps":
        documents = self.corpus.documents
        if not self.corpus.has_ids:
            raise EditError("This file gives its documents no names.")
        self._check_name(name)
        with storing():
            old, new = documents[index], self._format.renamed(self.corpus, documents[index], name)
        place = self._format.place_for((*documents[:index], *documents[index + 1 :]), new, index)
        change = Regrouping((old.id, new.id), moves_to=place, documents=((old,), (new,)))
        return self.take(DocumentEdit(old.id, index, regrouping=change))

    def cut(self, index: int, offset: int) -> "Steps":
        document = self.corpus.documents[index]
        whole, words = document.flattened(), document.text or ""
        if words[offset : offset + 1] != "\n" or any(m.span[0][0] < offset < m.span[0][1] for m in whole.mentions):
            raise EditError("The document cannot be divided there.")
        halves = self._part(whole, 0, offset), self._part(whole, offset + 1, len(words))
        return self.take(
            DocumentEdit(document.id, index, regrouping=Regrouping(cut=offset, documents=((document,), halves)))
        )

    def close_cut(self, index: int) -> "Steps":
        if len(pair := self.corpus.documents[index : index + 2]) < 2:
            raise EditError("There is no next document to join.")
        change = Regrouping(cut=len(pair[0].text or ""), joins=True, documents=(pair, (joined(*pair),)))
        return self.take(DocumentEdit(pair[0].id, index, regrouping=change))

    def _part(self, whole: Document, start: int, end: int) -> Document:
        words = (whole.text or "")[start:end]
        held = tuple(shifted(each, -start) for each in whole.mentions if start <= each.span[0][0] < end)
        keys, rows = {each.key for each in held}, _rows(whole, -start)
        if any(0 < len(keys.intersection(each.members)) < len(set(each.members)) for each in whole.links):
            raise EditError("A relation or cluster would lead from one document into another.")
        links = tuple(each for each in whole.links if keys.issuperset(each.members))
        tokens = RowTable(words, [each for each in rows if 0 <= each.start < end - start])
        return replace(whole, text=words, mentions=held, links=links, tokens=tokens, first_new_key=whole.free_key())

    def _check_name(self, name: str) -> None:
        """Some disks do not tell cases apart."""
        if self.corpus.has_ids and (not name.strip() or name != name.strip() or not name.isprintable()):
            raise EditError("A document needs a name on one line, with no space at its ends.")
        if self.corpus.has_ids and any(each.id.casefold() == name.casefold() for each in self.corpus.documents):
            raise EditError(f"There is a document {quote(name)} already.")


def remove(corpus: Corpus, index: int) -> Steps:
    return Steps(corpus).remove(index).with_facts(corpus)


def rename(corpus: Corpus, index: int, name: str) -> Steps:
    return Steps(corpus).rename(index, name).with_facts(corpus)


def joined(first: Document, second: Document) -> Document:
    """Of two documents of token rows, with a line break between them."""
    first, second, words = first.flattened(), second.flattened(), f"{first.text}\n{second.text}"
    move, keys = len(first.text or "") + 1, first.free_key()
    held = (*first.mentions, *(replace(shifted(each, move), key=each.key + keys) for each in second.mentions))
    later = (
        replace(each, key=each.key + keys, members=tuple(key + keys for key in each.members)) for each in second.links
    )
    tokens = RowTable(words, [*_rows(first, 0), *_rows(second, move)])
    return replace(first, text=words, mentions=held, links=(*first.links, *later), tokens=tokens)


def _rows(document: Document, move: int) -> list[TokenRow]:
    rows = document.tokens.rows if isinstance(document.tokens, RowTable) else ()
    return [replace(each, start=each.start + move, end=each.end + move) for each in rows]
