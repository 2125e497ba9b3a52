"""Ambiverse's answers: a JSON file for each article. They are read and never written."""

import json
from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct

from ..io.encodings import decode
from ..io.limits import refuse_long_spans
from ..io.text_files import BOM, digest, list_files, read_bytes, read_text, stem_of
from ..model import Corpus, Document, InputError, Mention, Problem
from .base import Capabilities, ReadOnlyFormat, ReadOptions
from .linking.options import OPTIONS
from .linking.references import References
from .parts.texts import TextFolder
from .recognition import is_ambiverse


class Named(Struct):
    id: str | None = None
    name: str = ""


class Match(Struct, rename="camel"):
    char_offset: int
    char_length: int
    entity: Named | None = None


class Answer(Struct):
    matches: list[Match]
    entities: list[Named] = []


class Ambiverse(ReadOnlyFormat):
    name = "ambiverse"
    title = "Ambiverse JSON"
    suffix = ".json"
    usual_task = "linking"
    declared_options = OPTIONS
    holds_only_answers = True
    capabilities = Capabilities(edits=False, plain_mentions=True, types=False, entities=True, attributes={})

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        contents = {
            file: read_bytes(file, reading.encodings) for file in (list_files(path) if path.is_dir() else [path])
        }
        fitting = {file.suffix for file, data in contents.items() if is_ambiverse(data.decode("utf-8-sig", "replace"))}
        files = [file for file in contents if file.suffix in fitting or file == path]
        references, documents, problems = References(reading), [], []
        texts = TextFolder.first_of([], reading.texts) if reading.gold is None else None
        for file in files:
            reading.progress(len(documents), len(files))
            mentions = _mentions(_answer(contents[file], file), references)
            refuse_long_spans(mentions, file, None)
            text = texts and texts.find(stem_of(file))
            documents.append(Document(stem_of(file), read_text(text, reading.encodings) if text else None, mentions))
        if files != sorted(files):
            message = "its files are taken in the order of their numbers; ELEVANT goes by letters, with 10 before 2"
            problems.append(Problem("document-order", message, path))
        return Corpus(
            path,
            self.name,
            path.resolve().name if path.is_dir() else stem_of(path),
            tuple(documents),
            problems=(*problems, *references.problems(path)),
            digests={file: digest(contents[file]) for file in files},
            has_ids=False,
        )

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return Counter()


def _answer(data: bytes, path: Path) -> Answer:
    try:
        return msgspec.convert(json.loads(decode(data, path).removeprefix(BOM)), Answer, strict=False)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        raise InputError("bad-json", cause, path, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError("bad-article", f"not an answer of Ambiverse: {error}", path, 1) from None


def _mentions(answer: Answer, references: References) -> tuple[Mention, ...]:
    # As in ELEVANT, the title table has the last word.
    by_name = {entity.id: references.id_of(entity.name) for entity in answer.entities if entity.id}
    mentions: list[Mention] = []
    for match in answer.matches:
        fragment = (match.char_offset, match.char_offset + match.char_length)
        given = (match.entity and match.entity.id) or ""
        mentions.append(references.mention(len(mentions), fragment, "", by_name.get(given) or given, None))
    return tuple(mentions)


FORMAT = Ambiverse()
