"""Keeping layers together: one that marks another's mentions again, with finer types or links, can follow its edits."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..model import Document, Layer, Mention
from . import mentions


def refines(fine: str, coarse: str) -> bool:
    """As `pers.myth` does `pers`."""
    return fine.casefold().partition(".")[0] == coarse.casefold().partition(".")[0]


def carried_along(layers: Sequence[Layer], old: Document, new: Document) -> tuple[Document, list[str]]:
    """The revised document with the same change in the layers that it would leave at odds, and those layers' names."""
    whole, names = new.flattened(), dict[str, None]()
    now = {each.key: each for each in whole.mentions}
    for was in old.mentions if any(each.base for each in layers) and old.text == new.text else ():
        mention = now.get(was.key)
        if mention and (mention.span, mention.type) == (was.span, was.type):
            continue
        for partner in _partners(layers, old, was, is_gone=mention is None):
            if now.get(partner.key) != partner:
                continue
            if mention is None:
                whole = mentions.delete(whole, partner.key)
            else:
                is_retyped = (
                    partner.type and refines(partner.type, was.type) and not refines(partner.type, mention.type)
                )
                base = next((each.base for each in layers if each.name == partner.layer), "")
                kind = (mention.type if base else mention.type.partition(".")[0]) if is_retyped else partner.type
                if (mention.span, kind) == (partner.span, partner.type):
                    continue
                whole = mentions.update(whole, partner.key, span=mention.span, type=kind)
            names[partner.layer] = None
    return replace(whole, first_new_key=new.first_new_key).showing(new.shown), list(names)


def _partners(layers: Sequence[Layer], document: Document, mention: Mention, is_gone: bool) -> Iterator[Mention]:
    """A finer layer or a link may go without its base, but cannot move without it."""
    base = next((each.base for each in layers if each.name == mention.layer), "")
    family = {each.name for each in layers if (base or mention.layer) in (each.name, each.base)} - {mention.layer}
    if not (base and is_gone):
        yield from (m for m in document.flattened().mentions if m.layer in family and m.span == mention.span)
