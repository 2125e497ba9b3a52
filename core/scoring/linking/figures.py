"""From a tally to the keys of ELEVANT's eval_results.json."""

from collections.abc import Sequence

from ...model.problems import counted
from ..cases import Tally
from ..task import Scores
from .counting import HAS_CANDIDATES, NEEDS_KIND, NEEDS_NAME, NEEDS_TYPES
from .judging import COREF_TYPES, ENTITY_TYPES
from .knowledge import Knowledge, entity_types
from .words import APPROXIMATE, CAPITALISED, LOWERCASE

MENTION_GROUPS = {
    "all": ENTITY_TYPES + COREF_TYPES,
    "entity": ENTITY_TYPES,
    "coref": COREF_TYPES,
    **{name: (name,) for name in ENTITY_TYPES + COREF_TYPES},
}
_BY_SURFACE = ("demonym", "metonymy", "partial_name", "rare", "other")
_NO_ENTITIES = "needs an entity table (--entities) for the {} of the predicted entities"
_NO_SURFACES = "needs a surface table (--surfaces)"


class ModeFigures:
    def __init__(self, scores: Scores, total: Tally, mode: str, knowledge: Knowledge) -> None:
        self._scores = scores
        self._total = total
        self._mode = mode
        self._knowledge = knowledge

    def add_all(self) -> None:
        lacks_entities = self._knowledge.entities is None
        no_names = _NO_ENTITIES.format("names") if lacks_entities and self._count(NEEDS_NAME) else ""
        no_types = _NO_ENTITIES.format("types") if lacks_entities and self._count(NEEDS_TYPES) else ""
        for name, members in MENTION_GROUPS.items():
            is_split = name in ("entity_named", "entity_non_named")
            self._score(f"mention_types.{name}", members, no_names if is_split else "")
        self._score("error_categories.ner", ("ner",))
        self._detection_errors()
        self._disambiguation_errors()
        self._row("other_errors.hyperlink")
        self._coreference_errors()
        for type_id in entity_types():
            self._score(f"entity_types.{type_id}", (type_id,), no_types)
        if lacks_entities and (unsure := self._count(NEEDS_KIND)):
            self._mark_kinds_unknown(unsure)

    def _count(self, key: str) -> int:
        return self._total[f"{self._mode}.{key}"]

    def _put(self, key: str, value: float | None, missing: str = "") -> None:
        key = f"{self._mode}.{key}"
        self._scores.values[key] = None if missing else value
        if missing:
            self._scores.reasons[key] = missing

    def _score(self, prefix: str, members: Sequence[str], missing: str = "") -> None:
        tp, fp, fn = (sum(self._count(f"{member}.{name}") for member in members) for name in ("tp", "fp", "fn"))
        precision = tp / (tp + fp) if tp else 0.0
        recall = tp / (tp + fn) if tp else 0.0
        self._put(f"{prefix}.true_positives", tp)
        self._put(f"{prefix}.false_positives", fp, missing)
        self._put(f"{prefix}.false_negatives", fn)
        self._put(f"{prefix}.ground_truth", tp + fn)
        self._put(f"{prefix}.precision", precision, missing)
        self._put(f"{prefix}.recall", recall)
        self._put(f"{prefix}.f1", 2 * precision * recall / (precision + recall) if tp else 0.0, missing)

    def _row(self, row: str, total: int | None = None, missing: str = "") -> None:
        self._put(f"error_categories.{row}.errors", self._count(f"{row}.errors"), missing)
        self._put(f"error_categories.{row}.total", self._count(f"{row}.total") if total is None else total, missing)

    def _detection_errors(self) -> None:
        for row in ("all", "lowercased", "partially_included", "partial_overlap", "other"):
            self._row(f"ner_fn.{row}")
        lowercase, capitalised = self._total[LOWERCASE], self._total[CAPITALISED]
        for row, words in (("all", lowercase + capitalised), ("lowercased", lowercase), ("other", capitalised)):
            self._row(f"ner_fp.{row}", words)
            key = f"error_categories.ner_fp.{row}.total"
            if LOWERCASE not in self._total:
                self._put(key, None, "words have not been counted")
            elif self._total[APPROXIMATE]:
                reason = "words are counted without spaCy's tokenizer; install the extra goldsmith[tokenizer]"
                self._scores.approximate[f"{self._mode}.{key}"] = reason
        self._row("ner_fp.groundtruth_unknown")
        self._row("ner_fp.wrong_span")

    def _disambiguation_errors(self) -> None:
        self._row("wrong_disambiguation.all")
        for row in _BY_SURFACE:
            missing = _NO_SURFACES if self._knowledge.surfaces is None else ""
            if not missing and self._knowledge.entities is None and row != "demonym":
                missing = _NO_ENTITIES.format("types")
            self._row(f"wrong_disambiguation.{row}", missing=missing)
        for row in ("wrong_disambiguation.wrong_candidates", "wrong_disambiguation.multiple_candidates"):
            if self._count(HAS_CANDIDATES):
                self._row(row)
            else:
                self._put(f"error_categories.{row}", None, "the system lists no candidates besides its answer")

    def _coreference_errors(self) -> None:
        total = sum(self._count(f"{kind}.{name}") for kind in COREF_TYPES for name in ("tp", "fn"))
        for row in ("undetected", "wrong_mention_referenced", "reference_wrongly_disambiguated"):
            self._row(f"wrong_coreference.{row}", total)
            total -= self._count(f"wrong_coreference.{row}.errors")
        row = "wrong_coreference.false_detection"
        self._put(f"error_categories.{row}", self._count(f"{row}.errors"))

    def _mark_kinds_unknown(self, unsure: int) -> None:
        reason = (
            f"{counted(unsure, 'answer')} on dates or quantities counted as wrong; "
            "an entity table (--entities) can show that such an answer is accepted"
        )
        prefix = f"{self._mode}.mention_types."
        for key, value in self._scores.values.items():
            if value is not None and key.startswith(prefix) and not key.endswith(".false_negatives"):
                self._scores.approximate[key] = reason
