"""Event nuggets, as the TAC KBP scorer scores them."""

from collections import deque

from msgspec.structs import astuple, replace

from ...formats.likeness import canonical
from ...formats.tables import read_list
from ...formats.tbf.projection import REALIS_VALUES, SEQUENCING
from ...model import Corpus, Document, InputError, Link, Mention, Problem, Span
from ...model.clusters import COREFERENCE
from ...model.problems import quoted
from ..cases import Case, LinkCases, Tally, Verdict, unjudged
from ..columns import Column, verdict_key
from ..excerpts import Excerpt
from ..options import FileOption, Options, ValueOption
from ..task import Pairing, Scores, Task
from . import pairing
from .columns import MATCHINGS, column_sets
from .comparison import Comparison, Rules
from .counting import CYCLE, PER_TYPE_LEVEL, SHARED_MEMBER, tally_of, with_document_counts
from .figures import fault, scores_of
from .link_cases import link_cases
from .mapping import LEVELS, WHOLE
from .mention_cases import mention_cases

_KEPT_COMPARISONS = 32
_ANCHOR = -2


class Events(Task):
    name = "events"
    title = "Event nuggets (TAC KBP)"
    label_field = "type"
    formats = ("tbf", "brat", "ldc")
    matchings = MATCHINGS
    attributes = REALIS_VALUES
    scores_clusters = True
    option_names = ("whitelist", "doc", "tokens", "invisible", "coref_threshold", "coref_mapping")
    file_options = (
        FileOption("tokens", "Token tables", "Only if they are not in tkn/ beside the gold", is_folder=True),
        FileOption("whitelist", "Type white list", "Only the types in this file, one per line, are scored"),
        FileOption("invisible", "Invisible words", "The words in this file, one per line, count in no span"),
    )
    value_options = (
        ValueOption(
            "coref_mapping",
            "Cluster level",
            "What two mentions must share to be the same one in coreference and sequencing",
            1,
            tuple(MATCHINGS[level] for level in LEVELS),
        ),
        ValueOption("coref_threshold", "Cluster threshold", "The least overlap of two such mentions in coreference", 1),
    )

    def __init__(self, options: Options, pairs_as_official: bool = False) -> None:
        super().__init__(options)
        self._pairs_as_official = pairs_as_official
        self._listed = read_list(options.whitelist, options.encodings) if options.whitelist else []
        self._recent: deque[tuple[Document, Document | None, Comparison]] = deque(maxlen=_KEPT_COMPARISONS)
        self.rules = Rules(
            frozenset(map(canonical, self._listed)),
            frozenset(
                word.lower() for word in (read_list(options.invisible, options.encodings) if options.invisible else ())
            ),
            list(LEVELS)[1 if options.coref_mapping is None else options.coref_mapping],
            1.0 if options.coref_threshold is None else options.coref_threshold,
        )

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
            raise InputError("unknown-document", f"there is no document {quoted(self.options.doc or '')}", gold.path)
        paired = pairing.pair(gold, system, self._pairs_as_official)
        by_tokens = gold.in_tokens or system.in_tokens
        if self.rules.invisible and any((d.tokens if by_tokens else d.text) is None for d in gold.documents):
            needed = "token tables" if by_tokens else "texts"
            message = f"invisible words can be told only with the {needed}, which some documents lack"
            return Pairing(
                paired.answers, (*paired.problems, Problem("missing-text", message, gold.path)), paired.stand_in
            )
        return paired

    def asks_for(self, mention: Mention) -> bool:
        return mention.is_event

    def scores_link(self, link: Link) -> bool:
        return link.type in (COREFERENCE, *SEQUENCING)

    def is_scored(self, gold: Document) -> bool:
        return self.options.doc in (None, gold.id)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if not self.is_scored(gold):
            return unjudged(gold, "Not scored: another document was chosen")
        return mention_cases(self._compared(gold, system), gold, system, matching)

    def link_cases(self, gold: Document, system: Document | None, matching: str) -> LinkCases:
        has_links = gold.links or (system and system.links)
        return link_cases(self._compared(gold, system)) if has_links and self.is_scored(gold) else LinkCases()

    def tally(self, gold: Document, system: Document | None) -> Tally:
        return tally_of(self._compared(gold, system)) if self.is_scored(gold) else Tally()

    def excerpt(self, before: Document, after: Document, system: Document | None) -> Excerpt | None:
        excerpt = self._anchored(super().excerpt(before, after, system), before, after)
        links = (link for part in astuple(excerpt) for link in part.links) if excerpt else ()
        return None if any(link.type in SEQUENCING for link in links) else excerpt

    def excerpt_at(self, gold: Document, system: Document | None, span: Span) -> Excerpt | None:
        return self._anchored(super().excerpt_at(gold, system, span), gold, gold)

    def _anchored(self, excerpt: Excerpt | None, *golds: Document) -> Excerpt | None:
        """The scorer skips a document with no gold mention, so the excerpt gets one that touches nothing."""
        scored = [next((m for m in gold.mentions if m.is_event and self.rules.lists(m)), None) for gold in golds]
        if not (excerpt and self.is_scored(golds[0]) and scored[0] and scored[1]):
            return None
        anchor = replace(scored[0], key=_ANCHOR, span=((-2, -1),))
        before, after = (replace(gold, mentions=(*gold.mentions, anchor)) for gold in (excerpt.before, excerpt.after))
        return Excerpt(before, after, excerpt.system)

    def excerpt_cases(self, excerpt: Excerpt, matching: str) -> list[Case]:
        return [case for case in super().excerpt_cases(excerpt, matching) if case.mention.key != _ANCHOR]

    def retally(self, tally: Tally, excerpt: Excerpt) -> Tally | None:
        changed = None if self.faults(tally) else super().retally(tally, excerpt)
        return None if changed is None or self.faults(changed) else with_document_counts(changed)

    def faults(self, tally: Tally) -> list[str]:
        return list(filter(None, (fault(tally, kind) for kind in (SHARED_MEMBER, CYCLE))))

    def links_differ(self, tally: Tally) -> bool:
        return bool(self.faults(tally)) or any(
            tally[f"{figure}.{found}"] < tally[f"{figure}.{side}"] * WHOLE
            for figure in ("coref.muc", "sequencing.after", "sequencing.subevent")
            for found, side in (("recalled", "gold"), ("precise", "system"))
        )

    def attributes_differ(self, tally: Tally) -> bool:
        return bool(tally["free"] or tally[verdict_key(PER_TYPE_LEVEL, Verdict.WRONG)])

    def scores(self, total: Tally) -> Scores:
        return scores_of(total)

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
            "doc": self.options.doc,
            "coref-mapping": rules.cluster_level != usual.cluster_level and rules.cluster_level,
            "coref-threshold": rules.threshold != usual.threshold and f"{rules.threshold:g}",
        }
        return {name: value for name, value in parts.items() if value}


TASK = Events
