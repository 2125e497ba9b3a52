"""The encoder's evidence: how much likelier its tagger finds a candidate than what the gold has."""

import sys
from collections.abc import Callable, Iterator, Sequence
from math import copysign, exp, log1p
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..model import Document, Fragment, Mention
from ..model.spans import extent, shared_size, size
from ..text.words import snapped_in
from .ballots import GoldIndex
from .candidates import Candidate, Candidates, Kind
from .inputs import ReviewInput

if TYPE_CHECKING:
    from ..encoder.tagging import Tagged, Tagging

_WEIGHT = 0.8
_FOR_A_KIND = {Kind.ADD: 4.0, Kind.RESIZE: 0.5, Kind.RELABEL: 0.0, Kind.DELETE: 0.0}
"""What it adds that the tagger prefers the candidate at all. It misses much, and invents little."""
_WELL_TAUGHT = 500
"""A tagger that has learnt from fewer mentions does invent, and counts for less."""


def label_for_tagger(inputs: ReviewInput, mention: Mention) -> str | None:
    """An entity cannot be learnt from a few examples, so there the tagger only finds spans."""
    if inputs.task.why_unscored(mention):
        return None
    return inputs.task.comparable_type(mention.type) if inputs.task.label_field == "type" else ""


def tagging_for(inputs: ReviewInput, folder: Path, progress: Callable[[float], None] = lambda done: None) -> "Tagging":
    from ..encoder.tagger import tagged  # ONNX Runtime would delay every start.

    return tagged(inputs.gold, lambda mention: label_for_tagger(inputs, mention), folder, progress)


class TaggedMentions:
    """The tagger's mentions, labelled as the gold writes such labels."""

    def __init__(self, inputs: ReviewInput, tagging: "Tagging") -> None:
        self._tagging, self._examples = tagging, dict[int, Mention]()
        for mention in (each for document in inputs.gold.documents for each in document.mentions):
            name = label_for_tagger(inputs, mention)
            if name is not None and name in tagging.labels and tagging.labels[name] not in self._examples:
                kept = tuple(each for each in mention.attributes if each[0] in inputs.task.attributes)
                example = Mention(0, (), mention.type, is_event=mention.is_event, layer=mention.layer, attributes=kept)
                self._examples[tagging.labels[name]] = example

    def of(self, document: Document, stretch: Fragment = (0, sys.maxsize)) -> Iterator[Mention]:
        text = self._tagging.texts.get(document.text or "")
        for place, label in text.mentions if text else ():
            if label in self._examples and stretch[0] <= place[0] < stretch[1]:
                yield replace(self._examples[label], span=(snapped_in(document, place) if document.tokens else place,))


class TaggerEvidence:
    def __init__(
        self, inputs: ReviewInput, indexes: Sequence[GoldIndex], candidates: Candidates, tagging: "Tagging"
    ) -> None:
        self._inputs, self._indexes, self._candidates, self._tagging = inputs, indexes, candidates, tagging

    def suggest(self, progress: Callable[[float], None]) -> None:
        said = TaggedMentions(self._inputs, self._tagging)
        for index, gold in enumerate(self._indexes):
            progress(index / len(self._indexes))
            if gold.document.text not in self._tagging.texts:
                continue
            touched = set[int]()
            for answer in (each for each in said.of(gold.document) if gold.is_in_scope(each.span)):
                near = list(gold.overlapping(answer.span))
                touched.update(each.key for each in near)
                self._propose(index, answer, near)
            for mention in (each for each in gold.heads if each.key not in touched and self._is_judged(index, each)):
                self._candidates.candidate(index, mention, None)

    def _propose(self, index: int, answer: Mention, near: list[Mention]) -> None:
        inputs, has_types = self._inputs, self._inputs.task.label_field == "type"
        same = [each for each in near if each.span == answer.span]
        if not near and has_types:
            self._candidates.candidate(index, None, answer)
        elif near and not any(label_for_tagger(inputs, e) == label_for_tagger(inputs, answer) for e in same):
            gold = max(same or near, key=lambda each: shared_size(each.span, answer.span))
            if self._is_judged(index, gold):
                keeps_type = label_for_tagger(inputs, gold) == label_for_tagger(inputs, answer)
                changed = replace(gold, span=answer.span, tokens=(), type=gold.type if keeps_type else answer.type)
                self._candidates.candidate(index, gold, replace(changed, tokens=gold.tokens) if same else changed)

    def _label(self, mention: Mention) -> int | None:
        name = label_for_tagger(self._inputs, mention)
        return None if name is None or len(mention.span) != 1 else self._tagging.labels.get(name)

    def _is_judged(self, index: int, mention: Mention) -> bool:
        """The tagger knows only the outermost mentions."""
        around = self._indexes[index].overlapping(mention.span)
        return self._label(mention) is not None and all(size(each.span) <= size(mention.span) for each in around)

    def weigh(self) -> None:
        trust = min(1.0, self._tagging.taught / _WELL_TAUGHT)
        for candidate in self._candidates:
            text = self._tagging.texts.get(self._indexes[candidate.index].document.text or "")
            if text and (chances := self._chances(text, candidate)):
                margin = chances[1] - chances[0]
                candidate.evidence += trust * _WEIGHT * copysign(log1p(abs(margin)), margin)
                if margin > 0:
                    candidate.evidence += trust * _FOR_A_KIND[candidate.kind]
                    candidate.reasons.append(_reason(candidate.kind, *map(exp, chances)))

    def _chances(self, text: "Tagged", candidate: Candidate) -> tuple[float, float] | None:
        """The log-probabilities of the gold's reading and of the candidate's, over the words that either marks."""
        gold, answer = candidate.gold, candidate.answer
        if not (isinstance(gold, Mention | None) and isinstance(answer, Mention | None)):
            return None
        if (gold and not self._is_judged(candidate.index, gold)) or (answer and self._label(answer) is None):
            return None
        if gold is None and any(self._indexes[candidate.index].overlapping(answer.span if answer else ())):
            return None
        if gold and answer and (gold.span, self._label(gold)) == (answer.span, self._label(answer)):
            return None
        whole = extent(tuple(each.span[0] for each in (gold, answer) if each))
        return self._chance(text, gold, whole), self._chance(text, answer, whole)

    def _chance(self, text: "Tagged", mention: Mention | None, whole: Fragment) -> float:
        if mention is None:
            return text.nothing(whole)
        (start, end), label = mention.span[0], self._label(mention) or 0
        around = (each for each in ((whole[0], start), (end, whole[1])) if each[0] < each[1])
        return text.mention((start, end), label) + sum(map(text.nothing, around))


def _reason(kind: Kind, gold: float, answer: float) -> str:
    what = {Kind.ADD: "this mention", Kind.DELETE: "no mention", Kind.RELABEL: "this label"}.get(kind, "this span")
    own = "under 1%" if gold < 0.01 else f"{gold:.0%}"
    return f"The encoder gives {what} {min(max(answer, 0.01), 0.99):.0%}, and the gold’s reading {own}."
