"""What is reviewed: a gold, the answers that are held against it, and how labels are compared and named."""

from collections.abc import Callable, Hashable, Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from ..model import NIL, UNKNOWN_ENTITIES, Corpus, Document, Entity, Mention, Statement
from ..model.spans import merged
from ..scoring import Task

Label = Mention | Statement


class Voice(Struct, frozen=True):
    name: str
    answers: Sequence[Document | None]
    """For each of the gold's documents."""


def place_of(mention: Mention) -> Hashable:
    return (mention.span if len(mention.span) == 1 else merged(mention.span)) or mention.tokens


class Subject(Struct, frozen=True):
    """A snapshot, so it can be worked on in another thread while the gold is edited."""

    gold: Corpus
    task: Task
    voices: Sequence[Voice]
    label_of: Callable[[Mention], str]
    entity_of: Callable[[str], Entity | None]
    are_peers: bool = False
    """The voices are annotators, and every difference from them has to be settled."""

    def kind(self, mention: Mention) -> str:
        """What the task judges a mention by, without its attributes."""
        if own := self.task.labels(mention):
            return own[0]
        if self.task.label_field == "type":
            return self.task.comparable_type(mention.type)
        return NIL if mention.entity in UNKNOWN_ENTITIES else mention.entity or ""

    def scored_label(self, mention: Mention) -> Hashable:
        if not (mention.is_event and self.task.attributes):
            return self.kind(mention)
        return self.kind(mention), *((mention.attribute(name) or "").casefold() for name in self.task.attributes)

    def label(self, mention: Mention) -> Hashable:
        """Annotators must also agree on what no scorer looks at."""
        if self.are_peers:
            return self.kind(mention), None if mention.node else mention.entity, mention.attributes
        return self.scored_label(mention)

    def named(self, item: Label) -> str:
        if isinstance(item, Statement):
            assert self.task.phrasing
            return " ".join(self.task.phrasing.words(item))
        name = self.label_of(item) or "no label"
        if self.task.label_field == "entity" and not item.node and item.entity not in (None, name, *UNKNOWN_ENTITIES):
            name += f" ({item.entity})"  # Two entities may have one name.
        shown = (value or key for key, value in item.attributes if self.are_peers or key in self.task.attributes)
        return ", ".join((name, *shown))

    def short_name(self, item: Label) -> str:
        return self.named(item) if isinstance(item, Statement) else self.named(replace(item, attributes=()))

    def key(self, index: int, item: Label, is_gold: bool = True) -> str:
        """Names a place in the gold, and outlives a reading of the files. One that the gold lacks has no label."""
        if isinstance(item, Statement):
            assert self.task.phrasing
            content = self.task.phrasing.identity(item)
        else:
            content = place_of(item), (item.type, item.entity, item.attributes) if is_gold else None
        return stable_key(self.gold.documents[index].id, is_gold, content)


def stable_key(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:20]
