"""Writing TBF. Lines keep their places, and a changed line keeps the columns that did not change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from ...io.text_files import Layout, content, ending
from ...model import Corpus, Document, Item, Link, LinkKind, Mention
from ...model.clusters import COREFERENCE
from ...model.nuggets import realis
from ...text.wording import quote
from ..base import NotStorableError
from .reading import BEGIN, END, BlockSource, FileSource, realis_attributes

_BREAKS = re.compile(r"[\t\r\n]")


def normalize_items(document: Document, items: Iterable[Item]) -> list[Item]:
    present = (*document.mentions, *document.links)
    held = {item.key: item.id for item in present}
    in_use = {mention.id for mention in document.mentions}
    items = list(items)
    reserved = _reserved_ids(document, (*items, *(document.source.items.values() if document.source else ())))
    free = {prefix: _free_ids(prefix, reserved) for prefix in "ERC"}
    completed: list[Item] = []
    for item in items:
        if not item.type.strip() or _BREAKS.search(item.type):
            raise NotStorableError(f"in TBF, a type cannot be empty or hold a tab or line break: {quote(item.type)}")
        if isinstance(item, Link):
            if item.kind is LinkKind.ARGUMENT or (item.kind is LinkKind.CLUSTER) != (item.type == COREFERENCE):
                raise NotStorableError("TBF holds only Coreference clusters and relations between two events")
            completed.append(
                replace(item, id=item.id or next(free["C" if item.type == COREFERENCE else "R"]), roles=())
            )
            continue
        is_free = item.id and (held.get(item.key) == item.id or item.id not in in_use)
        mention = replace(
            _in_tokens(item, document) if document.in_tokens else replace(item, tokens=()),
            id=item.id if is_free else next(free["E"]),
            type=item.type.strip(),
            attributes=realis_attributes(" ".join(realis(item).split()) or "NOT_ANNOTATED"),
            is_event=True,
            part_ids=(),
        )
        in_use.add(mention.id)
        completed.append(replace(mention, text=_BREAKS.sub(" ", mention.text)))
    return completed


def _in_tokens(mention: Mention, document: Document) -> Mention:
    """A span that was moved grows to the tokens that it touches."""
    table = document.tokens
    if mention.span == (table.span_of(mention.tokens) if table else ()):
        return mention
    if table is None or not (ids := table.ids_touching(mention.span)):
        raise NotStorableError("this TBF file holds token ids, and no token is known there")
    moved = replace(mention, tokens=ids, span=table.span_of(ids))
    return replace(moved, text=document.text_of(moved))


def write(corpus: Corpus) -> bytes:
    source: FileSource = corpus.source or FileSource(Layout(), [])
    return source.layout.join(
        [*source.preamble, *(line for doc in corpus.documents for line in block(doc, corpus.name))]
    )


def block(document: Document, new_run_id: str) -> list[str]:
    source: BlockSource = document.source or BlockSource([f"{BEGIN} {document.id}", END], {}, new_run_id)
    if (*document.mentions, *document.links) == tuple(source.items.values()):
        return source.lines
    ids = _telling_ids(document, source)
    original_ids = {key: item.id for key, item in source.items.items()}
    slots: dict[int, list[str]] = defaultdict(list)
    slots.update({index: [line] for index, line in enumerate(source.lines) if index not in source.items})

    def place(items: Sequence[Item], slot: int) -> int:
        """Puts each item on its own old line, or else after the item before it: line order breaks ties in scoring."""
        for item in items:
            columns = _columns(item, ids, source.run_id, document.id)
            original = source.items.get(item.key)
            if original is not None and type(original) is type(item) and original.id == item.id and item.key > slot:
                slot = item.key
                before = _columns(original, original_ids, source.run_id, document.id)
                slots[slot].append(_patched(source.lines[slot], before, columns))
            else:
                slots[slot].append("\t".join(columns))
        return slot

    last_mention = place(document.mentions, 0)
    first_link = min((key for key, item in source.items.items() if isinstance(item, Link)), default=last_mention + 1)
    place(document.links, first_link - 1)
    return [line for index in sorted(slots) for line in slots[index]]


def _telling_ids(document: Document, source: BlockSource) -> dict[int, str]:
    """By key. Mentions that share an id get their own once a link means other ones of them than the id would."""
    written = {mention.key: mention.id for mention in document.mentions}
    ids = dict(written)
    holders: dict[str, list[int]] = defaultdict(list)
    for key, name in written.items():
        holders[name].append(key)
    free = _free_ids("E", _reserved_ids(document, source.items.values()))
    for link in document.links:
        # A cluster takes all mentions of an id, and a relation the first.
        taken = None if link.kind is LinkKind.CLUSTER else 1
        named = [holders[name] for name in dict.fromkeys(written[key] for key in link.members)]
        if [key for twins in named for key in twins[:taken]] != list(dict.fromkeys(link.members)):
            ids.update((key, next(free)) for twins in named for key in twins[1:] if ids[key] == written[key])
    return ids


def _reserved_ids(document: Document, others: Iterable[Item]) -> set[str]:
    unknown = {name for link in document.links for name in link.extras}
    return unknown | {item.id for item in (*document.mentions, *document.links, *others)}


def _free_ids(prefix: str, reserved: set[str]) -> Iterator[str]:
    return (name for name in map(f"{prefix}{{}}".format, count(1)) if name not in reserved)


def _columns(item: Item, ids: Mapping[int, str], run_id: str, document_id: str) -> list[str]:
    if isinstance(item, Mention):
        span = ",".join(item.tokens) or ";".join(f"{start},{end}" for start, end in item.span)
        return [run_id, document_id, ids[item.key], span, item.text, item.type, realis(item), *item.extras]
    members = [ids[member] for member in item.members]
    if item.kind is LinkKind.CLUSTER:
        members = list(dict.fromkeys(members))
    return [f"@{item.type}", item.id, ",".join([*members, *item.extras])]


def _patched(line: str, before: list[str], after: list[str]) -> str:
    if before == after:
        return line
    written = content(line).strip().split("\t")
    kept = [old if modelled == new else new for old, modelled, new in zip(written, before, after, strict=False)]
    return "\t".join(kept + after[len(kept) :]) + ending(line)
