"""What can be wrong with a file as a whole, each with its repair."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from ..editing.edit import EditError
from ..editing.recording import make_edit
from ..formats import format_named
from ..model import Corpus, Document, InputError, Problem
from ..model.spans import fits
from ..text.carrying import carried_over
from ..text.likeness import are_alike, first_difference, is_masked
from ..text.offset_units import Counting, recounted
from ..text.wording import plural, quote
from .offsets import Miscount, Side, find_miscounts

Answers = Sequence[Document | None]
"""A system's document for each of the gold's."""
Reread = Callable[[Mapping[str, Counting]], Corpus]

OFFSET_SYMPTOMS = frozenset(
    {
        *("text-mismatch", "span-outside-text", "span-across-lines", "bad-trigger", "unknown-reference"),
        *("anchor-mismatch", "span-splits-word", "span-edge-whitespace"),
    }
)
_PAIRING_SYMPTOMS = frozenset({"text-differs", "text-length-differs", "missing-documents", "extra-documents"})


class Cause(Struct, frozen=True):
    problem: Problem
    mended: Callable[[], Corpus]
    symptoms: frozenset[str] = frozenset()
    """The codes of the file's problems that it explains."""
    documents: frozenset[str] | None = None
    """Those in which it does; None for all."""
    finding: str = ""
    """The message without what follows for the scores, if it says that. It still holds after the repair."""

    def explains(self, problem: Problem) -> bool:
        return problem.code in self.symptoms and (self.documents is None or problem.doc in self.documents)


def offered(code: str, message: str, corpus: Corpus, doc: str | None = None) -> Problem:
    return Problem(code, message, corpus.path, doc=doc, repair=code)


def _partners(gold: Corpus, answers: Answers) -> dict[str, Document]:
    return {answer.id: document for document, answer in zip(gold.documents, answers, strict=True) if answer}


def miscounts(corpus: Corpus, gold: Corpus | None, answers: Answers, reread: Reread) -> Iterator[Cause]:
    own, partners = format_named(corpus.format), _partners(gold, answers) if gold else {}
    if own.capabilities.token_rows or own.capabilities.statements:
        return
    sides = [Side(document, partners.get(document.id)) for document in corpus.documents]
    found = find_miscounts(sides, by_document=own.drops_misfits and corpus.path.is_dir())
    for miscount in found:
        documents, first = frozenset(miscount.documents), miscount.documents[0]
        where = "" if len(documents) == len(sides) else f"; it matters in {plural(len(documents), 'document')}"
        where += f", first {quote(first)}" if where else ""
        problem = offered(
            miscount.counting.code, miscount.message + where, corpus, partners.get(first, Document(first)).id
        )

        def mended(miscount: Miscount = miscount) -> Corpus:
            if own.drops_misfits:
                return reread(dict.fromkeys(miscount.documents, miscount.counting))
            return _with_recounted(corpus, sides, miscount, is_gold=gold is None)

        yield Cause(problem, mended, OFFSET_SYMPTOMS, documents)


def _with_recounted(corpus: Corpus, sides: Sequence[Side], miscount: Miscount, is_gold: bool) -> Corpus:
    revised: dict[int, Document] = {}
    for index, side in enumerate(sides):
        if side.document.mentions and (recount := side.recount(miscount.counting)):
            text, document = side.text, side.document
            moved = ((mention, recounted(mention.span, recount)) for mention in document.mentions)
            mentions = tuple(replace(m, span=span) if text is None or fits(text, span) else m for m, span in moved)
            if text is not None:
                mentions = tuple(
                    replace(mention, text=replace(document, text=text).text_of(mention)) for mention in mentions
                )
            scope = document.scope and recount(*document.scope)
            is_in_units = miscount.counting.needs_text and scope and fits(text or "", (scope,))
            revised[index] = replace(document, mentions=mentions, scope=scope if is_in_units else document.scope)
    own = format_named(corpus.format)
    if is_gold and own.capabilities.edits:  # As an edit, so that a save writes what follows from the offsets too.
        try:
            corpus = make_edit(corpus, "", own.before_edit(corpus, revised)).applied_to(corpus)
        except EditError as error:
            raise InputError("not-storable", f"its offsets cannot be repaired. {error}", corpus.path) from None
        revised = {index: corpus.documents[index] for index in revised} | own.after_edit(corpus, revised.keys())
    return corpus.with_documents({index: replace(document, written_spans=()) for index, document in revised.items()})


def _bare_id(document: Document) -> str:
    """Without folders, extensions and case."""
    name = PurePosixPath(document.id.replace("\\", "/")).name.casefold()
    while (parts := name.rpartition("."))[0] and parts[2].isalpha():
        name = parts[0]
    return name


def other_ids(system: Corpus, gold: Corpus, answers: Answers) -> Iterator[Cause]:
    """Documents that are the gold's by their texts, or by ids that are spelt otherwise."""
    pairs = list(zip(gold.documents, answers, strict=True))
    sound = {index for index, (d, a) in enumerate(pairs) if a and (None in (a.text, d.text) or a.text == d.text)}
    if len(sound) >= min(len(pairs), len(system.documents)) or format_named(gold.format).capabilities.statements:
        return
    has_texts = all(document.text is not None for corpus in (gold, system) for document in corpus.documents)
    feature: Callable[[Document], Hashable] = (lambda document: document.text) if has_texts else _bare_id
    piles: dict[Hashable, deque[Document]] = defaultdict(deque)
    for answer in system.documents:
        piles[feature(answer)].append(answer)
    found = {index: pile.popleft() for index, (d, _) in enumerate(pairs) if (pile := piles.get(feature(d)))}
    if not (strays := sorted(found.keys() - sound)) or len(found) <= len(sound):
        return
    ours, theirs = gold.documents[strays[0]], found[strays[0]]
    if has_texts:
        code, message = (
            "document-order",
            f"the texts of {plural(len(strays), 'document')} are the gold's under other ids",
        )
        message += " or in another order"
    else:
        code, message = "ids-differ", f"the ids of {plural(len(strays), 'document')} are the gold's, spelt otherwise"

    def mended() -> Corpus:
        used, taken = set(map(id, found.values())), {gold.documents[index].id for index in found}
        rest = (answer for answer in system.documents if id(answer) not in used and answer.id not in taken)
        return replace(system, documents=(*(replace(a, id=gold.documents[i].id) for i, a in found.items()), *rest))

    example = f"its {quote(theirs.id)} is the gold's {quote(ours.id)}"
    yield Cause(offered(code, f"{message}: {example}", system, ours.id), mended, _PAIRING_SYMPTOMS)


def other_texts(system: Corpus, gold: Corpus, answers: Answers) -> Iterator[Cause]:
    """Offsets into a copy of the text with other line ends, spacing or tokens."""
    by_base = {answer.id.partition("#")[0]: answer for answer in system.documents}
    if len({answer.id for answer in system.documents}) < len(system.documents):
        return
    # GERBIL does not pair a text of another length.
    is_nif = format_named(gold.format).capabilities.facts
    pairs = (
        (document, answer or (by_base.get(document.id.partition("#")[0]) if is_nif else None))
        for document, answer in zip(gold.documents, answers, strict=True)
    )
    differing = {
        answer.id: (document, document.text, answer.text)
        for document, answer in pairs
        if answer and answer.text and document.text and answer.text != document.text
        if not is_masked(document.text, answer.text) and are_alike(document.text, answer.text)
    }
    if not differing:
        return
    first, ours, theirs = next(iter(differing.values()))
    is_spacing = all(own.split() == other.split() for _, own, other in differing.values())
    message = (
        f"the text differs from the gold's in {plural(len(differing), 'document')}, first {quote(first.label)}"
        f"{', in line ends or spacing only' if is_spacing else first_difference(ours, theirs)}"
    )

    def mended() -> Corpus:
        documents = (carried_over(d, differing[d.id][1]) if d.id in differing else d for d in system.documents)
        return replace(system, documents=tuple(documents))

    yield Cause(offered("text-differs", message, system, first.id), mended, frozenset({"text-differs"}))
