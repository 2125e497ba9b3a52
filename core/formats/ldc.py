"""LDC's Rich ERE and event-nugget XML. It is read for its events, and never written."""

import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from msgspec.structs import replace

from ..io.encodings import ALL_UTF8, Encodings
from ..io.text_files import digest, list_files, read_bytes, read_text_file, stem_of, suffix_of
from ..io.xml_tree import read_xml
from ..model import Corpus, Document, InputError, Link, LinkKind, Mention, Problem
from ..model.clusters import COREFERENCE
from ..model.nuggets import REALIS, REALIS_VALUES
from ..text.wording import quote
from .base import Capabilities, ReadOnlyFormat, ReadOptions
from .parts.texts import TextFolder
from .parts.token_tables import TokenFolder

_HYPHENATED = {
    name.replace("-", "").lower(): name
    for name in re.findall(
        r"\S+",
        "Transfer-Money Transfer-Ownership Start-Org End-Org Merge-Org Declare-Bankruptcy Start-Position End-Position "
        "Arrest-Jail Charge-Indict Release-Parole Trial-Hearing Transport-Artifact Transport-Person",
    )
}
_ENDINGS = re.compile(r"(\.(rich_ere|event_nuggets?|event_hoppers|ere))?\.xml$", re.IGNORECASE)
_IGNORED = {"entity": "entities", "filler": "fillers", "relation": "relations", "em_arg": "event arguments"}


def with_detagged_texts(corpus: Corpus) -> Corpus:
    """Markup becomes spaces, so offsets stay."""

    def detagged(text: str) -> str:
        return re.sub(r"<[^<>]*>", lambda tag: re.sub(r"[^\r\n]", " ", tag[0]), text)

    documents = (replace(document, text=document.text and detagged(document.text)) for document in corpus.documents)
    return replace(corpus, documents=tuple(documents))


def document_id_of(file: Path) -> str:
    return _ENDINGS.sub("", file.name)


def read_document(
    path: Path, document_id: str, text: str | None, problems: list[Problem], encodings: Encodings = ALL_UTF8
) -> Document:
    root = read_xml(path, encodings).root
    keys = {element: key for key, element in enumerate(root.iter("event_mention"))}
    mentions = tuple(_mention(element, key, path) for element, key in keys.items())
    for mention in mentions if text is not None else ():
        found = (text or "")[slice(*mention.span[0])]
        if found.split() != mention.text.split():
            message = f"{mention.id}'s trigger is {quote(mention.text)}, but the source has {quote(found)} there"
            problems.append(Problem("text-mismatch", message, path, doc=document_id))
    hoppers = [(hopper, tuple(keys[each] for each in hopper.iter("event_mention"))) for hopper in root.iter("hopper")]
    links = tuple(
        Link(key, LinkKind.CLUSTER, COREFERENCE, members, id=f"C{hopper.get('id', '').rpartition('-')[2] or key}")
        for key, (hopper, members) in enumerate(hoppers, len(keys))
        if len(members) > 1
    )
    ignored = Counter(_IGNORED[element.tag] for element in root.iter() if element.tag in _IGNORED)
    return Document(document_id, text, mentions, links, source=ignored)


def _mention(element: ElementTree.Element, key: int, path: Path) -> Mention:
    written_id, trigger = element.get("id", ""), element.find("trigger")
    offset, length = (trigger.get(name, "").strip() if trigger is not None else "" for name in ("offset", "length"))
    if trigger is None or not re.fullmatch(r"[0-9]{1,18} [0-9]{1,18}", f"{offset} {length}"):
        raise InputError(
            "bad-xml", f"the event mention {quote(written_id)} has no trigger with offset and length", path
        )
    subtype, realis = element.get("subtype", ""), element.get("realis", "").capitalize()
    subtype = _HYPHENATED.get(subtype.lower().replace("-", ""), subtype.capitalize())
    return Mention(
        key,
        ((int(offset), int(offset) + int(length)),),
        "_".join(filter(None, (element.get("type", "").capitalize(), subtype))),
        attributes=((REALIS, realis),) if realis else (),
        is_event=True,
        text=re.sub(r"\r\n|\s", " ", trigger.text or ""),
        id=f"E{written_id.rpartition('-')[2] or key + 1}",
    )


class Ldc(ReadOnlyFormat):
    name = "ldc"
    title = "LDC XML"
    suffix = ".xml"
    run_id = "rich_ere"
    usual_task = "events"
    capabilities = Capabilities(edits=False, events=True, attributes=REALIS_VALUES, clusters=True)
    has_markup = True

    def without_markup(self, corpus: Corpus) -> Corpus:
        return with_detagged_texts(corpus)

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        folder = path if path.is_dir() else path.parent
        files = [file for file in list_files(path) if suffix_of(file) == ".xml"] if path.is_dir() else [path]
        beside = [folder.resolve().parent / name for name in ("source", "txt")]
        texts = TextFolder.first_of([folder, folder / "txt", *beside], reading.texts)
        tables = TokenFolder.named_or_beside(
            reading.tokens, [folder, folder.resolve().parent], reading.table_layout, reading.encodings
        )
        documents: dict[str, Document] = {}
        text_files: dict[str, tuple[Path, str]] = {}
        problems: list[Problem] = []
        for number, file in enumerate(files):
            reading.progress(number, len(files))
            document_id = document_id_of(file)
            if document_id in documents:
                raise InputError("repeated-document", f"a second file for {quote(document_id)}; name one of them", file)
            text_path = texts.find(document_id)
            text = None
            if text_path and text_path.resolve() != file.resolve():
                text, text_files[document_id] = read_text_file(text_path, reading.encodings)
            document = read_document(file, document_id, text, problems, reading.encodings)
            documents[document_id] = replace(document, tokens=tables and tables.table_of(document_id))
        digests = {file: digest(read_bytes(file, reading.encodings)) for file in files}
        return Corpus(
            path,
            self.name,
            stem_of(path),
            tuple(documents.values()),
            problems=tuple(problems),
            digests=digests,
            tokens=tables and tables.folder,
            text_files=text_files,
        )

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return sum((document.source for document in corpus.documents), Counter())


FORMAT = Ldc()
