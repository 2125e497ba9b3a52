"""Precision and recall at every confidence threshold."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ...formats.mappings import confidence_of
from ...model import Document
from .comparison import mapping_set
from .figures import ratios


class Point(Struct, frozen=True):
    threshold: float
    precision: float
    recall: float
    f1: float


def curve(answered: Iterable[tuple[Document, Document | None]]) -> list[Point]:
    """For each gold document, the system's. A point for each confidence that it gives, from the highest down."""
    wanted, by_confidence = 0, defaultdict[float, Counter[bool]](Counter)
    for gold, system in answered:
        if system is not None:
            reference = mapping_set(gold)
            wanted += sum(key[:2] not in reference.unknown_pairs for key in reference.mappings)
            for key, mapping in mapping_set(system).mappings.items():
                if key[:2] not in reference.unknown_pairs:
                    by_confidence[confidence_of(mapping)][key in reference.mappings] += 1
    points, kept = [], Counter[bool]()
    for threshold in sorted(by_confidence, reverse=True):
        kept.update(by_confidence[threshold])
        points.append(Point(threshold, *ratios(kept[True], kept[False], wanted - kept[True])))
    return points
