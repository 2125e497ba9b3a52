"""The systems' evidence. A vote weighs by how rarely that system says such a thing where the gold disagrees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from functools import cache
from math import log

from ..model import NIL, Mention
from ..model.problems import counted
from .ballots import Ballot, GoldIndex, ballot_on
from .leads import Kind, Lead, Leads
from .subject import Label, Subject

_BACKED, _SILENT, _SEEN = "backed", "silent", "seen"
_SMOOTHING = 10
"""A system's rate within a group of labels starts from this many cases at its overall rate."""
_SAME_WRONG_ANSWER = 0.5
"""How often a system that errs at a place makes just the error that another one makes there."""
_DISSENT, _BACKING = 0.45, 1.0
"""Systems tend to err together, while one that arrives at the gold's label by itself seldom does so by chance."""
_KINDS_BY_SILENCE = {True: {Kind.DELETE}, False: set(Kind) - {Kind.DELETE}}
NEAR_IDENTICAL = 0.8
"""The share of their disagreements with the gold that two runs must have in common to be one voice."""


class Voting:
    def __init__(self, subject: Subject, indexes: Sequence[GoldIndex], leads: Leads) -> None:
        self._subject, self._indexes, self._leads = subject, indexes, leads
        self._ballots: list[list[Ballot | None]] = []
        self._counts: list[Counter[tuple[str, Hashable]]] = []
        self._errors: list[dict[int, set[Lead]]] = []
        """By voice and document: the leads that it votes for."""
        self._doubted: Counter[Hashable] = Counter()
        """By group, the places that some voice marks and the gold does not."""

    def count(self, progress: Callable[[float], None]) -> None:
        voices = self._subject.voices
        for number, voice in enumerate(voices):
            self._ballots.append([])
            self._counts.append(Counter())
            self._errors.append(defaultdict(set))
            for index, (gold, answers) in enumerate(zip(self._indexes, voice.answers, strict=True)):
                progress((number + index / len(self._indexes)) / len(voices))
                self._ballots[number].append(answers and ballot_on(gold, answers, self._subject))
                self._record(number, index)
        for lead in self._leads:
            if lead.kind is Kind.ADD:
                self._doubted.update((self._group(lead.index, lead.item), None))

    def _group(self, index: int, item: Label) -> Hashable:
        """Labels on which a system is about equally good. One that never finds dates says nothing by missing one."""
        if not isinstance(item, Mention):
            return item.predicate
        words = self._indexes[index].document.text_of(item).lstrip("\"'“‘(")
        if self._subject.task.label_field == "type":
            return self._subject.task.comparable_type(item.type), " " in words
        return words[:1].isupper(), words[:1].isdigit(), " " in words, self._subject.kind(item) == NIL

    def _record(self, number: int, index: int) -> None:
        if (ballot := self._ballots[number][index]) is None:
            return
        gold, counts, outcomes = self._indexes[index], self._counts[number], dict[int, str]()
        for label, answer in ballot.dissent:
            lead = self._leads.lead(index, label, answer, self._subject.voices[number].answers[index])
            if number not in lead.voters:
                lead.voters.append(number)
                self._errors[number][index].add(lead)
            if label is None:
                counts.update(((Kind.ADD, self._group(index, answer)), (Kind.ADD, None)))
            else:
                outcomes[self._head(index, label).key] = lead.kind
        for label in gold.document.statements or gold.heads:
            if label.key not in ballot.abstained or label.key in ballot.backed:
                outcome = _BACKED if label.key in ballot.backed else outcomes.get(label.key, _SILENT)
                group = self._group(index, label)
                counts.update(((outcome, group), (outcome, None), (_SEEN, group), (_SEEN, None)))
                if outcome == _SILENT and not _is_optional(label):
                    (lead := self._leads.lead(index, label, None)).voters.append(number)
                    self._errors[number][index].add(lead)

    def _head(self, index: int, label: Label) -> Label:
        return self._indexes[index].head_of(label) if isinstance(label, Mention) else label

    def _rate(self, number: int, outcome: str, group: Hashable) -> float:
        """For additions, among the places that anyone marks; for all else, among the gold's labels."""
        counts = self._counts[number]
        own, overall = (counts[_SEEN, each] + self._doubted[each] * (outcome == Kind.ADD) for each in (group, None))
        usual = (counts[outcome, None] + 1) / (overall + 3)
        return min(0.99, (counts[outcome, group] + _SMOOTHING * usual) / (own + _SMOOTHING))

    def _likeness(self, kinds: Set[Kind]) -> list[list[float]]:
        """The share of their leads that two voices have in common, in the documents that both answer."""
        errors = [
            {index: {lead for lead in leads if lead.kind in kinds} for index, leads in own.items()}
            for own in self._errors
        ]

        def likeness(first: int, second: int) -> float:
            ballots = enumerate(zip(self._ballots[first], self._ballots[second], strict=True))
            pairs = [(errors[first].get(i, set()), errors[second].get(i, set())) for i, (a, b) in ballots if a and b]
            shared, total = sum(len(a & b) for a, b in pairs), sum(len(a) + len(b) for a, b in pairs)
            return shared / (total - shared) if total else float(bool(pairs))

        voices = range(len(self._errors))
        upper = {(a, b): likeness(a, b) for a in voices for b in voices if a < b}
        return [[upper.get((min(a, b), max(a, b)), 1.0) for b in voices] for a in voices]

    def weigh(self) -> None:
        """Runs that make the same errors share one vote, wholly if they are near-identical, else in part."""
        numbers = range(len(self._ballots))
        families = list(numbers) if self._subject.are_peers else _families(self._likeness(set(Kind)))
        # Systems are far more alike in what they miss than in what they say.
        likeness = {is_silence: self._likeness(kinds) for is_silence, kinds in _KINDS_BY_SILENCE.items()}
        weights = cache(lambda present, is_silence: _weights(present, likeness[is_silence], families))
        for lead in self._leads:
            present = tuple(number for number in numbers if self._ballots[number][lead.index])
            for number in present:
                backs = self._backs(lead, number)
                is_silence = not backs and (lead.kind is Kind.DELETE or number not in lead.voters)
                weight = _BACKING if backs else _DISSENT
                evidence = weight * weights(present, is_silence)[number] * self._evidence(lead, number, backs)
                lead.evidence, lead.support = lead.evidence + evidence, lead.support + max(0, evidence)
            if lead.voters:
                lead.reasons.append(self._reason(lead, present, families))

    def _backs(self, lead: Lead, number: int) -> bool:
        ballot = self._ballots[number][lead.index]
        return bool(ballot and lead.gold and self._head(lead.index, lead.gold).key in ballot.backed)

    def _evidence(self, lead: Lead, number: int, is_against: bool) -> float:
        group, is_for = self._group(lead.index, lead.gold or lead.item), number in lead.voters
        if lead.kind in (Kind.RELABEL, Kind.RESIZE):
            finds = self._rate(number, _BACKED, self._group(lead.index, lead.item) if is_for else group)
            weight = max(0, log(finds / (_SAME_WRONG_ANSWER * self._rate(number, lead.kind, group))))
            return weight * (is_for - is_against)
        silent, invents = self._rate(number, _SILENT, group), self._rate(number, Kind.ADD, group)
        marked, unmarked = max(0, log((1 - silent) / invents)), max(0, log((1 - invents) / silent))
        if lead.kind is Kind.ADD:
            return marked if is_for else -unmarked
        return unmarked if is_for else -marked if is_against else 0

    def _reason(self, lead: Lead, present: Sequence[int], families: Sequence[int]) -> str:
        noun = "annotator" if self._subject.are_peers else "system"
        voters, backers = lead.voters, [number for number in present if self._backs(lead, number)]
        who = f"The {noun}" if len(present) == 1 else f"{len(voters)} of {counted(len(present), noun)}"
        have = "has" if len(voters) == 1 else "have"
        what = {Kind.ADD: "this", Kind.DELETE: "nothing here", Kind.RELABEL: "another label"}.get(lead.kind)
        distinct = len({families[number] for number in voters})
        alike = f" ({counted(distinct, 'voice')}, as some are near-identical)" if distinct < len(voters) else ""
        if lead.gold is None:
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
    """For each voice, the first one that it is near-identical with."""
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
