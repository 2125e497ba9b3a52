"""Reading BioC: passages at their offsets, annotations, and relations between annotations or between entities."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ...model.corpus import Document
from ...model.items import Item, Link, LinkKind, Mention
from ...model.problems import InputError
from ..base import Capabilities, ReadOptions
from ..parts.entity_relations import BARE_MESH, between_entities, entity_id
from ..parts.source_files import SourceFile
from ..parts.spliced import Found, Source, SplicedFormat
from ..parts.text_fit import with_words
from .records import Details, Habits, Node, Passage, Record, Relation, end_keys, entity_key, type_key

_LONGEST_GAP = 10_000


class Bioc(SplicedFormat):
    usual_task = "spans"
    capabilities = Capabilities(
        text=True,
        plain_mentions=True,
        fragments=True,
        entities=True,
        entity_names=False,
        attributes={},
        relations=True,
        relates_entities=True,
    )

    @abstractmethod
    def records_in(self, file: SourceFile, found: Found) -> Iterator[tuple[Record, int, Any]]:
        """Each with its line, and what the writer finds it by."""

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        found = Found()
        rows = [(file, *each) for file in files for each in self.records_in(file, found)]
        habits = _habits([record for _, record, _, _ in rows])
        for file, record, line, handle in rows:
            found.documents.append(_document(Source(file, line, Details(record, handle, habits, {})), found))
        found.unmodelled["the division of texts into passages, and other infons"] = len(rows)
        return found

    def storable_item(self, document: Document, item: Item) -> Item:
        if isinstance(item, Mention):
            return replace(item, type=item.type.strip(), entity=item.entity and entity_id(item.entity))
        details: Details = document.source.details
        joins_entities = item.entities or (item.key not in details.places and not details.habits.relation.nodes)
        item = replace(item, type=item.type.strip())
        return between_entities(document, item) if joins_entities else item


def _habits(records: list[Record]) -> Habits:
    holders = [each for record in records for each in record.holders]
    infons = [each.infons for holder in holders for each in holder.annotations]
    key = next(filter(None, map(entity_key, infons)), "identifier")
    relations = (each for holder in holders for each in holder.relations if len(each.nodes) == 2 or end_keys(each))
    usual = Relation(nodes=[Node("", "Arg1"), Node("", "Arg2")])
    return Habits(key, any(BARE_MESH.match(str(each.get(key))) for each in infons), next(relations, usual))


def _text(record: Record, source: Source) -> str:
    pieces, size = list[str](), 0
    for each in (each for each in record.holders if isinstance(each, Passage) and each.text and not each.sentences):
        if not 0 <= (gap := each.offset - size) <= _LONGEST_GAP:
            message = f"a passage has the offset {each.offset:,}, but the text before it ends at {size:,}"
            raise InputError("span-outside-text", message, source.file.path, source.line)
        pieces += ("\n".rjust(gap) * bool(gap), each.text or "")
        size += gap + len(each.text or "")
    return "".join(pieces)


def _document(source: Source, found: Found) -> Document:
    record, places = source.details.content, source.details.places
    text, mentions, links, keys, said = _text(record, source), list[Mention](), list[Link](), {}, []
    for number, holder in enumerate(record.holders):
        for place, each in enumerate(holder.annotations):
            if not (span := tuple(sorted((at.offset, at.offset + at.length) for at in each.locations))):
                found.unread["annotations without a location"] += 1
                continue
            entity, key = each.infons.get(entity_key(each.infons)), len(places)
            kind, words = str(each.infons.get("type") or "").strip(), text[slice(*span[0])]
            mentions.append(Mention(key, span, kind, None if entity is None else entity_id(str(entity)), text=words))
            said += [(mentions[-1], each.text)] if each.text and not span[1:] else []
            places[key] = number, place
            keys[number, str(each.id)] = keys[str(each.id)] = key
    for number, holder in enumerate(record.holders):
        for place, each in enumerate(holder.relations):
            ends = (keys.get((number, str(node.refid)), keys.get(str(node.refid))) for node in each.nodes)
            members = tuple(key for key in ends if key is not None)
            entities = tuple(entity_id(each.infons[key]) for key in end_keys(each))
            if not (entities or len(members) == len(each.nodes) == 2):
                found.unread["relations that do not join two annotations or two entities"] += 1
                continue
            kind = str(each.infons.get(type_key(each.infons)) or "").strip()
            links.append(Link(len(places), LinkKind.RELATION, kind, members, entities=entities))
            places[len(places)] = number, place
    name = str(record.id) or str(len(found.documents) + 1)
    document = Document(name, text, tuple(mentions), tuple(links), source=source)
    return with_words(document, said, source.file.path, source.line, found.problems)
