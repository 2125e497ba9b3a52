"""HIPE-scorer's pairing: each answer, from left to right, takes the leftmost free gold mention that it overlaps."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...model import Document, Fragment, Mention
from ...model.items import RUNS_ON
from ...model.spans import extent, merged, without
from ...model.tokens import RowTable
from ...text.likeness import squeezed


class Entry(Struct, frozen=True, gc=False):
    """A mention as HIPE-scorer sees it: without the tokens that start with “#”, which it takes for comments."""

    start: int
    end: int
    labels: tuple[str, ...]
    """Its type, or its links in rank order, in lower case."""
    words: str
    """Its own file's tokens, joined with nothing."""
    mention: Mention


Pair = tuple[Entry | None, Entry | None]


def entries(gold: Document, system: Document | None, cutoff: int | None) -> list[Entry]:
    """Of the system, or else of the gold. With a cut-off, mentions are judged by their links."""
    text, found = gold.text or "", list[Entry]()
    skipped = hash_tokens(gold)
    for mention in sorted((system or gold).mentions, key=lambda each: extent(each.span)):
        whole = (extent(mention.span),)
        span = _less(whole, skipped, text)
        if not span or (cutoff and mention.entity is None):
            continue
        ranked = (mention.candidates or (mention.entity or "",))[: cutoff if system else 1]
        labels = tuple(each.casefold() for each in (ranked if cutoff else (mention.type,)))
        if system is None or not mention.text:
            words = "".join(squeezed(text[start:end]) for start, end in span)
        else:
            words = "".join(word for word in mention.text.split() if word[0] != "#")
        entry, last = Entry(*extent(span), labels, words, mention), found[-1] if found else None
        runs_on = not cutoff and (entry.start > whole[0][0] or mention.part_ids == RUNS_ON)
        if last and runs_on and last.labels == labels and not _less(((last.end, entry.start),), skipped, text):
            found[-1] = replace(last, end=entry.end, words=last.words + words)
        else:
            found.append(entry)
    return found


def hash_tokens(gold: Document) -> list[Fragment]:
    text = gold.text or ""
    rows = gold.tokens.rows if "#" in text and isinstance(gold.tokens, RowTable) else ()
    return [(each.start, each.end) for each in rows if text[each.start : each.start + 1] == "#"]


def _less(span: tuple[Fragment, ...], skipped: Sequence[Fragment], text: str) -> tuple[Fragment, ...]:
    """Without the skipped tokens, and the white space beside them."""
    if not skipped:
        return span
    for token in skipped[bisect_left(skipped, span[0][:1]) : bisect_left(skipped, span[0][1:])]:
        span = without(span, token)
    pieces = ((start, text[start:end]) for start, end in span)
    return merged(tuple((at + len(each) - len(each.lstrip()), at + len(each.rstrip())) for at, each in pieces))


def pairs(gold: Document, system: Document | None, cutoff: int | None) -> Iterator[Pair]:
    labels, first = entries(gold, None, cutoff), 0
    taken: set[int] = set()
    for answer in entries(gold, system, cutoff) if system else ():
        while first < len(labels) and (first in taken or labels[first].end <= answer.start):
            first += 1
        near = range(first, bisect_left(labels, answer.end, first, key=lambda each: each.start))
        place = next((n for n in near if n not in taken and labels[n].end > answer.start), None)
        taken.update([] if place is None else [place])
        yield None if place is None else labels[place], answer
    yield from ((label, None) for place, label in enumerate(labels) if place not in taken)
