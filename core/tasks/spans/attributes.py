"""An attribute is right if its value is, on a mention that is right in span and type."""

from collections.abc import Iterator

from .keys import ATTRIBUTES, FN, FP, TP, any_type_key, type_key
from .matching import Marked


def attribute_counts(label: Marked | None, answer: Marked | None) -> list[str]:
    """The tally keys of one strict case."""
    outcomes = list(_outcomes(label, answer))
    return [
        *(type_key(ATTRIBUTES, name, outcome) for name, outcome in outcomes),
        *dict.fromkeys(any_type_key(ATTRIBUTES, outcome) for _, outcome in outcomes),
    ]


def _outcomes(label: Marked | None, answer: Marked | None) -> Iterator[tuple[str, str]]:
    ours, theirs = (side.attributes if side else () for side in (label, answer))
    is_same = label and answer and (label.span, label.type) == (answer.span, answer.type)
    shared = set(ours) & set(theirs) if is_same else set()
    yield from ((each[0], TP if each in shared else FN) for each in ours)
    yield from ((each[0], FP) for each in theirs if each not in shared)


def attribute_differences(label: Marked, answer: Marked) -> list[str]:
    ours, theirs = dict(label.attributes), dict(answer.attributes)

    return [
        f"{name} is {theirs.get(name, 'not set') or 'set'} where the gold has {ours.get(name, 'none') or 'it set'}"
        for name in sorted(ours | theirs)
        if ours.get(name) != theirs.get(name)
    ]
