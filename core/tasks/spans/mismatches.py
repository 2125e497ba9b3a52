"""Warnings that name why a system may score lower than it should."""

from collections.abc import Iterator, Sequence

from ...model import Corpus, Document, Problem
from ...text.likeness import first_difference, is_masked, squeezed
from ...text.wording import plural, quote

_CARRIED = "its spans are carried over to the gold's text"


def text_mismatches(pairs: Sequence[tuple[Document, Document]], system: Corpus) -> Iterator[Problem]:
    differing: dict[tuple[str, str], list[tuple[Document, Document]]] = {}
    for gold, answer in pairs:
        if gold.text and answer.text and gold.text != answer.text and not is_masked(gold.text, answer.text):
            differing.setdefault(_kind(gold.text, answer.text), []).append((gold, answer))
    for (code, what), documents in differing.items():
        gold, answer = documents[0]
        where = f" in {plural(len(documents), 'document')}, first {quote(gold.label)}" if gold.id else ""
        example = first_difference(gold.text or "", answer.text or "")
        message = f"{what} differs from the gold's{where}{example}; {_CARRIED}"
        yield Problem(code, message, system.path, doc=gold.id or None)


def _kind(gold: str, system: str) -> tuple[str, str]:
    if gold.split() == system.split():
        return "spacing-differs", "the white space"
    if squeezed(gold) == squeezed(system):
        return "tokenization-differs", "the tokenization"
    return "text-differs", "the text"


def label_mismatches(gold: Corpus, system: Corpus) -> list[Problem]:
    ours, theirs = ({m.type for d in corpus.documents for m in d.mentions} for corpus in (gold, system))
    if ours and theirs and ours.isdisjoint(theirs):
        own, other = (
            quote(", ".join(sorted(filter(None, names)))) if any(names) else "none" for names in (ours, theirs)
        )
        message = f"it shares no type with the gold ({other} against {own}), so only Exact and Partial can be above 0"
        return [Problem("types-differ", message, system.path)]
    return []
