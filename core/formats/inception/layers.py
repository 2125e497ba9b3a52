"""Which UIMA types are layers, and which of their features give a mention its type, entity and attributes."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ...model.corpus import Document
from ...model.items import Item, Link, LinkKind, Mention
from ...model.layers import Layer
from ...model.spans import Fragment
from ...text.wording import quote
from ..parts.storable import scored
from ..text_editing import NotStorableError

NAMED_ENTITY = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"
NEW_RELATION = "webanno.custom.Relation"
_NOT_ANNOTATED = re.compile(
    r"uima\.|.*\.dkpro\.core\.api\.(lexmorph|segmentation|metadata|syntax\.type\.dependency)|.*\.clarin\.webanno\.api\."
    r"|.*\.inception\.(recommendation|support|io)\.|org\.dkpro\.core\.api\.(xml|pdf)\."
)
_LABELS = ("value", "label", "referenceType", "entity", "type", "category", "tag", "kind", "chunkValue", "FE")
_ENTITIES = ("identifier", "wikidata_id")
_WIKIDATA = "http://www.wikidata.org/entity/"
_PATTERNS = {"Boolean": "true|false", "Integer": "-?[0-9]{1,9}", "Float": r"-?[0-9]+(\.[0-9]+)?"}


def is_annotated(type_name: str) -> bool:
    """Unlike tokens, sentences, parts of speech, lemmas, dependencies and the tool's own records."""
    return not _NOT_ANNOTATED.match(type_name)


def short_name(type_name: str) -> str:
    return type_name.rpartition(".")[2]


def label_among(features: Mapping[str, str], more: str = "") -> str | None:
    """A feature with a usual name, or else the only one that is known to be a string."""
    by_name = {name.lower(): name for name, kind in features.items() if kind in ("", "String")}
    named = (by_name[each.lower()] for each in _LABELS if each.lower() in by_name)
    ending = (name for lower, name in by_name.items() if more and re.search(more, lower))
    strings = [name for name, kind in features.items() if kind == "String" and name not in _ENTITIES]
    return next(named, None) or next(ending, None) or (strings[0] if len(strings) == 1 else None)


class SpanLayer(Struct, dict=True):
    type_name: str
    features: dict[str, str]
    """With the kind of each, such as String; empty where it is not declared."""
    slots: dict[str, str] = {}
    """Features that link to other annotations, with the type of their links or of their targets."""
    is_chain: bool = False

    @cached_property
    def name(self) -> str:
        return short_name(self.type_name)

    @cached_property
    def label(self) -> str | None:
        return label_among(self.features)

    @cached_property
    def entity(self) -> str | None:
        return next((each for each in _ENTITIES if each in self.features), None)

    def mention(self, key: int, fragment: Fragment, values: Mapping[str, str]) -> Mention:
        """Without a label, its type is the layer's name."""
        held = {name: value for name, value in values.items() if value and name in self.features}
        kind, entity = held.pop(self.label or "", self.name), held.pop(self.entity or "", None)
        attributes = tuple(sorted(held.items()))
        return scored(Mention(key, (fragment,), kind, _short(entity), attributes=attributes, layer=self.name))

    def values(self, mention: Mention) -> dict[str, str]:
        entity = _WIKIDATA * bool(re.fullmatch("Q[0-9]+", mention.entity or "")) + (mention.entity or "")
        own = {self.label: mention.type * (mention.type != self.name), self.entity: entity}
        return {name: value for name, value in (*own.items(), *mention.attributes) if name and value}

    def storable(self, mention: Mention) -> Mention:
        if mention.type not in ("", self.name) and not self.label:
            raise NotStorableError(f"the layer {self.name} has no feature for a type; use its attributes")
        if mention.entity is not None and not self.entity:
            raise NotStorableError(f"the layer {self.name} has no feature for an entity")
        attributes = tuple((name, value or "true") for name, value in mention.attributes)
        for name, value in attributes:
            if name not in self.features or name in (self.label, self.entity):
                raise NotStorableError(f"the layer {self.name} has no attribute {quote(name)}")
            if not re.fullmatch(_PATTERNS.get(kind := self.features[name], "(?s).*"), value):
                raise NotStorableError(f"{quote(name)} is of the kind {kind}, unlike {quote(value)}")
        kind, entity = mention.type or self.name, _short(mention.entity or None)
        return scored(replace(mention, type=kind, entity=entity, attributes=attributes))


def _short(entity: str | None) -> str | None:
    return entity and re.sub(r"^https?://www\.wikidata\.org/(entity|wiki)/(?=Q[0-9]+$)", "", entity)


class RelationLayer(Struct, dict=True):
    type_name: str
    features: dict[str, str]
    base: str = ""
    """The layer of its ends; empty if they may be in any."""

    @cached_property
    def label(self) -> str | None:
        return label_among(self.features, "type$|^rel")

    def type_of(self, values: Mapping[str, str]) -> str:
        return values.get(self.label or "") or short_name(self.type_name)

    def values(self, link: Link) -> dict[str, str]:
        return {self.label: link.type} if self.label and link.type != short_name(self.type_name) else {}


class Layers(Struct):
    spans: dict[str, SpanLayer] = {}
    relations: list[RelationLayer] = []
    declared: set[str] = set()
    """The types that a type system describes."""

    def of(self, document: Document, mention: Mention) -> SpanLayer:
        if (layer := self.spans.get(name := document.source.layer_of(mention))) is None:
            raise NotStorableError(f"this document's file has no layer {name}")
        return layer

    def slot_of(self, link: Link, source: SpanLayer) -> tuple[str, str] | None:
        """A filled slot is a relation of the type FEATURE:ROLE."""
        feature, _, role = link.type.partition(":")
        return (feature, role) if feature in source.slots else None

    def home_of(self, link: Link, ends: Iterable[SpanLayer], read: RelationLayer | None = None) -> RelationLayer:
        names = {each.name for each in ends}
        for each in (*filter(None, [read]), *self.relations):
            if (not each.base or names == {each.base}) and (each.label or link.type == short_name(each.type_name)):
                return each
        raise NotStorableError(f"no layer of relations between {' and '.join(sorted(names))} takes {quote(link.type)}")

    def storable(self, document: Document, item: Item) -> Item:
        if isinstance(item, Mention):
            return self.of(document, item).storable(item)
        ends = [self.of(document, each) for key in item.members if (each := document.mention(key))]
        if item.kind is LinkKind.CLUSTER:
            if not all(each.is_chain and each is ends[0] for each in ends):
                raise NotStorableError("a cluster needs mentions of one chain layer")
        elif slot := self.slot_of(item, ends[0]):
            return replace(item, type=":".join(filter(None, slot)))
        else:
            self.home_of(item, ends)
        return item


def in_order(layers: Iterable[SpanLayer]) -> list[Layer]:
    """Entities first. The order does not depend on how much each holds, which edits change."""

    def rank(layer: SpanLayer) -> tuple[bool, bool, bool, str]:
        return "entit" not in layer.name.lower(), not (layer.label or layer.is_chain), layer.is_chain, layer.name

    return list({each.name: Layer(each.name, (each.type_name,)) for each in sorted(layers, key=rank)}.values())
