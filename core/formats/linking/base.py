"""What ELEVANT's import formats share: mentions that refer to entities, where one inside another is its child."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...model import Document, Item, Mention
from ...options import Option
from ..base import Format, NotStorableError
from ..parts.line_files import LineFormat, with_mentions
from .options import OPTIONS
from .references import References


def nested(mentions: Iterable[Mention]) -> list[Mention]:
    """A mention's parent is the nearest around it. Of two on one span, it is the first."""
    held = list(mentions)
    parents: dict[int, int] = {}
    children: dict[int, list[int]] = defaultdict(list)
    around: list[Mention] = []
    for mention in sorted(held, key=lambda mention: (mention.span[0][0], -mention.span[0][1], mention.key)):
        while around and around[-1].span[0][1] < mention.span[0][1]:
            around.pop()
        if around:
            parents[mention.key] = around[-1].key
            children[around[-1].key].append(mention.key)
        around.append(mention)
    return [replace(m, parent=parents.get(m.key), children=tuple(children.get(m.key, ()))) for m in held]


def completed(owner: Format, references: References, document: Document, items: Iterable[Item]) -> list[Item]:
    """The items as they would be read back, and the other mentions whose parent or children change."""
    mentions, before = owner.plain_mentions(items), {mention.key: mention for mention in document.mentions}
    for new in () if references.has_own_types else mentions:
        if (old := before.get(new.key)) and (old.span, old.entity) == (new.span, new.entity) and old.type != new.type:
            raise NotStorableError(f"{owner.title} holds no types; a mention has those of its entity")
    changed = {mention.key: references.completed(mention) for mention in mentions}
    family = nested(with_mentions(document, changed.values()))
    return [mention for mention in family if mention.key in changed or mention != before[mention.key]]


class Linked(Struct, frozen=True):
    """The details of a `LineSource`."""

    references: References
    rows: Any = None
    """The places of a document's mentions among its lines, or what the file writes after a token in no mention."""


class LinkedLines(LineFormat):
    usual_task: str | None = "linking"
    declared_options: tuple[Option[Any], ...] = OPTIONS
    references: type[References] = References

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        references = document.source.details.references if document.source else self.references()
        return completed(self, references, document, items)
