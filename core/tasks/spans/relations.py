"""A relation is right if its type and direction are, and both its ends are right in span and type."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from ...model import Document, Link, LinkKind
from ...scoring.cases import LinkCases, Verdict
from .comparison import Comparison
from .keys import FN, FP, RELATIONS, TP, type_key
from .matching import Marked


class _Side:
    def __init__(self, document: Document, marked: Iterable[Marked], by_entities: bool) -> None:
        places = {each.key: (each.span, each.type) for each in marked}
        entities = {each.key: each.entity or "" for each in document.mentions} if by_entities else {}
        self.mentions: set[Hashable] = {*(entities or places).values()}
        self.relations: list[tuple[Link, tuple[Hashable, ...]]] = []
        for link in (each for each in document.links if each.kind is LinkKind.RELATION):
            if by_entities:
                self.relations.append((link, tuple(sorted(link.entities or (entities[key] for key in link.members)))))
            elif link.members and all(key in places for key in link.members):
                self.relations.append((link, tuple(places[key] for key in _in_role_order(link))))
        self.facts = Counter((link.type, ends) for link, ends in self.relations)


def _in_role_order(link: Link) -> Iterable[int]:
    """In brat, `Arg2:T1 Arg1:T2` says the same as `Arg1:T2 Arg2:T1`."""
    if len(set(link.roles)) != len(link.members):
        return link.members
    return (key for _, key in sorted(zip(link.roles, link.members, strict=True)))


def _sides(comparison: Comparison) -> tuple[_Side, _Side]:
    """Relations between entities are compared by those, in either order."""
    gold, system = comparison.gold, comparison.system
    by_entities = any(link.entities for link in (*gold.links, *system.links))
    return _Side(gold, comparison.labels, by_entities), _Side(system, comparison.answers, by_entities)


def relation_counts(comparison: Comparison) -> list[str]:
    if not (comparison.gold.links or comparison.system.links):
        return []
    gold, system = (side.facts for side in _sides(comparison))
    outcomes = {TP: gold & system, FN: gold - system, FP: system - gold}
    return [type_key(RELATIONS, name, outcome) for outcome, facts in outcomes.items() for name, _ in facts.elements()]


def relation_cases(comparison: Comparison) -> LinkCases:
    gold, system = _sides(comparison)
    return LinkCases(
        dict(_judge(gold, system, Verdict.MISSED, "the system")),
        dict(_judge(system, gold, Verdict.SPURIOUS, "the gold")),
    )


def _judge(own: _Side, other: _Side, unpaired: Verdict, whom: str) -> Iterator[tuple[int, tuple[Verdict, str]]]:
    free = other.facts.copy()
    rivals = {ends: name for name, ends in other.facts - own.facts}
    word = unpaired.capitalize()
    for link, ends in own.relations:
        free[link.type, ends] -= 1
        if free[link.type, ends] >= 0:
            judgement = Verdict.CORRECT, "Correct"
        elif other.facts[link.type, ends]:
            judgement = unpaired, f"{word}: it repeats a relation more often than {whom} does"
        elif ends in rivals:
            judgement = Verdict.WRONG, f"Wrong type: {whom} has {rivals[ends]} here"
        elif rivals.get(ends[::-1]) == link.type:
            judgement = Verdict.WRONG, f"Wrong direction: {whom} has it the other way round"
        elif other.mentions.issuperset(ends):
            judgement = unpaired, f"{word}: {whom} marks both ends, but not this relation"
        else:
            judgement = unpaired, f"{word}: {whom} lacks one of its ends, or has it with another span or type"
        yield link.key, judgement
