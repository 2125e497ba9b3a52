"""PubTator: a title, an abstract and a tab-separated row for each mention."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from ..io.text_files import content, ending, spaces_for_tabs
from ..model import Corpus, Document, InputError, Item, Mention, Problem, Span, Statement
from ..model.entities import NIL_SPELLINGS, NO_MAPPING
from ..model.items import Link, LinkKind
from ..text.wording import quote
from .base import Capabilities, NotStorableError, ReadOptions
from .linking.base import Linked, LinkedLines, nested
from .linking.references import References, written_reference
from .linking.titles import NUMERIC, QID
from .parts.entity_relations import BARE_MESH, MESH, WIKIDATA, between_entities, entity_id
from .parts.json_lines import check_spans
from .parts.line_files import LineSource, Parsed, read_document
from .parts.storable import with_items
from .parts.text_fit import with_words

_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_OFFSET = re.compile(r"[0-9]{1,18}")
_SPACED_MENTION = re.compile(r"(\S+) +([0-9]{1,18}) +([0-9]{1,18}) +(.*)")
_BLANKS = str.maketrans("\t\r\n", "   ")


class _References(References):
    """Ids of any database. A row may also have no entity."""

    def __init__(self, reading: ReadOptions | None = None) -> None:
        super().__init__(reading and replace(reading, options=reading.options.changed(titles=None, custom_kb=True)))
        self.has_own_types = True
        self.nests = True

    def identify(self, written: str) -> tuple[str, str]:
        return entity_id(written), ""

    def wrapped(self, reference: str) -> str:
        if QID.fullmatch(reference):
            return WIKIDATA + reference
        bare = reference.replace(MESH, "")
        is_usual = any(map(BARE_MESH.match, self._known))
        return bare if is_usual and self.identify(bare)[0] == reference else reference

    def completed(self, mention: Mention) -> Mention:
        if mention.entity is None:
            return replace(mention, type=mention.type or "OTHER", name="", id="", part_ids=())
        return super().completed(replace(mention, name=""))


class PubTator(LinkedLines):
    name = "pubtator"
    title = "PubTator"
    suffix = ".pubtator"
    usual_task = None
    declared_options = ()
    references = _References
    capabilities = Capabilities(
        text=True,
        plain_mentions=True,
        entities=True,
        entity_names=False,
        attributes={},
        nests=True,
        relates_entities=True,
    )

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        parsed, references = Parsed([], has_ids=True), reading.like.references if reading.like else _References(reading)
        odd: list[Problem] = []
        starts = [n for n, line in enumerate(lines) if (found := _TEXT.match(line)) and found[2] == "t"]
        for first, past in pairwise([0, *starts[1:], len(lines)]):
            reading.progress(first, len(lines))
            document_id, text, rows = _split(lines, first, past, path, odd)
            mentions = [_mention(key, cells, text, references) for key, cells in enumerate(rows.values())]
            links = tuple(link for _, link in _relations(lines[first:past], len(mentions)))
            if reading.as_system:
                document = read_document(document_id, text, mentions, (), None, links)
            else:
                details = Linked(references, [number - first for number in rows])
                document = read_document(
                    document_id,
                    text,
                    nested(mentions) if references.nests else mentions,
                    lines[first:past],
                    details,
                    links,
                )
            document = replace(document, first_new_key=document.free_key())
            said = [(mention, cells[3]) for mention, cells in zip(mentions, rows.values(), strict=True)]
            parsed.problems += check_spans(document, path, first + 1)
            parsed.documents.append(with_words(document, said, path, first + 1, parsed.problems))
        if odd and not any(document.mentions for document in parsed.documents):
            raise InputError.of(odd[0])
        parsed.problems += (replace(each, message=f"{each.message}; the line is kept but not used") for each in odd)
        return parsed

    def for_task(self, corpus: Corpus, task: str, reading: ReadOptions) -> Corpus:
        """Only in linking, which follows ELEVANT, is a mention inside another an alternative reading of it."""
        if task == "linking":
            return corpus
        documents = []
        for document in corpus.documents:
            mentions = tuple(map(_alone, document.mentions))
            if source := document.source:
                source.details.references.nests = False
            documents.append(replace(document, mentions=mentions, source=source and replace(source, mentions=mentions)))
        return replace(corpus, documents=tuple(documents))

    def as_read_now(self, document: Document, mention: Mention) -> Mention:
        references: _References = document.source.details.references if document.source else _References()
        entity = references.identify(written_reference(mention))[0] if mention.part_ids else mention.entity
        return replace(mention if references.nests else _alone(mention), entity=entity)

    def reconciled(self, document: Document, stored: Sequence[Mention]) -> Document:
        """Nesting follows from the spans, and the edit may come from a task that has none."""
        keys = {None, *(mention.key for mention in document.mentions)}
        mentions = (m if keys.issuperset((m.parent, *m.children)) else _alone(m) for m in document.mentions)
        return replace(document, mentions=tuple(mentions))

    def capabilities_in(self, gold: Corpus) -> Capabilities:
        """A relation that is drawn between two mentions joins their entities."""
        return replace(self.capabilities, relations=True)

    def first_read_entity(self, mention: Mention) -> str | None:
        reference = written_reference(mention).strip() if mention.part_ids else ""
        if reference in (*NIL_SPELLINGS, NO_MAPPING, *NUMERIC):
            return mention.entity
        return reference.removeprefix(WIKIDATA) if ":" in reference else MESH + reference

    def retabbed(self, line: str) -> str:
        return _retabbed(line)

    def row_of(self, document: Document, item: Mention | Statement | None) -> int:
        rows = document.source.details.rows
        return rows[item.key] if item and item.key < len(rows) else super().row_of(document, item)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        given = list(items)
        links = [each for each in given if isinstance(each, Link)]
        mentions = self._stored_mentions(document, [each for each in given if isinstance(each, Mention)])
        if any(
            each.kind is not LinkKind.RELATION or not re.fullmatch(r"[^\W\d_][^\t\r\n]*", each.type) for each in links
        ):
            raise NotStorableError("PubTator holds only relations whose types start with a letter")
        whole = with_items(document, mentions)
        return [*mentions, *(replace(between_entities(whole, each), id="", roles=()) for each in links)]

    def _stored_mentions(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        if any(mention.type != mention.type.translate(_BLANKS).strip() for mention in mentions):
            raise NotStorableError("in PubTator, a type holds no tab or line break, and no space at its ends")
        if document.source and not (references := document.source.details.references).nests:
            return [references.completed(mention) for mention in mentions]
        return super().normalize_items(document, mentions)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        places: list[int] = source.details.rows
        after: list[list[tuple[str, Mention | None]]] = [[(line, None)] for line in source.lines]
        now, read = {mention.key: mention for mention in document.mentions}, replace(document, text=source.text)
        headings = [place for place, line in enumerate(source.lines) if _TEXT.match(line)]
        if document.text != source.text:
            parts = (document.text or "").split("\n")
            rows = [f"{document.id}|{kind}|{words}" for kind, words in zip("ta", parts, strict=False)]
            ends = ending(source.lines[headings[0]])
            after[headings[-1]], after[headings[0]] = [], [(row + ends, None) for row in rows]
        for old, place in zip(source.mentions, places, strict=True):
            if (new := now.get(old.key)) is None:
                after[place] = []
            elif _cells(new, document) == _cells(old, read):
                after[place] = [(source.lines[place], new)]
            else:
                cells, line = _cells(new, document), source.lines[place]
                if (new.span, document.text_of(new)) == (old.span, read.text_of(old)):
                    cells[:4] = line.split("\t")[:4]
                after[place] = [("\t".join(cells) + ending(line), new)]
        kept = [(place, now[key].span) for key, place in enumerate(places) if key in now]
        for new in sorted((m for m in document.mentions if m.key >= len(places)), key=lambda m: (m.span, m.key)):
            place = max((place for place, span in kept if span <= new.span), default=headings[-1])
            after[place].append(("\t".join(_cells(new, document)), new))
        relations = {each.key: each for each in document.links}
        last = max(place for place, line in enumerate(source.lines) if line.strip())
        for place, old in _relations(source.lines, len(places)):
            if (link := relations.pop(old.key, None)) is None or link != old:
                row = link and _relation_row(link, document, source.details.references) + ending(source.lines[place])
                after[place] = [(row, None)] if row else []
        after[last] += ((_relation_row(each, document, source.details.references), None) for each in relations.values())
        # Rows on one span keep the order of their keys, since the first is the main reading.
        found, stacks = [row for each in after for row in each], defaultdict[Span, list[str]](list)
        for _, span, line in sorted(((m.key, m.span, line) for line, m in found if m), reverse=True):
            stacks[span].append(line)
        return [stacks[mention.span].pop() if mention else line for line, mention in found]

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for document in corpus.documents:
            named = replace(document, id=re.sub(r"[|\s]", "_", document.id) or "_")
            title, _, abstract = (document.text or "").partition("\n")
            yield from (re.sub("[\r\n]", " ", f"{named.id}|{line}") for line in (f"t|{title}", f"a|{abstract}"))
            yield from ("\t".join(_cells(mention, named)) for mention in document.mentions)
            yield from (_relation_row(link, named, _References()) for link in document.links)
            yield ""

    def check_text(self, old: Document, new: Document) -> None:
        if "\r" in (new.text or "") or (new.text or "").count("\n") > 1:
            raise NotStorableError("in PubTator, a text has one line for its title and one for its abstract")

    def renamed_lines(self, lines: Sequence[str], old: str, new: str) -> Iterable[str]:
        return (new + line.removeprefix(old) if line.startswith((f"{old}|", f"{old}\t")) else line for line in lines)

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        breaks = sum(max(0, (document.text or "").count("\n") - 1) for document in corpus.documents)
        return Counter({"line breaks after a text's first (each becomes a space)": breaks})

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        sources: list[LineSource] = [document.source for document in corpus.documents if document.source]
        rows = sum(not (line.isspace() or _TEXT.match(line)) for source in sources for line in source.lines)
        relations = sum(_is_relation(line) for source in sources for line in source.lines)
        return Counter({"odd rows": rows - relations - sum(len(s.mentions) for s in sources)})


def _alone(mention: Mention) -> Mention:
    return replace(mention, parent=None, children=())


def _is_relation(line: str) -> bool:
    cells = line.split("\t")
    is_named = len(cells) >= 4 and cells[1][:1].isalpha() and not _TEXT.match(line)
    return is_named and not (_OFFSET.fullmatch(cells[2]) and len(cells) > 5)


def _relations(lines: Sequence[str], first_key: int) -> Iterator[tuple[int, Link]]:
    """Each with the place of its row. Further cells, such as BioRED's novelty, are kept."""
    for key, place in enumerate((n for n, line in enumerate(lines) if _is_relation(line)), first_key):
        _, kind, *cells = content(lines[place]).split("\t")
        entities = tuple(map(entity_id, cells[:2]))
        yield place, Link(key, LinkKind.RELATION, kind, (), extras=tuple(cells[2:]), entities=entities)


def _relation_row(link: Link, document: Document, references: References) -> str:
    return "\t".join((document.id, link.type, *map(references.wrapped, link.entities), *link.extras))


def _retabbed(line: str) -> str:
    """The offsets tell how long the words are."""
    if "\t" in line or _TEXT.match(line):
        return line
    if found := _SPACED_MENTION.fullmatch(content(line)):
        length = int(found[3]) - int(found[2])
        cells = [*found.groups()[:3], found[4][:length], *found[4][length:].split()]
        return "\t".join(cells) + ending(line) if found[4][length : length + 1] == " " else line
    return "\t".join(line.split()) + ending(line) if len(line.split()) == 4 else line


def _split(
    lines: list[str], first: int, past: int, path: Path, odd: list[Problem]
) -> tuple[str, str, dict[int, list[str]]]:
    """A document's id, its text, and the cells of its mentions by line."""
    document_id, texts, rows = "", [], {}
    for number in (number for number in range(first, past) if not lines[number].isspace()):
        line, cause = content(lines[number]), ""
        cells, found = line.split("\t"), _TEXT.match(line)
        own_id = found[1] if found else cells[0]
        document_id = document_id or own_id
        if found and found[2] == "ta"[len(texts) : len(texts) + 1]:
            texts.append(found[3])
        elif found or not texts:
            cause = "a document starts with one line ID|t|title and one line ID|a|abstract"
        elif len(cells) >= 5 and _OFFSET.fullmatch(cells[1]) and _OFFSET.fullmatch(cells[2]):
            rows[number] = cells
        elif len(cells) == 1 and _retabbed(line) != line:
            raise spaces_for_tabs("PubTator", path, number + 1)
        elif not _is_relation(line):
            message = f"a mention needs id, start, end, words and class between tabs, not {quote(line)}"
            odd.append(Problem("bad-line", message, path, number + 1, document_id))
            continue
        if not cause and own_id != document_id:
            cause = f"this line is about {quote(own_id)}, but stands in the document {quote(document_id)}"
        if cause:
            raise InputError("bad-line", cause, path, number + 1)
    return document_id, "\n".join(texts), rows


def _mention(key: int, cells: list[str], text: str, references: References) -> Mention:
    fragment, kind = (int(cells[1]), int(cells[2])), cells[4].strip() or "OTHER"
    if len(cells) == 5:
        return Mention(key, (fragment,), kind, text=text[slice(*fragment)])
    return references.mention(key, fragment, text, cells[5], None, type=kind, extras=tuple(cells[6:]))


def _cells(mention: Mention, document: Document) -> list[str]:
    entity = [] if mention.entity is None else [written_reference(mention), *mention.extras]
    words = document.text_of(mention).translate(_BLANKS)
    return [document.id, *map(str, mention.span[0]), words, mention.type, *entity]


FORMAT = PubTator()
