"""Mentions as brackets on their first and last words, which carry the id of their cluster."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

from ...model.corpus import Document, words_of
from ...model.items import Item, Link, Mention
from ...text.wording import quote
from ..text_editing import NotStorableError
from .cluster_ids import by_id, chains_of


def brackets_of(
    document: Document,
    mentions: Iterable[Mention],
    read: Mapping[int, str],
    fresh: Iterator[str],
    opening: Callable[[str, Mention], str] = lambda name, _: name,
) -> tuple[dict[int, list[str]], dict[str, list[Mention]]]:
    """The brackets by word, nested as far as they can be, and the mentions by the id of their cluster."""
    table, chains = words_of(document), by_id(chains_of(document, mentions), read, fresh)
    parts = sorted(
        (run.start, -run.stop, mention.key, name + f"[{number}/{len(mention.span)}]" * (len(mention.span) > 1), mention)
        for name, chain in chains.items()
        for mention in chain
        for number, run in enumerate(map(table.places, mention.span), 1)
    )
    opened, closed, single = (defaultdict[int, list[str]](list) for _ in range(3))
    for first, past, _, name, mention in parts:
        if (last := -past - 1) == first:
            single[first].append(f"({opening(name, mention)})")
        else:
            opened[first].append(f"({opening(name, mention)}")
            closed[last].insert(0, f"{name})")
    return {
        n: [*closed[n], *opened[n], *single[n]] if opened[n] else [*single[n], *closed[n]]
        for n in {*opened, *closed, *single}
    }, chains


def check_nesting(document: Document, item: Item, title: str) -> None:
    keys = set(item.members if isinstance(item, Link) else [item.key])
    for chain in (own for own in chains_of(document, document.mentions) if any(each.key in keys for each in own)):
        for first, second in (pair for pair in combinations(chain, 2) if pair[1].span[0][0] < pair[0].span[-1][1]):
            is_crossing = any(a < c < b < d for a, b in first.span for c, d in second.span)
            if is_crossing or (first.span[1:] and second.span[1:]):
                both = " and ".join(quote(each.text, 30) for each in (first, second))
                raise NotStorableError(f"in {title}, the mentions of a cluster cannot cross, as {both} would")
