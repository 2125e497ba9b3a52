"""What both kinds of linking XML share: offsets into raw texts that lie in a folder."""

import re
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import digest, list_files, read_text_file, stem_of
from ...io.xml_tree import Tree
from ...model import Corpus, Document, InputError, Mention, Problem
from ...text.wording import quote
from ..base import ReadOptions
from ..linking.base import nested
from ..linking.references import References
from ..parts.json_lines import check_spans
from ..parts.text_fit import with_words


class Annotation(Struct, frozen=True):
    start: int
    length: int
    written: str
    words: str | None
    element: Element


class Entry(Struct, frozen=True):
    """What the XML says of one text."""

    tree: Tree
    element: Element
    annotations: list[Annotation]


class Source(Struct, frozen=True):
    entry: Entry | None
    mentions: tuple[Mention, ...]
    indent: str
    """The white space that is cut from the start of the text."""
    references: References
    text: str | None = None
    text_path: Path | None = None


def texts_beside(path: Path) -> Path:
    return path.with_name(f"{stem_of(path)}.texts")


def number_in(element: Element | None, tag: str, holder: Element, tree: Tree) -> int:
    text = "" if element is None else (element.text or "").strip()
    if not re.fullmatch(r"[0-9]{1,18}", text):
        found = "none" if element is None else quote(text)
        line = tree.places[holder if element is None else element].line
        raise InputError("bad-xml", f"an annotation needs a number as its <{tag}>, and has {found}", tree.path, line)
    return int(text)


def add_entry(entries: dict[str, Entry], name: str, entry: Entry) -> None:
    line = entry.tree.places[entry.element].line
    if not name:
        raise InputError("bad-xml", f"<{entry.element.tag}> names no text", entry.tree.path, line)
    if entries.setdefault(name, entry) is not entry:
        raise InputError("repeated-document", f"{quote(name)} is annotated a second time", entry.tree.path, line)


def _text_files(path: Path, names: list[str], reading: ReadOptions) -> dict[str, Path]:
    """In a folder of their own, texts that the XML does not name are documents too."""
    if reading.gold and not reading.gold.text_files.keys().isdisjoint(names):
        return {name: file for name, (file, _) in reading.gold.text_files.items()}
    named, here = reading.texts if reading.gold is None else None, path.resolve().parent
    if named and not named.is_dir():
        raise InputError("missing-file", "there is no such folder of texts", named)
    usual = [texts_beside(path.resolve()), *sorted(here.glob("[Rr]aw[Tt]ext*")), here / "txt", here / "texts", here]
    for folder in [named] if named else filter(Path.is_dir, usual):
        files = {file.name: file for file in list_files(folder)}
        found = {name: file for name in names if (file := files.get(name) or files.get(f"{name}.txt"))}
        if found:
            others = {file: name for name, file in files.items() if folder.resolve() != here}
            return {others[file]: file for file in others.keys() - found.values()} | found
    return {}


def corpus_of(
    format_name: str, path: Path, entries: Mapping[str, Entry], references: References, reading: ReadOptions
) -> Corpus:
    """Documents are in the order of their names, as in ELEVANT."""
    if not entries:
        raise InputError("empty-file", "the file holds no document", path, 1)
    files = _text_files(path, list(entries), reading)
    known = {*files, *(each.id for each in (reading.gold.documents if reading.gold else ()))}
    if (files or not reading.as_system) and (lacking := next((name for name in entries if name not in known), None)):
        entry = entries[lacking]
        message = f"there is no text {quote(lacking)}; name the folder of raw texts (--texts)"
        raise InputError("missing-text", message, entry.tree.path, entry.tree.places[entry.element].line)
    names, documents, problems, text_files = sorted({*entries, *files}), [], [], {}
    golds = (
        {each.id: each for each in reading.gold.documents if each.text}
        if reading.gold and reading.gold.text_files
        else {}
    )
    gold_files = {file for file, _ in reading.gold.text_files.values()} if reading.gold else set()
    for name in names:
        reading.progress(len(documents), len(names))
        raw = None
        if name in files and (name not in golds or files[name].exists()):
            raw, text_files[name] = read_text_file(files[name], reading.encodings)
        if (gold := golds.get(name)) and (name not in files or files[name] in gold_files):
            raw = getattr(gold.source, "indent", "") + (
                gold.text or ""
            )  # The gold's file may have been corrected since.
        document = _document(name, raw, entries.get(name), references, reading, problems)
        documents.append(
            replace(document, source=document.source and replace(document.source, text_path=files.get(name)))
        )
    trees = {entry.tree.path: entry.tree for entry in entries.values()}
    return Corpus(
        path,
        format_name,
        stem_of(path),
        tuple(documents),
        problems=(*problems, *references.problems(path)),
        digests={file: digest(tree.data) for file, tree in trees.items()},
        source=None if reading.as_system else trees.get(path),
        text_files=text_files,
        has_ids=bool(files),
        has_own_texts=not gold_files.issuperset(files.values()),
    )


def _document(
    name: str,
    raw: str | None,
    entry: Entry | None,
    references: References,
    reading: ReadOptions,
    problems: list[Problem],
) -> Document:
    text = raw and raw.lstrip()
    cut, mentions, said = len(raw or "") - len(text or ""), [], []
    for key, each in enumerate(entry.annotations if entry else ()):
        fragment = (each.start - cut, each.start + each.length - cut)
        line = entry.tree.places[each.element].line if entry else None
        mentions.append(references.mention(key, fragment, text or "", each.written, line))
        said += [(mentions[-1], each.words)] if each.words else []
    held = tuple(mentions if reading.as_system else nested(mentions))
    source = None if reading.as_system else Source(entry, held, (raw or "")[:cut], references, text)
    document = Document(name, text, held, first_new_key=len(held), source=source)
    if entry:
        where = entry.tree.path, entry.tree.places[entry.element].line
        problems += check_spans(document, *where)
        document = with_words(document, said, *where, problems)
    return document
