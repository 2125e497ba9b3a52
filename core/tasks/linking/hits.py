"""Plain hits: right answers that touch nothing else. They are most of the cases, and need no matching."""

from collections import Counter
from collections.abc import Iterator, Set
from functools import lru_cache

from msgspec.structs import replace

from ...model import Document, Mention, Span
from ...scoring.cases import Tally
from .counting import counts_of_hit
from .judging import coref_type
from .knowledge import Knowledge
from .matching import Match, is_numeric, is_unknown, place

_KEPT = 200_000


def without_hits(gold: Document, system: Document, text: str, knowledge: Knowledge) -> tuple[Document, Document, Tally]:
    """What is left of both sides, and the hits' counts, which are the same in every mode."""
    labels, answers = ({each.span: each for each in own.mentions} for own in (gold, system))
    if len(labels) + len(answers) < len(gold.mentions) + len(system.mentions):
        return gold, system, Tally()
    known, hyperlinks, hits = knowledge.plain_hits, set(gold.hyperlinks), dict[Span, tuple[str, ...]]()
    referred = {e.entity for e in gold.mentions if e.attributes or _refers(text[slice(*place(e))])}
    related = {key for e in gold.mentions if e.children or e.parent is not None for key in (e.parent, *e.children)}
    for span in _apart(labels.keys() | answers.keys(), text):
        label, answer = labels.get(span), answers.get(span)
        if label and answer and label.entity == answer.entity and label.entity not in referred:
            candidates, words = answer.candidates, text[span[0][0] : span[0][1]]
            facts = (
                label.type,
                label.entity,
                label.name,
                words,
                span[0] in hyperlinks,
                len(candidates) > 1,
                label.entity in candidates,
            )
            if label.parent is None and not label.children and label.key not in related:
                if (counts := known.get(facts)) is None:
                    counts = _counts(gold, label, answer, text, knowledge)
                    known.update({facts: counts} if len(known) < _KEPT else {})
                if counts:
                    hits[span] = counts
    tally = Tally()
    for counts, times in Counter(hits.values()).items():
        for key in counts:
            tally[key] += times
    left = (replace(own, mentions=tuple([e for e in own.mentions if e.span not in hits])) for own in (gold, system))
    return next(left), next(left), tally


@lru_cache(4096)
def _refers(words: str) -> bool:
    """An error on a pronoun goes by the answer for its antecedent, so that must stay."""
    return bool(coref_type(None, words))


def _apart(spans: Set[Span], text: str) -> Iterator[Span]:
    """Those with a space between them and every other, since ELEVANT widens spans to whole words."""
    if any(len(span) != 1 or not 0 <= span[0][0] < span[0][1] <= len(text) for span in spans):
        return
    waiting, reached = None, 0
    for span in sorted(spans):
        start, end = span[0]
        is_apart = not reached or text.find(" ", reached, start) >= 0
        if waiting and is_apart:
            yield waiting
        waiting, reached = span if is_apart else None, max(reached, end)
    if waiting:
        yield waiting


def _counts(gold: Document, label: Mention, answer: Mention, text: str, knowledge: Knowledge) -> tuple[str, ...]:
    """Empty unless it is a true positive in every mode."""
    if is_unknown(label) or is_numeric(label) or not label.entity:
        return ()
    return counts_of_hit(Match(label, answer, label.span[0], text[slice(*label.span[0])], label), gold, knowledge)
