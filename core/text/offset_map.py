"""Carrying a system's spans from its own copy of a text over to the gold's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, chain

from msgspec.structs import replace

from ..model import Document, Fragment, Link, Mention
from ..model.spans import extent
from .likeness import squeezed

Word = tuple[int, str]
"""Its start and its characters."""
Piece = tuple[Fragment, Fragment]
"""A stretch of the system's text, and what stands for it in the gold's."""

_WORD, _LINE = re.compile(r"\S+"), re.compile(r"\S[^\r\n]*")


def carried_over(answer: Document, text: str) -> Document:
    pieces = list(_pieces(answer.text or "", text)) if answer.mentions else []
    starts, ends = [own[0] for own, _ in pieces], [own[1] for own, _ in pieces]

    def carry(start: int, end: int) -> Fragment:
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        if first > last:  # It holds no character but white space.
            place = pieces[last][1][1] if last >= 0 else 0
            return place, place
        (own_first, gold_first), (own_last, gold_last) = pieces[first], pieces[last]
        new_start = min(gold_first[0] + max(start - own_first[0], 0), gold_first[1])
        return new_start, max(gold_last[1] - max(own_last[1] - end, 0), new_start)

    mentions = tuple(replace(m, span=tuple(carry(*fragment) for fragment in m.span)) for m in answer.mentions)
    return replace(answer, text=text, mentions=mentions, tokens=None, written_spans=())


def regrouped(answers: Sequence[Document], gold: Sequence[Document]) -> list[Document]:
    """The same running text, cut into documents where the gold cuts it."""
    mentions, links = [], []
    for answer, start in zip(answers, _starts(answers), strict=True):
        first = len(mentions) + len(links)
        keys = {item.key: first + number for number, item in enumerate((*answer.mentions, *answer.links))}
        mentions += [replace(_shifted(m, start), key=keys[m.key]) for m in answer.mentions]
        links += [replace(k, key=keys[k.key], members=tuple(keys[key] for key in k.members)) for k in answer.links]
    whole = carried_over(Document("", running_text(answers), tuple(mentions)), running_text(gold))
    starts = _starts(gold)
    homes = {m.key: bisect_right(starts, extent(m.span)[0]) - 1 for m in whole.mentions}
    held: list[tuple[list[Mention], list[Link]]] = [([], []) for _ in gold]
    for mention in whole.mentions:
        held[homes[mention.key]][0].append(_shifted(mention, -starts[homes[mention.key]]))
    for link in (link for link in links if len({homes[key] for key in link.members}) == 1):
        held[homes[link.members[0]]][1].append(link)
    return [Document(d.id, d.text, tuple(own), tuple(joins)) for d, (own, joins) in zip(gold, held, strict=True)]


def running_text(documents: Sequence[Document]) -> str:
    return "\n".join(document.text or "" for document in documents)


def _starts(documents: Sequence[Document]) -> list[int]:
    return list(accumulate((len(document.text or "") + 1 for document in documents[:-1]), initial=0))


def _shifted(mention: Mention, by: int) -> Mention:
    return replace(mention, span=tuple((start + by, end + by) for start, end in mention.span))


def _pieces(own: str, gold: str) -> Iterator[Piece]:
    """Lines are compared before words, which keeps long documents quick."""
    own_lines, gold_lines = _lines(own), _lines(gold)
    if squeezed(own) == squeezed(gold) or list(map(len, own_lines)) == list(map(len, gold_lines)):
        yield from _of_stretch(list(chain(*own_lines)), list(chain(*gold_lines)))
        return
    matcher = SequenceMatcher(None, list(map(_joined, own_lines)), list(map(_joined, gold_lines)))
    place = 0
    for kind, a, b, c, d in matcher.get_opcodes():
        ours, theirs = list(chain(*own_lines[a:b])), list(chain(*gold_lines[c:d]))
        blocks = [(0, len(ours), 0, len(theirs))]
        if kind == "replace":
            words = SequenceMatcher(None, [word.lower() for _, word in ours], [word.lower() for _, word in theirs])
            blocks = [block[1:] for block in words.get_opcodes()]
        for i, j, k, m in blocks:
            yield from _of_stretch(ours[i:j], theirs[k:m], place)
            place = _extent(theirs[k:m])[1] if k < m else place


def _of_stretch(own: Sequence[Word], gold: Sequence[Word], place: int = 0) -> Iterator[Piece]:
    """`place` is where words that the gold lacks are put."""
    if _joined(own).lower() == _joined(gold).lower() and len(_joined(own)) == len(_joined(gold)):
        yield from _by_characters(own, gold)
    elif len(own) == len(gold):
        yield from ((_extent([ours]), _extent([theirs])) for ours, theirs in zip(own, gold, strict=True))
    elif own:
        yield _extent(own), _extent(gold) if gold else (place, place)


def _by_characters(own: Sequence[Word], gold: Sequence[Word]) -> Iterator[Piece]:
    others, at, left = iter(gold), 0, 0
    for start, word in own:
        end = start + len(word)
        while start < end:
            if not left:
                at, other = next(others)
                left = len(other)
            step = min(left, end - start)
            yield (start, start + step), (at, at + step)
            start, at, left = start + step, at + step, left - step


def _lines(text: str) -> list[list[Word]]:
    return [[(word.start(), word[0]) for word in _WORD.finditer(text, *line.span())] for line in _LINE.finditer(text)]


def _joined(words: Sequence[Word]) -> str:
    return "".join(word for _, word in words)


def _extent(words: Sequence[Word]) -> Fragment:
    return words[0][0], words[-1][0] + len(words[-1][1])
