"""PubTator: a title, an abstract and a tab-separated row for each mention."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from ..model import NIL, Corpus, Document, InputError, Item, Mention, Statement
from ..model.problems import quoted
from .base import Abilities, NotStorableError, Reading
from .json_lines import check_spans
from .line_files import LineSource, Parsed, read_document
from .linked import Linked, LinkedLines, nested
from .references import NIL_SPELLINGS, NO_MAPPING, NUMERIC, References, written_reference
from .text_files import content, ending, spaces_for_tabs
from .text_fit import with_words
from .titles import QID

_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_OFFSET = re.compile(r"[0-9]{1,18}")
_SPACED_MENTION = re.compile(r"(\S+) +([0-9]{1,18}) +([0-9]{1,18}) +(.*)")
_MESH, _WIKIDATA = "MESH:", "Wikidata:"
_BLANKS = str.maketrans("\t\r\n", "   ")


class _References(References):
    """Ids of any database. A row may also have no entity."""

    def __init__(self, reading: Reading | None = None) -> None:
        super().__init__(reading and replace(reading, titles=None, custom_kb=True))
        self.has_own_types = True

    def identify(self, written: str) -> tuple[str, str]:
        reference = written.strip()
        if reference in NIL_SPELLINGS:
            return NIL, ""
        if ":" in reference or reference in (NO_MAPPING, *NUMERIC):
            return reference.removeprefix(_WIKIDATA), ""
        return _MESH + reference, ""

    def wrapped(self, reference: str) -> str:
        if QID.fullmatch(reference):
            return _WIKIDATA + reference
        bare = reference.removeprefix(_MESH)
        is_usual = any(":" not in written for written in self._known.keys() - NIL_SPELLINGS)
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
    option_names = ()
    references = _References
    abilities = Abilities(text=True, plain_mentions=True, entities=True, entity_names=False, attributes={}, nests=True)

    def parse(self, lines: list[str], path: Path, reading: Reading) -> Parsed:
        parsed, references = Parsed([], has_ids=True), _References(reading)
        starts = [n for n, line in enumerate(lines) if (found := _TEXT.match(line)) and found[2] == "t"]
        for first, past in pairwise([0, *starts[1:], len(lines)]):
            reading.progress(first, len(lines))
            document_id, text, rows = _split(lines, first, past, path)
            mentions = [_mention(key, cells, text, references) for key, cells in enumerate(rows.values())]
            if reading.as_system:
                document = read_document(document_id, text, mentions, (), None)
            else:
                details = Linked(references, [number - first for number in rows])
                document = read_document(document_id, text, nested(mentions), lines[first:past], details)
            said = [(mention, cells[3]) for mention, cells in zip(mentions, rows.values(), strict=True)]
            parsed.problems += check_spans(document, path, first + 1)
            parsed.documents.append(with_words(document, said, path, first + 1, parsed.problems))
        return parsed

    def retabbed(self, line: str) -> str:
        return _retabbed(line)

    def row_of(self, document: Document, item: Mention | Statement | None) -> int:
        rows = document.source.details.rows
        return rows[item.key] if item and item.key < len(rows) else super().row_of(document, item)

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        if any(mention.type != mention.type.translate(_BLANKS).strip() for mention in mentions):
            raise NotStorableError("in PubTator, a type holds no tab or line break, and no space at its ends")
        return super().complete(document, mentions)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        places: list[int] = source.details.rows
        after = [[line] for line in source.lines]
        now = {mention.key: mention for mention in document.mentions}
        for old, place in zip(source.mentions, places, strict=True):
            if (new := now.get(old.key)) is None:
                after[place] = []
            elif _cells(new, document) != _cells(old, document):
                cells, line = _cells(new, document), source.lines[place]
                if new.span == old.span:
                    cells[:4] = line.split("\t")[:4]
                after[place] = ["\t".join(cells) + ending(line)]
        heading = max(place for place, line in enumerate(source.lines) if _TEXT.match(line))
        kept = [(place, now[key].span) for key, place in enumerate(places) if key in now]
        for new in sorted((m for m in document.mentions if m.key >= len(places)), key=lambda m: (m.span, m.key)):
            place = max((place for place, span in kept if span <= new.span), default=heading)
            after[place].append("\t".join(_cells(new, document)))
        return (line for lines in after for line in lines)

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for document in corpus.documents:
            named = replace(document, id=re.sub(r"[|\s]", "_", document.id) or "_")
            title, _, abstract = (document.text or "").partition("\n")
            yield from (re.sub("[\r\n]", " ", f"{named.id}|{line}") for line in (f"t|{title}", f"a|{abstract}"))
            yield from ("\t".join(_cells(mention, named)) for mention in document.mentions)
            yield ""

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        breaks = sum(max(0, (document.text or "").count("\n") - 1) for document in corpus.documents)
        return Counter({"line breaks after a text's first (each becomes a space)": breaks})

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        sources: list[LineSource] = [document.source for document in corpus.documents if document.source]
        rows = sum(not (line.isspace() or _TEXT.match(line)) for source in sources for line in source.lines)
        return Counter({"relations between entities": rows - sum(len(source.mentions) for source in sources)})


def _retabbed(line: str) -> str:
    """The offsets tell how long the words are."""
    if "\t" in line or _TEXT.match(line):
        return line
    if found := _SPACED_MENTION.fullmatch(content(line)):
        length = int(found[3]) - int(found[2])
        cells = [*found.groups()[:3], found[4][:length], *found[4][length:].split()]
        return "\t".join(cells) + ending(line) if found[4][length : length + 1] == " " else line
    return "\t".join(line.split()) + ending(line) if len(line.split()) == 4 else line


def _split(lines: list[str], first: int, past: int, path: Path) -> tuple[str, str, dict[int, list[str]]]:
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
        elif len(cells) < 4 or not cells[1][:1].isalpha() or (_OFFSET.fullmatch(cells[2]) and len(cells) > 5):
            cause = f"a mention needs id, start, end, words and class between tabs, not {quoted(line)}"
        if not cause and own_id != document_id:
            cause = f"this line is about {quoted(own_id)}, but stands in the document {quoted(document_id)}"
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
