"""Without a title table, entities that the files name by Wikipedia title are compared by title."""

from msgspec.structs import replace

from ...model import Document, Mention
from ...model.entities import unmapped_title


def titled_label(label: Mention) -> Mention:
    """A gold label with its title for an id. ELEVANT's own labels have no written reference, and stay unknown."""
    title = unmapped_title(label) if label.part_ids or label.node else ""
    return replace(label, entity=title) if title else label


def titled_answers(system: Document) -> Document:
    mentions = (replace(m, entity=title) if (title := unmapped_title(m)) else m for m in system.mentions)
    return replace(system, mentions=tuple(mentions))
