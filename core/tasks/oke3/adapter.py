"""Quads as people read and type them."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from hashlib import sha256

from msgspec.structs import replace

from ...formats.nquads.terms import PARTS, is_blank, is_literal, literal, value_of
from ...model import Document, Statement
from ...scoring.cases import StatementCase, Verdict
from ...scoring.statement_adapter import Offer, Part, StatementAdapter
from .comparison import identity

_PREFIXES = {
    "schema:": "http://schema.org/",
    "rdf:": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs:": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd:": "http://www.w3.org/2001/XMLSchema#",
}
_VERDICTS = {
    Verdict.CORRECT: "matched",
    Verdict.MISSED: "missing",
    Verdict.SPURIOUS: "spurious",
    Verdict.WRONG: "near miss",
    Verdict.IGNORED: "repeat",
}
_OBJECT = Part("object", "Object", 5, 'plain text, "text"@en, schema:Name, <address> or _:node')
_PAGE = Part("page", "Page", hint="its address")


class QuadAdapter(StatementAdapter):
    noun = "quad"
    parts = Part("subject", "Subject", 2), Part("predicate", "Predicate", 4), _OBJECT
    main_part = _OBJECT
    verdict_share = 4
    verdicts = _VERDICTS

    def identity(self, statement: Statement) -> Hashable:
        return identity(statement)

    def topic(self, statement: Statement) -> Hashable:
        subject, predicate, _, page = identity(statement)
        return subject, predicate, page

    def parts_in(self, document: Document) -> tuple[Part, ...]:
        return (_PAGE, *self.parts) if document.source.address is None else self.parts

    def shown(self, part: Part, value: str) -> str:
        if is_blank(value) or not PARTS["object"][0].fullmatch(value):
            return value
        if is_literal(value):
            return literal(value_of(value)) + value[value.rindex('"') + 1 :]
        address = value_of(value)
        for prefix, start in _PREFIXES.items():
            if address.startswith(start) and address[len(start) :].isalnum():
                return prefix + address[len(start) :]
        return value

    def offers(self, part: Part, documents: Sequence[Document]) -> list[Offer]:
        """A system's labels of blank nodes mean nothing in the gold."""
        own = {term for quad in documents[0].statements for term in quad.triple}
        return [offer for offer in super().offers(part, documents) if offer.value in own or not is_blank(offer.value)]

    def verdict_word(self, case: StatementCase) -> str:
        """A near miss is shown by what the system says instead."""
        if case.gold and case.system and case.verdict is Verdict.WRONG:
            return self.difference(case.gold, case.system)
        return super().verdict_word(case)

    def typed(self, part: Part, text: str, documents: Sequence[Document]) -> str:
        if PARTS["object"][0].fullmatch(text):
            return text
        prefix, colon, name = text.partition(":")
        if prefix + colon in _PREFIXES and name.isalnum():
            return f"<{_PREFIXES[prefix + colon]}{name}>"
        if part is _OBJECT and not re.fullmatch(r"https?://\S+", text):
            # A text that starts with a quote was meant as a term, so a slip in it is refused and not stored.
            return text if text.startswith('"') else literal(text)
        return f"<{_PREFIXES['schema:'] * (part.field == 'predicate' and text.isalnum())}{text}>"

    def taken(self, case: StatementCase, gold: Statement | None, cases: Sequence[StatementCase]) -> Statement:
        assert case.system
        answer = replace(
            case.system, subject=_gold_term(case.system.subject, cases), object=_gold_term(case.system.object, cases)
        )
        if gold is None:
            return answer
        return replace(gold, **{part.field: part.of(answer) for part in self.differing(gold, answer)})


def _gold_term(term: str, cases: Sequence[StatementCase]) -> str:
    """A system's blank node becomes the gold's that has most of its quads, or else a new one."""
    if not is_blank(term):
        return term
    nodes = Counter(
        wanted
        for case in cases
        if case.gold and case.system
        for wanted, given in zip(case.gold.triple, case.system.triple, strict=True)
        if given == term and is_blank(wanted)
    )
    if nodes:
        return nodes.most_common(1)[0][0]
    own = [case.system.triple for case in cases if case.system and term in case.system.triple]
    return f"_:n{sha256(repr(own).encode()).hexdigest()[:8]}"
