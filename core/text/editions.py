"""Which documents of two editions of a corpus correspond, though some were added, removed, renamed, split or joined."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from ..model import Document
from .carrying import running_text, starts_in_running_text
from .likeness import are_alike, squeezed
from .offset_map import OffsetMap

Stretch = tuple[range, range]
"""Documents of the old edition, and those of the new one with the same running text. Either side may be empty."""

_LEAST_KEPT = 1 / 3
"""A document of which less is found in the other edition was added or removed."""
_MOST_COMPARED = 50
"""Of documents that have another id and another text, so many are compared with each other."""


def aligned(old: Sequence[Document], new: Sequence[Document], have_ids: bool) -> list[Stretch]:
    """Each document is in one stretch. Without ids, the stretches are in order."""
    return _by_ids(old, new) if have_ids else list(_by_order(old, new))


def _one(index: int) -> range:
    return range(index, index + 1)


def _by_ids(old: Sequence[Document], new: Sequence[Document]) -> list[Stretch]:
    ours, theirs, found = dict(enumerate(old)), dict(enumerate(new)), list[Stretch]()

    def pair(feature: Callable[[Document], Hashable], must_be_alike: bool = False) -> None:
        piles: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, document in ours.items():
            piles[feature(document)].append(index)
        for place, document in list(theirs.items()):
            pile = piles[feature(document)]
            index = next((n for n in pile if not must_be_alike or are_alike(old[n].text, document.text)), None)
            if index is not None:
                pile.remove(index)
                found.append((_one(index), _one(place)))
                del ours[index], theirs[place]

    pair(lambda each: (each.id, each.text))
    pair(lambda each: each.text or id(each))
    pair(lambda each: each.id, must_be_alike=True)
    if max(len(ours), len(theirs)) <= _MOST_COMPARED:
        pair(lambda each: bool(each.text) or id(each), must_be_alike=True)
    pair(lambda each: each.id)
    pair(lambda each: (each.mentions and tuple((m.span, m.tokens, m.type) for m in each.mentions)) or id(each))
    return [*found, *((_one(index), range(0)) for index in ours), *((range(0), _one(place)) for place in theirs)]


def _by_order(old: Sequence[Document], new: Sequence[Document]) -> Iterator[Stretch]:
    ours, theirs = ([each.text for each in side] for side in (old, new))
    most = min(len(ours), len(theirs))
    head = next((n for n in range(most) if ours[n] != theirs[n]), most)
    tail = next((n for n in range(most - head) if ours[-n - 1] != theirs[-n - 1]), most - head)
    between = SequenceMatcher(None, ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]).get_opcodes()
    yield from ((_one(n), _one(n)) for n in range(head))
    for kind, *bounds in between:
        a, b, c, d = (head + each for each in bounds)
        if kind == "equal":
            yield from zip(map(_one, range(a, b)), map(_one, range(c, d)), strict=True)
        else:
            for first, second in _recut(old[a:b], new[c:d]):
                yield range(a + first.start, a + first.stop), range(c + second.start, c + second.stop)
    yield from ((_one(len(ours) - n), _one(len(theirs) - n)) for n in range(tail, 0, -1))


def _recut(old: Sequence[Document], new: Sequence[Document]) -> Iterator[Stretch]:
    shared, kept = _shared(old, new), (Counter[int](), Counter[int]())
    for (index, place), size in shared.items():
        kept[0][index] += size
        kept[1][place] += size

    def is_kept(side: int, index: int) -> bool:
        return kept[side][index] >= _LEAST_KEPT * len(squeezed((old, new)[side][index].text or ""))

    stretches: list[Stretch] = []
    for index, place in sorted(pair for pair in shared if is_kept(0, pair[0]) and is_kept(1, pair[1])):
        if stretches and (index in stretches[-1][0] or place in stretches[-1][1]):
            first, second = stretches.pop()
            stretches.append((range(first.start, index + 1), range(second.start, place + 1)))
        else:
            stretches.append((_one(index), _one(place)))
    done = 0, 0
    for first, second in (*stretches, (range(len(old), len(old)), range(len(new), len(new)))):
        yield from ((range(done[0], done[0]), _one(place)) for place in range(done[1], second.start))
        yield from ((_one(index), range(second.start, second.start)) for index in range(done[0], first.start))
        if first:
            yield first, second
        done = first.stop, second.stop


def _shared(old: Sequence[Document], new: Sequence[Document]) -> Counter[tuple[int, int]]:
    """How many characters each old document has in common with each new one."""
    text, shared = running_text(old), Counter[tuple[int, int]]()
    offsets = OffsetMap(text, running_text(new))
    starts, new_starts = starts_in_running_text(old), starts_in_running_text(new)
    for piece in offsets.pieces if old and new else ():
        start, end, at = piece[0], min(piece[1], len(text)), piece[2]
        is_same = offsets.is_same(piece)
        while start < end:
            index, place = bisect_right(starts, start) - 1, bisect_right(new_starts, at) - 1
            stops = (
                *(n - start for n in starts[index + 1 : index + 2]),
                *(n - at for n in new_starts[place + 1 : place + 2]),
            )
            step = min([end - start, *(stops if is_same else ())])
            shared[index, place] += len(squeezed(text[start : start + step])) if is_same else offsets.kept(piece)
            start, at = start + step, at + step
    return +shared
