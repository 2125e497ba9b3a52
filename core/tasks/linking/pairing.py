"""Which of a system's articles answers which gold article."""

import re

from msgspec.structs import replace

from ...model import Corpus, Document, InputError, Problem
from ...scoring.task import Pairing
from ...text.likeness import is_masked
from ...text.wording import plural, quote

_SHARED_WORDS_OF_SAME_ARTICLE = 0.5


def _same_text(gold: Document, system: Document) -> bool:
    return gold.text == system.text or is_masked(gold.text, system.text)


def _similar_text(gold: Document, system: Document) -> bool:
    first, second = (set(re.findall(r"\w+", document.text or "")) for document in (gold, system))
    return len(first & second) >= _SHARED_WORDS_OF_SAME_ARTICLE * len(first | second)


def _differing(gold: Corpus, answers: list[Document | None]) -> list[tuple[Document, Document]]:
    pairs = zip(gold.documents, answers, strict=True)
    return [(document, answer) for document, answer in pairs if answer and not _same_text(document, answer)]


def pair(gold: Corpus, system: Corpus) -> Pairing:
    """By id where ids are unique and match, unless the texts speak for ELEVANT's own rule: by line."""
    count = len(gold.documents)
    answers: list[Document | None] = [*system.documents[:count], *[None] * (count - len(system.documents))]
    differing = _differing(gold, answers)
    problems = []
    gold_ids, by_id = {document.id for document in gold.documents}, {doc.id: doc for doc in system.documents}
    if len(gold_ids) == count and len(by_id) == len(system.documents) and gold_ids & by_id.keys():
        reordered = [by_id.get(document.id) for document in gold.documents]
        if any(first is not second for first, second in zip(reordered, answers, strict=True)):
            differing_by_id = _differing(gold, reordered)
            if sum(map(bool, reordered)) - len(differing_by_id) >= sum(map(bool, answers)) - len(differing):
                answers, differing = reordered, differing_by_id
                message = "its articles are not in the gold's order; they are paired by id, where ELEVANT goes by line"
                problems.append(Problem("document-order", message, system.path))
    paired = sum(map(bool, answers))
    if len(differing) == paired and not any(_similar_text(*documents) for documents in differing):
        message = f"No documents pair: its texts are not those of {gold.path.name}. Is it for another corpus?"
        raise InputError("no-documents-pair", message, system.path)
    if differing:
        first = differing[0][0]
        message = f"the text differs from the gold's in {plural(len(differing), 'article')}, first {quote(first.label)}"
        problems.append(Problem("text-differs", message, system.path, doc=first.id))
    if extra := len(system.documents) - paired:
        problems.append(
            Problem("extra-documents", f"{plural(extra, 'article')} not in the gold, not scored", system.path)
        )
    # Sharing the gold's string frees each system's copy of the text.
    shared = (
        replace(answer, text=document.text) if answer and answer.text == document.text else answer
        for document, answer in zip(gold.documents, answers, strict=True)
    )
    return Pairing(tuple(shared), tuple(problems))
