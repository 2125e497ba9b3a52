"""CoNLL-2012 and SemEval-2010: a word on each line, with coreference as brackets in the last column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ..io.text_files import content, ending
from ..model.corpus import Document
from ..model.items import Item, Mention
from ..model.problems import InputError
from ..model.tokens import WordTable
from ..text.sentences import token_sentences
from ..text.wording import quote
from .base import Capabilities, ReadOptions
from .parts.brackets import brackets_of, check_nesting
from .parts.cluster_ids import cluster_links
from .parts.source_files import SourceFile
from .parts.spliced import Found, Source, SplicedFormat

_BEGIN, _END = re.compile(r"#\s*begin document\s*(.*)"), re.compile(r"#\s*end document")
_BRACKET = re.compile(r"(\()([0-9]+)(\))?|([0-9]+)(\))")
_CELL = re.compile(r"(?:\(?[0-9]+\)?\|?)++|[-_*]?")
_NAMED_ENTITIES = 10


class _Details(Struct, frozen=True):
    lines: list[int]
    """Of each word."""
    ids: dict[int, str]
    empty: str
    """What a word in no mention has."""


class Conll2012(SplicedFormat):
    name = "conll2012"
    title = "CoNLL-2012"
    suffix = ".conll"
    usual_task = "coref"
    words_only = yields_suffix = True
    capabilities = Capabilities(text=True, plain_mentions=True, types=False, attributes={}, clusters=True)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        found = Found()
        found.documents = [_document(file, *each, found) for file in files for each in _blocks(file)]
        return found

    def storable_item(self, document: Document, item: Item) -> Item:
        check_nesting(document, item, self.title)
        return item

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        lines = list(file.split[0])
        for document in edited:
            source, details = document.source, document.source.details
            before, after = (
                brackets_of(each, each.mentions, details.ids, map(str, count()))[0]
                for each in (replace(document, mentions=source.mentions, links=source.links), document)
            )
            for word in (each for each in before.keys() | after.keys() if before.get(each) != after.get(each)):
                line = lines[details.lines[word]]
                kept = content(line) if content(line).endswith("\t") else line.rstrip()
                kept = kept.removesuffix(_last_cell(line))
                lines[details.lines[word]] = kept + ("|".join(after.get(word, ())) or details.empty) + ending(line)
        return file.split[1].join(lines)

    def unlabelled(self, documents: Sequence[Document]) -> str:
        lines = []
        for document in (each for each in documents if (each.text or "").strip()):
            name = " ".join(document.id.split())
            lines.append(f"#begin document {name}")
            short = re.sub(r"^\(|\); part [0-9]+$", "", name).replace(" ", "_").lstrip("#") or "_"
            for tokens in token_sentences(document):
                words = ((document.text or "")[slice(*each)].replace(" ", "_") for each in tokens)
                lines += (*(f"{short}\t0\t{number}\t{word}\t-" for number, word in enumerate(words)), "")
            lines.append("#end document")
        return "\n".join(lines) + "\n"


def _blocks(file: SourceFile) -> Iterator[tuple[str, int, list[list[int]]]]:
    """Each document's name, its first line, and the lines of its sentences."""
    name, first, sentences = None, 0, list[list[int]]()
    for number, line in enumerate(file.split[0]):
        if line.isspace():
            sentences.append([])
        elif name is None and (found := _BEGIN.match(line)):
            name, first, sentences = found[1].strip(), number, [[]]
        elif name is not None and _END.match(line):
            yield name, first, list(filter(None, sentences))
            name = None
        elif line[0] != "#" and name is not None:
            sentences[-1].append(number)
        elif line[0] != "#" or _BEGIN.match(line):
            message = "“#end document” is missing before this line" if name else "this line is in no document"
            raise InputError("bad-line", message, file.path, number + 1)
    if name is not None:
        raise InputError("bad-line", "this document has no “#end document”; is the file cut off?", file.path, first + 1)


def _last_cell(line: str) -> str:
    return "" if content(line).endswith("\t") and not line.rstrip().endswith((")", *"0123456789")) else line.split()[-1]


def _word_column(rows: list[list[list[str]]]) -> int:
    """It follows the words' numbers, which are in the third column or, in SemEval-2010, the first."""

    def counts(column: int) -> bool:
        cells = [[row[column : column + 1] for row in own[:2]] for own in rows]
        return all(own in ([["0"], ["1"]], [["1"], ["2"]], [["0"]], [["1"]]) for own in cells)

    width = min((len(row) for own in rows for row in own), default=0)
    return 1 if width > 1 and counts(0) and not (width > 3 and counts(2)) else 3 if width > 3 else 0


def _document(file: SourceFile, name: str, first: int, sentences: list[list[int]], found: Found) -> Document:
    lines, places = file.split[0], [line for own in sentences for line in own]
    rows = [[lines[line].split() for line in own] for own in sentences]
    column, cells = _word_column(rows), [_last_cell(lines[line]) for line in places]
    table = WordTable.spaced([[row[column] for row in own] for own in rows])
    runs, waiting = list[tuple[int, int, str]](), defaultdict[str, list[int]](list)
    for word, cell in (each for each in enumerate(cells) if each[1] not in ("", "-", "_")):
        if not _CELL.fullmatch(cell):
            raise InputError(
                "bad-tag", f"{quote(cell)} is no coreference such as (7, 7) or -", file.path, places[word] + 1
            )
        # As in the scorer, a word's brackets close after all of them have opened.
        for opens, own, closes, other, _ in sorted(_BRACKET.findall(cell), key=lambda each: not each[0]):
            if opens:
                runs.append((word, word, own)) if closes else waiting[own].append(word)
            elif waiting[other]:
                runs.append((waiting[other].pop(), word, other))
            else:
                raise InputError("bad-tag", f"{other}) closes a mention that is not open", file.path, places[word] + 1)
    if left := min(((own[0], cluster) for cluster, own in waiting.items() if own), default=None):
        raise InputError("bad-tag", f"({left[1]} opens a mention that is never closed", file.path, places[left[0]] + 1)
    runs.sort(key=lambda run: (run[0], -run[1]))
    mentions = tuple(Mention(key, (table.fragment(range(a, b + 1)),)) for key, (a, b, _) in enumerate(runs))
    ids = {key: run[2] for key, run in enumerate(runs)}
    found.unread["named entities in column 11"] += sum(
        row[_NAMED_ENTITIES].startswith("(")
        for own in rows
        for row in own
        if column == 3 and row[_NAMED_ENTITIES + 1 :]
    )
    found.unmodelled["other columns"] = max((len(own[0]) - column - 2 for own in rows), default=0)
    source = Source(file, first + 1, _Details(places, ids, max(("-", "_", ""), key=cells.count)))
    return Document(name, table.text, mentions, tuple(cluster_links(ids, len(mentions))), tokens=table, source=source)


FORMAT = Conll2012()
