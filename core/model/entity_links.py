"""Relations that join entities' ids, as in PubTator and BioC. Each is drawn between their first mentions."""

import re

from msgspec.structs import replace

from .corpus import Document
from .items import NIL, Link, Mention


def entities_of(mention: Mention) -> set[str]:
    """A composite mention has several."""
    whole = mention.entity or NIL
    return {whole, *re.split("[,;]", whole), *re.split("[|+,;]", whole)} - {NIL}


def drawn_links(document: Document) -> tuple[Link, ...]:
    """The links, with members for each relation whose entities both have a mention."""
    if not any(each.entities for each in document.links):
        return document.links
    keys: dict[str, list[int]] = {}
    for mention in sorted(document.mentions, key=lambda each: (each.span, each.key)):
        for each in entities_of(mention):
            keys.setdefault(each, []).append(mention.key)

    def members(link: Link) -> tuple[int, ...]:
        firsts, seconds = (keys.get(each, ())[:2] for each in link.entities)
        return next(((first, second) for first in firsts for second in seconds if first != second), ())

    return tuple(replace(each, members=members(each)) if each.entities else each for each in document.links)
