"""An operation may set a mention's type, entity or meaning, though they are derived. This makes the file say so."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model import FACTS, NIL, Corpus, Document, Meaning, Mention, Node
from ...model.rdf_terms import CLASS_REF, IDENT, TYPE, in_knowledge_base, is_address, is_dolce, objects
from ..linking.references import written_reference
from . import nodes
from .describing import Description
from .documents import follow_text
from .knowledge import is_class
from .minting import entity_iri


def granted(corpus: Corpus, revised: Mapping[int, Document]) -> dict[int, Document]:
    description, result = Description(corpus, revised.get(FACTS)), {}
    for index in revised.keys() - {FACTS}:
        follow_text(description, corpus.documents[index], revised[index])
        result[index] = _Wishes(corpus, description, corpus.documents[index], revised[index]).document()
    return result if description.facts is corpus.facts else result | {FACTS: description.facts}


class _Wishes:
    def __init__(self, corpus: Corpus, description: Description, old: Document, new: Document) -> None:
        self._corpus, self._facts, self._new = corpus, description, new
        self._before = {mention.key: mention for mention in old.mentions}

    def document(self) -> Document:
        changed = [m for m in self._new.mentions if m != self._before.get(m.key) and len(m.span) == 1]
        done = {m.key: m for m in nodes.placed(self._new, [self._mention(mention) for mention in changed])}
        pairs = ((self._before[key].node, done[key].node) for key in done.keys() & self._before.keys())
        renamed = {old.iri: new.iri for old, new in pairs if old and new and old.iri not in (new.iri, self._new.id)}
        self._facts.rename(renamed)
        mentions = (_pointing_anew(done.get(mention.key, mention), renamed) for mention in self._new.mentions)
        return replace(self._new, mentions=tuple(mentions))

    def _mention(self, mention: Mention) -> Mention:
        old = self._before.get(mention.key)
        if mention.node is not (old and old.node):
            return mention  # The operation has changed the statements itself.
        node = mention.node or nodes.first_node(self._new)
        was = old or Mention(0, ())
        if old and old.span == mention.span and old.text != mention.text:
            node = nodes.moved(node, mention.span[0], self._new.text or "")
        if mention.meaning and mention.meaning != was.meaning:
            node = self._with_answer(node, mention, mention.meaning)
        else:
            node = self._with_labels(node, mention, old)
        # What was wished for is derived again, so it must not look like a change by itself.
        return replace(mention, node=node, type=was.type, entity=was.entity, name=was.name, meaning=was.meaning)

    def _with_labels(self, node: Node, mention: Mention, old: Mention | None) -> Node:
        names = [name for name in mention.type.split("|") if name not in ("", "OTHER")]
        classes = [self._facts.class_named(name) for name in names if not old or mention.type != old.type]
        if (mention.entity, mention.name) != ((old.entity, old.name) if old else (None, "")):
            node = self._with_entity(node, mention)
        elif old is None and self._facts.style.has_entities:
            as_class = self._facts.style.induces_classes and bool(self._defined)
            node = self._with_new_entity(node, mention, classes, as_class)
        if old is None and self._meaning(node).classes:
            return node
        return self._typed(node, classes) if classes or (old and mention.type != old.type) else node

    def _meaning(self, node: Node) -> Meaning:
        said = (tuple(objects(node.properties, predicate)) for predicate in (IDENT, CLASS_REF))
        return self._facts.knowledge.derive(*said)[0]

    def _with_entity(self, node: Node, mention: Mention) -> Node:
        if mention.entity is None:
            return nodes.with_objects(node, IDENT, ())
        iri = entity_iri(mention, self._facts.style.home)
        if references := self._corpus.source.references:
            written = written_reference(references.completed(replace(mention, part_ids=())))
            iri = written if is_address(written) else iri
            if self._facts.style.links_directly:
                return nodes.with_objects(node, IDENT, [iri])
        if mention.entity == NIL or in_knowledge_base([iri]):
            return self._linked(node, mention, None if mention.entity == NIL else iri)
        return nodes.with_objects(node, IDENT, [mention.entity if mention.entity in self._uses else iri])

    @cached_property
    def _uses(self) -> Counter[str]:
        meanings = (m.meaning for document in self._corpus.documents for m in document.mentions if m.meaning)
        return Counter(iri for meaning in meanings for iri in meaning.uris)

    @cached_property
    def _defined(self) -> list[str]:
        """In task 2, the entities that this document's sentence defines."""
        things = (m for m in self._new.mentions if m.node and not is_class(m))
        return [iri for mention in things if mention.node for iri in objects(mention.node.properties, IDENT)]

    def _with_new_entity(self, node: Node, mention: Mention, classes: Sequence[str], as_class: bool) -> Node:
        if not as_class:
            return nodes.with_objects(node, IDENT, [self._facts.new_entity(mention.text)])
        iri = self._facts.class_for(mention.text, classes)
        for entity in self._defined[:1]:
            self._facts.add(entity, TYPE, [iri])
        return nodes.with_objects(node, IDENT, [iri])

    def _linked(self, node: Node, mention: Mention, link: str | None) -> Node:
        """Only this mention is meant, so an entity that others share keeps the link that it has."""
        facts, meaning = self._facts, self._meaning(node)
        links = in_knowledge_base(meaning.uris)
        if link in links or (meaning.uris and not links and link is None):
            return node
        local = [iri for iri in objects(node.properties, IDENT) if not in_knowledge_base([iri])]
        if link and (known := link if facts.style.links_directly else facts.entity_linked_to(link)):
            node = nodes.with_objects(node, IDENT, [known])
        elif len(local) == 1 and (not links or (self._uses[local[0]] == 1 and len(meaning.uris) == 2)):
            facts.set_link(local[0], link)
        else:
            entity = facts.new_entity(mention.text)
            facts.set_link(entity, link)
            node = nodes.with_objects(node, IDENT, [entity])
        return node if self._meaning(node).classes or not meaning.classes else self._typed(node, meaning.classes)

    def _with_answer(self, node: Node, mention: Mention, answer: Meaning) -> Node:
        """A system's own entities and classes mean nothing here. Its link and its DOLCE classes are taken."""
        classes = list(filter(is_dolce, answer.classes))
        if not (classes or any(is_dolce(iri) for iri in self._facts.style.classes)):
            classes = list(answer.classes) if self._facts.style.classes else []
        has_entity = bool(objects(node.properties, IDENT))
        if is_class(mention) and self._facts.style.induces_classes:
            node = node if has_entity else self._with_new_entity(node, mention, classes, True)
        elif answer.uris and self._facts.style.has_entities:
            link = next(iter(in_knowledge_base(answer.uris)), None)
            if link or not (has_entity and self._facts.style.induces_classes):
                node = self._linked(node, mention, link)
        return self._typed(node, classes) if classes else node

    def _typed(self, node: Node, classes: Sequence[str]) -> Node:
        shown = self._meaning(node).classes
        if set(shown) == set(classes):
            return node
        entities, class_refs = objects(node.properties, IDENT), objects(node.properties, CLASS_REF)
        on_mention = bool(class_refs) or not entities or (self._facts.style.types_mentions and not shown)
        if on_mention:
            node = nodes.with_objects(node, CLASS_REF, (*(iri for iri in class_refs if iri not in shown), *classes))
        if entities and set(self._meaning(node).classes) != set(classes):
            self._facts.retype(entities, shown, classes)
        return node


def _pointing_anew(mention: Mention, renamed: Mapping[str, str]) -> Mention:
    """The mention, with its statements about other mentions following them to their new IRIs."""
    if not (mention.node and any(value in renamed for _, value in mention.node.properties)):
        return mention
    properties = tuple((predicate, renamed.get(value, value)) for predicate, value in mention.node.properties)
    return replace(mention, node=replace(mention.node, properties=properties))
