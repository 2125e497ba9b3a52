"""The gold's own evidence: how it treats the same string elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log

from msgspec.structs import replace

from ..model import Fragment, Mention
from ..text.wording import quote
from .ballots import GoldIndex
from .candidates import Candidate, Candidates, Kind
from .inputs import ReviewInput

TOKEN = re.compile(r"\w+|[^\w\s]")
_UNMARKED, _OTHER_SPAN = "\nunmarked", "\nother span"
"""No label holds a line break."""
_WEIGHT, _MOST_EVIDENCE = 1.5, 4.5


class _Uses:
    """The places where one string stands, by what the gold does there."""

    def __init__(self) -> None:
        self.places: dict[str, Counter[int]] = defaultdict(Counter)
        self.examples: dict[str, Mention] = {}

    def count(self, treatment: str) -> int:
        return self.places[treatment].total() if treatment in self.places else 0

    def evidence(self, index: int, here: str, wanted: Callable[[str], bool]) -> float:
        """Documents are counted, not places: within one, an annotator repeats a decision, right or wrong."""
        weights = Counter[bool]()
        for treatment, places in self.places.items():
            if treatment != _OTHER_SPAN or here == _OTHER_SPAN:
                weights[wanted(treatment)] += len(places) - (treatment == here and index in places)
        evidence = _WEIGHT * log((weights[True] + 0.5) / (weights[False] + 0.5))
        return max(-_MOST_EVIDENCE, min(_MOST_EVIDENCE, evidence))


class Consistency:
    def __init__(self, inputs: ReviewInput, indexes: Sequence[GoldIndex], candidates: Candidates) -> None:
        self._inputs, self._indexes, self._candidates = inputs, indexes, candidates
        self._uses: dict[str, _Uses] = defaultdict(_Uses)
        self._loose: list[tuple[int, Fragment, str]] = []
        """Where a string that the gold marks elsewhere is not marked as it stands."""

    def count(self, progress: Callable[[float], None]) -> None:
        for index, gold in enumerate(self._indexes):
            for mention in (each for each in gold.document.mentions if gold.counts(each)):
                uses, kind = self._uses[self._text(index, mention)], self._inputs.kind(mention)
                uses.places[kind][index] += 1
                uses.examples.setdefault(kind, mention)
        marked = set(self._uses)
        proposed = (
            self._text(candidate.index, candidate.answer)
            for candidate in self._candidates
            if isinstance(candidate.answer, Mention)
        )
        lengths = _lengths_by_first_token({*marked, *proposed})
        for index, gold in enumerate(self._indexes):
            progress(index / len(self._indexes))
            for fragment, string in _occurrences(gold.document.text or "", lengths):
                if (fragment,) not in gold.at and gold.is_in_scope((fragment,)):
                    self._uses[string].places[_OTHER_SPAN if any(gold.overlapping((fragment,))) else _UNMARKED][
                        index
                    ] += 1
                    if string in marked:
                        self._loose.append((index, fragment, string))

    def _text(self, index: int, mention: Mention) -> str:
        return self._indexes[index].document.text_of(mention)

    def suggest(self) -> None:
        for index, gold in enumerate(self._indexes):
            for mention in gold.heads:
                self._suggest_for(index, mention)
        for index, fragment, string in self._loose:
            uses = self._uses[string]
            usual = max(uses.examples, key=uses.count)
            answer = replace(uses.examples[usual], span=(fragment,), tokens=(), parent=None, children=(), note="")
            overlapping = list(self._indexes[index].overlapping(answer.span))
            if not overlapping and uses.count(usual) >= uses.count(_UNMARKED):
                self._candidates.candidate(index, None, answer)
            elif len(overlapping) == 1 and uses.count(usual) > uses.count(_OTHER_SPAN):
                (start, end), mention = fragment, overlapping[0]
                # A known name inside a longer one is the normal case.
                if start <= mention.span[0][0] and mention.span[-1][1] <= end:
                    self._candidates.candidate(index, mention, answer)

    def _suggest_for(self, index: int, mention: Mention) -> None:
        uses, own = self._uses[self._text(index, mention)], self._inputs.kind(mention)
        usual = max(uses.examples, key=uses.count)
        if not self._text(index, mention):
            return
        if uses.count(usual) > uses.count(own):
            answer = replace(
                uses.examples[usual], span=mention.span, tokens=mention.tokens, attributes=mention.attributes
            )
            self._candidates.candidate(index, mention, answer)
        if uses.count(_UNMARKED) > 2 * sum(map(uses.count, uses.examples)):
            self._candidates.candidate(index, mention, None)

    def weigh(self) -> None:
        for candidate in self._candidates:
            if (
                isinstance(candidate.item, Mention)
                and (string := self._text(candidate.index, candidate.item)) in self._uses
                and string
            ):
                self._weigh(candidate, candidate.item, string)

    def _weigh(self, candidate: Candidate, item: Mention, string: str) -> None:
        uses = self._uses[string]
        here = {Kind.ADD: _UNMARKED, Kind.RESIZE: _OTHER_SPAN}.get(candidate.kind)
        if here is None:
            assert isinstance(candidate.gold, Mention)
            here = self._inputs.kind(candidate.gold)
        wanted = _UNMARKED if candidate.kind is Kind.DELETE else self._inputs.kind(item)
        if wanted == here:  # Only an attribute differs, and that goes by the sentence.
            return
        evidence = uses.evidence(candidate.index, here, wanted.__eq__)
        # Many words are a mention in one sentence and none in the next.
        candidate.evidence += evidence / 2 if candidate.kind is Kind.DELETE and evidence > 0 else evidence
        if evidence > 0:
            done = "left unmarked" if candidate.kind is Kind.DELETE else f"labelled {self._inputs.label_of(item)}"
            usual, others = times(uses.count(wanted)), times(uses.count(here) - 1)
            candidate.reasons.append(f"Elsewhere {quote(string, 40)} is {done} {usual}, and {others} as it is here.")


def times(number: int) -> str:
    return "never" if number < 1 else {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def _lengths_by_first_token(strings: Iterable[str]) -> dict[str, dict[int, set[str]]]:
    table: dict[str, dict[int, set[str]]] = {}
    for string in strings:
        if first := TOKEN.match(string):
            table.setdefault(first[0], {}).setdefault(len(string), set()).add(string)
    return table


def _occurrences(text: str, table: dict[str, dict[int, set[str]]]) -> Iterator[tuple[Fragment, str]]:
    """As whole words."""
    for token in TOKEN.finditer(text):
        start = token.start()
        for length, strings in table.get(token[0], {}).items():
            end = start + length
            if (string := text[start:end]) in strings and not (text[end : end + 1].isalnum() and string[-1].isalnum()):
                yield (start, end), string
