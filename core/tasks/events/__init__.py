"""Event nuggets, as the TAC KBP scorer scores them."""

from collections import deque
from pathlib import Path

from msgspec.structs import replace

from ...formats.base import Capabilities
from ...io.tables import read_list
from ...model import Corpus, Document, InputError, Link, Mention, Problem, Span
from ...model.clusters import COREFERENCE
from ...model.items import LinkKind
from ...model.nuggets import REALIS_VALUES, SEQUENCING
from ...options import TOKENS, Option, Options
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, LinkCases, Tally, Verdict, unjudged
from ...scoring.columns import Column, verdict_key
from ...scoring.event_arguments import (
    FAMILIES,
    argument_figures,
    argument_ratios,
    argument_tally,
    arguments_differ,
    with_argument_cases,
)
from ...scoring.metrics import WHOLE, Count, Ratios
from ...scoring.task import Pairing, Scores, Task
from ...text.likeness import canonical
from ...text.wording import quote
from . import pairing
from .columns import MATCHINGS, column_sets
from .comparison import Comparison, Rules
from .counting import CYCLE, PER_TYPE_LEVEL, SHARED_MEMBER, tally_of, with_document_counts
from .figures import fault, ratios_of, scores_of, scores_with
from .link_cases import link_cases
from .mapping import LEVELS
from .mention_cases import mention_cases

_KEPT_COMPARISONS = 32
_ANCHOR = -2
WHITELIST = Option("whitelist", Path, "Type white list", "Only the types in this file, one per line, are scored")
INVISIBLE = Option("invisible", Path, "Invisible words", "The words in this file, one per line, count in no span")
DOC = Option("doc", str, "Document", "Only the document with this id is scored", has_field=False)
COREF_MAPPING = Option(
    "coref_mapping",
    int,
    "Cluster level",
    "What two mentions must share to be the same one in coreference and sequencing",
    1,
    dict(enumerate(MATCHINGS[level] for level in LEVELS)),
)
COREF_THRESHOLD = Option(
    "coref_threshold", float, "Cluster threshold", "The least overlap of two such mentions in coreference", 1.0, most=1
)


class Events(Task):
    name = "events"
    title = "Event nuggets (TAC KBP)"
    label_field = "type"
    matchings = MATCHINGS
    attributes = REALIS_VALUES
    scores_clusters = True
    declared_options = (TOKENS, WHITELIST, INVISIBLE, DOC, COREF_MAPPING, COREF_THRESHOLD)

    def __init__(self, options: Options, pairs_as_official: bool = False) -> None:
        super().__init__(options)
        self._pairs_as_official = pairs_as_official
        self._listed, invisible = (
            read_list(path, options.encodings) if path else [] for path in (options[WHITELIST], options[INVISIBLE])
        )
        self._recent: deque[tuple[Document, Document | None, Comparison]] = deque(maxlen=_KEPT_COMPARISONS)
        self.rules = Rules(
            frozenset(map(canonical, self._listed)),
            frozenset(word.lower() for word in invisible),
            list(LEVELS)[options[COREF_MAPPING] or 0],
            options[COREF_THRESHOLD] or 0,
        )

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.events

    def _compared(self, gold: Document, system: Document | None) -> Comparison:
        """After an edit, the tally and both kinds of case start from the same comparison."""
        for kept_gold, kept_system, comparison in tuple(self._recent):
            if kept_gold is gold and kept_system is system:
                return comparison
        comparison = Comparison(gold, system, self.rules)
        self._recent.append((gold, system, comparison))
        return comparison

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        if not any(map(self.is_scored, gold.documents)):
            raise InputError("unknown-document", f"there is no document {quote(self.options[DOC] or '')}", gold.path)
        paired = pairing.pair(gold, system, self._pairs_as_official)
        by_tokens = gold.in_tokens or system.in_tokens
        if self.rules.invisible and any((d.tokens if by_tokens else d.text) is None for d in gold.documents):
            needed = "token tables" if by_tokens else "texts"
            message = f"invisible words can be told only with the {needed}, which some documents lack"
            return Pairing(
                paired.predictions, (*paired.problems, Problem("missing-text", message, gold.path)), paired.missing_as
            )
        return paired

    def asks_for(self, mention: Mention) -> bool:
        return mention.is_event

    def scores_link(self, link: Link) -> bool:
        return link.kind is LinkKind.ARGUMENT or link.type in (COREFERENCE, *SEQUENCING)

    def is_scored(self, gold: Document) -> bool:
        return self.options[DOC] in (None, gold.id)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if not self.is_scored(gold):
            return unjudged(gold, "Not scored: another document was chosen")
        return mention_cases(self._compared(gold, system), gold, system, matching)

    def link_cases(self, gold: Document, system: Document | None, matching: str) -> LinkCases:
        has_links = gold.links or (system and system.links)
        if not (has_links and self.is_scored(gold)):
            return LinkCases()
        return with_argument_cases(link_cases(self._compared(gold, system)), gold, system)

    def tally(self, gold: Document, system: Document | None) -> Tally:
        if not self.is_scored(gold):
            return Tally()
        tally = tally_of(self._compared(gold, system))
        tally.update(argument_tally(gold, system))
        return tally

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        region = self._anchored(super().region(before, after, system), before, after)
        links = (link for part in (region.before, region.after, region.system) for link in part.links) if region else ()
        return None if any(link.type in SEQUENCING for link in links) else region

    def region_at(self, gold: Document, system: Document | None, span: Span) -> AffectedRegion | None:
        return self._anchored(super().region_at(gold, system, span), gold, gold)

    def _anchored(self, region: AffectedRegion | None, *golds: Document) -> AffectedRegion | None:
        """The scorer skips a document with no gold mention, so the region gets one that touches nothing."""
        scored = [next((m for m in gold.mentions if m.is_event and self.rules.lists(m)), None) for gold in golds]
        if not (region and self.is_scored(golds[0]) and scored[0] and scored[1]):
            return None
        anchor = replace(scored[0], key=_ANCHOR, span=((-2, -1),))
        before, after = (replace(gold, mentions=(*gold.mentions, anchor)) for gold in (region.before, region.after))
        return replace(region, before=before, after=after)

    def region_cases(self, region: AffectedRegion, matching: str) -> list[Case]:
        return [case for case in super().region_cases(region, matching) if case.mention.key != _ANCHOR]

    def retally(self, tally: Tally, region: AffectedRegion) -> Tally | None:
        changed = None if self.faults(tally) else super().retally(tally, region)
        return None if changed is None or self.faults(changed) else with_document_counts(changed)

    def faults(self, tally: Tally, system: str = "the system") -> list[str]:
        return list(filter(None, (fault(tally, kind, system) for kind in (SHARED_MEMBER, CYCLE))))

    def links_differ(self, tally: Tally) -> bool:
        return (
            bool(self.faults(tally))
            or arguments_differ(tally)
            or any(
                tally[f"{figure}.{found}"] < tally[f"{figure}.{side}"] * WHOLE
                for figure in ("coref.muc", "sequencing.after", "sequencing.subevent")
                for found, side in (("recalled", "gold"), ("precise", "system"))
            )
        )

    def attributes_differ(self, tally: Tally) -> bool:
        return bool(tally["free"] or tally[verdict_key(PER_TYPE_LEVEL, Verdict.WRONG)])

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        family = group.partition(".")[0]
        return argument_ratios(family, count) if family in FAMILIES else ratios_of(group, count)

    def scores(self, total: Tally) -> Scores:
        scores = scores_of(total)
        scores.values |= argument_figures(total)
        return scores

    def scores_with(self, key: str, total: Tally) -> Scores | None:
        return scores_with(key, total)

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return column_sets(matching, total, self.rules.cluster_level)

    def ranking_key(self, matching: str) -> str:
        return f"mention.{matching}.micro.f1"

    def comparable_type(self, written: str) -> str:
        return canonical(written)

    def known_types(self) -> list[str]:
        return self._listed

    def signature_parts(self) -> dict[str, object]:
        rules, usual = self.rules, Rules()
        parts = {
            "whitelist": sorted(rules.whitelist),
            "invisible": sorted(rules.invisible),
            "doc": self.options[DOC],
            "coref-mapping": rules.cluster_level != usual.cluster_level and rules.cluster_level,
            "coref-threshold": rules.threshold != usual.threshold and f"{rules.threshold:g}",
        }
        return {name: value for name, value in parts.items() if value}

    @property
    def reads_texts(self) -> bool:
        return bool(self.rules.invisible)


TASKS = (Events,)
