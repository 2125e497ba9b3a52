"""The systems' evidence. A vote weighs by how rarely that system says such a thing where the gold disagrees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from functools import cache
from math import log

from ..model import NIL, Mention
from ..text.wording import plural
from .ballots import Ballot, GoldIndex, ballot_on
from .candidates import Candidate, Candidates, Kind
from .inputs import Label, ReviewInput

_BACKED, _SILENT, _SEEN = "backed", "silent", "seen"
_SMOOTHING = 10
"""A system's rate within a group of labels starts from this many cases at its overall rate."""
_SAME_WRONG_ANSWER = 0.5
"""How often a system that errs at a place makes just the error that another one makes there."""
_SILENCE, _DISSENT, _BACKING = 0.2, 0.45, 1.0
"""Systems tend to err together, while one that arrives at the gold's label by itself seldom does so by chance."""
_KINDS_BY_SILENCE = {True: {Kind.DELETE}, False: set(Kind) - {Kind.DELETE}}
NEAR_IDENTICAL = 0.8
"""The share of their disagreements with the gold that two runs must have in common to be one annotator."""


class Voting:
    def __init__(self, inputs: ReviewInput, indexes: Sequence[GoldIndex], candidates: Candidates) -> None:
        self._inputs, self._indexes, self._candidates = inputs, indexes, candidates
        self._ballots: list[list[Ballot | None]] = []
        self._counts: list[Counter[tuple[str, Hashable]]] = []
        self._errors: list[dict[int, set[Candidate]]] = []
        """By annotator and document: the candidates that it votes for."""
        self._doubted: Counter[Hashable] = Counter()
        """By group, the places that some annotator marks and the gold does not."""

    def count(self, progress: Callable[[float], None]) -> None:
        annotators = self._inputs.annotators
        for number, annotator in enumerate(annotators):
            self._ballots.append([])
            self._counts.append(Counter())
            self._errors.append(defaultdict(set))
            for index, (gold, answers) in enumerate(zip(self._indexes, annotator.predictions, strict=True)):
                progress((number + index / len(self._indexes)) / len(annotators))
                self._ballots[number].append(answers and ballot_on(gold, answers, self._inputs))
                self._record(number, index)
        for candidate in self._candidates:
            if candidate.kind is Kind.ADD:
                self._doubted.update((self._group(candidate.index, candidate.item), None))

    def _group(self, index: int, item: Label) -> Hashable:
        """Labels on which a system is about equally good. One that never finds dates says nothing by missing one."""
        if not isinstance(item, Mention):
            return item.predicate
        words = self._indexes[index].document.text_of(item).lstrip("\"'“‘(")
        if self._inputs.task.label_field == "type":
            return self._inputs.task.comparable_type(item.type), " " in words
        return words[:1].isupper(), words[:1].isdigit(), " " in words, self._inputs.kind(item) == NIL

    def _record(self, number: int, index: int) -> None:
        if (ballot := self._ballots[number][index]) is None:
            return
        gold, counts, outcomes = self._indexes[index], self._counts[number], dict[int, str]()
        for label, answer in ballot.dissent:
            candidate = self._candidates.candidate(
                index, label, answer, self._inputs.annotators[number].predictions[index]
            )
            if number not in candidate.voters:
                candidate.voters.append(number)
                self._errors[number][index].add(candidate)
            if label is None:
                counts.update(((Kind.ADD, self._group(index, answer)), (Kind.ADD, None)))
            else:
                outcomes[self._head(index, label).key] = candidate.kind
        for label in gold.document.statements or gold.heads:
            if label.key not in ballot.abstained or label.key in ballot.backed:
                outcome = _BACKED if label.key in ballot.backed else outcomes.get(label.key, _SILENT)
                group = self._group(index, label)
                counts.update(((outcome, group), (outcome, None), (_SEEN, group), (_SEEN, None)))
                if outcome == _SILENT and not _is_optional(label):
                    (candidate := self._candidates.candidate(index, label, None)).voters.append(number)
                    self._errors[number][index].add(candidate)

    def _head(self, index: int, label: Label) -> Label:
        return self._indexes[index].head_of(label) if isinstance(label, Mention) else label

    def _rate(self, number: int, outcome: str, group: Hashable) -> float:
        """For additions, among the places that anyone marks; for all else, among the gold's labels."""
        counts = self._counts[number]
        own, overall = (counts[_SEEN, each] + self._doubted[each] * (outcome == Kind.ADD) for each in (group, None))
        usual = (counts[outcome, None] + 1) / (overall + 3)
        return min(0.99, (counts[outcome, group] + _SMOOTHING * usual) / (own + _SMOOTHING))

    def _likeness(self, kinds: Set[Kind]) -> list[list[float]]:
        """The share of their candidates that two annotators have in common, in the documents that both answer."""
        errors = [
            {
                index: {candidate for candidate in candidates if candidate.kind in kinds}
                for index, candidates in own.items()
            }
            for own in self._errors
        ]

        def likeness(first: int, second: int) -> float:
            ballots = enumerate(zip(self._ballots[first], self._ballots[second], strict=True))
            pairs = [(errors[first].get(i, set()), errors[second].get(i, set())) for i, (a, b) in ballots if a and b]
            shared, total = sum(len(a & b) for a, b in pairs), sum(len(a) + len(b) for a, b in pairs)
            return shared / (total - shared) if total else float(bool(pairs))

        annotators = range(len(self._errors))
        upper = {(a, b): likeness(a, b) for a in annotators for b in annotators if a < b}
        return [[upper.get((min(a, b), max(a, b)), 1.0) for b in annotators] for a in annotators]

    def weigh(self) -> None:
        """Runs that make the same errors share one vote, wholly if they are near-identical, else in part."""
        numbers = range(len(self._ballots))
        families = list(numbers) if self._inputs.are_peers else _families(self._likeness(set(Kind)))
        # Systems are far more alike in what they miss than in what they say.
        likeness = {is_silence: self._likeness(kinds) for is_silence, kinds in _KINDS_BY_SILENCE.items()}
        weights = cache(lambda present, is_silence: _weights(present, likeness[is_silence], families))
        for candidate in self._candidates:
            present = tuple(number for number in numbers if self._ballots[number][candidate.index])
            for number in present:
                backs = self._backs(candidate, number)
                if backs or (candidate.gold is None and number not in candidate.voters):
                    candidate.backers.append(number)
                is_silence = not backs and (candidate.kind is Kind.DELETE or number not in candidate.voters)
                weight = _BACKING if backs else _SILENCE if is_silence else _DISSENT
                evidence = weight * weights(present, is_silence)[number] * self._evidence(candidate, number, backs)
                candidate.evidence, candidate.support = (
                    candidate.evidence + evidence,
                    candidate.support + max(0, evidence),
                )
            if candidate.voters:
                candidate.reasons.append(self._reason(candidate, present, families))

    def _backs(self, candidate: Candidate, number: int) -> bool:
        ballot = self._ballots[number][candidate.index]
        return bool(ballot and candidate.gold and self._head(candidate.index, candidate.gold).key in ballot.backed)

    def _evidence(self, candidate: Candidate, number: int, is_against: bool) -> float:
        group, is_for = self._group(candidate.index, candidate.gold or candidate.item), number in candidate.voters
        if candidate.kind in (Kind.RELABEL, Kind.RESIZE):
            finds = self._rate(number, _BACKED, self._group(candidate.index, candidate.item) if is_for else group)
            weight = max(0, log(finds / (_SAME_WRONG_ANSWER * self._rate(number, candidate.kind, group))))
            return weight * (is_for - is_against)
        silent, invents = self._rate(number, _SILENT, group), self._rate(number, Kind.ADD, group)
        marked, unmarked = max(0, log((1 - silent) / invents)), max(0, log((1 - invents) / silent))
        if candidate.kind is Kind.ADD:
            return marked if is_for else -unmarked
        return unmarked if is_for else -marked if is_against else 0

    def _reason(self, candidate: Candidate, present: Sequence[int], families: Sequence[int]) -> str:
        noun = "annotator" if self._inputs.are_peers else "system"
        voters, backers = candidate.voters, [number for number in present if self._backs(candidate, number)]
        who = f"The {noun}" if len(present) == 1 else f"{len(voters)} of {plural(len(present), noun)}"
        have = "has" if len(voters) == 1 else "have"
        what = {Kind.ADD: "this", Kind.DELETE: "nothing here", Kind.RELABEL: "another label"}.get(candidate.kind)
        distinct = len({families[number] for number in voters})
        alike = f" ({plural(distinct, 'voice')}, as some are near-identical)" if distinct < len(voters) else ""
        if candidate.gold is None:
            rest = ", and the gold does not"
        else:
            rest = f"; {len(backers) or 'none'} {'agree' if backers[1:] else 'agrees'} with the gold" * bool(
                present[1:]
            )
        return f"{who}{alike} {have} {what or 'another span'}{rest}."


def _is_optional(label: Label) -> bool:
    return isinstance(label, Mention) and (
        label.attribute("optional") is not None or label.entity in ("QUANTITY", "DATETIME")
    )


def _families(likeness: Sequence[Sequence[float]]) -> list[int]:
    """For each annotator, the first one that it is near-identical with."""
    families: list[int] = []
    for number, row in enumerate(likeness):
        families.append(next((families[other] for other in range(number) if row[other] >= NEAR_IDENTICAL), number))
    return families


def _weights(present: Sequence[int], likeness: Sequence[Sequence[float]], families: Sequence[int]) -> dict[int, float]:
    sizes = Counter(families[number] for number in present)

    def weight(number: int) -> float:
        others = (likeness[number][other] for other in sizes if other != families[number])
        return 1 / sizes[families[number]] / (1 + sum(others))

    return {number: weight(number) for number in present}
