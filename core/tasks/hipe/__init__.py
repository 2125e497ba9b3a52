"""The spans task on HIPE TSV: HIPE-scorer's figures for mentions, beside the usual ones, and for links."""

from collections.abc import Mapping

from ...model import Document, Span
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, Tally, Verdict
from ...scoring.columns import Column, Term, ratio_columns, verdict_columns, verdict_key
from ...scoring.metrics import RATIOS, WHOLE, Count, Ratios, named, pooled, share
from ...scoring.task import Scores
from ...text.wording import plural
from ..spans import Spans
from ..spans.keys import MATCHINGS
from ..spans.options import CUTOFF
from . import judging
from .judging import CHANGED_TOKENS, FUZZY, STRICT

_REGIMES = {STRICT: "HIPE strict", FUZZY: "HIPE fuzzy"}
_FUZZY_FIRST = dict(reversed(_REGIMES.items()))
_RULES = {
    STRICT: "As HIPE-scorer: the {0}, the first and last token, and the tokens' text must be right.",
    FUZZY: "As HIPE-scorer: the {0} must be right, and an overlap is enough.",
}
_MEAN = "The mean over the documents in which it is defined."


class HipeSpans(Spans):
    title = "Typed spans (HIPE-scorer)"
    matchings: Mapping[str, str] = _REGIMES | MATCHINGS

    @property
    def _cutoff(self) -> int | None:
        return None

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return (
            judging.cases_of(gold, system, matching, self._cutoff)
            if matching in _REGIMES
            else super().cases(gold, system, matching)
        )

    def tally(self, gold: Document, system: Document | None) -> Tally:
        tally = judging.tally_of(gold, system, self._cutoff)
        tally.update({} if self._cutoff else super().tally(gold, system))
        return tally

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """Across a skipped token, mentions that do not touch may become one."""
        return None if "#" in (after.text or "") else super().region(before, after, system)

    def region_at(self, gold: Document, system: Document | None, span: Span) -> AffectedRegion | None:
        return None if "#" in (gold.text or "") else super().region_at(gold, system, span)

    def retally(self, tally: Tally, region: AffectedRegion) -> Tally | None:
        return judging.with_means(super().retally(tally, region) or Tally())

    def comparable_type(self, written: str) -> str:
        return written.casefold()

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        regime, _, average = group.rpartition(".")
        if regime not in _REGIMES:
            return super().ratios(group, count, keys)
        if average == "micro":
            right, wrong, spurious, missed = (
                count(verdict_key(regime, each)) for each in ("correct", "wrong", "spurious", "missed")
            )
            return pooled(right, right + wrong + spurious, right + wrong + missed)
        first, second, third = (
            share(count(f"{regime}.sum.{n}") / WHOLE, count(f"{regime}.documents.{n}")) for n in RATIOS
        )
        return first, second, third

    def scores(self, total: Tally) -> Scores:
        scores = Scores.with_verdicts(total) if self._cutoff else super().scores(total)
        for regime in _REGIMES:
            right, wrong, spurious, missed = (
                total[verdict_key(regime, each)] for each in ("correct", "wrong", "spurious", "missed")
            )
            for group in (f"{regime}.micro", f"{regime}.macro_doc"):
                scores.values |= named(f"{group}.", self.ratios(group, total.__getitem__, total))
            scores.values |= {
                f"{regime}.micro.tp": right,
                f"{regime}.micro.fp": wrong + spurious,
                f"{regime}.micro.fn": wrong + missed,
            }
            for key in (f"{regime}.macro_doc.{name}" for name in RATIOS if not total[f"{regime}.documents.{name}"]):
                scores.values[key], scores.reasons[key] = None, "No document has the mentions that it needs."
        scores.values[f"{STRICT}.changed_tokens"] = lost = total[CHANGED_TOKENS]
        if lost:
            scores.notes[f"{STRICT}.micro.f1"] = (
                f"Tokens that the system's file has changed cost it {plural(lost, 'hit')}."
            )
        return scores

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        noun, regime = "link" if self._cutoff else "type", matching if matching in _REGIMES else STRICT
        regimes = [each for each in self.matchings if each in _REGIMES]
        micro = [
            column for each in regimes for column in _columns(each, "micro", _REGIMES[each], _RULES[each].format(noun))
        ]
        means = [
            column for each in regimes for column in _columns(each, "macro_doc", f"{_REGIMES[each]} (documents)", _MEAN)
        ]
        changed = Term("errors", (CHANGED_TOKENS,), is_error=True)
        help_text = "Mentions that are right but for a token that the system's file has changed."
        lost = Column(
            CHANGED_TOKENS,
            "Errors",
            "Changed tokens",
            help_text,
            STRICT,
            (changed,),
            is_ratio=False,
            lower_is_better=True,
        )
        own = {"Overview": [*micro, *verdict_columns(regime, "Wrong"), lost], "Means over documents": means}
        usual = (
            {}
            if self._cutoff
            else super().column_sets(matching if matching in MATCHINGS else next(iter(MATCHINGS)), total)
        )
        if matching in MATCHINGS:
            return usual | {"HIPE": own["Overview"], "Means over documents": means}
        return own | {"conlleval and nervaluate" if name == "Overview" else name: each for name, each in usual.items()}

    def signature_parts(self) -> dict[str, object]:
        return {"cutoff": str(self._cutoff)} if self._cutoff else {}


class HipeLinks(HipeSpans):
    title = "Links (HIPE-scorer)"
    label_field = "entity"
    matchings = _FUZZY_FIRST
    """The figure that HIPE-2022 published as “strict @1” is the fuzzy one."""

    @property
    def _cutoff(self) -> int | None:
        return self.options[CUTOFF]

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        return Tally()


def _columns(regime: str, average: str, group: str, help_text: str) -> list[Column]:
    def term(verdict: Verdict) -> Term:
        return Term(verdict.value, (verdict_key(regime, verdict),), verdict.is_error)

    paired = (term(Verdict.CORRECT), term(Verdict.WRONG))
    return ratio_columns(
        f"{regime}.{average}",
        group,
        help_text,
        regime,
        (*paired, term(Verdict.SPURIOUS)),
        (*paired, term(Verdict.MISSED)),
    )
