"""Carrying a system's answers from the text that it saw over to the gold's."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from ..model import Document, Link, LinkKind, Mention
from ..model.spans import extent, fits
from .offset_map import OffsetMap, map_between


def carried_over(answer: Document, text: str, whole_words: bool = False) -> Document:
    """From the answer's own text."""
    if not (answer.mentions or answer.scope or answer.hyperlinks):
        return replace(answer, text=text, tokens=None)
    most = len(answer.text or "")
    if not all(fits(answer.text or "", each.span) for each in answer.mentions):
        within = (replace(m, span=tuple((min(a, most), min(b, most)) for a, b in m.span)) for m in answer.mentions)
        answer = replace(answer, mentions=tuple(within))
    return carried(answer, map_between(answer.text or "", text, whole_words), text)


def carried(answer: Document, offsets: OffsetMap, text: str | None) -> Document:
    """An answer on words that are gone goes with them."""
    mentions, links = [], answer.links
    for mention in answer.mentions:
        if (span := offsets.span(mention.span)) == mention.span:
            mentions.append(mention)
        elif span:
            mentions.append(replace(mention, span=span))
    if links and len(mentions) < len(answer.mentions):
        keys = {mention.key for mention in mentions}
        shorter = ((link, tuple(filter(keys.__contains__, link.members))) for link in links)
        links = tuple(
            replace(link, members=left)
            for link, left in shorter
            if left == link.members or (left and link.kind is LinkKind.CLUSTER)
        )
    return replace(
        answer,
        text=text,
        mentions=tuple(mentions),
        links=links,
        scope=answer.scope and offsets.bounds(answer.scope),
        hyperlinks=offsets.span(answer.hyperlinks),
        tokens=None,
        written_spans=(),
    )


def regrouped(answers: Sequence[Document], gold: Sequence[Document], whole_words: bool = False) -> list[Document]:
    """The same running text, cut into documents where the gold cuts it."""
    mentions, links = [], []
    for answer, start in zip(answers, starts_in_running_text(answers), strict=True):
        first = len(mentions) + len(links)
        keys = {item.key: first + number for number, item in enumerate((*answer.mentions, *answer.links))}
        mentions += [replace(shifted(m, start), key=keys[m.key]) for m in answer.mentions]
        links += [replace(k, key=keys[k.key], members=tuple(keys[key] for key in k.members)) for k in answer.links]
    whole = Document("", running_text(answers), tuple(mentions), tuple(links))
    whole, starts = carried_over(whole, running_text(gold), whole_words), starts_in_running_text(gold)
    homes = {m.key: bisect_right(starts, extent(m.span)[0]) - 1 for m in whole.mentions}
    held: list[tuple[list[Mention], list[Link]]] = [([], []) for _ in gold]
    for mention in whole.mentions:
        held[homes[mention.key]][0].append(shifted(mention, -starts[homes[mention.key]]))
    for link in (link for link in whole.links if len({homes[key] for key in link.members}) == 1):
        held[homes[link.members[0]]][1].append(link)
    return [Document(d.id, d.text, tuple(own), tuple(joins)) for d, (own, joins) in zip(gold, held, strict=True)]


def running_text(documents: Sequence[Document]) -> str:
    return "\n".join(document.text or "" for document in documents)


def starts_in_running_text(documents: Sequence[Document]) -> list[int]:
    return list(accumulate((len(document.text or "") + 1 for document in documents[:-1]), initial=0))


def shifted(mention: Mention, by: int) -> Mention:
    return replace(mention, span=tuple((start + by, end + by) for start, end in mention.span))
