"""Telling that a system has the two ontologies the other way round."""

from collections.abc import Iterator, Sequence

from ...formats.mappings import namespace_of
from ...model import Corpus, Document, Problem, Severity
from ...text.wording import plural


def reversed_alignments(system: Corpus, gold: Corpus, answers: Sequence[Document | None]) -> Iterator[Problem]:
    swapped = [d for d, answer in zip(gold.documents, answers, strict=True) if answer and _is_reversed(d, answer)]
    if swapped:
        where = f" in {plural(len(swapped), 'pair')}, first {swapped[0].label}" if len(gold.documents) > 1 else ""
        message = (
            f"it has the two ontologies the other way round than the reference{where}. "
            "That changes no score: a mapping equals its reverse"
        )
        yield Problem("alignment-reversed", message, system.path, doc=swapped[0].id, severity=Severity.NOTE)


def _is_reversed(gold: Document, system: Document) -> bool:
    """By namespaces or, where the two ontologies share theirs, by entities."""
    ours, theirs = gold.statements, system.statements[:500]
    for feature in (namespace_of, str):
        first, second = {feature(each.subject) for each in ours}, {feature(each.object) for each in ours}
        sides = [(feature(each.subject), feature(each.object)) for each in theirs]
        forwards = sum(a in first and b in second for a, b in sides)
        if forwards != (backwards := sum(b in first and a in second for a, b in sides)):
            return backwards > forwards
    return False
