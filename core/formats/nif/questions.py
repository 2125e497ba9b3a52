"""A gold without its annotations, as participants and their web services are given it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import Corpus, Document, InputError, Mention
from ...model.rdf_terms import CLASS_MARKS
from ...text.wording import quote
from .writing import write_nif


def _kept(mention: Mention, given: str) -> list[Mention]:
    is_type_string = mention.meaning is not None and not CLASS_MARKS.isdisjoint(mention.meaning.types)
    if given == "nothing" or mention.parent is not None or (given == "entities" and is_type_string):
        return []
    return [Mention(mention.key, mention.span, entity=mention.entity if given == "entities" else None)]


def questions(gold: Corpus, documents: Sequence[Document], given: str, target: Path) -> bytes:
    """`given` is what stays of the mentions: "nothing", "spans", or "entities", as task 2 has it."""
    if textless := next((document for document in documents if document.text is None), None):
        raise InputError("missing-text", f"the document {quote(textless.id)} has no text to send", gold.path)
    bare = tuple(
        replace(document, mentions=tuple(kept for each in document.mentions for kept in _kept(each, given)))
        for document in documents
    )
    return write_nif(replace(gold, documents=bare, source=None), target)
