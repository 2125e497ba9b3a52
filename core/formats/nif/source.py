"""What is kept of a gold file for writing it back, and for finding the line of anything in it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from pyoxigraph import RdfFormat

from ...model import Corpus, Document, Mention, Statement
from ...model.rdf_terms import EQUIVALENT, SAME_AS, SUBCLASS, Property, Triple
from ..base import ReadOptions
from ..linking.references import References
from . import turtle
from .knowledge import Knowledge
from .parsing import Parsed, repaired, triples_in

_Summary = TypeVar("_Summary")
_MARK = "urn:x-goldsmith:end"


def _entities_in(document: Document) -> set[str]:
    return {iri for mention in document.mentions if mention.meaning for iri in mention.meaning.uris}


class Source:
    """`Corpus.source`."""

    def __init__(self, data: bytes, parsed: Parsed, reading: ReadOptions) -> None:
        self.data = data
        self.parsed = parsed
        self.reading = reading
        self.subjects: dict[str, list[Property]] = defaultdict(list)
        """All that the file says, in its order."""
        for subject, predicate, value in dict.fromkeys(parsed.triples):
            self.subjects[subject].append((predicate, value))
        self.subjects = dict(self.subjects)
        self.references: References | None = None
        """Set if the mentions name their entities by id, for the linking task."""
        self._knowledge = Knowledge(())
        self._summaries: dict[object, Any] = {}

    def knowledge(self, facts: Sequence[Statement]) -> Knowledge:
        known = self._knowledge
        if known.facts is not facts:
            known = self._knowledge = Knowledge(facts)
        return known

    def of_each(self, corpus: Corpus, summary: Callable[[Document], _Summary]) -> list[_Summary]:
        """Only the documents that were edited since the last time are looked at."""
        nothing: list[Any] = [None] * len(corpus.documents)
        documents, known = self._summaries.get(summary) or (nothing, nothing)
        if len(documents) != len(nothing):
            documents = known = nothing
        if documents is not corpus.documents:
            triples = zip(corpus.documents, documents, known, strict=True)
            known = [held if document is old else summary(document) for document, old, held in triples]
            self._summaries[summary] = corpus.documents, known
        return known

    def documents_with(self, corpus: Corpus, iris: Collection[str]) -> list[int]:
        """The indices of the documents that mention one of the entities."""
        return [index for index, own in enumerate(self.of_each(corpus, _entities_in)) if not own.isdisjoint(iris)]

    def documents_about(self, corpus: Corpus, changed: Sequence[Statement]) -> Iterable[int]:
        """The documents whose mentions may mean something else after these facts change. With none named, all."""
        iris = {term for fact in changed for term in (fact.subject, fact.object)}
        ends = [term for fact in changed for term in (fact.subject, fact.object)[: 1 + (fact.predicate == SAME_AS)]]
        is_about_classes = any(fact.predicate in (SUBCLASS, EQUIVALENT) for fact in changed)
        if not changed or is_about_classes or self.knowledge(corpus.facts.statements).has_class(ends):
            return range(len(corpus.documents))
        return self.documents_with(corpus, iris)

    @cached_property
    def blocks(self) -> list[tuple[turtle.Block, list[Triple]]]:
        """The statements of a Turtle file with their triples, which are told apart by a mark after each."""
        if self.parsed.syntax != RdfFormat.TURTLE:
            return []
        blocks = turtle.blocks(self.parsed.text)
        marked = turtle.with_insertions(self.parsed.text, [block.end for block in blocks], f"\n{f'<{_MARK}> ' * 3}.\n")
        groups: list[list[Triple]] = [[]]
        for triple in triples_in(repaired(marked), RdfFormat.TURTLE)[0]:
            if triple[0] == _MARK:
                groups.append([])
            else:
                groups[-1].append(triple)
        return list(zip(blocks, groups, strict=False))

    @cached_property
    def _starts(self) -> dict[str, int]:
        return {triple[0]: block.start for block, triples in reversed(self.blocks) for triple in triples}

    def line_of(self, subject: str) -> int | None:
        """Where the file as it was read first describes a node."""
        text = self.parsed.text
        start = text.find(f"\n<{subject}>" if self.parsed.syntax == RdfFormat.TURTLE else f'"{subject}"') + 1
        found = start or self._starts.get(subject)
        return None if found is None else turtle.line_at(text, found)


class Context(Struct, frozen=True):
    """`Document.source`. The document's id is the context's IRI, and its other statements are among the facts."""

    file: Source
    texts: Sequence[str]
    """The literals of nif:isString."""
    mentions: Mapping[int, Mention]
    """As they were read, by key."""
    twin: int = 0
    """How many earlier contexts have the same IRI up to the “#”."""
