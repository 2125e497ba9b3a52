"""Which of a system's documents answers which gold document.

Many files have no ids but their positions, so the text has the last word wherever there is one.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import pairwise

from msgspec.structs import replace

from ...formats import format_named
from ...model import Corpus, Document, InputError, Problem, Severity
from ...scoring.task import Pairing
from ...text.carrying import carried_over, regrouped, running_text
from ...text.editions import aligned
from ...text.likeness import TELLING_WORDS, are_alike, first_difference, is_masked, squeezed, words_of
from ...text.wording import plural, quote
from ..events import pairing as by_ids
from .mismatches import label_mismatches, text_mismatches

_SAME_CORPUS = 0.9
"""The least share of words that two copies have in common."""
_SAME_IN_PLACE, _TELLING_SHAPES = 1 / 3, 8
"""Files of one shape are of one corpus if this share of their words agree, or if so many shapes occur in them."""


def pair(gold: Corpus, system: Corpus) -> Pairing:
    paired = pair_documents(gold, system)
    return Pairing(paired.predictions, (*paired.problems, *label_mismatches(gold, system)))


def pair_documents(gold: Corpus, system: Corpus) -> Pairing:
    has_texts = all(any(d.text is not None for d in corpus.documents) for corpus in (gold, system))
    if has_texts and "tbf" not in (gold.format, system.format):
        answers, problems = _by_position(gold, system) or _by_texts(gold, system)
    else:
        paired = by_ids.pair(gold, system, as_official=False)
        # Here a gold mention that covers no token is missed, not left out.
        answers, problems = paired.predictions, [problem for problem in paired.problems if problem.code != "no-token"]
    if lacking := [document for document, answer in zip(gold.documents, answers, strict=True) if answer is None]:
        message = f"no answer for {plural(len(lacking), 'document')}, first {quote(lacking[0].label)}"
        problems.append(Problem("missing-documents", f"{message}; their spans count as missed", system.path))
    return Pairing(tuple(answers), tuple(problems))


class _Pairs:
    """Positions in the gold and in the system."""

    def __init__(self, gold: Corpus, system: Corpus) -> None:
        self.found: dict[int, int] = {}
        self.gold, self.system = dict(enumerate(gold.documents)), dict(enumerate(system.documents))
        """The documents that are still free."""

    def by(self, feature: Callable[[int, Document], Hashable], if_alike: bool = False) -> None:
        piles: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, answer in self.system.items():
            piles[feature(place, answer)].append(place)
        for index, document in list(self.gold.items()):
            pile = piles.get(feature(index, document))
            if pile and (not if_alike or are_alike(document.text, self.system[pile[0]].text)):
                self.found[index] = pile.popleft()
                del self.gold[index], self.system[self.found[index]]

    def by_sentence_ends(self, gold: Corpus, system: Corpus, whole_words: bool) -> dict[int, Document]:
        """Takes out the answers to sentences that were split or joined in another edition of the gold."""
        ours, theirs, found = gold.documents, system.documents, dict[int, Document]()
        shared = len({each.text for each in ours}.intersection(each.text for each in theirs))
        are_texts = all(each.text for each in (*ours, *theirs))
        if gold.has_ids or system.has_ids or not are_texts or not 0 < shared < len(ours) or 3 * shared < len(ours):
            return found
        for old, new in aligned(theirs, ours, have_ids=False):
            if old and new and len(old) + len(new) > 2:
                answers = regrouped([self.system.pop(n) for n in old], [self.gold.pop(n) for n in new], whole_words)
                found.update(zip(new, answers, strict=True))
        return found

    def by_gaps(self, gold: Corpus, system: Corpus) -> None:
        """Between two pairs, documents of the same shapes pair by position, as whole files of one shape do."""
        anchors = [(-1, -1), *sorted(self.found.items()), (len(gold.documents), len(system.documents))]
        done = 0
        for (index, place), (next_index, next_place) in pairwise(anchors):
            ours = [n for n in range(index + 1, next_index) if n in self.gold]
            theirs = [n for n in range(max(place + 1, done), next_place) if n in self.system] if ours else []
            if ours and [_shape(self.gold[n]) for n in ours] == [_shape(self.system[n]) for n in theirs]:
                done = next_place
                for own, other in zip(ours, theirs, strict=True):
                    self.found[own] = other
                    del self.gold[own], self.system[other]

    def by_neighbours(self) -> None:
        """A document that follows the last pair on both sides, however many the system has left out since."""
        place = 0
        for index, document in list(self.gold.items()):
            place = self.found.get(index - 1, place - 1) + 1
            answer = self.system.get(place)
            is_in_step = answer and index - 1 in self.found and _shape(answer) == _shape(document)
            if answer and (are_alike(document.text, answer.text) or (is_in_step and _share_words(document, answer))):
                self.found[index] = place
                del self.gold[index], self.system[place]


def _shape(document: Document) -> tuple[int, ...]:
    """The number of words on each line."""
    return tuple(len(line.split()) for line in (document.text or "").split("\n"))


def _words_in_place(gold: Document, answer: Document) -> list[bool]:
    return list(map(str.__eq__, (gold.text or "").split(), (answer.text or "").split()))


def _share_words(gold: Document, answer: Document) -> bool:
    return any(
        ours == theirs and ours.isalnum()
        for ours, theirs in zip(*map(str.split, (gold.text or "", answer.text or "")), strict=False)
    )


def _by_position(gold: Corpus, system: Corpus) -> tuple[list[Document | None], list[Problem]] | None:
    """As conlleval pairs them, if the files have one shape and the system has changed words, not their order."""
    if len(gold.documents) != len(system.documents):
        return None
    pairs = list(zip(gold.documents, system.documents, strict=True))
    differing = [(d, a) for d, a in pairs if d.text != a.text and not is_masked(d.text, a.text)]
    if not differing or any(_shape(d) != _shape(a) for d, a in differing):
        return None
    moved = Counter(d.text for d, _ in differing) & Counter(a.text for _, a in differing)
    is_renamed = gold.has_ids and system.has_ids and any(d.id != a.id for d, a in pairs)
    changed = [(d, a) for d, a in differing if not all(_words_in_place(d, a))]
    if is_renamed or 2 * moved.total() > len(differing) or not changed:
        return None
    same = [each for pair in pairs for each in _words_in_place(*pair)]
    if sum(same) < _SAME_IN_PLACE * len(same) and len({_shape(d) for d in gold.documents}) < _TELLING_SHAPES:
        return None
    first, answer = changed[0]
    message = (
        f"it has the gold's shape, so it pairs by position, though {plural(same.count(False), 'word')} of it "
        f"differ{'s' * (same.count(False) == 1)}, first in {quote(first.label)}"
        f"{first_difference(first.text or '', answer.text or '')}"
    )
    note = Problem("paired-by-position", message, system.path, doc=first.id, severity=Severity.NOTE)
    return [_in_gold_text(answer, document, whole_words=True) for document, answer in pairs], [note]


def _by_texts(gold: Corpus, system: Corpus) -> tuple[list[Document | None], list[Problem]]:
    pairs, problems, whole_words = _Pairs(gold, system), [], format_named(gold.format).capabilities.has_spaced_tokens
    resplit = pairs.by_sentence_ends(gold, system, whole_words)
    if resplit:
        first = gold.documents[min(resplit)]
        message = f"its sentences end elsewhere in {plural(len(resplit), 'document')}, first {quote(first.label)}"
        problems.append(
            Problem("documents-differ", f"{message}; its spans are scored in the gold's", system.path, doc=first.id)
        )
    pairs.by(lambda _, document: (document.id, document.text))
    pairs.by(lambda _, document: squeezed(document.text) if document.text else object())
    recut: dict[int, Document] = {}
    if _are_cut_differently(list(pairs.gold.values()), list(pairs.system.values())):
        message = (
            f"it divides the text into {plural(len(system.documents), 'document')} and the gold into "
            f"{len(gold.documents):,}; its spans are scored in the gold's documents"
        )
        problems.append(Problem("documents-differ", message, system.path))
        ours, theirs = list(pairs.gold.values()), list(pairs.system.values())
        problems += text_mismatches([(Document("", running_text(ours)), Document("", running_text(theirs)))], system)
        recut = dict(zip(pairs.gold, regrouped(theirs, ours, whole_words), strict=True))
        pairs.gold, pairs.system = {}, {}
    if 3 * len(pairs.found) > len(gold.documents) != len(system.documents) and not (gold.has_ids or system.has_ids):
        pairs.by_gaps(gold, system)
    pairs.by(lambda _, document: document.id, if_alike=True)
    pairs.by_neighbours()

    found = {index: system.documents[place] for index, place in sorted(pairs.found.items())}
    if not (recut or resplit):
        _check_corpus(gold, system, list(found.values()))
    problems += text_mismatches([(gold.documents[index], answer) for index, answer in found.items()], system)
    if strays := list(pairs.system.values()):
        message = f"{plural(len(strays), 'document')} with no text like it in the gold, not scored"
        problems.append(Problem("extra-documents", f"{message}, first {quote(strays[0].label)}", system.path))
    answers = (
        recut
        | resplit
        | {index: _in_gold_text(answer, gold.documents[index], whole_words) for index, answer in found.items()}
    )
    return [answers.get(index) for index in range(len(gold.documents))], problems


def _are_cut_differently(gold: list[Document], system: list[Document]) -> bool:
    """As when a system's file leaves out the -DOCSTART- lines."""
    if not (gold and system) or any(document.text is None for document in (*gold, *system)):
        return False
    ours, theirs = running_text(gold), running_text(system)
    if squeezed(ours) == squeezed(theirs):
        return bool(squeezed(ours))
    if min(len(gold), len(system)) * 2 > max(len(gold), len(system)):
        return False
    own_words, other_words = words_of(ours), words_of(theirs)
    return (own_words & other_words).total() >= _SAME_CORPUS * max(own_words.total(), other_words.total())


def _check_corpus(gold: Corpus, system: Corpus, paired: list[Document]) -> None:
    is_most = paired and len(paired) * 2 >= min(len(gold.documents), len(system.documents))
    if is_most or any(answer.text is None or words_of(answer.text).total() >= TELLING_WORDS for answer in paired):
        return
    theirs, ours = (quote(running_text(corpus.documents[:3]), 40) for corpus in (system, gold))
    message = f"No documents pair: it starts with {theirs}, the gold with {ours}. Is it for another corpus?"
    raise InputError("no-documents-pair", message, system.path)


def _in_gold_text(answer: Document, gold: Document, whole_words: bool) -> Document:
    if gold.text is None or answer.text is None or is_masked(gold.text, answer.text):
        return answer
    # Sharing the gold's string frees each system's copy of the text.
    return replace(answer, text=gold.text) if answer.text == gold.text else carried_over(answer, gold.text, whole_words)
