"""From one format of alignments to another."""

from collections import Counter

from msgspec.structs import replace

from ...model import Corpus, Document, Statement
from .. import format_named
from ..base import Format, NotStorableError
from .base import MappingFormat


def converted(corpus: Corpus, target: Format) -> tuple[Corpus, list[str]]:
    """Also what is lost."""
    assert isinstance(target, MappingFormat)
    lost = format_named(corpus.format).unmodelled(corpus)
    documents = tuple(
        Document(each.id, statements=tuple(filter(None, (_kept(old, target, lost) for old in each.statements))))
        for each in corpus.documents
    )
    result = Corpus(corpus.path, target.name, corpus.name, documents, source=corpus.source)
    return result, [f"{what}: {number:,}" for what, number in lost.items() if number]


def _kept(statement: Statement, target: MappingFormat, lost: Counter[str]) -> Statement | None:
    try:
        new = target.storable(replace(statement, extras=()))
    except NotStorableError as error:
        lost[f"mappings, because {error}"] += 1
        return None
    lost.update(
        f"values of the column {name}" for name, value in statement.attributes if (name, value) not in new.attributes
    )
    lost["relations that are read back otherwise"] += new.predicate != statement.predicate
    return new
