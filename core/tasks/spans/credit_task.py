"""A base for tasks that only say what an answer earns for a gold mention."""

from abc import abstractmethod
from collections.abc import Iterator
from types import MappingProxyType

from ...model import Corpus, Document, Mention, Span
from ...scoring import Case, Column, Pairing, Scores, Tally, Task, Verdict
from ...scoring.affected_region import AffectedRegion
from ...scoring.columns import Term, ratio_columns, verdict_columns, verdict_key
from ...scoring.metrics import WHOLE, Count, Ratios, named, pooled
from . import pairing

_MATCHING = "mentions"


class CreditTask(Task):
    """Mentions pair one to one, the highest credit first. Precision, recall and F1 pool the credit of all documents."""

    label_field = "type"
    matchings = MappingProxyType({_MATCHING: "Mentions"})

    @abstractmethod
    def credit(self, gold: Mention, answer: Mention) -> float:
        """From 0, where the two have nothing to do with each other, to 1."""

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pairing.pair(gold, system)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return [
            Case(label, answer, verdict, words, credit, (verdict_key(_MATCHING, verdict),))
            for label, answer, credit in self._pairs(gold, system or Document(""))
            for verdict, words in [_judged(label, answer, credit)]
        ]

    def _pairs(self, gold: Document, system: Document) -> Iterator[tuple[Mention | None, Mention | None, float]]:
        labels, answers = ({mention.key: mention for mention in each.mentions} for each in (gold, system))
        credits = ((self.credit(a, b), a.key, b.key) for a in gold.mentions for b in system.mentions)
        for credit, label, answer in sorted((each for each in credits if each[0] > 0), key=lambda each: -each[0]):
            if label in labels and answer in answers:
                yield labels.pop(label), answers.pop(answer), min(float(credit), 1)
        yield from ((label, None, 0) for label in labels.values())
        yield from ((None, answer, 0) for answer in answers.values())

    def tally(self, gold: Document, system: Document | None) -> Tally:
        cases = self.cases(gold, system, _MATCHING)
        tally = Tally(key for case in cases for key in case.counts)
        tally.update({"gold": len(gold.mentions), "system": len(system.mentions) if system else 0})
        tally["credit"] = sum(round(case.credit * WHOLE) for case in cases)
        return tally

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """Mentions may earn credit at any distance, so the whole document is judged again."""
        return None

    def region_at(self, gold: Document, system: Document | None, span: Span) -> AffectedRegion | None:
        return None

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        return pooled(count("credit") / WHOLE, count("system"), count("gold"))

    def scores(self, total: Tally) -> Scores:
        scores = Scores.with_verdicts(total)
        scores.values = named(f"{_MATCHING}.", self.ratios(_MATCHING, total.__getitem__, total))
        return scores

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        right, partial, missed, spurious = (
            Term(f"{verdict} mentions", (verdict_key(_MATCHING, verdict),), verdict.is_error)
            for verdict in (Verdict.CORRECT, Verdict.PARTIAL, Verdict.MISSED, Verdict.SPURIOUS)
        )
        sides = (right, partial, spurious), (right, partial, missed)
        ratios = ratio_columns(_MATCHING, "Mentions", "Over the credit of all documents.", _MATCHING, *sides)
        return {"Overview": [*ratios, *verdict_columns(_MATCHING, "")[:2]]}

    def ranking_key(self, matching: str) -> str:
        return f"{_MATCHING}.f1"


def _judged(label: Mention | None, answer: Mention | None, credit: float) -> tuple[Verdict, str]:
    if not (label and answer):
        return (Verdict.MISSED, "Missed: no answer earns credit for it") if label else (Verdict.SPURIOUS, "Spurious")
    return (Verdict.CORRECT, "Correct") if credit == 1 else (Verdict.PARTIAL, f"Partial: it earns {credit:.0%}")
