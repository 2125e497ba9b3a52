"""Mappings as people read and pick them: entities by their labels."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from msgspec.structs import replace

from ...formats.mappings import LABELS, RELATIONS, REVERSED, UNKNOWN, identity, namespace_of
from ...formats.ontologies import Ontologies, local_name
from ...model import Document, Statement
from ...scoring.cases import StatementCase, Verdict
from ...scoring.statement_adapter import Offer, Part, StatementAdapter

_MEANINGS = {
    "=": "they are equivalent",
    "<": "the first is narrower",
    ">": "the first is broader",
    "?": "unknown: no mapping between them is scored",
}
_VERDICTS = {
    Verdict.CORRECT: "correct",
    Verdict.MISSED: "missing",
    Verdict.SPURIOUS: "spurious",
    Verdict.WRONG: "wrong relation",
    Verdict.UNKNOWN: "unknown",
    Verdict.IGNORED: "not scored",
}


class _EntityPart(Part, frozen=True):
    def set(self, statement: Statement, value: str) -> Statement:
        """What the file says of the old entity, such as its label, does not hold for another."""
        if value == self.of(statement):
            return statement
        outdated = (f"{self.field}_label", f"{self.field}_category", f"{self.field}_type")
        kept = tuple(pair for pair in statement.attributes if pair[0] not in outdated)
        return replace(statement, attributes=kept, **{self.field: value})

    def written_label(self, statement: Statement) -> str:
        return dict(statement.attributes).get(f"{self.field}_label", "")


FIRST, SECOND = _EntityPart("subject", "Entity 1", 5), _EntityPart("object", "Entity 2", 5)
RELATION = Part("predicate", "Relation", 2)


def reverse(mapping: Statement) -> Statement:
    """The same mapping, written from the other side. A relation that has no reverse stays as it is."""
    if mapping.predicate not in REVERSED:
        return mapping
    other = dict[str, str](zip(LABELS, LABELS[::-1], strict=True))
    attributes = tuple(sorted((other.get(name, name), value) for name, value in mapping.attributes))
    relation = REVERSED[mapping.predicate]
    return replace(mapping, subject=mapping.object, predicate=relation, object=mapping.subject, attributes=attributes)


def _facing(mapping: Statement, model: Statement) -> Statement:
    return reverse(mapping) if mapping.subject == model.object != model.subject else mapping


def in_direction_of(mapping: Statement, reference: Iterable[Statement]) -> Statement:
    """With the two ontologies in the reference's order."""
    own = namespace_of(mapping.subject), namespace_of(mapping.object)
    seen = Counter((namespace_of(each.subject), namespace_of(each.object)) for each in reference)
    return reverse(mapping) if seen[own[1], own[0]] > seen[own] else mapping


def as_accepted(mapping: Statement, reference: Iterable[Statement]) -> Statement:
    """A system's confidence says nothing about a mapping that a person has accepted."""
    return replace(in_direction_of(mapping, reference), confidence=None, extras=())


class MappingAdapter(StatementAdapter):
    noun = "mapping"
    parts = FIRST, RELATION, SECOND
    main_part = RELATION
    verdict_share = 5
    verdicts = _VERDICTS
    has_one_answer = True
    unknown = UNKNOWN

    def accepted(self, statement: Statement, gold: Document) -> Statement:
        return as_accepted(statement, gold.statements)

    def __init__(self) -> None:
        self.ontologies = Ontologies()
        """The window sets them once they are read."""

    def identity(self, statement: Statement) -> Hashable:
        return identity(*statement.triple)

    def topic(self, statement: Statement) -> Hashable:
        return identity(*statement.triple)[:2]

    def shown(self, part: Part, value: str) -> str:
        return value if part is RELATION else self.ontologies.label(value)

    def words(self, statement: Statement) -> list[str]:
        first, second = (self.ontologies.label(each.of(statement), each.written_label(statement)) for each in _ENDS)
        return [first, statement.predicate, second]

    def difference(self, statement: Statement, other: Statement) -> str:
        said = super().difference(statement, _facing(other, statement))
        return said and f"“{said}”"

    def verdict_word(self, case: StatementCase) -> str:
        if case.gold and case.system and case.verdict is Verdict.WRONG:
            return f"has {self.difference(case.gold, case.system) or 'its reverse'}"
        return super().verdict_word(case)

    def offers(self, part: Part, documents: Sequence[Document]) -> list[Offer]:
        if not isinstance(part, _EntityPart):
            used = (each.predicate for document in documents for each in document.statements)
            return [
                Offer(each, each, _MEANINGS.get(each, ""), RELATIONS.get(each, ""))
                for each in dict.fromkeys((*RELATIONS, *used))
            ]
        namespaces = _namespaces(part, documents)
        mappings = (each for document in documents for each in document.statements)
        labels = dict.fromkeys(self.ontologies.terms, "")
        for iri, label in ((end.of(each), end.written_label(each)) for each in mappings for end in _ENDS):
            labels[iri] = labels.get(iri) or label
        fitting = (iri for iri in labels if not namespaces or namespace_of(iri) in namespaces)
        return sorted((self._offer(iri, labels[iri]) for iri in fitting), key=lambda offer: offer.title.casefold())

    def _offer(self, iri: str, written_label: str) -> Offer:
        term = self.ontologies.term(iri)
        below = f"below {self.ontologies.label(term.parents[0])}" if term.parents else ""
        detail = " ".join(filter(None, (term.kind, below))) or iri
        return Offer(
            iri, self.ontologies.label(iri, written_label), detail, " ".join((local_name(iri), *term.synonyms))
        )

    def typed(self, part: Part, text: str, documents: Sequence[Document]) -> str:
        """A bare name is taken for an entity only while no ontology can tell that it is none."""
        if part is RELATION or (":" in text and " " not in text):
            return text
        namespace = next(iter(_namespaces(part, documents)), "")
        is_guessable = namespace and " " not in text and namespace not in self.ontologies.namespaces
        return namespace + text if is_guessable else ""

    def taken(self, case: StatementCase, gold: Statement | None, cases: Sequence[StatementCase]) -> Statement:
        assert case.system
        if gold is None:
            return as_accepted(case.system, (each.gold for each in cases if each.gold))
        answer = _facing(case.system, gold)
        return SECOND.set(FIRST.set(RELATION.set(gold, answer.predicate), answer.subject), answer.object)


_ENDS = FIRST, SECOND


def _namespaces(part: Part, documents: Sequence[Document]) -> list[str]:
    """Of one side, the commonest first. The systems tell them if the reference is empty."""
    mappings = next((document.statements for document in documents if document.statements), ())
    return [name for name, _ in Counter(namespace_of(part.of(each)) for each in mappings).most_common()]
