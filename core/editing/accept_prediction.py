"""Making the gold agree with a system."""

from collections.abc import Callable, Iterable
from typing import Any

from ..formats import Capabilities
from ..model import Document, Entity, Mention
from ..model.spans import extent, overlap
from ..scoring import Case, Verdict
from . import mentions
from .edit import EditError
from .vocabulary import Vocabulary


def answer_fields(
    answer: Mention,
    gold: Mention | None,
    vocabulary: Vocabulary,
    can: Capabilities,
    entity_of: Callable[[str], Entity | None],
) -> dict[str, Any]:
    """The answer as fields of a gold mention. What the system says nothing about stays as it is."""
    fields: dict[str, Any] = {"span": answer.span if can.fragments else (extent(answer.span),), "text": answer.text}
    if answer.tokens and not answer.span:
        fields["tokens"] = answer.tokens
    elif gold and sorted(gold.span) == sorted(fields["span"]):
        fields = {}
    if answer.meaning and can.facts:  # The format writes it in the gold's own style.
        return fields | {"meaning": answer.meaning}
    if answer.type:
        fields |= vocabulary.type_fields(vocabulary.own_spelling(answer.type), answer.is_event)
    elif gold is None:
        fields |= vocabulary.type_fields(vocabulary.commonest_type(), False)
    entity = None if answer.entity is None else vocabulary.own_entity(answer.entity)
    if entity is not None and can.entities and (gold is None or gold.entity != entity):
        fields |= vocabulary.entity_fields(entity, entity_of(entity) or Entity(answer.name))
    merged = dict(gold.attributes if gold else ())
    for name, value in vocabulary.own_attributes(answer.attributes):
        if can.attributes is None or name in can.attributes:
            merged[name] = value
    return fields | {"attributes": tuple(sorted(merged.items()))}


def with_counterpart(case: Case, cases: Iterable[Case]) -> Case:
    """A missed mention and a spurious one that overlap are one disagreement, about the span."""
    wanted = {Verdict.MISSED: [Verdict.SPURIOUS], Verdict.SPURIOUS: [Verdict.MISSED, Verdict.UNKNOWN]}
    others = [
        other
        for other in cases
        if other.verdict in wanted.get(case.verdict, ()) and overlap(other.span, case.span)
        if not (other.gold and other.system) and bool(other.gold) != bool(case.gold)
    ]
    if not others:
        return case
    other = max(others, key=lambda other: (other.mention.entity == case.mention.entity, other.verdict.is_error))
    return Case(case.gold or other.gold, case.system or other.system, Verdict.WRONG)


def take(document: Document, case: Case, fields: dict[str, Any]) -> Document:
    """Where the system has nothing, its answer is that there is no mention."""
    if case.gold and case.system:
        return mentions.update(document, case.gold.key, **fields)
    if case.gold:
        return mentions.delete(document, case.gold.key)
    if case.system is None or (case.system.entity is None and not case.system.type):
        raise EditError("The system gives no label here.")
    return mentions.add(document, **fields)


def main_reading(document: Document, case: Case) -> Mention | None:
    """The gold mention that the system's answer would be an alternative of."""
    return case.gold or next((m for m in document.mentions if m.parent is None and overlap(m.span, case.span)), None)


def accept_too(document: Document, case: Case, fields: dict[str, Any]) -> Document:
    """Both are fine: the answer becomes an alternative, or what only one side has becomes optional."""
    if case.system is None:
        optional = mentions.with_attribute(case.mention, "optional", "")
        return mentions.update(document, case.mention.key, attributes=optional)
    if parent := main_reading(document, case):
        fields = mentions.labels_of(parent) | {"span": parent.span} | fields
        return mentions.add_alternative(document, parent, **fields)
    fields = fields | {"attributes": (("optional", ""),)}
    return mentions.add(document, **fields)
