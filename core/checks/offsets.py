"""Finding the way of counting under which a file's spans fit, where they do not fit as written."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct

from ..model import Document, Span
from ..model.spans import covered_text, fits, size
from ..text.likeness import squeezed
from ..text.offset_units import COUNTINGS, Counting, Recount, recounted
from ..text.wording import plural
from ..text.words import cuts_a_word

_SAMPLED = 40
_SAMPLED_DOCUMENTS = 40
_CLEAR_LEAD = 3
"""How many times as many spans must fit the other way as fit as written."""


class Side:
    """A document, with the gold's that it answers."""

    def __init__(self, document: Document, gold: Document | None = None) -> None:
        self.document, self._gold = document, gold
        self.text = gold.text if gold and document.text is None else document.text
        self.tokens = document.tokens or (gold and gold.tokens)

    @property
    def has_gold(self) -> bool:
        return bool(self._gold and self._gold.mentions and self._gold.text in (None, self.text))

    @cached_property
    def gold_spans(self) -> set[Span]:
        return {mention.span for mention in self._gold.mentions} if self._gold else set()

    def spans(self, with_words: bool) -> Sequence[tuple[Span, str]]:
        said = self.document.written_spans
        return said if said or with_words else [(mention.span, "") for mention in self.document.mentions]

    def recount(self, counting: Counting) -> Recount | None:
        return None if counting.needs_text and self.text is None else counting.prepare(self.text or "", self.tokens)


def _says_its_words(side: Side, span: Span, words: str) -> bool:
    text = side.text or ""
    return fits(text, span) and squeezed(covered_text(text, span)) == squeezed(words)


def _has_whole_words(side: Side, span: Span, _: str) -> bool:
    text = side.text or ""
    return all(
        0 <= start < end <= len(text)
        and not (text[start].isspace() or text[end - 1].isspace() or cuts_a_word(text, start) or cuts_a_word(text, end))
        for start, end in span
    )


class _Evidence(Struct, frozen=True):
    verb: str
    applies: Callable[[Side], object]
    holds: Callable[[Side, Span, str], bool]
    allows: Callable[[Counting], bool] = lambda _: True
    needs_words: bool = False
    least_share: float = 0.8


_WORDS = _Evidence(
    "fit", lambda side: side.text is not None and side.document.written_spans, _says_its_words, needs_words=True
)
_EDGES = _Evidence("fit whole words", lambda side: side.text, _has_whole_words, lambda way: not way.counts_tokens)
_GOLD = _Evidence(
    "fit a gold span", lambda side: side.has_gold, lambda side, span, _: span in side.gold_spans, least_share=0.25
)
_LENGTHS = _Evidence(
    "fit the length of their words",
    lambda side: side.text is None and side.document.written_spans,
    lambda _, span, words: size(span) + len(span) - 1 == len(words),
    lambda way: way.code == "offsets-inclusive",
    needs_words=True,
)


class Miscount(Struct, frozen=True):
    counting: Counting
    verb: str
    spans: int
    fitting: int
    fitting_as_written: int
    documents: tuple[str, ...]
    """The ids of those in which a span moves."""

    @property
    def message(self) -> str:
        if self.spans == 1:
            return f"these offsets fit if {self.counting.how}"
        share = f"all {self.spans:,}" if self.fitting == self.spans else f"{self.fitting:,} of {self.spans:,}"
        before = plural(self.fitting_as_written, "does", "do") if self.fitting_as_written else "none does"
        return f"{share} spans {self.verb} if {self.counting.how} (as written, {before})"

    def __add__(self, other: "Miscount") -> "Miscount":
        sums = (
            self.spans + other.spans,
            self.fitting + other.fitting,
            self.fitting_as_written + other.fitting_as_written,
        )
        return Miscount(self.counting, self.verb, *sums, self.documents + other.documents)


def find_miscount(sides: Sequence[Side]) -> Miscount | None:
    """By the words that the file gives for its spans, or else by the text's word edges, or else by the gold."""
    sides = [side for side in sides if not side.document.in_tokens]
    for evidence in (_WORDS, _EDGES, _GOLD, _LENGTHS):
        usable = list(filter(evidence.applies, sides))
        worded = (
            [evidence.holds(side, *each) for side in usable for each in side.spans(True)] if evidence is _WORDS else []
        )
        if worded and all(worded):
            return None
        likely = (way for way in COUNTINGS if evidence.allows(way) and _is_likely(way, usable, evidence))
        if found := list(filter(None, (_tested(way, usable, evidence) for way in likely))):
            return max(found, key=lambda miscount: miscount.fitting)
        if 2 * sum(worded) > len(worded):
            return None
    return None


def _moves(way: Counting, sides: Sequence[Side], evidence: _Evidence) -> Iterator[tuple[Side, Span, Span, str]]:
    for side in sides:
        if (spans := side.spans(evidence.needs_words)) and (recount := side.recount(way)):
            yield from ((side, old, new, words) for old, words in spans if (new := recounted(old, recount)) != old)


def _is_likely(way: Counting, sides: Sequence[Side], evidence: _Evidence) -> bool:
    """On a sample, since every file is asked and nearly all are sound."""
    if way.counts_tokens:  # These move every span, and are slow to prepare.
        spans = ((side, *each) for side in sides[:_SAMPLED_DOCUMENTS] for each in side.spans(evidence.needs_words))
        as_written = [evidence.holds(*each) for each in islice(spans, _SAMPLED)]
        if _CLEAR_LEAD * sum(as_written) > len(as_written):
            return False
    sample = list(islice(_moves(way, sides, evidence), _SAMPLED))
    before = sum(evidence.holds(side, old, words) for side, old, _, words in sample)
    return _CLEAR_LEAD * before <= len(sample) and any(
        evidence.holds(side, new, words) for side, _, new, words in sample
    )


def _tested(way: Counting, sides: Sequence[Side], evidence: _Evidence) -> Miscount | None:
    moves = list(_moves(way, sides, evidence))
    before = sum(evidence.holds(side, old, words) for side, old, _, words in moves)
    after = sum(evidence.holds(side, new, words) for side, _, new, words in moves)
    as_written = [evidence.holds(side, *each) for side in sides for each in side.spans(evidence.needs_words)]
    fitting, least = sum(as_written) - before + after, evidence.least_share
    if after < max(_CLEAR_LEAD * before, least * len(moves)) or fitting < least * len(as_written):
        return None
    # Without words to compare, one or two spans may fit by chance.
    is_outside = any(side.text is not None and not fits(side.text, old) for side, old, _, _ in moves)
    is_certain = fitting == len(as_written) and (evidence in (_WORDS, _GOLD) or is_outside)
    if after < _CLEAR_LEAD and not is_certain and evidence is not _WORDS:
        return None
    documents = tuple(dict.fromkeys(side.document.id for side, *_ in moves))
    return Miscount(way, evidence.verb, len(as_written), fitting, sum(as_written), documents)


def find_miscounts(sides: Sequence[Side], by_document: bool) -> list[Miscount]:
    """Where each document is a file, some may have been counted in a way of their own."""
    if whole := find_miscount(sides):
        return [whole]
    merged: dict[Counting, Miscount] = {}
    worded = (side for side in sides if side.document.written_spans) if by_document and len(sides) > 1 else ()
    for found in filter(None, (find_miscount([side]) for side in worded)):
        merged[found.counting] = merged[found.counting] + found if found.counting in merged else found
    return list(merged.values())
