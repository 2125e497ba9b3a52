"""TBF documents pair by id."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...model import Corpus, Document, InputError, Problem
from ...model.nuggets import event_mentions, token_ids
from ...scoring.task import Pairing
from ...text.wording import plural, quote


def _without_extension(document_id: str) -> str:
    stem, _, extension = document_id.rpartition(".")
    return stem if stem and extension.isalpha() else document_id


def pair(gold: Corpus, system: Corpus, as_official: bool) -> Pairing:
    """An id that matches none exactly may differ by one extension, as example1.tkn does from example1.

    The official scorer knows only equal ids, and scores a system even if none of its documents pairs.
    """
    unpaired = {document.id: document for document in system.documents}
    answers: list[Document | None] = [unpaired.pop(document.id, None) for document in gold.documents]
    longer = {_without_extension(document_id): document_id for document_id in unpaired}
    for index, document in enumerate(gold.documents):
        if answers[index] is None and not as_official:
            shorter = _without_extension(document.id)
            answers[index] = unpaired.pop(shorter if shorter in unpaired else longer.get(document.id, ""), None)
    if system.documents and not any(answers) and not as_official:
        theirs, ours = (quote(corpus.documents[0].id) for corpus in (system, gold))
        message = f"No documents pair: it has ids such as {theirs}, the gold has {ours}. Is it for another corpus?"
        raise InputError("no-documents-pair", message, system.path)
    problems = []
    if loose := [
        (d.id, answer.id) for d, answer in zip(gold.documents, answers, strict=True) if answer and answer.id != d.id
    ]:
        message = (
            f"{plural(len(loose), 'document')} paired although the ids differ, first {loose[0][1]} with {loose[0][0]}"
        )
        problems.append(Problem("ids-differ", message, system.path, doc=loose[0][0]))
    if unpaired:
        message = (
            f"{plural(len(unpaired), 'document')} not in the gold, not scored, first {quote(next(iter(unpaired)))}"
        )
        problems.append(Problem("extra-documents", message, system.path))
    differing = [
        document.id
        for document, answer in zip(gold.documents, answers, strict=True)
        if answer and None not in (answer.text, document.text) and answer.text != document.text
    ]
    if differing:
        message = f"the text differs from the gold's in {plural(len(differing), 'document')}, first {differing[0]}"
        problems.append(Problem("text-differs", message, system.path, doc=differing[0]))
    if system.documents and gold.in_tokens != system.in_tokens:
        problems += _check_tables(gold, system)
    placed = tuple(
        answer and _placed(answer, document) for document, answer in zip(gold.documents, answers, strict=True)
    )
    return Pairing(
        placed, (*problems, *_unknown_tokens(gold, placed, system)), Document("", in_tokens=system.in_tokens)
    )


def _check_tables(gold: Corpus, system: Corpus) -> list[Problem]:
    """Characters and tokens can be compared only through the tables."""
    if bare := next((d for d in gold.documents if d.tokens is None and (d.in_tokens or event_mentions(d))), None):
        theirs, ours = ("token ids", "characters") if system.in_tokens else ("characters", "token ids")
        message = f"its spans are {theirs} and the gold's are {ours}; "
        message += f"that needs the token table of {quote(bare.id)} (--tokens)"
        raise InputError("missing-tokens", message, system.path)
    pairs = ((d, m) for d in gold.documents for m in event_mentions(d)) if system.in_tokens else ()
    if skipped := [(document, mention) for document, mention in pairs if not token_ids(mention, document)]:
        document, mention = skipped[0]
        message = f"{plural(len(skipped), 'gold mention')} not scored for covering no whole token, first {mention.id}"
        return [Problem("no-token", f"{message} in {quote(document.id)}", system.path, doc=document.id)]
    return []


def _placed(answer: Document, gold: Document) -> Document:
    if not (answer.in_tokens and (table := gold.tokens)):
        return answer
    return replace(answer, mentions=tuple(replace(m, span=table.span_of(m.tokens)) for m in answer.mentions))


def _unknown_tokens(gold: Corpus, answers: Sequence[Document | None], system: Corpus) -> list[Problem]:
    strays = [
        (document.id, token)
        for document, answer in zip(gold.documents, answers, strict=True)
        if answer and answer.in_tokens and document.tokens
        for mention in answer.mentions
        for token in mention.tokens
        if not document.tokens.get(token)
    ]
    if not strays:
        return []
    message = f"{plural(len(strays), 'token id')} not in the tables and scored as written, first {strays[0][1]}"
    return [Problem("unknown-token", message, system.path, doc=strays[0][0])]
