"""The corrections of a patch that change texts, tokens, sentences and documents."""

from collections.abc import Iterator
from functools import reduce

from ...formats import format_named
from ...model import Corpus, Document, InputError
from ...model.tokens import RowTable
from ...text.editions import aligned
from .. import documents, text
from ..documents import Steps
from ..edit import EditError
from ..places import Places
from ..recording import storing
from . import Correction


def text_corrections(old: Corpus, new: Corpus, author: str, reason: str) -> tuple[list[Correction], Corpus]:
    """One for each document or run of sentences that differs, and the old gold with all of them made."""
    own, corrections, places = format_named(old.format), [], Places(old)
    if not own.edits_documents:
        return [], old
    try:
        for steps in _named_steps(old, new) if old.has_ids else _numbered_steps(old, new):
            if steps.parts:
                edit, old, places = places.anchored_edit(steps.edit(""), old, quotes=False)
                corrections.append(Correction(author, reason, parts=edit.storable().parts))
    except EditError as error:
        raise InputError("text-differs", f"a patch cannot carry its changes to the text. {error}", new.path) from None
    return corrections, old


def _differ(old: Document, new: Document) -> bool:
    if None in (old.text, new.text) or old.text != new.text:
        return None not in (old.text, new.text)
    tables = [each.tokens for each in (old, new) if isinstance(each.tokens, RowTable)]
    return len({tuple((row.start, row.end) for row in each.rows) for each in tables}) > 1


def _rewritten(steps: Steps, index: int, edition: Document) -> Steps:
    document = steps.corpus.documents[index]
    if _differ(document, edition):
        steps.revise(index, text.with_text_of(document, edition, format_named(steps.corpus.format)))
    return steps


def _added(gold: Corpus, index: int, new: Corpus, document: Document) -> Steps:
    with storing():
        record = format_named(new.format).record_of(new, document)
    return Steps(gold).restore(index, document.id, record).with_facts(gold)


def _named_steps(old: Corpus, new: Corpus) -> Iterator[Steps]:
    """Removals come first, so that their names are free. A document is known by its source, as indices change."""
    gold, stretches = old, aligned(old.documents, new.documents, have_ids=True)
    pairs = [(old.documents[a[0]], new.documents[b[0]]) for a, b in stretches if a and b]
    removed = [old.documents[a[0]] for a, b in stretches if not b]
    kept_back = removed[:1] * (not pairs)  # A gold is never empty.

    def index_of(document: Document) -> int:
        return next(
            n for n, each in enumerate(gold.documents) if each.source is document.source and each.id == document.id
        )

    for document in removed[len(kept_back) :]:
        yield (steps := documents.remove(gold, index_of(document)))
        gold = steps.corpus
    for before, after in (pair for pair in pairs if _differ(*pair)):
        yield (steps := _rewritten(Steps(gold), index_of(before), after))
        gold = steps.corpus
    renamed = [(before, after) for before, after in pairs if before.id != after.id]
    while renamed:
        taken = {each.id.casefold() for each in gold.documents}
        before, after = next((pair for pair in renamed if pair[1].id.casefold() not in taken), renamed[0])
        renamed = [pair for pair in renamed if pair[0] is not before]
        yield (steps := documents.rename(gold, index_of(before), after.id))
        gold = steps.corpus
    for place in sorted(b[0] for a, b in stretches if not a):
        yield (steps := _added(gold, place, new, new.documents[place]))
        gold = steps.corpus
    yield from (documents.remove(gold, index_of(each)) for each in kept_back)


def _numbered_steps(old: Corpus, new: Corpus) -> Iterator[Steps]:
    """From the top. All that lies above a stretch is as in the new edition, so its new place is its index."""
    gold, can_cut, index = old, format_named(old.format).sentences_are_documents(old), 0
    for ours, theirs in aligned(old.documents, new.documents, have_ids=False):
        wanted = [new.documents[n] for n in theirs]
        if len(ours) == len(theirs) == 1:
            made = [_rewritten(Steps(gold), index, wanted[0])] if _differ(gold.documents[index], wanted[0]) else []
        elif ours and theirs and can_cut:
            made = [_recut(gold, index, len(ours), wanted)]
        else:
            made = list(_replaced(gold, index, len(ours), new, wanted))
        yield from made
        gold, index = made[-1].corpus if made else gold, index + len(theirs)


def _recut(gold: Corpus, index: int, count: int, wanted: list[Document]) -> Steps:
    steps = Steps(gold)
    for _ in range(count - 1):
        steps.close_cut(index)
    _rewritten(steps, index, reduce(documents.joined, wanted))
    return steps.rewrite(index, steps.corpus.documents[index])


def _replaced(gold: Corpus, index: int, count: int, new: Corpus, wanted: list[Document]) -> Iterator[Steps]:
    for number, document in enumerate(wanted):
        yield (steps := _added(gold, index + number, new, document))
        gold = steps.corpus
    for _ in range(count):
        yield (steps := documents.remove(gold, index + len(wanted)))
        gold = steps.corpus
