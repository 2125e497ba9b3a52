"""What a document holds. An item's identity is its key, which is unique in the document and never written."""

from enum import StrEnum

from msgspec import Struct

from .spans import Span

NIL = "<NIL>"
UNKNOWN_ENTITIES = frozenset({NIL, "<NO_MAPPING>"})
NUMERIC_KINDS = frozenset({"QUANTITY", "DATETIME"})
"""Types of the labels that any entity of the same kind answers."""
RUNS_ON = (("first tag", "I"),)
"""The `part_ids` of a chunk that would continue the one before it, but for a token that its scorer skips."""
MISSING_KEY = -1
"""Stands for a parent that the file names but does not hold."""


class Node(Struct, frozen=True, gc=False):
    """A mention's statements in an RDF file. Terms are spelt as in `rdf_terms.py`."""

    iri: str
    properties: tuple[tuple[str, str], ...]
    """Predicates and objects."""


class Meaning(Struct, frozen=True, gc=False, omit_defaults=True):
    """What follows for a mention from the facts of its file. All are sorted IRIs."""

    uris: tuple[str, ...] = ()
    """Its entities, and all that are the same."""
    types: tuple[str, ...] = ()
    """Their classes with all ancestors."""
    classes: tuple[str, ...] = ()
    """The classes that the mention's type is named after."""
    confidence: float | None = None


class Mention(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="item", tag="mention"):
    """A labelled span: a name, an event's trigger, or a link into a knowledge base."""

    key: int
    span: Span
    type: str = ""
    entity: str | None = None
    name: str = ""
    """The entity's name, as this mention gives it."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Names and values, sorted. A flag has the empty value."""
    note: str = ""
    is_event: bool = False
    parent: int | None = None
    children: tuple[int, ...] = ()
    """An alternative reading. Real files disagree with themselves on parents and children, so both are kept."""
    tokens: tuple[str, ...] = ()
    """In token-mode TBF these ids are what is written and scored; the span follows from a table, if there is one."""
    candidates: tuple[str, ...] = ()
    text: str = ""
    """The covered text as written or last seen; all there is when the document has no text."""
    id: str = ""
    part_ids: tuple[tuple[str, str], ...] = ()
    """Written ids of parts that have lines of their own, such as a brat trigger or attribute."""
    extras: tuple[str, ...] = ()
    """What the format attaches to the mention and Goldsmith does not interpret."""
    node: Node | None = None
    """Where there is one, the type, entity, name and meaning are derived from it and from the corpus's facts."""
    meaning: Meaning | None = None
    layer: str = ""
    """Empty in a file with one layer, and in a system's answers."""

    def attribute(self, name: str) -> str | None:
        for held, value in self.attributes:
            if held == name:
                return value
        return None


class LinkKind(StrEnum):
    RELATION = "relation"
    ARGUMENT = "argument"
    CLUSTER = "cluster"


class Link(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="item", tag="link"):
    """A relation, an event's argument or a cluster, between mentions of one document."""

    key: int
    kind: LinkKind
    type: str
    """The relation's name, the argument's role or the kind of cluster."""
    members: tuple[int, ...]
    """Keys of mentions: source then target, event then argument, or a whole cluster."""
    roles: tuple[str, ...] = ()
    id: str = ""
    extras: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    """Of a relation between two entities' ids. It has no members; see `entity_links.py`."""

    @property
    def ends(self) -> tuple[int | str, ...]:
        """What it joins, for comparing. The order of a cluster's members says nothing."""
        return self.entities or (tuple(sorted(self.members)) if self.kind is LinkKind.CLUSTER else self.members)


Item = Mention | Link


class Statement(Struct, frozen=True, gc=False, omit_defaults=True):
    """A triple with no place in a text: a quad of a page, a mapping of an alignment, a fact about an entity."""

    key: int
    """Unique among the document's statements."""
    subject: str
    predicate: str
    object: str
    confidence: float | None = None
    attributes: tuple[tuple[str, str], ...] = ()
    """Names and values, sorted, such as SSSOM's other columns."""
    extras: tuple[str, ...] = ()
    """What the format attaches to the statement and Goldsmith does not interpret."""

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.subject, self.predicate, self.object
