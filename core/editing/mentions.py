"""Operations on mentions. Each takes a document and returns the revised one."""

from collections.abc import Iterable
from itertools import chain, count, pairwise
from typing import Any

from msgspec.structs import replace

from ..model import Document, Fragment, Link, LinkKind, Mention, Span
from ..model.clusters import clusters_of, is_cluster_link
from ..model.spans import covered_text, extent, fits, merged, without
from ..text.words import stepped_in
from . import clusters
from .edit import EditError
from .links import base_role


def add(document: Document, span: Span, **fields: Any) -> Document:
    """The new mention is the document's last."""
    mention = Mention(document.free_key(), **(fields | _placed(document, span, fields)))
    return replace(document, mentions=(*document.mentions, mention))


def update(document: Document, key: int, **fields: Any) -> Document:
    if "span" in fields:
        fields |= _placed(document, fields["span"], fields)
    mentions = tuple(replace(mention, **fields) if mention.key == key else mention for mention in document.mentions)
    links = document.links
    if fields.get("is_event") is False:
        links = tuple(link for link in links if not (link.kind is LinkKind.ARGUMENT and link.members[0] == key))
    return replace(document, mentions=mentions, links=links)


def _placed(document: Document, span: Span, fields: dict[str, Any]) -> dict[str, Any]:
    if document.in_tokens and document.tokens is None and fields.get("tokens"):
        return {"span": ()}
    if not span and fields.get("tokens"):
        raise EditError(f"The token table has no {', '.join(fields['tokens'])}.")
    if not merged(span):
        raise EditError("A mention must cover at least one character.")
    if document.text is None:
        return {"span": span, "text": fields.get("text", "")}
    if not fits(document.text, span):
        raise EditError("The span lies outside the text.")
    ordered = tuple(sorted(span))
    span = span if merged(span) == ordered else merged(span)
    return {"span": span, "text": covered_text(document.text, span)}


def with_attribute(mention: Mention, name: str, value: str | None) -> tuple[tuple[str, str], ...]:
    """The mention's attributes with one set, or removed if the value is None."""
    others = [pair for pair in mention.attributes if pair[0] != name]
    return tuple(sorted(others if value is None else [*others, (name, value)]))


def add_fragment(document: Document, mention: Mention, fragment: Fragment) -> Document:
    return update(document, mention.key, span=_closed_up(document, (*mention.span, fragment)))


def trimmed(document: Document, span: Span) -> Span:
    text = document.text
    if text is None:
        return merged(span)
    pieces = ((start, text[start:end]) for start, end in span)
    return merged(
        tuple((start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())) for start, piece in pieces)
    )


def _closed_up(document: Document, span: Span) -> Span:
    """Fragments with only spaces between them become one."""
    span = merged(span)
    gaps = ((first[1], second[0]) for first, second in pairwise(span))
    text = document.text or ""
    return merged((*span, *(gap for gap in gaps if text and not text[gap[0] : gap[1]].strip(" "))))


def split_points(document: Document, mention: Mention) -> list[int]:
    """Between the mention's words, or between its characters if it is one word."""
    for by_word in (True, False):
        offset, end = extent(mention.span)
        points = []
        while offset < (offset := stepped_in(document, offset, True, False, by_word)) < end:
            if any(start <= offset < stop for start, stop in mention.span):
                points.append(offset)
        if points:
            return points
    return []


def halves(document: Document, mention: Mention, offset: int) -> tuple[Span, Span]:
    start, end = extent(mention.span)
    return trimmed(document, without(mention.span, (offset, end))), trimmed(
        document, without(mention.span, (start, offset))
    )


def split(document: Document, mention: Mention, offset: int) -> Document:
    """The first part keeps the id and the relations; the second gets the same labels."""
    first, second = halves(document, mention, offset)
    document = add(update(document, mention.key, span=first), second, **labels_of(mention))
    parent = None if mention.parent is None else document.mention(mention.parent)
    return _adopted(document, parent, document.mentions[-1].key) if parent else document


def merge(document: Document, kept: Mention, absorbed: Mention, with_gaps: bool) -> Document:
    """One mention over both, with the first one's labels, and the notes, alternatives and relations of both."""
    if absorbed.key in descendants(document, kept.key) or kept.key in descendants(document, absorbed.key):
        raise EditError("A mention cannot be merged with its own alternative reading.")
    both = (*kept.span, *absorbed.span)
    note = " ".join(filter(None, (kept.note, absorbed.note)))
    document = update(document, kept.key, span=_closed_up(document, both) if with_gaps else (extent(both),), note=note)
    for child in [mention for mention in document.mentions if mention.parent == absorbed.key]:
        document = set_parent(document, child.key, kept.key)
    for cluster in clusters_of(document):
        if absorbed.key in cluster.members:
            is_chain = cluster.links[0].kind is LinkKind.RELATION
            document = clusters.merge(document, absorbed.key, kept.key, cluster.type, is_chain)
    present = {(link.type, link.members) for link in document.links}
    links = []
    for link in document.links:
        members = tuple(kept.key if key == absorbed.key else key for key in link.members)
        can_move = members != link.members and not is_cluster_link(link) and len(set(members)) == 2
        if link.kind is LinkKind.ARGUMENT and members[0] == kept.key and not kept.is_event:
            can_move = False
        links.append(replace(link, members=members) if can_move and (link.type, members) not in present else link)
    if kept.entity is None and absorbed.entity is not None and not kept.node:
        document = update(document, kept.key, entity=absorbed.entity, name=absorbed.name)
    return delete(replace(document, links=_renumbered(links, kept.key)), absorbed.key)


def _renumbered(links: list[Link], event: int) -> tuple[Link, ...]:
    """An event that has gained a second Theme calls it Theme2."""
    taken: set[str] = set()
    for place, link in enumerate(links):
        if link.kind is LinkKind.ARGUMENT and link.members[0] == event:
            names = chain([link.type], (f"{base_role(link.type)}{number}" for number in count(2)))
            links[place] = replace(link, type=next(name for name in names if name not in taken))
            taken.add(links[place].type)
    return tuple(links)


def delete(document: Document, key: int) -> Document:
    """With its alternative readings and its relations. The other members of its clusters stay together."""
    gone = {key, *descendants(document, key)}
    for cluster in clusters_of(document):
        if leaving := gone.intersection(cluster.members):
            document = clusters.remove_members(document, cluster, leaving)
    mentions = tuple(
        replace(mention, children=tuple(child for child in mention.children if child not in gone))
        if gone.intersection(mention.children)
        else mention
        for mention in document.mentions
        if mention.key not in gone
    )
    return replace(
        document, mentions=mentions, links=tuple(link for link in document.links if gone.isdisjoint(link.members))
    )


def descendants(document: Document, key: int) -> list[int]:
    found = [key]
    for parent in found:
        found += [mention.key for mention in document.mentions if mention.parent == parent and mention.key not in found]
    return found[1:]


def add_alternative(document: Document, parent: Mention, span: Span, **fields: Any) -> Document:
    document = add(document, span, **fields)
    return _adopted(document, parent, document.mentions[-1].key)


def set_parent(document: Document, key: int, parent_key: int | None) -> Document:
    """Makes a mention an alternative reading of another, or with None a mention in its own right."""
    if parent_key == key or parent_key in descendants(document, key):
        raise EditError("A mention cannot be an alternative reading of itself.")
    for holder in [mention for mention in document.mentions if key in mention.children]:
        document = update(document, holder.key, children=tuple(child for child in holder.children if child != key))
    parent = None if parent_key is None else document.mention(parent_key)
    return _adopted(document, parent, key) if parent else update(document, key, parent=None)


def _adopted(document: Document, parent: Mention, key: int) -> Document:
    return update(update(document, parent.key, children=(*parent.children, key)), key, parent=parent.key)


def set_scope(document: Document, scope: Fragment | None) -> Document:
    whole = (0, len(document.text or ""))
    return document if (scope or whole) == (document.scope or whole) else replace(document, scope=scope or whole)


def labels_of(mention: Mention) -> dict[str, Any]:
    return {field: getattr(mention, field) for field in ("type", "entity", "name", "attributes", "is_event", "layer")}


def in_text_order(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda mention: extent(mention.span))
