"""The files of a new gold standard, made from plain texts or from a system's output."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ..formats import Format, Reading, recognise
from ..formats.conversion import Conversion, convert
from ..formats.texts import read_plain_texts
from ..model import Corpus, Entity, InputError, Mention


def read_starting_point(source: Path, texts: Path | None, entities: Mapping[str, Entity]) -> Corpus:
    try:
        source_format = recognise(source)
    except InputError:
        if not source.is_dir():
            raise
        return read_plain_texts(source)
    if not source_format.holds_answers_too(source):
        return source_format.read(source, Reading(texts=texts))
    corpus = source_format.read(source, Reading(as_system=True))

    def described(mention: Mention) -> Mention:
        entity = entities.get(mention.entity or "", Entity("Unknown"))
        return replace(mention, name=entity.name, type="|".join(entity.types))

    documents = (replace(document, mentions=tuple(map(described, document.mentions))) for document in corpus.documents)
    return replace(corpus, documents=tuple(documents))


def new_gold(start: Corpus, target_format: Format, target: Path) -> Conversion:
    if target.resolve() == start.path.resolve() and start.format:
        raise InputError("bad-target", "the new gold needs a name of its own, so that the system's file stays", target)
    return convert(start, target_format, target)
