"""BioNLP's standoff: brat's lines, with the given entities in `.a1` and the answers in `.a2`."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from ..io.text_files import Layout, content, digest, list_files, read_bytes, split_lines, stem_of, suffix_of
from ..model.corpus import Corpus, Document
from ..model.items import Mention, Statement
from ..model.problems import Problem
from .base import ReadOptions, unread
from .brat import Brat, finding, folder
from .brat import writing as writer
from .brat.reading import TRIGGER, AnnSource
from .parts.subfolders import folders_below
from .text_editing import Record

SUFFIXES: tuple[str, ...] = (".a1", ".a2")
_Parts = dict[str, bytes]
"""By suffix, a document's files as they were read. It may lack either."""


class BioNlp(Brat):
    """Each document is read and written as the .ann file that its two files would make together."""

    name = "bionlp"
    title = "BioNLP .a1 and .a2"

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        root = path if path.is_dir() else path.parent
        files = [file for each in (folders_below(path) if path.is_dir() else [root]) for file in list_files(each)]
        files = [each for each in files if path.is_dir() or stem_of(each) == stem_of(path)]
        parts: dict[Path, _Parts] = {}
        for file in (each for each in files if suffix_of(each) in SUFFIXES):
            parts.setdefault(file.with_name(f"{stem_of(file)}.ann"), {})[file.name.removeprefix(stem_of(file))] = (
                read_bytes(file, reading.encodings)
            )
        digests = {
            file.with_suffix(suffix): digest(data) for file, own in parts.items() for suffix, data in own.items()
        }
        by_id = finding.by_id(root, list(parts), {})
        for gold in reading.gold.documents if reading.gold else ():  # A system may give only its answers.
            given = gold.source.parts if isinstance(gold.source, AnnSource) and gold.id in by_id else {}
            if (entities := given.get(_suffixes(given)[0])) is not None:
                parts[by_id[gold.id]].setdefault(_suffixes(parts[by_id[gold.id]])[0], entities)
        others = Counter(f"{each.suffix} files" for each in files if each.suffix in (".rel", ".co"))
        joined = {file: _joined(own, file) for file, own in parts.items()}
        corpus = folder.read_files(path, by_id, reading, unread(path, others), joined)
        documents = (_with_parts(each, parts[by_id[each.id]]) for each in corpus.documents)
        problems = (_placed(each, parts[each.file]) if each.file in parts else each for each in corpus.problems)
        return replace(corpus, format=self.name, documents=tuple(documents), problems=tuple(problems), digests=digests)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        whole = target.with_suffix(".ann") if target.suffix.lower() in SUFFIXES and target != corpus.path else target
        files = {path: data for path, data in writer.write(corpus, whole).items() if path.suffix != ".ann"}
        for path, document in writer.paths_of(corpus, whole):
            files |= {path.with_suffix(suffix): data for suffix, data in _divided(document).items()}
        return files

    def unwritten(self, corpus: Corpus, target: Path) -> list[Path]:
        held = ((path, _divided(document)) for path, document in writer.paths_of(corpus, target))
        return [path.with_suffix(suffix) for path, own in held for suffix in _suffixes(own) if suffix not in own]

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        parts = _divided(document)
        return *super().record_of(corpus, document)[:2], *(each for own in parts for each in (own, parts[own].decode()))

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        pairs = zip(record[2::2], record[3::2], strict=False)
        parts = {
            suffix: text.encode(errors="replace")
            for suffix, text in pairs
            if suffix.lower().removesuffix(".gz") in SUFFIXES
        }
        parts = parts or dict.fromkeys(SUFFIXES, b"")
        return _with_parts(
            super().from_record(corpus, name, (*record[:2], _joined(parts, corpus.path).decode())), parts
        )

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return document.source.path.with_suffix(max(document.source.parts))

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        """None for a line of the first of two files."""
        line, parts = super().line_of(corpus, document, item), document.source.parts if document.source else {}
        before = len(split_lines(parts[_suffixes(parts)[0]], corpus.path)[0]) if len(parts) > 1 else 0
        return line - before if line and line > before else None


def _suffixes(parts: _Parts) -> list[str]:
    """Both, as the files spell them."""
    return [next((own for own in parts if own.lower().startswith(each)), each) for each in SUFFIXES]


def _with_parts(document: Document, parts: _Parts) -> Document:
    return replace(document, source=document.source and replace(document.source, parts=parts))


def _joined(parts: _Parts, path: Path) -> bytes:
    lines = (
        line
        for suffix in sorted(parts, key=str.lower)
        for line in split_lines(parts[suffix], path.with_suffix(suffix))[0]
    )
    return Layout().join(lines)


def _placed(problem: Problem, parts: _Parts) -> Problem:
    assert problem.file is not None
    line = problem.line
    for suffix in sorted(parts)[:-1]:
        size = len(split_lines(parts[suffix], problem.file)[0])
        if line and line <= size:
            return replace(problem, file=problem.file.with_suffix(suffix))
        line = line and line - size
    return replace(problem, file=problem.file.with_suffix(max(parts)), line=line)


def _divided(document: Document) -> _Parts:
    """A line stays in its file. A new entity goes into .a1, and all else into .a2."""
    source: AnnSource | None = document.source
    parts = source.parts if source else dict.fromkeys(SUFFIXES, b"")
    if source and (document.mentions, document.links) == (source.mentions, source.links):
        return parts
    suffixes = _suffixes(parts)
    read = {suffix: split_lines(parts.get(suffix, b""), Path(suffix)) for suffix in suffixes}
    homes = {_name(line): suffix for suffix, (lines, _) in read.items() for line in lines}
    entities = {each.id for each in document.mentions if not each.is_event and suffixes[0] in parts}
    triggers = {dict(each.part_ids)[TRIGGER] for each in document.mentions if each.is_event}
    found = {suffix: list[str]() for suffix in suffixes}
    for line in split_lines(writer.ann_of(document), Path())[0]:
        home = suffixes[1] if (name := _name(line)) in triggers else homes.get(name) or suffixes[name not in entities]
        found[home].append(content(line))
    return {suffix: read[suffix][1].join(lines) for suffix, lines in found.items() if lines or suffix in parts}


def _name(line: str) -> str:
    return content(line) if line.startswith("*") else content(line).partition("\t")[0]


FORMAT = BioNlp()
