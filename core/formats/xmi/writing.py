"""Changing the elements of a CAS. A new one follows the last of its type, and has the next free id."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import count, pairwise
from xml.etree.ElementTree import Element

from ...model.corpus import Document
from ...model.items import Link, LinkKind, Mention
from ...text.utf16 import Utf16
from ..inception.layers import NAMED_ENTITY, SpanLayer, is_annotated, short_name
from ..parts.cluster_ids import by_id, chains_of
from ..parts.xml_splices import XmlSplices, empty_element
from .reading import Details
from .types import ENDS, ID, chain_type, reminder, uri_of


class CasWriter:
    def __init__(self, document: Document) -> None:
        self._document, self._units = document, Utf16(document.text or "")
        self._details: Details = document.source.details
        self._cas, self._layers = self._details.cas, self._details.layers
        self._read = {each.key: each for each in (*document.source.mentions, *document.source.links)}
        self._mentions = {each.key: each for each in document.mentions}
        numbers = (int(each) for each in self._cas.by_id if each.isdecimal() and len(each) < 19)
        self._ids = map(str, count(max(numbers, default=0) + 1))
        self._values: dict[Element, dict[str, str | None]] = defaultdict(dict)
        self._added: dict[Element, str] = {}
        """With their types."""
        self._elements: dict[int, Element] = {}
        self._gone = dict.fromkeys(self._details.elements.values())

    def result(self) -> bytes:
        for mention in self._document.mentions:
            self._mention(mention)
        slots = defaultdict[tuple[int, str], list[Element]](list)
        for link in (each for each in self._document.links if each.kind is LinkKind.RELATION):
            self._relation(link, slots)
        for mention in self._document.mentions:
            for feature in self._layer(mention).slots:
                self._fill(self._elements[mention.key], feature, slots[mention.key, feature])
        for layer in (each for each in self._layers.spans.values() if each.is_chain):
            self._chains(layer)
        return self._spliced()

    def _layer(self, mention: Mention) -> SpanLayer:
        return self._layers.of(self._document, mention)

    def _new(self, type_name: str, in_view: bool = True) -> Element:
        element = Element("", {ID: next(self._ids)} | ({"sofa": self._cas.sofa.get(ID, "")} if in_view else {}))
        self._added[element] = type_name
        return element

    def _element(self, key: int, type_name: str, in_view: bool = True) -> Element:
        element = self._details.elements.get(key)
        if element is None or self._cas.type_of(element) != type_name:
            element = self._new(type_name, in_view)
        self._gone.pop(element, None)
        self._elements[key] = element
        return element

    def _id(self, key: int) -> str:
        return self._elements[key].get(ID, "")

    def _offsets(self, mention: Mention) -> dict[str, str]:
        return dict(zip(("begin", "end"), map(str, self._units.in_units(*mention.span[0])), strict=True))

    def _set(self, element: Element, before: Mapping[str, str], after: Mapping[str, str]) -> None:
        before = {} if element in self._added else before
        self._values[element] |= {key: after.get(key) for key in (*after, *before) if before.get(key) != after.get(key)}

    def _mention(self, mention: Mention) -> None:
        layer, old = self._layer(mention), self._read.get(mention.key)
        element = self._element(mention.key, layer.type_name)
        if mention != old:
            before = self._offsets(old) | layer.values(old) if isinstance(old, Mention) else {}
            self._set(element, before, self._offsets(mention) | layer.values(mention))

    def _relation(self, link: Link, slots: dict[tuple[int, str], list[Element]]) -> None:
        ends, old = [self._mentions[key] for key in link.members], self._details.elements.get(link.key)
        if slot := self._layers.slot_of(link, source := self._layer(ends[0])):
            element = self._element(link.key, source.slots[slot[0]], in_view=False)
            self._values[element] |= {"role": slot[1] or None, "target": self._id(link.members[1])}
            slots[link.members[0], slot[0]].append(element)
            return
        was = next(
            (e for e in self._layers.relations if old is not None and e.type_name == self._cas.type_of(old)), None
        )
        is_same = link == (read := self._read.get(link.key))
        layer = was if was and is_same else self._layers.home_of(link, map(self._layer, ends), was)
        element = self._element(link.key, layer.type_name)
        # A relation has the offsets of its target.
        self._values[element] |= {} if is_same and ends[1] == self._read.get(ends[1].key) else self._offsets(ends[1])
        self._values[element] |= dict(zip(ENDS, map(self._id, link.members), strict=True))
        self._set(element, layer.values(read) if isinstance(read, Link) else {}, layer.values(link))

    def _fill(self, element: Element, feature: str, slots: list[Element]) -> None:
        holder, name, written = self._cas.ids_in(element, feature)
        wanted, shown = [each.get(ID, "") for each in slots], self._shown_ids
        kept = [each for each in written if each in wanted or each not in shown]
        if (ids := kept + [each for each in wanted if each not in kept]) != written:
            self._values[holder][name] = " ".join(ids)

    @cached_property
    def _shown_ids(self) -> set[str | None]:
        return {each.get(ID) for each in self._details.elements.values()}

    def _chains(self, layer: SpanLayer) -> None:
        kind = chain_type(layer.type_name)
        read = {key: head for key, head in self._details.chains.items() if self._cas.type_of(head) == kind}
        members = defaultdict[Element, set[int]](set)
        for key, head in read.items():
            members[head].add(key)
        chains = chains_of(self._document, (each for each in self._document.mentions if self._layer(each) is layer))
        heads = by_id(chains, read, (self._new(kind) for _ in count()))
        self._gone |= dict.fromkeys(head for head in members if head not in heads)
        for head, chain in heads.items():
            if {each.key for each in chain} != members.get(head):
                self._values[head]["first"] = self._id(chain[0].key)
                for mention, following in pairwise((*chain, None)):
                    self._values[self._elements[mention.key if mention else 0]]["next"] = following and self._id(
                        following.key
                    )

    def _written(self, element: Element, type_name: str) -> str:
        spaces, uri = self._cas.root.attrib, uri_of(type_name)
        prefix = next((name[6:] for name, own in spaces.items() if own == uri and name.startswith("xmlns:")), None)
        own: dict[str, str | None] = {} if prefix else {"xmlns:layer": uri}
        return empty_element(
            f"{prefix or 'layer'}:{short_name(type_name)}", own | element.attrib | self._values[element]
        )

    def _spliced(self) -> bytes:
        cas, splices = self._cas, XmlSplices(self._cas.file.tree)
        for view in (each for each in cas.by_type["uima.cas.View"] if each.get("sofa") == cas.sofa.get(ID)):
            gone, members = {each.get(ID) for each in self._gone}, view.get("members", "").split()
            now = [each for each in members if each not in gone] + [e.get(ID, "") for e in self._added if e.get("sofa")]
            splices.set_attributes(view, {} if now == members else {"members": " ".join(now)})
        for element in (each for each in self._values if each not in self._added):
            splices.set_attributes(element, self._values[element])
        for element, type_name in self._added.items():
            if others := cas.by_type.get(type_name):
                splices.add_after(others[-1], self._written(element, type_name))
            else:
                splices.add_before(cas.sofa, self._written(element, type_name))
        for element in self._gone:
            splices.remove(element)
        changed = (self._added.get(each) or cas.type_of(each) for each in (*self._added, *self._gone, *self._values))
        for type_name in filter(is_annotated, dict.fromkeys(changed)):
            self._remind(type_name, splices)
        return splices.result()

    def _remind(self, type_name: str, splices: XmlSplices) -> None:
        read, known = self._cas.by_type.get(type_name, []), self._cas.reminded.get(type_name, [])
        left = [*(e for e in read if e not in self._gone), *(e for e, own in self._added.items() if own == type_name)]
        used = {key for e in left for key, value in (e.attrib | self._values.get(e, {})).items() if value is not None}
        features = list(dict.fromkeys((*known, *(key for each in read for key in each.attrib if key.isidentifier()))))
        has_all = used.issuperset(set(features) - {"next"}) or type_name in (*self._layers.declared, NAMED_ENTITY)
        if (wanted := [] if left and has_all else features) != known:
            splices.remove_text(reminder(type_name, known))
            if wanted:
                splices.add_before(self._cas.sofa, reminder(type_name, wanted))
