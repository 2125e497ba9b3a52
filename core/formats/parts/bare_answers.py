"""Systems whose files hold offsets but no texts, and so mean the gold's documents in their order."""

from msgspec.structs import replace

from ...model import Corpus, InputError, Problem
from ...model.spans import fits
from ...text.wording import plural, quote


def in_gold_texts(gold: Corpus, system: Corpus) -> Corpus:
    """Each document takes the id and the text of the gold's at its place. Any other system stays as it is."""
    if system.has_ids or any(document.text is not None for document in system.documents):
        return system
    pairs = zip(gold.documents, system.documents, strict=False)
    placed = [replace(answer, id=document.id, text=document.text) for document, answer in pairs]
    outside = [d for d in placed for mention in d.mentions if d.text is not None and not fits(d.text, mention.span)]
    if 2 * len(outside) > sum(len(document.mentions) for document in placed):
        message = f"No documents pair: most of its spans lie outside the texts of {gold.path.name}"
        raise InputError("no-documents-pair", f"{message}. Is it for another corpus?", system.path)
    problems = list(system.problems)
    if outside:
        message = f"{plural(len(outside), 'span')} outside the gold's text, first in {quote(outside[0].label)}"
        problems.append(Problem("span-outside-text", message, system.path, doc=outside[0].id))
    if len(system.documents) != len(gold.documents):
        message = (
            f"it has {plural(len(system.documents), 'document')} and the gold {len(gold.documents):,}; "
            "with no texts or ids to go by, they are paired in order"
        )
        problems.append(Problem("document-count", message, system.path))
    return replace(system, documents=tuple(placed), problems=tuple(problems), has_ids=gold.has_ids, has_own_texts=False)
