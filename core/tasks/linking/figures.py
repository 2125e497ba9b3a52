"""From a tally to the keys of ELEVANT's eval_results.json."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from ...scoring.cases import Tally
from ...scoring.metrics import Count, Number, Ratios, harmonic, share
from ...scoring.task import Scores
from ...text.wording import plural
from .categories import CATEGORIES
from .counting import DOUBTS, HAS_CANDIDATES, KIND, KIND_NEARBY, NAME, TYPES
from .judging import COREF_TYPES, ENTITY_TYPES
from .knowledge import Knowledge, entity_types
from .words import APPROXIMATE, CAPITALISED, LOWERCASE

MENTION_GROUPS = {
    "all": ENTITY_TYPES + COREF_TYPES,
    "entity": ENTITY_TYPES,
    "coref": COREF_TYPES,
    **{name: (name,) for name in ENTITY_TYPES + COREF_TYPES},
}
_DOUBTS_OF_ROW = {
    "demonym": ("demonym",),
    "metonymy": ("demonym", "metonymy"),
    "partial_name": ("demonym", "metonymy"),
    "rare": tuple(DOUBTS),
    "other": tuple(DOUBTS),
}
OVER_WORDS = {
    "ner_fp.all": (LOWERCASE, CAPITALISED),
    "ner_fp.lowercased": (LOWERCASE,),
    "ner_fp.other": (CAPITALISED,),
}
_COREFERENCE_STEPS = [
    f"wrong_coreference.{row}" for row in ("undetected", "wrong_mention_referenced", "reference_wrongly_disambiguated")
]
_ENTITY_TABLE, _SURFACE_TABLE = "an entity table (--entities)", "a surface table (--surfaces)"
_WHERE = ", or ELEVANT's eval_cases.jsonl beside the system"


def row_total(mode: str, row: str) -> dict[str, int]:
    """The keys of the tally that make up a category's total, each with its sign."""
    if row in OVER_WORDS:
        return dict.fromkeys(OVER_WORDS[row], 1)
    if row not in _COREFERENCE_STEPS:
        return {f"{mode}.{row}.total": 1}
    earlier = _COREFERENCE_STEPS[: _COREFERENCE_STEPS.index(row)]
    gold = {f"{mode}.{kind}.{outcome}": 1 for kind in COREF_TYPES for outcome in ("tp", "fn")}
    return gold | {f"{mode}.{step}.errors": -1 for step in earlier}


def _ratios(tp: Number, fp: Number, fn: Number) -> Ratios:
    return harmonic(share(tp, tp + fp), share(tp, tp + fn))


def ratios_of(prefix: str, count: Count) -> Ratios:
    mode, family, name = prefix.split(".", 2)
    members = MENTION_GROUPS[name] if family == "mention_types" else (name,)
    return _ratios(*(sum(count(f"{mode}.{member}.{each}") for member in members) for each in ("tp", "fp", "fn")))


def rate_of(prefix: str, count: Count) -> Number:
    """The share of an error category's total that its errors make up."""
    mode, _, row = prefix.split(".", 2)
    return share(count(f"{mode}.{row}.errors"), sum(sign * count(key) for key, sign in row_total(mode, row).items()))


class _Gap(Struct, frozen=True):
    """Missing knowledge that bears on a figure."""

    reason: str = ""
    voids: bool = False
    """Otherwise the figure is approximate."""

    @classmethod
    def in_cases(cls, what: str, lacking: int, needed: int, table: str) -> "_Gap":
        if not lacking:
            return _NO_GAP
        reason = f"the eval_cases.jsonl files do not tell the {what} for {lacking:,} of {plural(needed, 'case')}"
        return cls(f"{reason}; give {table}, or evaluate this system in ELEVANT", voids=2 * lacking > needed)


_NO_GAP = _Gap()


@cache
def _score_keys(mode: str, prefix: str, members: tuple[str, ...]) -> tuple[list[list[str]], list[str]]:
    """The keys of the tally and of the figures. Cached, as every edit writes a hundred sets for each system."""
    parts = ("true_positives", "false_positives", "false_negatives", "ground_truth", "precision", "recall", "f1")
    counted_keys = [[f"{mode}.{member}.{name}" for member in members] for name in ("tp", "fp", "fn")]
    return counted_keys, [f"{mode}.{prefix}.{part}" for part in parts]


class ModeFigures:
    def __init__(self, scores: Scores, total: Tally, mode: str, knowledge: Knowledge) -> None:
        self._scores = scores
        self._total = total
        self._mode = mode
        self._knowledge = knowledge

    def add_all(self) -> None:
        self._add(MENTION_GROUPS, True, entity_types())

    def add_group_of(self, key: str) -> None:
        """The key lacks the mode."""
        family, name = key.split(".")[:2]
        kinds, types = (
            [name] * (family == "mention_types"),
            [name] * (family == "entity_types" and name in entity_types()),
        )
        if key.startswith("error_categories.ner."):
            self._score("error_categories.ner", ("ner",))
        else:
            self._add(kinds, family == "error_categories", types)

    def _add(self, kinds: Iterable[str], has_categories: bool, types: Iterable[str]) -> None:
        for name in kinds:
            gap = self._entity_gap(NAME, "names") if name in ("entity_named", "entity_non_named") else _NO_GAP
            self._score(f"mention_types.{name}", MENTION_GROUPS[name], gap)
        if has_categories:
            self._score("error_categories.ner", ("ner",))
            self._detection_errors()
            self._disambiguation_errors()
            self._row("other_errors.hyperlink")
            self._coreference_errors()
        for type_id in types:
            self._score(f"entity_types.{type_id}", (type_id,), self._entity_gap(TYPES, "types"))
        self._mark_kinds_unknown(KIND, "on", "mention_types", "entity_types", "error_categories.other_errors")
        self._mark_kinds_unknown(KIND_NEARBY, "overlapping", "error_categories.ner_fp.wrong_span")
        for row, category in CATEGORIES.items() if has_categories else ():
            if category.total:
                self._rate(f"{self._mode}.error_categories.{row}")

    def _entity_gap(self, row: str, what: str) -> _Gap:
        lacking = self._count(f"{row}.errors")
        if lacking and not self._knowledge.recorded.entities:
            return _Gap(f"needs {_ENTITY_TABLE} for the {what} of the predicted entities{_WHERE}", voids=True)
        return _Gap.in_cases(f"predicted entities' {what}", lacking, self._count(f"{row}.total"), _ENTITY_TABLE)

    def _surface_gap(self, row: str, part: str) -> _Gap:
        knowledge = self._knowledge
        if not knowledge.recorded.entities:
            if knowledge.surfaces is None:
                return _Gap(f"needs {_SURFACE_TABLE}{_WHERE}", voids=True)
            if knowledge.entities is None and row != "demonym":
                return _Gap(f"needs {_ENTITY_TABLE} for the types of the predicted entities{_WHERE}", voids=True)
        lacking = sum(self._count(f"{DOUBTS[doubt]}.{part}") for doubt in _DOUBTS_OF_ROW[row])
        tables = ((_SURFACE_TABLE, knowledge.surfaces), (_ENTITY_TABLE, knowledge.entities))
        wanted = " and ".join(name for name, table in tables if table is None)
        return _Gap.in_cases("kind of disambiguation", lacking, self._count(f"wrong_disambiguation.all.{part}"), wanted)

    def _rate(self, prefix: str) -> None:
        """ELEVANT's tables show it, and its files do not hold it."""
        scores, key, parts = self._scores, f"{prefix}.rate", (f"{prefix}.errors", f"{prefix}.total")
        errors, total = map(scores.values.get, parts)
        if errors is None or not total:
            scores.reasons[key] = next(filter(None, map(scores.reason, parts)), "there is no case of this kind")
            return
        scores.own[key] = rate_of(prefix, self._total.__getitem__)
        if caveat := next(filter(None, map(scores.approximate.get, parts)), ""):
            scores.approximate[key] = caveat

    def _count(self, key: str) -> int:
        return self._total[f"{self._mode}.{key}"]

    def _put(self, key: str, value: float | None, gap: _Gap = _NO_GAP) -> None:
        key = f"{self._mode}.{key}"
        self._scores.values[key] = None if gap.voids else value
        if gap.reason:
            (self._scores.reasons if gap.voids else self._scores.approximate)[key] = gap.reason

    def _score(self, prefix: str, members: Sequence[str], gap: _Gap = _NO_GAP) -> None:
        counted_keys, keys = _score_keys(self._mode, prefix, tuple(members))
        tp, fp, fn = [sum(filter(None, map(self._total.get, each))) for each in counted_keys]
        self._scores.values.update(zip(keys, (tp, fp, fn, tp + fn, *_ratios(tp, fp, fn)), strict=True))
        for key in (keys[1], keys[4], keys[6]) if gap.reason else ():
            if gap.voids:
                self._scores.values[key] = None
            (self._scores.reasons if gap.voids else self._scores.approximate)[key] = gap.reason

    def _row(self, row: str) -> None:
        total = sum(sign * self._total[key] for key, sign in row_total(self._mode, row).items())
        self._put(f"error_categories.{row}.errors", self._count(f"{row}.errors"))
        self._put(f"error_categories.{row}.total", total)

    def _detection_errors(self) -> None:
        for row in ("all", "lowercased", "partially_included", "partial_overlap", "other"):
            self._row(f"ner_fn.{row}")
        for row in OVER_WORDS:
            self._row(row)
            key = f"error_categories.{row}.total"
            if LOWERCASE not in self._total:
                self._put(key, None, _Gap("words have not been counted", voids=True))
            elif self._total[APPROXIMATE]:
                reason = "words are counted without spaCy's tokenizer; install Goldsmith's extra “tokenizer”"
                self._scores.approximate[f"{self._mode}.{key}"] = reason
        self._row("ner_fp.groundtruth_unknown")
        self._row("ner_fp.wrong_span")

    def _disambiguation_errors(self) -> None:
        self._row("wrong_disambiguation.all")
        for row in _DOUBTS_OF_ROW:
            for part in ("errors", "total"):
                key = f"wrong_disambiguation.{row}.{part}"
                self._put(f"error_categories.{key}", self._count(key), self._surface_gap(row, part))
        for row in ("wrong_disambiguation.wrong_candidates", "wrong_disambiguation.multiple_candidates"):
            if self._count(HAS_CANDIDATES):
                self._row(row)
            else:
                self._put(
                    f"error_categories.{row}",
                    None,
                    _Gap("the system lists no candidates besides its answer", voids=True),
                )

    def _coreference_errors(self) -> None:
        for row in _COREFERENCE_STEPS:
            self._row(row)
        row = "wrong_coreference.false_detection"
        self._put(f"error_categories.{row}", self._count(f"{row}.errors"))

    def _mark_kinds_unknown(self, row: str, where: str, *families: str) -> None:
        if not (unsure := self._count(f"{row}.errors")):
            return
        reason = (
            f"{plural(unsure, 'answer')} {where} dates or quantities counted as wrong; "
            "an entity table (--entities) can show that such an answer is accepted"
        )
        prefixes = tuple(f"{self._mode}.{family}." for family in families)
        for key, value in self._scores.values.items():
            if value is not None and key.startswith(prefixes) and not key.endswith(".false_negatives"):
                self._scores.approximate[key] = reason
