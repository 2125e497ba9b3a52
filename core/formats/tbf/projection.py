"""A document's events as TBF sees them. Scoring and conversion both go through here, so they cannot differ."""

from ...model import Document, Mention
from ..text_files import natural_order

REALIS = "Realis"
REALIS_VALUES = {REALIS: ("Actual", "Generic", "Other")}
NOT_ANNOTATED = "NOT_ANNOTATED"


def event_mentions(document: Document) -> list[Mention]:
    """In TBF's line order: brat events, which have a trigger of their own, go by id."""
    events = [mention for mention in document.mentions if mention.is_event]
    if events and events[0].part_ids:
        events.sort(key=lambda mention: natural_order(mention.id))
    return events


def realis(mention: Mention) -> str:
    return mention.attribute(REALIS) or NOT_ANNOTATED
