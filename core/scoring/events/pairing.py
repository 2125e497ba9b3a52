"""TBF documents pair by id."""

from ...model import Corpus, Document, InputError, Problem
from ...model.problems import counted, quoted
from ..task import Pairing


def _without_extension(document_id: str) -> str:
    stem, _, extension = document_id.rpartition(".")
    return stem if stem and extension.isalpha() else document_id


def pair(gold: Corpus, system: Corpus) -> Pairing:
    """An id that matches none exactly may differ by one extension, as example1.tkn does from example1."""
    unpaired = {document.id: document for document in system.documents}
    answers: list[Document | None] = [unpaired.pop(document.id, None) for document in gold.documents]
    longer = {_without_extension(document_id): document_id for document_id in unpaired}
    for index, document in enumerate(gold.documents):
        if answers[index] is None:
            shorter = _without_extension(document.id)
            answers[index] = unpaired.pop(shorter if shorter in unpaired else longer.get(document.id, ""), None)
    if system.documents and not any(answers):
        theirs, ours = (quoted(corpus.documents[0].id) for corpus in (system, gold))
        message = f"No documents pair: it has ids such as {theirs}, the gold has {ours}. Is it for another corpus?"
        raise InputError("no-documents-pair", message, system.path)
    problems = []
    if unpaired:
        message = (
            f"{counted(len(unpaired), 'document')} not in the gold, not scored, first {quoted(next(iter(unpaired)))}"
        )
        problems.append(Problem("extra-documents", message, system.path))
    differing = [
        document.id
        for document, answer in zip(gold.documents, answers, strict=True)
        if answer and None not in (answer.text, document.text) and answer.text != document.text
    ]
    if differing:
        message = f"the text differs from the gold's in {counted(len(differing), 'document')}, first {differing[0]}"
        problems.append(Problem("text-differs", message, system.path, doc=differing[0]))
    return Pairing(tuple(answers), tuple(problems))
