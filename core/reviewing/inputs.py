"""What is reviewed: a gold, the answers that are held against it, and how labels are compared and named."""

from collections.abc import Callable, Collection, Hashable, Sequence
from hashlib import sha256

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from ..model import NIL, UNKNOWN_ENTITIES, Corpus, Document, Entity, Mention, Statement
from ..model.arguments import Arguments, arguments_of, sharing_a_trigger
from ..model.spans import merged
from ..scoring import Task

Label = Mention | Statement


class Annotator(Struct, frozen=True):
    name: str
    predictions: Sequence[Document | None]
    """For each of the gold's documents."""


def place_of(mention: Mention) -> Hashable:
    return (mention.span if len(mention.span) == 1 else merged(mention.span)) or mention.tokens


class ReviewInput(Struct, frozen=True):
    """A snapshot, so it can be worked on in another thread while the gold is edited."""

    gold: Corpus
    task: Task
    annotators: Sequence[Annotator]
    label_of: Callable[[Mention], str]
    entity_of: Callable[[str], Entity | None]
    are_peers: bool = False
    """The annotators are annotators, and every difference from them has to be settled."""
    _events: dict[int, tuple[Document, dict[int, Arguments], set[int]]] = {}

    def keeping_to(self, indices: Collection[int]) -> "ReviewInput":
        """As if the annotators had only these documents."""
        annotators = [
            Annotator(
                each.name, [answer if index in indices else None for index, answer in enumerate(each.predictions)]
            )
            for each in self.annotators
        ]
        return replace(self, annotators=annotators)

    def arguments(self, document: Document, item: Label) -> Arguments:
        is_event = isinstance(item, Mention) and item.is_event
        return self._events_of(document)[1].get(item.key, ()) if is_event else ()

    def shares_trigger(self, document: Document, item: Label) -> bool:
        return isinstance(item, Mention) and item.is_event and item.key in self._events_of(document)[2]

    def _events_of(self, document: Document) -> tuple[Document, dict[int, Arguments], set[int]]:
        if id(document) not in self._events:  # It is held, so no other document gets its id.
            self._events[id(document)] = document, arguments_of(document), sharing_a_trigger(document)
        return self._events[id(document)]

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
            assert self.task.adapter
            return " ".join(self.task.adapter.words(item))
        name = self.label_of(item) or "no label"
        if self.task.label_field == "entity" and not item.node and item.entity not in (None, name, *UNKNOWN_ENTITIES):
            name += f" ({item.entity})"  # Two entities may have one name.
        shown = (value or key for key, value in item.attributes if self.are_peers or key in self.task.attributes)
        return ", ".join((name, *shown))

    def short_name(self, item: Label) -> str:
        return self.named(item) if isinstance(item, Statement) else self.named(replace(item, attributes=()))

    def key(self, index: int, item: Label, is_gold: bool = True) -> str:
        """Names a place in the gold, and outlives a reading of the files. One that the gold lacks has no label."""
        key, document = self.plain_key(index, item, is_gold), self.gold.documents[index]
        is_shared = is_gold and self.shares_trigger(document, item)
        return narrowed(key, self.arguments(document, item)) if is_shared else key

    def plain_key(self, index: int, item: Label, is_gold: bool = True) -> str:
        """The same for events that differ only in their arguments."""
        if isinstance(item, Mention):
            return mention_key(self.gold.documents[index].id, item, is_gold)
        assert self.task.adapter
        return stable_key(self.gold.documents[index].id, is_gold, self.task.adapter.identity(item))


def mention_key(document_id: str, mention: Mention, is_gold: bool) -> str:
    label = (mention.type, mention.entity, mention.attributes) if is_gold else None
    return stable_key(document_id, is_gold, (place_of(mention), label))


def narrowed(key: str, *parts: object) -> str:
    """For one of several things at a place. A verdict on the whole place holds for it too."""
    return f"{key}:{stable_key(to_builtins(parts))}"


def widened(key: str) -> str:
    return key.partition(":")[0]


def stable_key(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:20]
