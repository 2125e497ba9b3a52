"""Coreference, as the CoNLL-2012 scorer and the CorefUD scorer score it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ...formats import Capabilities
from ...model.clusters import is_coreference
from ...model.corpus import Corpus, Document
from ...model.items import Link, Mention
from ...model.spans import Span
from ...options import Option
from ...scoring import coreference
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, LinkCases, Tally, Verdict, unjudged
from ...scoring.cluster_cases import cluster_cases
from ...scoring.columns import CLUSTER_TERMS, Column, Term, Unit, ratio_columns, verdict_column, verdict_key
from ...scoring.metrics import WHOLE, Count, Ratios, mean_where, named, pooled
from ...scoring.task import Pairing, Scores, Task
from .matching import EXACT, HEAD, PARTIAL, Comparison, Rules
from .pairing import pair

MATCH = Option(
    "match",
    str,
    "Mentions match",
    "When two mentions are the same one in coreference",
    choices={None: "As in the format's scorer", EXACT: "Exactly", HEAD: "By their heads", PARTIAL: "Partly"},
)
SINGLETONS = Option(
    "singletons",
    bool,
    "Singletons",
    "Whether mentions that are in no cluster count in coreference",
    choices={None: "As in the format's scorer", True: "Count", False: "Are left out"},
)
ZEROS = Option(
    "zeros",
    str,
    "Zeros match",
    "How mentions on empty nodes are paired",
    "dependent",
    {"dependent": "By their dependencies", "linear": "By their places"},
)
MENTIONS = "mentions"
_METRICS = {**coreference.METRICS, "lea": "LEA"}
_AVERAGED = ("muc", "bcub", "ceafe")


class Coref(Task):
    name = "coref"
    title = "Coreference (CoNLL-2012 scorer)"
    label_field = "type"
    matchings: Mapping[str, str] = {MENTIONS: "Mentions"}
    scores_clusters = True
    declared_options: tuple[Option[Any], ...] = (MATCH, SINGLETONS, ZEROS)
    usual = Rules(EXACT, singletons=True)

    @cached_property
    def rules(self) -> Rules:
        singletons, usual = self.options[SINGLETONS], self.usual
        return replace(
            usual,
            match=self.options[MATCH] or usual.match,
            singletons=usual.singletons if singletons is None else singletons,
            pairs_zeros=self.options[ZEROS] == "dependent",
        )

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.clusters or held.relations

    @classmethod
    def for_gold(cls, gold: Corpus) -> type[Task]:
        return CorefUd if gold.format == "conllu" else Coref

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pair(gold, system)

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """Ties between mentions are settled over the whole document."""
        return None

    def region_at(self, gold: Document, system: Document | None, span: Span) -> AffectedRegion | None:
        return None

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if system is None and not gold.mentions:
            return unjudged(gold)
        comparison = Comparison(gold, system, self.rules)
        ours, theirs = comparison.gold, comparison.system

        def case(label: Mention | None, answer: Mention | None, verdict: Verdict, explanation: str) -> Case:
            return Case(
                label, answer, verdict, explanation, verdict is Verdict.CORRECT, (verdict_key(MENTIONS, verdict),)
            )

        paired = {answer.key for answer in comparison.pairs.values()}
        cases = [
            case(each.mention, answer.mention, Verdict.CORRECT, "Both mark this mention")
            if (answer := comparison.pairs.get(each.key))
            else case(each.mention, None, Verdict.MISSED, "Missed: the system has no such mention that counts")
            for each in ours.marked
        ]
        spurious = Verdict.SPURIOUS, "Spurious: the gold has no such mention that counts"
        cases += (case(None, each.mention, *spurious) for each in theirs.marked if each.key not in paired)
        cases += (Case(each, None, Verdict.IGNORED, f"Not scored: {why}") for each, why in ours.left_out)
        return cases + [Case(None, each, Verdict.IGNORED, f"Not scored: {why}") for each, why in theirs.left_out]

    def link_cases(self, gold: Document, system: Document | None, matching: str) -> LinkCases:
        comparison = Comparison(gold, system, self.rules)
        sides = (
            [[each.mention for each in own] for own in side.clusters] for side in (comparison.gold, comparison.system)
        )
        pairs = [
            (each.mention, comparison.pairs[each.key].mention)
            for each in comparison.gold.marked
            if each.key in comparison.pairs
        ]
        return LinkCases(clusters=cluster_cases(next(sides), next(sides), comparison.cells, pairs))

    def tally(self, gold: Document, system: Document | None) -> Tally:
        comparison = Comparison(gold, system, self.rules)
        ours, theirs = (list(map(len, side.clusters)) for side in (comparison.gold, comparison.system))
        tally = coreference.count(ours, theirs, comparison.cells)
        coreference.count_pairs_apart(tally)
        tally.update(coreference.count_lea(ours, theirs, comparison.cells))
        right = len(comparison.pairs)
        numbers = {Verdict.CORRECT: right, Verdict.MISSED: sum(ours) - right, Verdict.SPURIOUS: sum(theirs) - right}
        tally.update({verdict_key(MENTIONS, verdict): number for verdict, number in numbers.items()})
        return tally

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        if (metric := group.removeprefix("coref.")) == "conll":
            return mean_where((True, coreference.ratios_of(each, count)) for each in _AVERAGED)
        if metric == MENTIONS:
            return pooled(count("coref.shared"), count("coref.bcub.system"), count("coref.bcub.gold"))
        if metric == "blanc" and self.rules.is_corefud:
            return mean_where(
                (count(f"coref.{kind}.gold") + count(f"coref.{kind}.system") > 0, coreference.ratios_of(kind, count))
                for kind in ("together", "apart")
            )
        return coreference.ratios_of(metric, count)

    def scores(self, total: Tally) -> Scores:
        scores = Scores.with_verdicts(total)
        scores.values["coref.conll.f1"] = self.ratios("coref.conll", total.__getitem__, total)[2]
        for group in (f"coref.{each}" for each in (*_METRICS, MENTIONS)):
            scores.values |= named(f"{group}.", self.ratios(group, total.__getitem__, total))
        if not total["coref.muc.gold"]:
            scores.notes["coref.conll.f1"] = "The gold has no clusters, so MUC is 0 for every system."
        return scores

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        def term(verdict: Verdict) -> Term:
            return Term(verdict.value, (verdict_key(MENTIONS, verdict),), verdict.is_error)

        note = (
            "Singletons count, but are no cases of their own." if self.rules.singletons else "Singletons are left out."
        )
        metrics = {
            name: ratio_columns(f"coref.{name}", title, note, MENTIONS, CLUSTER_TERMS, CLUSTER_TERMS, Unit.CLUSTER)
            for name, title in _METRICS.items()
        }
        mean = replace(
            metrics["muc"][2], key="coref.conll.f1", group="CoNLL", help="The mean F1 of MUC, B-cubed and CEAF-e."
        )
        terms = ((term(Verdict.CORRECT), term(each)) for each in (Verdict.SPURIOUS, Verdict.MISSED))
        mentions = ratio_columns(
            "coref.mentions", "Mentions", f"Whatever their clusters. {note}", MENTIONS, next(terms), next(terms)
        )
        errors = [
            verdict_column(MENTIONS, Verdict.MISSED, "Missed", "Gold mentions that the system does not mark."),
            verdict_column(
                MENTIONS, Verdict.SPURIOUS, "Spurious", "The system's mentions that the gold does not have."
            ),
        ]
        return {
            "Overview": [mean, *(own[2] for own in metrics.values()), *mentions, *errors],
            "Precision and recall": [column for own in metrics.values() for column in own],
        }

    def ranking_key(self, matching: str) -> str:
        return "coref.conll.f1"

    def scores_link(self, link: Link) -> bool:
        return is_coreference(link)

    def links_differ(self, tally: Tally) -> bool:
        return any(tally["coref.muc.recalled"] < tally[f"coref.muc.{side}"] * WHOLE for side in ("gold", "system"))

    def signature_parts(self) -> dict[str, object]:
        rules = self.rules
        zeros = {} if rules.pairs_zeros else {"zeros": "linear"}
        return {"match": rules.match, "singletons": "yes" if rules.singletons else "no", **zeros}


class CorefUd(Coref):
    title = "Coreference (CorefUD scorer)"
    usual = Rules(HEAD, singletons=False, is_corefud=True)


TASKS = (Coref,)
