"""How far annotators agree: on what they mark, and on the labels of the spans that they both mark."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct

from ..formats import format_named
from ..model import Document, Mention
from ..model.arguments import Event, paired
from .inputs import ReviewInput, place_of


class Mark(Struct, frozen=True):
    place: Hashable
    label: Hashable
    type: str


class PairAgreement(Struct, frozen=True):
    first: str
    second: str
    documents: int
    span_f1: float | None
    f1: float | None
    matched: int
    cohen_kappa: float | None


class Figures(Struct, frozen=True):
    labels: int
    """Of all annotators together."""
    span_f1: float | None
    f1: float | None
    """The mean over the pairs of annotators."""
    cohen_kappa: float | None
    fleiss_kappa: float | None
    krippendorff_alpha: float | None


class Agreement(Struct, frozen=True):
    annotators: list[str]
    overall: Figures
    pairs: list[PairAgreement]
    types: dict[str, Figures]


def cohen_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    first, second = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    chance, whole = sum(number * second[label] for label, number in first.items()), len(pairs) ** 2
    return None if chance == whole else (len(pairs) * sum(a == b for a, b in pairs) - chance) / (whole - chance)


def _agreeing_pairs(labels: Iterable[Hashable]) -> int:
    return sum(number * (number - 1) for number in Counter(labels).values())


def fleiss_kappa(units: Sequence[Sequence[Hashable]]) -> float | None:
    """Each unit has the label of every annotator."""
    totals = Counter(label for unit in units for label in unit)
    if len(totals) < 2:
        return None
    observed = fmean(_agreeing_pairs(unit) / (len(unit) * (len(unit) - 1)) for unit in units)
    chance = sum(number**2 for number in totals.values()) / totals.total() ** 2
    return (observed - chance) / (1 - chance)


def krippendorff_alpha(units: Sequence[Sequence[Hashable]]) -> float | None:
    """For nominal labels. Each unit has those of two or more annotators."""
    totals = Counter(label for unit in units for label in unit)
    if len(totals) < 2:
        return None
    observed = sum(len(unit) - _agreeing_pairs(unit) / (len(unit) - 1) for unit in units)
    expected = (totals.total() ** 2 - sum(number**2 for number in totals.values())) / (totals.total() - 1)
    return 1 - observed / expected


def _marks(inputs: ReviewInput, documents: Sequence[Document | None]) -> list[list[Mark]]:
    """Of each annotator's version of a document."""
    held = [each or Document("") for each in documents]
    ranks = _ranks(inputs, held)
    return [_own_marks(inputs, document, own) for document, own in zip(held, ranks, strict=True)]


def _ranks(inputs: ReviewInput, documents: Sequence[Document]) -> list[dict[int, int]]:
    """For each annotator, by key: which of the events on its span an event is, where arguments tell them apart."""
    spans: dict[Hashable, list[list[Event]]] = defaultdict(lambda: [[] for _ in documents])
    for number, document in enumerate(documents):
        for event in (each for each in document.mentions if each.is_event):
            spans[place_of(event)][number].append((event, inputs.arguments(document, event)))
    ranks: list[dict[int, int]] = [{} for _ in documents]
    for sides in (each for each in spans.values() if any(own for side in each for _, own in side)):
        known: list[Event] = []
        for own, side in zip(ranks, sides, strict=True):
            pairs = paired(known, side, inputs.label)
            for place, event in enumerate(side):
                own[event[0].key] = pairs.get(place, len(known))
                known += [] if place in pairs else [event]
    return ranks


def _own_marks(inputs: ReviewInput, document: Document, ranks: dict[int, int]) -> list[Mark]:
    if adapter := inputs.task.adapter:
        are_mappings = format_named(inputs.gold.format).capabilities.statements == "mappings"
        distinct = {adapter.identity(each): each for each in document.statements}
        # A quad is there or not. A pair of entities has a relation for its label.
        return [
            Mark(adapter.topic(each), _relation(identity), "")
            if are_mappings
            else Mark(identity, "", adapter.words(each)[1])
            for identity, each in distinct.items()
        ]

    def mark(mention: Mention) -> Mark:
        return Mark(
            (place_of(mention), ranks.get(mention.key, 0)),
            inputs.scored_label(mention),
            inputs.task.type_name(mention.type),
        )

    return [mark(mention) for mention in document.mentions if mention.parent is None]


def _relation(identity: Hashable) -> Hashable:
    return identity[-1] if isinstance(identity, tuple) else identity


_Marked = dict[int, list[Mark]]
"""One annotator's, by the documents that the annotator has."""


def _f1(first: _Marked, second: _Marked, said: Callable[[Mark], Hashable]) -> float | None:
    ours, theirs = (
        Counter((index, said(mark)) for index in first.keys() & second.keys() for mark in each[index])
        for each in (first, second)
    )
    return 2 * (ours & theirs).total() / total if (total := ours.total() + theirs.total()) else None


def _mean(figures: Iterable[float | None]) -> float | None:
    known = [each for each in figures if each is not None]
    return fmean(known) if known else None


def _units(marked: Sequence[_Marked]) -> list[dict[int, list[Mark]]]:
    """The spans that two or more annotators mark, each with the marks of those."""
    units: dict[Hashable, dict[int, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for annotator, documents in enumerate(marked):
        for index, marks in documents.items():
            for mark in marks:
                units[index, mark.place][annotator].append(mark)
    return [unit for unit in units.values() if len(unit) > 1]


def agreement(inputs: ReviewInput, progress: Callable[[float], None] = lambda done: None) -> Agreement:
    """Of the subject's annotators."""
    names = [annotator.name for annotator in inputs.annotators]
    marks = [
        _marks(inputs, each) for each in zip(*(annotator.predictions for annotator in inputs.annotators), strict=True)
    ]
    marked = [
        {index: marks[index][number] for index, each in enumerate(annotator.predictions) if each}
        for number, annotator in enumerate(inputs.annotators)
    ]
    units, pairs = _units(marked), list(combinations(range(len(marked)), 2))

    def figures(
        own: Sequence[_Marked], rating: Callable[[list[Mark]], Hashable]
    ) -> tuple[Figures, list[PairAgreement]]:
        rated = [{annotator: rating(marks) for annotator, marks in unit.items()} for unit in units]
        rows = []
        for a, b in pairs:
            both = [(unit[a], unit[b]) for unit in rated if a in unit and b in unit]
            span_f1, f1 = (_f1(own[a], own[b], said) for said in (lambda m: m.place, lambda m: (m.place, m.label)))
            rows.append(
                PairAgreement(
                    names[a], names[b], len(own[a].keys() & own[b].keys()), span_f1, f1, len(both), cohen_kappa(both)
                )
            )
        lists = [list(unit.values()) for unit in rated]
        whole = Figures(
            sum(len(marks) for each in own for marks in each.values()),
            _mean(row.span_f1 for row in rows),
            _mean(row.f1 for row in rows),
            _mean(row.cohen_kappa for row in rows),
            fleiss_kappa([unit for unit in lists if len(unit) == len(names)]),
            krippendorff_alpha(lists),
        )
        return whole, rows

    # Several labels on one span are one rating.
    overall, rows = figures(marked, lambda marks: frozenset(Counter(mark.label for mark in marks).items()))
    counts, types = Counter(mark.type for each in marked for marks in each.values() for mark in marks if mark.type), {}
    for name, _ in counts.most_common():
        progress(len(types) / len(counts))
        own = [{index: [m for m in marks if m.type == name] for index, marks in each.items()} for each in marked]
        types[name] = figures(own, lambda marks, name=name: any(mark.type == name for mark in marks))[0]
    return Agreement(names, overall, rows, types)
