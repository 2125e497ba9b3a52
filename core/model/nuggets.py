"""A document's events as TBF sees them. Scoring and conversion both go through here, so they cannot differ."""

from msgspec.structs import replace

from . import Document, Link, LinkKind, Mention
from .clusters import COREFERENCE, clusters_of
from .ordering import natural_order

REALIS = "Realis"
REALIS_VALUES = {REALIS: ("Actual", "Generic", "Other")}
NOT_ANNOTATED = "NOT_ANNOTATED"
SEQUENCING = ("After", "Subevent")


def event_mentions(document: Document) -> list[Mention]:
    """In TBF's line order: brat events, which have a trigger of their own, go by id."""
    events = [mention for mention in document.mentions if mention.is_event]
    if events and events[0].part_ids:
        events.sort(key=lambda mention: natural_order(mention.id))
    return events


def realis(mention: Mention) -> str:
    return mention.attribute(REALIS) or NOT_ANNOTATED


def token_ids(mention: Mention, document: Document) -> tuple[str, ...]:
    """The document is the one whose table applies: the gold's, also for a system's mention."""
    return mention.tokens or (document.tokens.ids_in(mention.span) if document.tokens else ())


def event_clusters(document: Document) -> list[Link]:
    """TBF's own lines as written, or brat's Coreference relations between events, merged."""
    links = [link for link in document.links if link.type == COREFERENCE]
    # The official converter ignores brat's equivalence lines.
    whole = [link for link in links if link.kind is LinkKind.CLUSTER and not link.id.startswith("*")]
    chained = [link for link in links if link.kind is LinkKind.RELATION]
    if not chained:
        return whole
    events = {mention.key for mention in document.mentions if mention.is_event}
    merged = clusters_of(replace(document, links=tuple(link for link in chained if events.issuperset(link.members))))
    return [Link(c.links[0].key, LinkKind.CLUSTER, COREFERENCE, c.members, id=f"C{n}") for n, c in enumerate(merged)]
