"""Notices of what a file holds and the task does not score."""

from collections import Counter
from collections.abc import Iterator

from ..formats import format_named
from ..model import Corpus, Document, LinkKind, Problem, Severity
from ..model.problems import NO_MENTIONS, UNSCORED
from ..scoring import Task
from ..text.wording import listed
from .findings import graded

_LINKS = {LinkKind.RELATION: "relations", LinkKind.ARGUMENT: "event arguments", LinkKind.CLUSTER: "clusters"}
_SAYS_IT_IS_EMPTY = ("no-labels", "no-predictions")


def unscored(corpus: Corpus, task: Task) -> list[Problem]:
    """A warning if nothing is left to score, and otherwise a note."""
    labels = sum(len(document.labels) for document in corpus.documents)
    if not labels:
        noun = task.adapter.noun if task.adapter else "mention"
        is_said = any(p.code in _SAYS_IT_IS_EMPTY or graded(p).severity is Severity.ERROR for p in corpus.problems)
        return [] if is_said else [Problem(NO_MENTIONS, f"no {noun} was found in it", corpus.path)]
    mentions = (mention for document in corpus.documents for mention in document.mentions)
    reasons = Counter(task.why_unscored(m) if task.asks_for(m) else "-" for m in mentions)
    del reasons[""]
    counts = Counter({_mentions_that(reason): number for reason, number in reasons.items()})
    # In the other formats, attributes are flags that say how to score a label.
    capabilities = format_named(corpus.format).capabilities
    has_attributes = capabilities.attributes is None or capabilities.events
    counts.update(noun for document in corpus.documents for noun in _parts(document, task, has_attributes))
    if not counts:
        return []
    message, severity = f"the task “{task.name}” does not score these: {listed(counts)}", Severity.NOTE
    if reasons.total() == labels:
        message, severity = f"{message}; no mention is left to score", Severity.WARNING
    return [Problem(UNSCORED, message, corpus.path, severity=severity)]


def _mentions_that(reason: str) -> str:
    return "mentions of other kinds" if reason == "-" else f"mentions marked “{reason.removesuffix('.')}”"


def _parts(document: Document, task: Task, has_attributes: bool) -> Iterator[str]:
    yield from (_LINKS[link.kind] for link in document.links if not task.scores_link(link))
    judges_entities = task.label_field == "entity" or task.compares_iris
    for mention in document.mentions:
        if mention.entity and not judges_entities:
            yield "links to entities"
        if mention.attributes and has_attributes:
            yield from ("attributes" for name, _ in mention.attributes if not task.scores_attribute(name))
