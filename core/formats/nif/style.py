"""The ways in which a gold file describes its entities, which new statements follow."""

from collections import Counter

from msgspec import Struct

from ...model import Corpus, Document
from ...model.rdf_terms import (
    CLASS_REF,
    INDIVIDUAL,
    LABEL,
    in_knowledge_base,
    is_address,
    namespace,
    objects,
    without_fragment,
)
from .knowledge import is_class


class Style(Struct, frozen=True):
    """A file with no mentions yet gets that of OKE's task 1."""

    has_entities: bool
    links_directly: bool
    """A mention points into the knowledge base, not to a local entity that is the same."""
    types_mentions: bool
    """By itsrdf:taClassRef, not by a type of the entity."""
    induces_classes: bool
    """As in task 2, entities have local classes, whose names are mentions."""
    marks_individuals: bool
    classes: frozenset[str]
    """Those that its mentions' types are named after."""
    home: str
    """The namespace of local entities."""
    label: str
    """A literal like those of its labels."""


def _habits(document: Document) -> tuple[Counter[str], Counter[str], set[str]]:
    seen: Counter[str] = Counter()
    homes: Counter[str] = Counter()
    classes: set[str] = set()
    for mention in document.mentions:
        if mention.node and mention.meaning:
            own, types = mention.meaning.uris, mention.meaning.types
            class_refs = objects(mention.node.properties, CLASS_REF)
            written = [value for _, value in mention.node.properties if value in own]
            is_direct = bool(in_knowledge_base(written))
            seen["all"] += 1
            seen["entities"] += bool(own)
            seen["direct" if is_direct else "indirect"] += bool(in_knowledge_base(own))
            seen["class references" if class_refs else "typed entities"] += bool(types)
            seen["individuals"] += INDIVIDUAL in types
            classes.update(mention.meaning.classes)
            homes.update(namespace(iri) for iri in written if is_address(iri) and not is_direct)
    return seen, homes, classes


def induces_classes(corpus: Corpus) -> bool:
    """Quicker than the whole style, as the inspector asks after every edit."""
    return 4 * sum(corpus.source.of_each(corpus, _classes_in)) > sum(len(each.mentions) for each in corpus.documents)


def _classes_in(document: Document) -> int:
    return sum(map(is_class, document.mentions))


def style_of(corpus: Corpus) -> Style:
    seen, homes, classes = Counter[str](), Counter[str](), set[str]()
    for habits in corpus.source.of_each(corpus, _habits):
        for total, own in zip((seen, homes, classes), habits, strict=True):
            total.update(own)
    first = corpus.documents[0]
    return Style(
        has_entities=bool(seen["entities"]) or not seen["all"],
        links_directly=seen["direct"] > seen["indirect"],
        types_mentions=seen["class references"] > seen["typed entities"],
        induces_classes=induces_classes(corpus),
        marks_individuals=bool(seen["individuals"]) or not seen["all"],
        classes=frozenset(classes),
        home=max(homes, key=homes.__getitem__, default=namespace(without_fragment(first.id))),
        label=next((fact.object for fact in corpus.facts.statements if fact.predicate == LABEL), first.source.texts[0]),
    )
