"""Checks of new items that follow from a format's capabilities and from a document's words."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...model.clusters import COREFERENCE
from ...model.corpus import Document
from ...model.items import Item, Link, LinkKind, Mention
from ...model.spans import covered_text, merged
from ...model.tokens import WordTable
from ...text.wording import quote
from ..base import Capabilities
from ..text_editing import NotStorableError


def storable(document: Document, item: Item, can: Capabilities, title: str) -> Item:
    """Without the ids of other formats. Raises if the format has no place for a part of the item."""
    if isinstance(item, Link):
        is_cluster = item.kind is LinkKind.CLUSTER
        if not ((can.clusters and item.type == COREFERENCE) if is_cluster else can.relations) or (
            item.entities and not can.relates_entities
        ):
            raise NotStorableError(f"{title} holds no {item.type} {item.kind}s")
        return replace(item, kind=item.kind if is_cluster else LinkKind.RELATION, roles=(), id="", extras=())
    allowed = {name for name, _ in item.attributes} if can.attributes is None else can.attributes
    lacking = {
        "discontinuous spans": len(item.span) > 1 and not can.fragments,
        "entities": item.entity is not None and not can.entities,
        "notes": item.note and not can.notes,
        **{f"attribute {quote(name)}": name not in allowed for name, _ in item.attributes},
    }
    if what := next((what for what, is_lacking in lacking.items() if is_lacking), None):
        raise NotStorableError(f"{title} holds no {what}")
    text = covered_text(document.text or "", item.span)
    kind = item.type if can.types else ""
    return Mention(item.key, item.span, kind, item.entity, attributes=item.attributes, text=text, layer=item.layer)


def scored(mention: Mention) -> Mention:
    """Marks its attributes as answers, unlike the flags that say how to score a label."""
    return replace(mention, part_ids=tuple((name, "") for name, _ in mention.attributes))


def on_words(document: Document, mention: Mention, title: str) -> Mention:
    """Where the file has words, with a fragment for each run of whole ones."""
    if not isinstance(table := document.tokens, WordTable):
        return mention
    text, runs = document.text or "", list[range]()
    for start, end in merged(mention.span):
        run = table.places((start, end))
        first, last = table.fragment(run) if run else (-1, -1)
        if not (run and start <= first and last <= end):
            words = quote(text[start:end], 30)
            raise NotStorableError(f"{title} labels whole tokens, and {words} starts or ends inside or beside one")
        runs.append(range(runs.pop().start, run.stop) if runs and runs[-1].stop == run.start else run)
    span = tuple(map(table.fragment, runs))
    return replace(mention, span=span, text=covered_text(text, span))


def check_in_one_sentence(document: Document, mention: Mention, title: str) -> None:
    if "\n" in (document.text or "")[mention.span[0][0] : mention.span[-1][1]]:
        words = quote(mention.text, 30)
        raise NotStorableError(f"in {title}, a mention ends with its sentence, and {words} runs into the next")


def with_items(document: Document, items: Iterable[Item]) -> Document:
    """Once these are changed or added."""
    held = {each.key: each for each in (*document.mentions, *document.links, *items)}.values()
    mentions, links = (each for each in held if isinstance(each, Mention)), (e for e in held if isinstance(e, Link))
    return replace(document, mentions=tuple(mentions), links=tuple(links))
