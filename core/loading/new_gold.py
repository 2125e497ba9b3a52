"""What a new gold standard starts from: plain texts, or a system's output."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ..formats import ReadOptions, recognise
from ..formats.parts.texts import read_plain_texts
from ..model import Corpus, Entity, InputError, Mention


def read_starting_point(source: Path, reading: ReadOptions, entities: Mapping[str, Entity]) -> Corpus:
    """A linking system gives bare ids. Their names and types come from `entities`, or from the file's own labels."""
    try:
        source_format = recognise(source)
    except InputError:
        if not source.is_dir():
            raise
        return read_plain_texts(source, reading.encodings)
    labelled = source_format.read(source, reading)
    if not source_format.capabilities.entity_types or not source_format.holds_answers_too(source, reading):
        return labelled
    labels = (mention for document in labelled.documents for mention in document.mentions)
    known = {label.entity: Entity(label.name, tuple(label.type.split("|"))) for label in labels} | dict(entities)

    def described(mention: Mention) -> Mention:
        entity = known.get(mention.entity, Entity("Unknown"))
        return replace(mention, name=entity.name, type="|".join(entity.types))

    answers = source_format.read(source, replace(reading, as_system=True))
    documents = (replace(document, mentions=tuple(map(described, document.mentions))) for document in answers.documents)
    return replace(answers, documents=tuple(documents))
