"""Changing the texts of a NIF file, and which ones it has. A text's IRI stays as it is, as systems go by it."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from ...model import Corpus, Document, Mention, Node, Statement
from ...model.ordering import natural_order
from ...model.rdf_terms import (
    ANCHOR,
    BEGIN,
    CONTEXT,
    END,
    IN_CONTEXT,
    TYPE,
    literal,
    local_name,
    text_of,
    without_fragment,
)
from ...text.offset_map import map_between
from ..text_editing import NotStorableError, Record
from .describing import Description
from .minting import as_part
from .nodes import INDEX, STRING_TYPES
from .source import Context


def literals_of(document: Document) -> Sequence[str]:
    """Of nif:isString."""
    first, *others = document.source.texts
    return document.source.texts if text_of(first) == document.text else [literal(document.text or "", first), *others]


def follow_text(description: Description, old: Document, new: Document) -> None:
    """The indices of the context, and of its sentences and words, follow the text."""
    if old.text == new.text:
        return
    facts, text, offsets = description.facts.statements, new.text or "", map_between(old.text or "", new.text or "")
    said: dict[str, dict[str, str]] = {each: {} for each in _parts(facts, old.id)}
    for fact in (each for each in facts if each.subject in said):
        said[fact.subject][fact.predicate] = text_of(fact.object).strip()
    values: dict[tuple[str, str], str] = {}
    for subject, own in said.items():
        if own.get(BEGIN, "0").isdecimal() and own.get(END, "").isdecimal():
            start, end = offsets.bounds((int(own.get(BEGIN, "0")[:18]), int(own[END][:18])))
            values |= {(subject, BEGIN): str(start), (subject, END): str(end), (subject, ANCHOR): text[start:end]}
    followed = (
        replace(f, object=literal(values[f.triple[:2]], f.object)) if f.triple[:2] in values else f for f in facts
    )
    description.facts = replace(description.facts, statements=tuple(followed))


def _parts(facts: Sequence[Statement], context: str) -> set[str]:
    """The context, and the nodes in it that are no mentions."""
    return {context, *(each.subject for each in facts if (each.predicate, each.object) == (IN_CONTEXT, context))}


def record_of(document: Document) -> Record:
    held = [replace(each, meaning=None) for each in document.mentions]
    return document.id, msgspec.json.encode(held).decode(), *literals_of(document)


def new_record(corpus: Corpus, name: str, text: str) -> Record:
    first = corpus.documents[0]
    return _iri(corpus, first.id, name, f"char=0,{len(text)}"), "[]", literal(text, first.source.texts[0])


def from_record(corpus: Corpus, record: Record) -> Document:
    try:
        iri, written, text, *others = record
        held = msgspec.json.decode(written, type=tuple[Mention, ...])
    except (ValueError, msgspec.DecodeError):
        raise NotStorableError("the stored document is damaged") from None
    context = Context(corpus.source, (text, *others), {})
    document = Document(iri, text_of(text), held, title=local_name(without_fragment(iri).rstrip("/")), source=context)
    return replace(document, first_new_key=document.free_key())


def renamed(corpus: Corpus, document: Document, name: str) -> Document:
    iri = _iri(corpus, document.id, name, document.id.partition("#")[2])

    def moved(mention: Mention) -> Mention:
        node = mention.node or Node("", ())
        said = tuple((predicate, _rebased(value, document.id, iri)) for predicate, value in node.properties)
        return replace(mention, node=Node(_rebased(node.iri, document.id, iri), said))

    base = without_fragment(document.id)
    if any(without_fragment(each.id) == base for each in corpus.documents if each is not document):
        raise NotStorableError("another text shares its address")
    if any(m.entity and without_fragment(m.entity) == base for each in corpus.documents for m in each.mentions):
        raise NotStorableError("entities are named after its address")
    return replace(
        document, id=iri, title=local_name(without_fragment(iri)), mentions=tuple(map(moved, document.mentions))
    )


def _iri(corpus: Corpus, like: str, name: str, fragment: str) -> str:
    """A name that is no IRI takes the place of the last part of another's."""
    base = without_fragment(name) if "://" in name else f"{without_fragment(like).rpartition('/')[0]}/{as_part(name)}"
    if any(each in base for each in '<>" {}|^`\\') or any(
        without_fragment(each.id) == base for each in corpus.documents
    ):
        raise NotStorableError(f"<{base}> is in use, or is no IRI")
    return (
        f"{base}#{name.partition('#')[2] or fragment}".removesuffix("#")
        if "://" in name
        else f"{base}#{fragment}".removesuffix("#")
    )


def _rebased(term: str, old: str, new: str) -> str:
    base, mark, fragment = term.partition("#")
    return new if term == old else without_fragment(new) + mark + fragment if base == without_fragment(old) else term


def place_for(documents: Sequence[Document], document: Document) -> int:
    return sum(natural_order(each.id) < natural_order(document.id) for each in documents)


def facts_after(earlier: Corpus, now: Corpus) -> Document:
    """What the facts say of a text comes, goes and is renamed with it."""
    old, new = ({each.id: each for each in corpus.documents} for corpus in (earlier, now))
    gone, come = sorted(old.keys() - new.keys()), sorted(new.keys() - old.keys())
    facts, description = now.facts.statements, Description(now)
    if gone and come:
        terms = ([_rebased(term, gone[0], come[0]) for term in each.triple] for each in facts)
        moved = (replace(f, subject=s, object=o) for f, (s, _, o) in zip(facts, terms, strict=True))
        return replace(now.facts, statements=tuple(moved))
    for iri in gone:
        parts = _parts(facts, iri)
        description.facts = replace(
            now.facts, statements=tuple(f for f in facts if f.subject not in parts and f.object != iri)
        )
    for iri in come:
        for predicate, value in _said_of_a_text(new[iri]):
            description.add(iri, predicate, [value])
    return description.facts


def _said_of_a_text(document: Document) -> Iterator[tuple[str, str]]:
    yield from (*STRING_TYPES, (TYPE, CONTEXT))
    yield from ((BEGIN, literal("0", INDEX)), (END, literal(str(len(document.text or "")), INDEX)))
