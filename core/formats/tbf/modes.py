"""Moving a TBF document between character mode and token mode. Every other column stays."""

from pathlib import Path

from msgspec.structs import replace

from ...model import Document, LinkKind
from ...model.nuggets import token_ids
from ..parts.token_tables import require_table


def in_mode(document: Document, in_tokens: bool, path: Path) -> tuple[Document, list[str]]:
    """The document in the mode, and the ids of the mentions that have no place in it and go with their links."""
    if document.in_tokens == in_tokens:
        return document, []
    require_table(document, path)
    moved = [replace(m, tokens=token_ids(m, document) if in_tokens else ()) for m in document.mentions]
    table = document.tokens
    gone = {
        old.key
        for old, new in zip(document.mentions, moved, strict=True)
        if (not new.tokens if in_tokens else table and not all(map(table.get, old.tokens)))
    }
    links = (
        replace(link, members=tuple(key for key in link.members if key not in gone))
        for link in document.links
        if gone.isdisjoint(link.members) or (link.kind is LinkKind.CLUSTER and not gone.issuperset(link.members))
    )
    mentions = tuple(mention for mention in moved if mention.key not in gone)
    skipped = [mention.id for mention in moved if mention.key in gone]
    return replace(document, mentions=mentions, links=tuple(links), in_tokens=in_tokens), skipped
