"""Operations on events that share a trigger."""

from itertools import count

from msgspec.structs import replace

from ..model import Document, Link, LinkKind, Mention, Span
from ..model.spans import merged
from . import mentions


def on_one_trigger(document: Document, event: Mention) -> list[Mention]:
    """The event and all others on its words. For a mention that is no event, only itself."""
    if not (event.is_event and event.span):
        return [event]
    return [each for each in document.mentions if each.is_event and merged(each.span) == merged(event.span)]


def copy(document: Document, event: Mention) -> Document:
    """A second event on the trigger, with the same labels and arguments. It is the document's last mention."""
    document = mentions.add(document, event.span, tokens=event.tokens, text=event.text, **mentions.labels_of(event))
    own = (link for link in document.links if link.kind is LinkKind.ARGUMENT and link.members[0] == event.key)
    twin, keys = document.mentions[-1].key, count(document.free_key())
    copies = [Link(next(keys), link.kind, link.type, (twin, link.members[1]), link.roles) for link in own]
    return replace(document, links=(*document.links, *copies))


def resize_trigger(document: Document, event: Mention, span: Span) -> Document:
    for each in on_one_trigger(document, event):
        document = mentions.update(document, each.key, span=span)
    return document
