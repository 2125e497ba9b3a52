"""Events' arguments, and whole events with their nested arguments. No official scorer stands behind these figures.

An argument is right if its role and span are, and the type of its event (Li, Ji and Huang 2013). A whole event is right
if its type, its trigger and all its arguments are, to any depth (strict equality in Kim et al. 2009).
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from ..model.arguments import base_role
from ..model.clusters import clusters_of
from ..model.corpus import Document
from ..model.items import Link, LinkKind
from ..model.spans import Span, merged
from .cases import LinkCases, Tally, Verdict
from .columns import ARGUMENT, Column, Unit, link_term, ratio_columns
from .metrics import Count, Ratios, named, pooled

ARGUMENTS, EVENTS = FAMILIES = ("arguments", "events")
_EQUIVALENT = "Equiv"


class _Side:
    def __init__(self, document: Document, same: Mapping[Any, Span], shapes: dict[Hashable, int]) -> None:
        """`shapes` numbers the distinct events of both sides, so that nesting costs nothing."""
        self._mentions, self._shapes = {each.key: each for each in document.mentions}, shapes
        self._spans = {m.key: merged(m.span) or m.tokens for m in document.mentions}
        self._spans |= {key: same[span] for key, span in self._spans.items() if span in same}
        self._own = defaultdict[int, list[Link]](list)
        self.arguments: dict[int, Hashable] = {}
        whole = (
            each
            for each in document.links
            if len(each.members) == 2 and all(key in self._spans for key in each.members)
        )
        for link in (each for each in whole if each.kind is LinkKind.ARGUMENT):
            event, end = link.members
            self._own[event].append(link)
            self.arguments[link.key] = self._mentions[event].type, base_role(link.type), self._spans[end]
        self._numbers: dict[int, int] = {}
        self.events = Counter(self._number(each.key) for each in document.mentions if each.is_event)

    def _number(self, first: int) -> int:
        waiting, entered = [first], set[int]()
        while waiting:
            if (key := waiting[-1]) not in entered and key not in self._numbers:
                entered.add(key)
                waiting += (link.members[1] for link in self._own[key] if link.members[1] not in entered)
            elif waiting.pop() not in self._numbers:
                # In a cycle, the way back counts as nothing.
                ends = frozenset((base_role(e.type), self._numbers.get(e.members[1])) for e in self._own[key])
                shape = self._mentions[key].type, self._spans[key], ends
                self._numbers[key] = self._shapes.setdefault(shape, len(self._shapes))
        return self._numbers[first]


def _sides(gold: Document, system: Document | None) -> tuple[_Side, _Side]:
    """Entities that the gold calls equivalent stand for each other."""
    groups = [each.members for each in clusters_of(gold) if each.type == _EQUIVALENT] if gold.links else []
    spans, shapes = {each.key: merged(each.span) for each in gold.mentions} if groups else {}, dict[Hashable, int]()
    same = {spans[key]: min(map(spans.__getitem__, own)) for own in groups for key in own}
    return _Side(gold, same, shapes), _Side(system or Document(""), same, shapes)


def argument_tally(gold: Document, system: Document | None) -> Tally:
    if not any(each.is_event for own in (gold, system or gold) for each in own.mentions):
        return Tally()
    documents = gold, system or Document("")
    if any(link.kind is LinkKind.ARGUMENT or link.type == _EQUIVALENT for own in documents for link in own.links):
        sides = _sides(gold, system)
        held = {
            ARGUMENTS: [Counter(each.arguments.values()) for each in sides],
            EVENTS: [each.events for each in sides],
        }
    else:
        events = ([(e.type, merged(e.span) or e.tokens) for e in own.mentions if e.is_event] for own in documents)
        held = {ARGUMENTS: [Counter[Any]()] * 2, EVENTS: list(map(Counter[Any], events))}
    return Tally(
        {
            f"{family}.{part}": counts.total()
            for family, (first, second) in held.items()
            for part, counts in (("gold", first), ("system", second), ("right", first & second))
        }
    )


def with_argument_cases(cases: LinkCases, gold: Document, system: Document | None) -> LinkCases:
    if not any(link.kind is LinkKind.ARGUMENT for own in (gold, system or gold) for link in own.links):
        return cases
    ours, theirs = _judged(gold, system)
    return LinkCases(cases.gold | ours, cases.system | theirs, cases.clusters)


def _judged(gold: Document, system: Document | None) -> Iterator[dict[int, tuple[Verdict, str]]]:
    ours, theirs = _sides(gold, system)
    for own, other, verdict, whom in (
        (ours, theirs, Verdict.MISSED, "system"),
        (theirs, ours, Verdict.SPURIOUS, "gold"),
    ):
        free, judged = Counter(other.arguments.values()), {}
        wrong = verdict, f"{verdict.capitalize()}: no event of this type has it in this role in the {whom}"
        for key, argument in own.arguments.items():
            free[argument] -= 1
            judged[key] = (Verdict.CORRECT, "Correct") if free[argument] >= 0 else wrong
        yield judged


def has_arguments(total: Tally) -> bool:
    return bool(total[f"{ARGUMENTS}.gold"] or total[f"{ARGUMENTS}.system"])


def arguments_differ(tally: Tally) -> bool:
    return 2 * tally[f"{ARGUMENTS}.right"] < tally[f"{ARGUMENTS}.gold"] + tally[f"{ARGUMENTS}.system"]


def argument_ratios(family: str, count: Count) -> Ratios:
    return pooled(*(count(f"{family}.{part}") for part in ("right", "system", "gold")))


def argument_figures(total: Tally) -> dict[str, float | None]:
    values: dict[str, float | None] = {}
    for family in FAMILIES if has_arguments(total) else ():
        values |= named(f"{family}.micro.", argument_ratios(family, total.__getitem__))
        values |= {f"{family}.micro.{side}": total[f"{family}.{side}"] for side in ("gold", "system")}
    return values


def argument_columns(total: Tally, matching: str) -> list[Column]:
    precision = (
        link_term("right arguments", False, [ARGUMENT], False),
        link_term("false arguments", False, [ARGUMENT], True),
    )
    recall = (
        link_term("found arguments", True, [ARGUMENT], False),
        link_term("missed arguments", True, [ARGUMENT], True),
    )
    rules = {
        ARGUMENTS: ("Arguments", "An argument counts if its role and span are right, and the type of its event."),
        EVENTS: (
            "Whole events",
            "An event counts if its type, its trigger and all its arguments are right, to any depth.",
        ),
    }
    return [
        column
        for family, (title, rule) in (rules.items() if total[f"{ARGUMENTS}.gold"] else ())
        for column in ratio_columns(f"{family}.micro", title, rule, matching, precision, recall, Unit.LINK)
    ]
