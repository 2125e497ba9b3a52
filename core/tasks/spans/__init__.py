"""Typed spans in any format, with brat's relations and attributes."""

from typing import Any

from ...formats.conll.options import SCHEME
from ...model import Corpus, Document, Link, LinkKind
from ...options import TOKENS, Option
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, LinkCases, Tally, exchange_part
from ...scoring.columns import Column
from ...scoring.event_arguments import (
    FAMILIES,
    argument_figures,
    argument_ratios,
    argument_tally,
    arguments_differ,
    with_argument_cases,
)
from ...scoring.metrics import Count, Ratios
from ...scoring.task import Pairing, Scores, Task
from . import pairing
from .columns import column_sets
from .comparison import Comparison
from .counting import tally_of
from .figures import ratios_of, scores_of, scores_with
from .keys import ATTRIBUTES, FN, FP, MATCHINGS, RELATIONS, types_in
from .mention_cases import mention_cases
from .options import CUTOFF
from .relations import relation_cases
from .surface import IS_COUNTED, surface_tally


class Spans(Task):
    name = "spans"
    title = "Typed spans (conlleval, seqeval, nervaluate)"
    label_field = "type"
    matchings = MATCHINGS
    declared_options: tuple[Option[Any], ...] = (SCHEME, TOKENS, CUTOFF)

    @classmethod
    def for_gold(cls, gold: Corpus) -> type[Task]:
        if gold.format != "hipe" and not gold.shown[0].holds_links:
            return cls
        from ..hipe import HipeLinks, HipeSpans  # They build on this class.

        return HipeLinks if gold.shown[0].holds_links else HipeSpans

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pairing.pair(gold, system)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return mention_cases(Comparison(gold, system), matching)

    def link_cases(self, gold: Document, system: Document | None, matching: str) -> LinkCases:
        has_links = gold.links or (system and system.links)
        return with_argument_cases(relation_cases(Comparison(gold, system)), gold, system) if has_links else LinkCases()

    def tally(self, gold: Document, system: Document | None) -> Tally:
        tally = tally_of(gold, system)
        tally.update(argument_tally(gold, system))
        return tally

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """A relation between entities may be drawn anywhere on the other side."""
        is_loose = any(link.entities for each in (before, after, system or after) for link in each.links)
        return None if is_loose else super().region(before, after, system)

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        return surface_tally(gold, system)

    def retally(self, tally: Tally, region: AffectedRegion) -> Tally | None:
        if (tally := super().retally(tally, region) or Tally())[IS_COUNTED]:
            exchange_part(tally, *(surface_tally(gold, region.system) for gold in (region.before, region.after)))
        return tally

    def scores_link(self, link: Link) -> bool:
        return link.kind is not LinkKind.CLUSTER

    def scores_attribute(self, name: str) -> bool:
        return True

    def links_differ(self, tally: Tally) -> bool:
        return bool(types_in(tally, RELATIONS, (FP, FN))) or arguments_differ(tally)

    def attributes_differ(self, tally: Tally) -> bool:
        return bool(types_in(tally, ATTRIBUTES, (FP, FN)))

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        family = group.partition(".")[0]
        return argument_ratios(family, count) if family in FAMILIES else ratios_of(group, count, keys)

    def scores(self, total: Tally) -> Scores:
        scores = scores_of(total)
        scores.values |= argument_figures(total)
        return scores

    def scores_with(self, key: str, total: Tally) -> Scores | None:
        """A variant of the task may leave out or replace figures, so it gives them all at once."""
        return scores_with(key, total) if type(self) is Spans else None

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return column_sets(matching, total)

    def ranking_key(self, matching: str) -> str:
        return f"{matching}.micro.f1"

    def signature_parts(self) -> dict[str, object]:
        return {"scheme": self.options[SCHEME]}


TASKS = (Spans,)
