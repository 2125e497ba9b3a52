"""Searching the texts, labels and entities of a whole corpus."""

import time
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import islice

import regex
from msgspec import Struct

from ..model import Document, Fragment, Mention, Statement
from ..model.spans import extent
from .project import Project
from .run import Run

MOST_HITS = 5000
SECONDS = 5.0
_LARGEST_REPEAT = 200_000
_COUNTED_REPEAT = regex.compile(r"\{([0-9]+)")


class Within(StrEnum):
    ALL = "all"
    TEXT = "text"
    LABELS = "labels"
    """Types, entities, attributes, notes and ids of mentions, and the types of gold's links."""


class Query(Struct, frozen=True):
    text: str
    is_regex: bool = False
    matches_case: bool = False
    whole_words: bool = False
    within: Within = Within.ALL


class Found(Struct, frozen=True):
    index: int
    place: Fragment
    label: str = ""
    """What matched, unless it was the text."""
    mention: Mention | None = None
    run: Run | None = None
    """Whose mention it is; None for the gold's."""
    link: int | None = None
    statement: Statement | None = None


class Results(Struct, frozen=True):
    hits: Sequence[Found] = ()
    """In the order of the corpus."""
    problem: str = ""
    """Why the hits are not all there are."""


def search(
    project: Project,
    query: Query,
    runs: Sequence[Run] = (),
    seconds: float = SECONDS,
    is_cancelled: Callable[[], bool] = bool,
) -> Results:
    """Reads only, and lets other threads run while it matches, so it may be called from a worker."""
    if not query.text:
        return Results()
    try:
        searcher = _Searcher(project, query, runs, time.monotonic() + seconds)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        return Results(problem=f"This is not a regular expression: {error}")
    hits: list[Found] = []
    try:
        for index, document in enumerate(project.gold.documents):
            if is_cancelled():
                return Results(hits, "The search was cancelled")
            hits += searcher.in_document(index, document)
            if len(hits) > MOST_HITS:
                return Results(hits[:MOST_HITS], f"Only the first {MOST_HITS:,} are listed")
    except (TimeoutError, MemoryError):
        return Results(hits, "The search was stopped because it took too long; try a simpler pattern")
    return Results(hits)


def _compiled(query: Query) -> regex.Pattern[str]:
    pattern = query.text if query.is_regex else regex.escape(query.text)
    # Compiling unrolls counted repeats and has no time limit.
    unrolled = 1
    for repeat in _COUNTED_REPEAT.finditer(pattern if query.is_regex else ""):
        unrolled *= max(1, int(repeat[1]))
    if unrolled > _LARGEST_REPEAT:
        raise ValueError("its counts in braces are too large")
    flags = regex.MULTILINE | (0 if query.matches_case else regex.IGNORECASE)
    compiled = regex.compile(pattern, flags)
    return regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)", flags) if query.whole_words else compiled


class _Searcher:
    def __init__(self, project: Project, query: Query, runs: Sequence[Run], deadline: float) -> None:
        self._project, self._within, self._runs, self._deadline = project, query.within, runs, deadline
        self._pattern = _compiled(query)
        self._known: dict[str, bool] = {}

    def in_document(self, index: int, document: Document) -> list[Found]:
        if self._project.task.adapter:
            return list(self._in_statements(index, document))
        hits: list[Found] = []
        if self._within is not Within.LABELS:
            hits += self._in_text(index, document)
        if self._within is not Within.TEXT:
            hits += self._in_labels(index, document, None)
            hits += self._in_links(index, document)
            for run in self._runs:
                if answer := run.predictions[index]:
                    hits += self._in_labels(index, answer, run)
        return sorted(hits, key=lambda hit: hit.place)

    def _places(self, text: str) -> Iterator[Fragment]:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        found = self._pattern.finditer(text, timeout=left, concurrent=True)
        return (match.span() for match in found if match.end() > match.start())

    def _matches(self, label: str) -> bool:
        if label not in self._known:
            self._known[label] = any(self._places(label))
        return self._known[label]

    def _in_text(self, index: int, document: Document) -> list[Found]:
        if document.text is None:
            return [Found(index, extent(m.span), mention=m) for m in document.mentions if self._matches(m.text)]
        return [Found(index, place) for place in islice(self._places(document.text), MOST_HITS + 1)]

    def _in_labels(self, index: int, document: Document, run: Run | None) -> Iterator[Found]:
        for mention in document.mentions:
            if label := next((label for label in self._labels(mention) if label and self._matches(label)), None):
                yield Found(index, extent(mention.span), label, mention, run)

    def _labels(self, mention: Mention) -> Iterator[str]:
        project = self._project
        yield from (project.label_of(mention), mention.entity or "", mention.name)
        yield from (
            project.task.type_name(mention.type),
            mention.type,
            *project.gold.schema.labels.get(mention.type, ()),
        )
        for name, value in mention.attributes:
            yield from (value, f"{name}: {value}" if value else name)
        yield mention.note
        # Ids such as T12 are found only when typed whole, or every digit would match them all.
        if self._pattern.pattern.casefold() == mention.id.casefold() and not mention.id.isdigit():
            yield mention.id

    def _in_statements(self, index: int, document: Document) -> Iterator[Found]:
        """As written and as shown. What a system shares with the gold is found once."""
        adapter, seen = self._project.adapter, set()
        for run, held in ((None, document), *((run, run.predictions[index]) for run in self._runs)):
            for statement in held.statements if held else ():
                labels = (*adapter.words(statement), *statement.triple)
                label = next(filter(self._matches, labels), None)
                if label and (run is None or adapter.identity(statement) not in seen):
                    seen.add(adapter.identity(statement))
                    yield Found(index, (0, 0), label, run=run, statement=statement)

    def _in_links(self, index: int, document: Document) -> Iterator[Found]:
        links = [link for link in document.links if self._matches(link.type)]
        spans = {mention.key: mention.span for mention in document.mentions} if links else {}
        for link in links:
            if places := [extent(spans[key]) for key in link.members if key in spans]:
                yield Found(index, min(places), link.type, link=link.key)
