"""Operations on an entity that mentions share. Each returns the revised documents, the facts among them."""

from collections.abc import Iterable

from ..formats.linking.titles import QID, split_address
from ..formats.nif import nodes
from ..formats.nif.describing import Description
from ..formats.nif.knowledge import dolce_classes, is_class, is_telling
from ..formats.nif.minting import as_part
from ..formats.nif.style import induces_classes
from ..model import FACTS, NIL, Corpus, Document, Mention
from ..model.rdf_terms import (
    DBPEDIA,
    IDENT,
    SUBCLASS,
    TYPE,
    WIKIDATA,
    expanded,
    in_knowledge_base,
    is_address,
    is_dolce,
    meaning_of,
    objects,
    storable,
)
from . import mentions
from .edit import EditError

Revised = dict[int, Document]


def typed_link(text: str) -> str:
    """A title, a Wikidata id or a page's address, as the IRI that the scorer knows."""
    prefix, title = split_address(written := expanded(text))
    if QID.fullmatch(title):
        return WIKIDATA + title
    is_page = "dbpedia.org/" in prefix or "//en.wikipedia.org/" in prefix
    if in_knowledge_base([written]) or (is_address(written) and not is_page):
        return storable(written.replace(" ", "_"))
    return DBPEDIA + "/".join(map(as_part, (title[:1].upper() + title[1:]).split("/"))).replace("%26", "&")


def _entities(mention: Mention) -> list[str]:
    return objects(mention.node.properties, IDENT) if mention.node else []


class Entities:
    def __init__(self, gold: Corpus) -> None:
        self._gold = gold
        self._facts = Description(gold)

    @property
    def has_classes(self) -> bool:
        return induces_classes(self._gold)

    def name_of(self, iri: str) -> str:
        return self._facts.knowledge.name_of([iri])

    def sharing(self, mention: Mention) -> list[tuple[int, Mention]]:
        """All mentions of its entity, each with the index of its document."""
        own = set(meaning_of(mention).uris)
        held = (
            (index, m)
            for index in self._gold.source.documents_with(self._gold, own)
            for m in self._gold.documents[index].mentions
        )
        return [(index, m) for index, m in held if not own.isdisjoint(meaning_of(m).uris)]

    def _all(self) -> Iterable[tuple[int, Mention]]:
        return ((index, m) for index, document in enumerate(self._gold.documents) for m in document.mentions)

    def samples(self) -> dict[str, Mention]:
        """For each entity that is mentioned or described, what a mention of it would be."""
        knowledge, found = self._facts.knowledge, {}
        contexts = {document.id for document in self._gold.documents}
        typed = (f.subject for f in self._gold.facts.statements if f.predicate == TYPE and "nif-core#" not in f.object)
        for iri in (*(iri for _, mention in self._all() for iri in _entities(mention)), *typed):
            if iri not in found and iri not in contexts:
                meaning, kind, name = knowledge.derive((iri,), ())
                found[iri] = Mention(0, (), kind, iri, name, meaning=meaning)
        return found

    def point(self, index: int, mention: Mention, entity: str) -> Revised:
        node = mention.node and nodes.with_objects(mention.node, IDENT, [entity])
        return {index: mentions.update(self._gold.documents[index], mention.key, node=node)}

    def point_at_new(self, index: int, mention: Mention, name: str) -> Revised:
        """The new entity or class has the DOLCE classes of the old one."""
        classes = dolce_classes(mention)
        if is_class(mention):
            entity = self._facts.class_for(name, classes)
        else:
            entity = self._facts.new_entity(name)
            self._facts.add(entity, TYPE, () if self._facts.style.types_mentions else classes)
        return self.point(index, mention, entity) | {FACTS: self._facts.facts}

    def set_link(self, index: int, mention: Mention, link: str | None) -> Revised:
        """For all mentions of a local entity. One that points straight into a knowledge base changes alone."""
        entities = _entities(mention)
        if in_knowledge_base(entities) or not entities or self._facts.style.links_directly:
            return {index: mentions.update(self._gold.documents[index], mention.key, entity=link or NIL)}
        for entity in self._facts.knowledge.same(entities):
            if not in_knowledge_base([entity]):
                self._facts.set_link(entity, link if entity == entities[0] else None)
        return {FACTS: self._facts.facts}

    def local_classes(self) -> list[str]:
        return self._facts.local_classes()

    def dolce_type(self, iri: str) -> str:
        return self._facts.knowledge.derive((iri,), ())[1]

    def classes_of(self, mention: Mention) -> list[str]:
        """The local classes of an entity, or those directly above a class."""
        knowledge = self._facts.knowledge
        held = knowledge.values(knowledge.same(_entities(mention)), SUBCLASS if is_class(mention) else TYPE)
        return [iri for iri in dict.fromkeys(held) if is_telling(iri) and not is_dolce(iri)]

    def new_class(self, mention: Mention, name: str) -> str:
        return self._facts.class_for(name, dolce_classes(mention))

    def toggle_class(self, mention: Mention, iri: str) -> Revised:
        if not (entities := _entities(mention)):
            raise EditError("Give the mention an entity first.")
        predicate = SUBCLASS if is_class(mention) else TYPE
        if iri in self.classes_of(mention):
            for entity in self._facts.knowledge.same(entities):
                self._facts.set_objects(entity, predicate, [iri], ())
        elif predicate == SUBCLASS and entities[0] in self._facts.knowledge.with_ancestors([iri]):
            raise EditError("A class cannot lie above itself.")
        else:
            self._facts.add(entities[0], predicate, [iri])
        return {FACTS: self._facts.facts}
