"""Changing what a gold file says about its entities and classes, in the file's own style."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from ...model import Corpus, Document, Statement
from ...model.rdf_terms import (
    CLASS,
    INDIVIDUAL,
    LABEL,
    SAME_AS,
    SUBCLASS,
    TYPE,
    expanded,
    in_knowledge_base,
    is_dolce,
    literal,
    local_name,
)
from . import dolce
from .knowledge import Knowledge, is_telling
from .minting import as_part, iri_for
from .style import Style, style_of


class Description:
    """A draft of the corpus's facts."""

    def __init__(self, corpus: Corpus, facts: Document | None = None) -> None:
        self._corpus = corpus
        self.facts = facts or corpus.facts
        self._given = self.facts
        self._minted: set[str] = set()

    @cached_property
    def _keys(self) -> "count[int]":
        return count(max(self._given.free_key(), self._corpus.facts.free_key()))

    @cached_property
    def style(self) -> Style:
        return style_of(self._corpus)

    @property
    def knowledge(self) -> Knowledge:
        return self._corpus.source.knowledge(self.facts.statements)

    @cached_property
    def _mentioned(self) -> set[str]:
        meanings = (m.meaning for document in self._corpus.documents for m in document.mentions if m.meaning)
        return {iri for meaning in meanings for iri in (*meaning.uris, *meaning.types)}

    def set_objects(self, subject: str, predicate: str, dropped: Collection[str], added: Iterable[str]) -> None:
        added = list(dict.fromkeys(added))
        kept = [
            fact
            for fact in self.facts.statements
            if not (fact.subject == subject and fact.predicate == predicate and fact.object in dropped)
            or fact.object in added
        ]
        held = {fact.object for fact in kept if fact.subject == subject and fact.predicate == predicate}
        new = [Statement(next(self._keys), subject, predicate, value) for value in added if value not in held]
        if new or len(kept) < len(self.facts.statements):
            self.facts = replace(self.facts, statements=(*kept, *new))

    def add(self, subject: str, predicate: str, values: Iterable[str]) -> None:
        self.set_objects(subject, predicate, (), values)

    def rename(self, renamed: Mapping[str, str]) -> None:
        """Of what the facts point to."""
        if any(fact.object in renamed for fact in self.facts.statements):
            facts = (replace(fact, object=renamed.get(fact.object, fact.object)) for fact in self.facts.statements)
            self.facts = replace(self.facts, statements=tuple(facts))

    def _free_iri(self, name: str) -> str:
        used = {term for fact in self.facts.statements for term in fact.triple} | self._mentioned | self._minted
        stem = self.style.home + (as_part(name) or "entity")
        choices = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        iri = next(each for each in choices if each not in used and each not in self._corpus.source.subjects)
        self._minted.add(iri)
        return iri

    def _label(self, iri: str, name: str) -> None:
        self.add(iri, LABEL, [literal(" ".join(name.split()), self.style.label)])

    def new_entity(self, name: str) -> str:
        iri = self._free_iri(name)
        self.add(iri, TYPE, [INDIVIDUAL] if self.style.marks_individuals else [])
        self._label(iri, name)
        return iri

    def local_classes(self) -> list[str]:
        facts = self.facts.statements
        named = (f.subject for f in facts if f.predicate == SUBCLASS or (f.predicate, f.object) == (TYPE, CLASS))
        return [iri for iri in dict.fromkeys(named) if not is_dolce(iri)]

    def class_for(self, name: str, parents: Sequence[str]) -> str:
        """The local class with this name and these DOLCE parents. It is made if there is none."""
        knowledge, wanted = self.knowledge, name.casefold().split()
        for iri in self.local_classes():
            above = set(filter(is_dolce, knowledge.with_ancestors([iri])))
            if knowledge.name_of([iri]).casefold().split() == wanted and (not parents or above == set(parents)):
                return iri
        iri = self._free_iri("".join(word[:1].upper() + word[1:] for word in name.split()))
        self.add(iri, TYPE, [CLASS])
        self._label(iri, name)
        self.add(iri, SUBCLASS, parents)
        return iri

    def class_named(self, name: str) -> str:
        """For a type as the window shows it, or as an IRI."""
        own = sorted(self.style.classes)
        known = (*dolce.glosses(), *own) if any(map(is_dolce, own)) else (*own, *dolce.glosses())
        if iri := next((iri for iri in known if local_name(iri) == name), None):
            return iri
        return iri_for(expanded(name), self.style.home)

    def entity_linked_to(self, link: str) -> str | None:
        """The local entity that is the same."""
        return next((iri for iri in self.knowledge.same([link]) if not in_knowledge_base([iri])), None)

    def set_link(self, entity: str, link: str | None) -> None:
        """Of a local entity, in place of its links into a knowledge base."""
        old = in_knowledge_base(self.knowledge.values([entity], SAME_AS))
        for each in old:
            self.set_objects(each, SAME_AS, [entity], ())
        self.set_objects(entity, SAME_AS, old, [link] if link else [])

    def retype(self, entities: Sequence[str], shown: Collection[str], wanted: Sequence[str]) -> None:
        """The wanted classes take the place of the shown ones, also where those come through local classes."""
        knowledge = self.knowledge
        same = knowledge.same(entities)
        own = [iri for iri in knowledge.values(same, TYPE) if is_telling(iri)]
        places = [(iri, TYPE) for iri in same]
        if any(map(is_dolce, wanted)):
            places += [(iri, SUBCLASS) for iri in knowledge.with_ancestors((*same, *own))]
        holders = [
            (subject, predicate)
            for subject, predicate in places
            if subject not in shown and any(value in shown for value in knowledge.values([subject], predicate))
        ]
        if not holders and knowledge.has_class(same):
            holders = [(entities[0], SUBCLASS)]
        elif not holders and self.style.induces_classes:
            holders = [(iri, SUBCLASS) for iri in own if not is_dolce(iri)]
        for subject, predicate in holders or [(entities[0], TYPE)]:
            self.set_objects(subject, predicate, shown, wanted)
