"""Mappings that a user would weigh against each other, and so answers as one question."""

from collections.abc import Iterable

from ...formats.mappings import confidence_of, identity
from ...model import Statement

MOST_COMPETING = 3


def competing(mapping: Statement, candidates: Iterable[Statement]) -> list[Statement]:
    """The mapping, then the most confident others that share an entity with it: at most three, each once."""
    ends = (mapping.subject, mapping.object)
    rivals = (each for each in candidates if each.subject in ends or each.object in ends)
    distinct = {identity(*mapping.triple): mapping}
    for each in sorted(rivals, key=confidence_of, reverse=True):
        distinct.setdefault(identity(*each.triple), each)
    return list(distinct.values())[:MOST_COMPETING]
