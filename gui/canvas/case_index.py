"""Finds the cases near a stretch of text without building anything for the rest."""

from bisect import bisect_left
from collections.abc import Sequence

from ...core.model import Span
from ...core.scoring import Case

_REACH = 100


def drawable(span: Span, length: int) -> Span:
    """Sorted fragments inside the text. A span that has no place there still gets one, so that it can be picked."""
    inside = {(max(0, min(*fragment, length)), max(0, min(max(fragment), length))) for fragment in span}
    return tuple(sorted(inside)) or ((0, 0),)


class CaseIndex:
    """Cases come in text order, so most are found by bisection. Only those that reach far are listed apart."""

    def __init__(self, cases: Sequence[Case], length: int) -> None:
        self._cases = cases
        self._far: list[tuple[int, int, int]] = []
        for position, case in enumerate(cases):
            # This runs for every case before the first paint, so the ordinary one is let through quickly.
            gold, system = case.gold, case.system
            span = (gold or case.mention).span
            if len(span) == 1 and (system is None or system.span == span):
                start, end = span[0]
                if 0 <= start <= end <= length and end - start <= _REACH:
                    continue
            places = [
                place for each in (gold, system) if each for part in drawable(each.span, length) for place in part
            ]
            first, last, anchor = min(places), max(places), case.place[0]
            if first < anchor - _REACH or last > anchor + _REACH:
                self._far.append((first, last, position))

    def near(self, start: int, stop: int) -> list[int]:
        """Positions of all the cases that touch the stretch, and of a few more."""
        low, high = (bisect_left(self._cases, place, key=_anchor) for place in (start - _REACH, stop + _REACH))
        far = [position for first, last, position in self._far if first < stop and start <= last]
        return sorted({*range(low, high), *far})


def _anchor(case: Case) -> int:
    return case.place[0]
