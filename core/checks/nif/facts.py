"""What is wrong with the contexts, entities and classes of a NIF gold."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from ...editing import mentions
from ...formats.nif import dolce
from ...formats.nif.nodes import with_objects
from ...model import FACTS, Corpus, Document, Fragment, Mention, Node, Problem, Severity, Statement
from ...model.rdf_terms import (
    ANCHOR,
    BEGIN,
    END,
    IN_CONTEXT,
    INDIVIDUAL,
    SUBCLASS,
    TYPE,
    in_knowledge_base,
    is_dolce,
    literal,
    local_name,
    objects,
    shortened,
    text_of,
    without_fragment,
)
from ...text.wording import plural, quote
from ..findings import Finding, Fix
from ..mentions import finding_at
from .mentions import certain_place


def check_facts(gold: Corpus) -> Iterator[Finding | None]:
    """None marks a place where the work may pause."""
    facts = _Facts(gold)
    yield from facts.gather()
    yield from facts.contexts()
    yield from facts.strays()
    yield from facts.entities()
    yield from facts.classes()


def _with_fact(gold: Corpus, fact: Statement) -> dict[int, Document]:
    statements = tuple(fact if each.key == fact.key else each for each in gold.facts.statements)
    return {FACTS: replace(gold.facts, statements=statements)}


def _with_mention(gold: Corpus, index: int, node: Node, place: Fragment) -> dict[int, Document]:
    rest = tuple(fact for fact in gold.facts.statements if fact.subject != node.iri)
    document = mentions.add(gold.documents[index], (place,), node=node)
    return {FACTS: replace(gold.facts, statements=rest), index: document}


class _Facts:
    def __init__(self, gold: Corpus) -> None:
        self._gold = gold
        self._about: dict[str, list[Statement]] = defaultdict(list)
        self._by_base: dict[str, list[int]] = defaultdict(list)
        self._users: dict[str, tuple[int, Mention]] = {}
        """For each entity and class, the first mention that leads to it."""

    def gather(self) -> Iterator[None]:
        for fact in self._gold.facts.statements:
            self._about[fact.subject].append(fact)
            yield
        for index, document in enumerate(self._gold.documents):
            yield
            self._by_base[without_fragment(document.id)].append(index)
            for mention in document.mentions:
                for iri in (*mention.meaning.uris, *mention.meaning.types) if mention.meaning else ():
                    self._users.setdefault(iri, (index, mention))

    def _values(self, subject: str, predicate: str) -> list[str]:
        return [fact.object for fact in self._about.get(subject, ()) if fact.predicate == predicate]

    def _finding(self, subject: str, code: str, message: str, severity: Severity = Severity.WARNING) -> Finding:
        index, mention = self._users.get(subject, (None, None))
        document = None if index is None else self._gold.documents[index].id
        problem = Problem(code, message, self._gold.path, self._gold.source.line_of(subject), document, severity)
        return Finding(problem, index, mention and mention.key)

    def contexts(self) -> Iterator[Finding]:
        gold, first_with = self._gold, dict[str | None, Document]()
        for index, document in enumerate(gold.documents):
            size = len(document.text or "")
            for fact in self._about.get(document.id, ()):
                if fact.predicate == END and text_of(fact.object).strip() != str(size):
                    right = replace(fact, object=literal(str(size), fact.object))
                    fix = Fix(f"Declare the length {size}", lambda now, right=right: _with_fact(now, right))
                    message = f"{document.label} declares the length {text_of(fact.object)}, and its text has {size}"
                    yield finding_at(gold, index, None, "context-length-mismatch", message, fix)
            if (first := first_with.setdefault(document.text, document)) is not document:
                message = f"{document.label} has the same text as {first.label}, so it counts twice"
                yield finding_at(gold, index, None, "same-text-twice", message)
        for base, indices in self._by_base.items():
            if indices[1:]:
                message = f"<{base}> names {plural(len(indices), 'text')}, which only their lengths tell apart"
                yield finding_at(gold, indices[1], None, "document-uri-reused", message)

    def strays(self) -> Iterator[Finding | None]:
        """Mentions that name a context which the file does not have."""
        contexts = {document.id for document in self._gold.documents}
        for subject, facts in self._about.items():
            yield
            if (named := self._values(subject, IN_CONTEXT)) and named[0] not in contexts:
                node = Node(subject, tuple((fact.predicate, fact.object) for fact in facts))
                anchor, begin = (text_of(next(iter(objects(node.properties, name)), "")) for name in (ANCHOR, BEGIN))
                message = f"{quote(anchor or subject)} is not scored: the file has no context <{named[0]}>"
                finding = self._finding(subject, "dangling-context", message)
                match self._by_base.get(without_fragment(named[0])):
                    case [index] if begin.isdecimal() and len(begin) < 15:
                        yield replace(finding, index=index, fix=self._homing(index, node, anchor, int(begin)))
                    case _:
                        yield finding

    def _homing(self, index: int, node: Node, anchor: str, begin: int) -> Fix | None:
        document = self._gold.documents[index]
        place = certain_place(document.text or "", anchor, begin)
        if place is None or any(mention.span == (place,) for mention in document.mentions):
            return None
        node = with_objects(node, IN_CONTEXT, [document.id])
        return Fix(f"Put it into {document.label}", lambda now: _with_mention(now, index, node, place))

    def entities(self) -> Iterator[Finding | None]:
        """Only where the file describes its entities, as OKE's do."""
        individuals = [subject for subject in self._about if INDIVIDUAL in self._values(subject, TYPE)]
        for index, document in enumerate(self._gold.documents if individuals else ()):
            yield
            for mention in document.mentions:
                meaning = mention.meaning
                if meaning and meaning.uris and not meaning.types and not in_knowledge_base(meaning.uris):
                    message = (
                        f"{quote(mention.text)} is not scored: nothing gives its entity "
                        f"{quote(local_name(meaning.uris[0]))} a type"
                    )
                    yield finding_at(self._gold, index, mention, "entity-undescribed", message)
        named = {fact.object for facts in self._about.values() for fact in facts if fact.predicate != TYPE}
        for subject in individuals:
            if subject not in self._users and subject not in named:
                message = f"no mention points at the entity {quote(local_name(subject))}"
                yield self._finding(subject, "entity-unused", message, Severity.NOTE)

    def classes(self) -> Iterator[Finding | None]:
        targets = {TYPE: dolce.TASK_1_CLASSES, SUBCLASS: dolce.task_2_classes()}
        for subject, facts in self._about.items():
            yield
            for fact in facts:
                if fact.predicate in targets and is_dolce(fact.object) and fact.object not in targets[fact.predicate]:
                    message = (
                        f"{quote(local_name(subject))} is given <{shortened(fact.object)}>, "
                        "which is not one of the challenge's classes"
                    )
                    yield self._finding(subject, "class-outside-target-list", message)
